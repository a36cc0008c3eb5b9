//! In a browser. `site/web/viewer-page.js` is the other side.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use gravlab_course::{Course, Error, Result, lend_file};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::panes::{Layout, Overlays, View};
use crate::show::{Mode, Show};

#[wasm_bindgen(raw_module = "./viewer-page.js")]
extern "C" {
    #[wasm_bindgen(js_name = commandLine)]
    fn command_line() -> Vec<String>;
    fn fail(message: &str);
    #[wasm_bindgen(js_name = droppedNames)]
    fn dropped_names() -> Vec<String>;
    #[wasm_bindgen(js_name = takeDropped)]
    fn take_dropped(name: &str) -> Vec<u8>;
    fn download(name: &str, text: &str);
    /// Each key is followed by its value.
    #[wasm_bindgen(js_name = showAddress)]
    fn show_address(pairs: Vec<String>, has_the_level: bool);
    #[wasm_bindgen(js_name = showStatus)]
    fn show_status(lines: Vec<String>);
}

pub(crate) fn arguments() -> impl Iterator<Item = OsString> {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
    command_line().into_iter().map(OsString::from)
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Last, tell_page);
}

pub(crate) fn refuse(error: &Error) {
    fail(&error.to_string());
}

pub(crate) fn dropped_files() -> Vec<PathBuf> {
    let lend = |name: String| {
        lend_file(name.as_ref(), take_dropped(&name));
        name.into()
    };
    dropped_names().into_iter().map(lend).collect()
}

pub(crate) fn save(path: &Path, text: &str) -> Result<()> {
    download(&path.to_string_lossy(), text);
    Ok(())
}

/// Keeps the address a link to what is shown, and gives a screen reader what the panes' labels say.
fn tell_page(show: NonSend<Show>, view: Res<View>) {
    let is_built_in = Course::is_built_in(&show.course.argument()) && show.model().is_none();
    let mut pairs = Vec::new();
    let mut add = |key: &str, value: String| pairs.extend([key.to_owned(), value]);
    if is_built_in {
        add("course", show.course.name().into());
    }
    show.takes.iter().for_each(|take| add("controller", take.contestant.name().into()));
    add("engine", show.engine.to_string());
    for (key, value) in show.changes().unwrap_or_default().noticed_by(&show.course).iter() {
        if is_built_in || !key.starts_with("params.") {
            add("set", format!("{key}={value}"));
        }
    }
    if show.focus > 0 {
        add("focus", show.takes[show.focus].contestant.name().into());
    }
    if view.layout == Layout::Ghosts {
        add("layout", "ghosts".into());
    }
    let Overlays { trails, ups, queries, fields, paths } = view.overlays;
    let drawn =
        Overlays::NAMES.into_iter().zip([trails, ups, queries, fields, paths]).filter(|&(_, is_on)| is_on);
    match drawn.map(|(name, _)| name).collect::<Vec<_>>()[..] {
        _ if view.overlays == Overlays::USUAL => {}
        [] => add("overlays", "none".into()),
        ref names => add("overlays", names.join(",")),
    }
    show.orbit.iter().for_each(|orbit| add("orbit", format!("{:.1},{:.1},{:.2}", orbit.x, orbit.y, orbit.z)));
    match show.mode {
        Mode::Play => add("mode", "play".into()),
        Mode::Course if show.paused && is_built_in => {
            add("t", format!("{:.3}", show.course.time_of(show.ticks() as usize)));
        }
        Mode::Course => {}
    }
    show_address(pairs, is_built_in);

    let takes = show.takes.iter().map(|take| {
        let state = take.state(&show.course);
        format!("{} on {} ({}): {state}", take.contestant.name(), show.course.name(), take.engine)
    });
    show_status(
        takes
            .chain(show.error.clone())
            .chain(Some(show.notice.clone()).filter(|notice| !notice.is_empty()))
            .collect(),
    );
}
