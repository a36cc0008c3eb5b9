//! Opening the window, or saying why it cannot be opened.

use std::panic::{catch_unwind, set_hook, take_hook};

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use gravlab_course::{Error, Result};

const WITHOUT_A_SCREEN: &str =
    "`gravlab compare` needs no window; on a server, run the viewer under xvfb-run";

fn app(size: UVec2) -> App {
    let window = Window {
        title: "gravlab".into(),
        resolution: size.into(),
        canvas: Some("#stage".into()),
        fit_canvas_to_parent: true,
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin { level: Level::ERROR, ..default() })
        // Otherwise the first frames, and so a screenshot, can be missing whatever is not compiled yet.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
    let mut app = App::new();
    app.add_plugins(plugins);
    app
}

pub(crate) fn windowed_app(size: UVec2) -> Result<App> {
    // The page has looked for WebGL 2 already.
    if cfg!(target_family = "wasm") {
        return Ok(app(size));
    }
    let has = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !has("DISPLAY") && !(cfg!(feature = "wayland") && has("WAYLAND_DISPLAY"))
    {
        return Err(Error::new("there is no display: DISPLAY is not set").help(WITHOUT_A_SCREEN));
    }

    // Bevy reports a missing display or adapter only by panicking.
    let hook = take_hook();
    set_hook(Box::new(|_| {}));
    let app = catch_unwind(|| app(size));
    set_hook(hook);

    app.map_err(|payload| {
        let cause = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied())
            .unwrap_or_default();
        if cause.contains("GPU") {
            Error::new("there is no graphics adapter")
                .help("install a Vulkan driver; on Debian, mesa-vulkan-drivers draws in software")
        } else {
            Error::new("cannot open a window on this display")
                .help("check DISPLAY; on Debian, X11 needs libxkbcommon-x11-0, libxcursor1 and libxi6")
        }
        .help(WITHOUT_A_SCREEN)
    })
}
