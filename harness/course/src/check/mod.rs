//! From a [`CourseSpec`](crate::spec::CourseSpec) to a checked [`Course`].
//!
//! An error here names the key at fault. If the course came from a file, it is then pointed at its line.

mod bodies;
mod camera;
mod expect;
mod fields;
mod inputs;
mod motion;
mod numbers;
mod route;
mod shape;
mod warnings;

use std::path::Path;
use std::sync::Arc;

use crate::caps::TRACKED_POSES;
use crate::document::locate;
use crate::error::{Result, check_cap};
use crate::limit::Limit;
use crate::model::{Body, Course, Origin, Parts};
use crate::settings::Settings;
use crate::source::Source;

pub(crate) use shape::model_path;

pub(crate) fn course(origin: Origin, settings: &Settings) -> Result<Course> {
    let source = origin.source.clone();
    let parts = parts(origin, settings).map_err(|error| settings.blame(source.iter().fold(error, locate)))?;
    Ok(Course(Arc::new(parts)))
}

fn parts(origin: Origin, settings: &Settings) -> Result<Parts> {
    let spec = &*origin.spec;
    let scope = numbers::scope(spec, settings)?;
    let mut character = numbers::character(spec, &scope, settings)?;
    let mut level = bodies::level(&origin, &scope, settings, character.capsule)?;
    let clock = level.clock;
    level.authored = fields::authored(&level)?;
    let plane = numbers::plane(spec, &scope, settings)?;
    character.plane = plane.map(|normal| (level.world.rotation * normal).as_vec3());
    let events = route::events(&mut level)?;
    let npcs = route::npcs(&mut level)?;
    check_trace_size(&level.bodies, clock.ticks)?;
    let start = route::start(&level, settings)?;
    let checkpoints = route::checkpoints(&level)?;
    let pilot_from = route::pilot(spec, &scope)?;
    let script = inputs::script(spec, &scope, clock)?;
    let camera = camera::camera(&spec.camera, &script, &scope)?.map(|own| own.sized_for(character.capsule));
    let (end_on, limits) =
        expect::expectations(&level, Limit::standard(character, clock.tick_rate, &script))?;
    let given = settings.given().unwrap_or_default();
    let fields = fields::provided(&level.authored, &level.bodies, given);

    let file_name = origin.source.as_ref().map_or("course", Source::name);
    let stem = || Path::new(file_name).file_stem().unwrap_or_default().to_string_lossy().into();
    level.warnings.extend(warnings::all(&level, start, &events, file_name));
    Ok(Parts {
        name: spec.name.clone().unwrap_or_else(stem),
        tags: spec.tags.iter().map(|tag| tag.trim().to_lowercase()).collect(),
        tick_rate: clock.tick_rate,
        character,
        given,
        fields,
        authored: level.authored,
        npcs,
        camera,
        world: level.frames,
        bodies: level.bodies,
        start,
        script,
        pilot_from,
        checkpoints,
        events,
        end_on,
        limits,
        warnings: level.warnings,
        settings: settings.clone(),
        scope,
        origin,
    })
}

fn check_trace_size(bodies: &[Body], ticks: usize) -> Result<()> {
    let tracked = bodies.iter().filter(|body| body.is_tracked()).count();
    let mend = format!("shorten the run, or have fewer than these {tracked}");
    check_cap(tracked * ticks, "a trace would hold", TRACKED_POSES, "poses of loose props and NPCs")
        .map_err(|error| error.help(mend).under("duration"))
}
