//! The page that it runs in, in a browser. `harness/view/site/web/game-page.js` is the other side.

use bevy::prelude::*;
use gravlab_avian::prelude::*;
use gravlab_galaxy_rules::{Hero, Progress, Technique};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./game-page.js")]
extern "C" {
    #[wasm_bindgen(js_name = commandLine)]
    fn command_line() -> Vec<String>;
    fn fail(message: &str);
    #[wasm_bindgen(js_name = showState)]
    fn show_state(area: &str, technique: &str, stance: &str, coins: u32, has_won: bool, place: &[f32]);
}

pub(crate) fn arguments() -> Vec<String> {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
    command_line()
}

/// A canvas tells a screen reader nothing.
pub(crate) fn tell(
    progress: Res<Progress>,
    technique: Res<Technique>,
    hero: Single<(&Walker, &Transform), With<Hero>>,
) {
    let (area, stance) = (progress.area.to_string(), format!("{:?}", hero.0.status().stance));
    show_state(
        &area,
        technique.name,
        &stance,
        progress.coins,
        progress.has_won,
        &hero.1.translation.to_array(),
    );
}
