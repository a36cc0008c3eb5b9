//! Watch contestants side by side, or play them. It steps the harness's own simulation, so what
//! you see is what was scored.
//!
//! To get the viewer with your controller among the contestants, pass a [`Registry`] to [`main`].

mod controls;
mod files;
mod host;
mod level;
mod options;
mod overlays;
mod palette;
mod panes;
mod scene;
#[cfg(not(target_family = "wasm"))]
mod screenshot;
mod show;
mod startup;
mod take;
mod touch;
mod ui;
mod ways;

use std::ffi::OsString;
use std::process::ExitCode;

use bevy::prelude::*;
use clap::Parser;
use gravlab_contestants::Registry;

use crate::options::Options;

/// Runs the viewer, with this program's arguments and these contestants.
///
/// It returns 2 for bad input, and when there is no display or graphics adapter.
pub fn main(registry: Registry) -> ExitCode {
    main_with(registry, host::arguments())
}

/// As [`main`], with these arguments. The first is the program's name.
pub fn main_with(registry: Registry, arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    const CANNOT_RUN: u8 = 2;
    gravlab_course::guard_files();
    let options = Options::try_parse_from(arguments).map_err(|error| {
        if cfg!(not(target_family = "wasm")) {
            error.exit();
        }
        gravlab_course::Error::new(
            error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: "),
        )
    });
    match options.and_then(|options| run(registry, options)) {
        Ok(AppExit::Success) => ExitCode::SUCCESS,
        Ok(AppExit::Error(_)) => ExitCode::from(CANNOT_RUN),
        Err(error) => {
            host::refuse(&error);
            ExitCode::from(CANNOT_RUN)
        }
    }
}

fn run(registry: Registry, options: Options) -> gravlab_course::Result<AppExit> {
    let show = options.show(registry)?;
    let mut app = startup::windowed_app(options.size)?;
    app.insert_non_send(show)
        .insert_non_send(None::<ways::Ways>)
        .insert_resource(options.view())
        .init_resource::<touch::Fingers>()
        .add_plugins((ui::plugin, host::plugin))
        .add_systems(Startup, scene::light)
        .add_systems(
            Update,
            (
                host::dropped_files.pipe(files::open),
                touch::read,
                controls::read,
                controls::play,
                scene::rebuild,
                scene::place,
                panes::arrange,
                overlays::draw,
            )
                .chain(),
        );
    #[cfg(not(target_family = "wasm"))]
    if let Some(path) = options.screenshot {
        app.insert_resource(screenshot::Request(path)).add_systems(Update, screenshot::take);
    }
    Ok(app.run())
}
