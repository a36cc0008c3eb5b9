//! The code that `recommend` prints compiles, and in a game it gets the grades that were promised.
//!
//! The files in `snippets/` hold that code for every candidate. `GRAVLAB_BLESS=1` rewrites them. They
//! are of one platform: on another, a search may end elsewhere.
#![cfg(all(target_arch = "x86_64", target_os = "linux"))]

use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;
use gravlab_bevy::prelude::{Planet, Steering, Walker};
use gravlab_contestants::Registry;
use gravlab_core::field::Aim;
use gravlab_course::Settings;
use gravlab_judge::Verdict;
use gravlab_report::Snippet;
use gravlab_sim::Engine;
use gravlab_study::{Advice, Budget, Game, GameCourse};
use rayon::prelude::*;

use crate::courses::{Loading, play};

/// A snippet, with the variables that it expects of the code around it.
type Pasted = fn(&mut App, &mut Commands, &mut Steering, (Vec2, f32, bool));

/// The walker, the planet's down and the tick that a snippet sets up.
fn set_up(pasted: Pasted) -> (Walker, Aim, Duration) {
    let (mut app, mut world) = (App::new(), World::new());
    app.add_plugins((MinimalPlugins, TransformPlugin));
    pasted(&mut app, &mut world.commands(), &mut Steering::default(), (Vec2::ZERO, 0.0, false));
    world.flush();
    let walker = world.query::<&Walker>().single(&world).unwrap().clone();
    let down = world.query::<&Planet>().single(&world).unwrap().down;
    (walker, down, app.world().resource::<Time<Fixed>>().timestep())
}

fn check(game: Game, changes: &[&str], engine: Engine, pasted: &[Pasted]) {
    let (defaults, settings) = (Registry::standard(), Settings::parse(changes).unwrap());
    let game = Game { budget: Some(1000.0), ..game }.complete(&settings, Game::default()).unwrap();
    let (registry, budget) = (defaults.configured(&settings).unwrap(), Budget { trials: 12, seed: 0 });
    let advice = Advice::for_game(&game, &registry, &settings, vec![engine], budget, &()).unwrap();

    let mut text = String::from("// Written by `GRAVLAB_BLESS=1`.\n[\n");
    for candidate in &advice.candidates {
        let code = Snippet::new(&game, &advice, candidate, defaults.get(&candidate.controller).unwrap())
            .unwrap()
            .code;
        text += &format!("|app, commands, steering, (walk, turn, jump_held)| {{\n{code}\n}},\n");
    }
    text += "]\n";
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/plugins/snippets/{engine}.rs"));
    if std::env::var_os("GRAVLAB_BLESS").is_some() {
        return std::fs::write(path, text).unwrap();
    }
    assert!(std::fs::read_to_string(&path).unwrap() == text, "{} should be:\n{text}", path.display());

    for (candidate, &pasted) in advice.candidates.iter().zip(pasted) {
        let (walker, down, tick) = set_up(pasted);
        assert_eq!((walker.character, down), (advice.character, candidate.given.mark(Aim::Surface)));
        assert_eq!(tick, Duration::from_secs_f64(1.0 / advice.tick_rate));
        let loading = if engine == Engine::Rapier { Loading::OneByOne } else { Loading::AllAtOnce };
        let provided = Settings::new().set("given", candidate.given).unwrap();
        advice.courses.par_iter().zip(&candidate.tuning.cells).for_each(
            |(GameCourse { course, .. }, promised)| {
                let course = course.with(&provided).unwrap();
                let shipped = Verdict::of(&course, &play(&walker, &course, engine, loading));
                assert_eq!(
                    shipped.grade,
                    promised.verdict.grade,
                    "{} on {}",
                    candidate.controller,
                    course.name()
                );
            },
        );
    }
}

#[test]
fn a_small_fast_hero_who_hops_on_avian() {
    let game = Game { moves: vec!["hops".into()], radius: vec![3.0, 10.0], speed: Some(9.0), ..default() };
    let hero = ["character.height=1.2", "character.radius=0.2"];
    check(game, &hero, Engine::Avian, &include!("snippets/avian.rs"));
}

#[test]
fn hills_cubes_and_stairs_at_50_hz_on_rapier_with_settings_of_every_kind() {
    let worlds = vec!["meshes".into(), "cubes".into()];
    let game = Game { worlds, moves: vec!["stairs".into()], tick_rate: Some(50.0), ..default() };
    let own = ["gravity-field.max_slope=47", "down-ray.ground_mask=planets", "pivot.turn_with_ground=false"];
    check(game, &own, Engine::Rapier, &include!("snippets/rapier.rs"));
}
