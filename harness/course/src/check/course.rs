//! The whole course, table by table.

use std::path::Path;
use std::sync::Arc;

use super::bodies::Level;
use super::numbers::Clock;
use super::{bodies, camera, expect, fields, inputs, npcs, numbers, route};
use crate::arithmetic::{Bounds, Number, Scope};
use crate::caps::TRACKED_POSES;
use crate::document::locate;
use crate::error::{Error, Result};
use crate::geometry::angle_between;
use crate::limit::Limit;
use crate::model::{Anchor, Body, Course, Origin, Parts};
use crate::settings::Settings;
use crate::source::Source;
use crate::spec::CourseSpec;

pub(crate) fn course(origin: Origin, settings: &Settings) -> Result<Course> {
    let source = origin.source.clone();
    let parts = parts(origin, settings).map_err(|error| settings.blame(source.iter().fold(error, locate)))?;
    Ok(Course(Arc::new(parts)))
}

fn parts(origin: Origin, settings: &Settings) -> Result<Parts> {
    let spec = &*origin.spec;
    let scope = numbers::scope(spec, settings)?;
    let mut character = numbers::character(spec, &scope, settings)?;
    let clock = numbers::clock(&scope)?;
    let mut level = bodies::level(&origin, &scope, settings)?;
    level.authored = fields::authored(spec, &level)?;
    let plane = numbers::plane(spec, &scope, settings)?;
    character.plane = plane.map(|normal| (level.world.rotation * normal).as_vec3());
    let events = route::events(spec, &mut level, character, clock)?;
    let npcs = npcs::npcs(spec, &mut level, character, clock)?;
    check_trace_size(&level.bodies, clock)?;
    let start = route::start(&spec.start, &level, character, settings)?;
    let checkpoints = route::checkpoints(spec, &level)?;
    let pilot_from = route::pilot(spec, &scope)?;
    let script = inputs::script(spec, &scope, clock)?;
    let camera = camera::camera(&spec.camera, &script, &scope)?;
    let standard = Limit::standard(character, clock.tick_rate, &script);
    let (end_on, limits) = expect::expectations(&spec.expect, &scope, &level.bodies, standard)?;
    let given = settings.given().unwrap_or_default();
    let fields = fields::provided(&level.authored, &level.bodies, given);

    let file_name = origin.source.as_ref().map_or("course", Source::name);
    let stem = || Path::new(file_name).file_stem().unwrap_or_default().to_string_lossy().into();
    level.warnings.extend(after_the_end(spec, &scope, clock, file_name));
    level.warnings.extend(unheeded_fields(&level, start, file_name));
    Ok(Parts {
        name: spec.name.clone().unwrap_or_else(stem),
        about: spec.about.clone(),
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

/// Warnings for the inputs and events that the run ends before. A shortened run is still a fair one.
fn after_the_end(spec: &CourseSpec, scope: &Scope, clock: Clock, file_name: &str) -> Vec<String> {
    let end = clock.ticks as f64 / clock.tick_rate;
    let late = |what: &str, time: &Number| {
        let time = scope.bounded(what, time, Bounds::TIME).ok().filter(|&time| time > end)?;
        Some(format!("{file_name}: the {what} at {time} s never happens: raise `duration`"))
    };
    let input = spec.inputs.iter().find_map(|input| late("input", &input.from));
    input.into_iter().chain(spec.events.iter().find_map(|event| late("event", &event.at))).collect()
}

fn check_trace_size(bodies: &[Body], clock: Clock) -> Result<()> {
    let tracked = bodies.iter().filter(|body| body.is_tracked()).count();
    if tracked * clock.ticks <= TRACKED_POSES {
        return Ok(());
    }
    let message = format!(
        "a trace would hold more than {TRACKED_POSES} poses of loose props and NPCs, which is the limit"
    );
    Err(Error::new(message)
        .help(format!("shorten the run, or have fewer than these {tracked}"))
        .under("duration"))
}

/// A warning for fields that pull one way at the start, while the judge is told to expect another.
fn unheeded_fields(level: &Level, start: Anchor, file_name: &str) -> Option<String> {
    /// Degrees.
    const NOTICED: f64 = 10.0;
    let (planet, point) = (&level.bodies[start.planet], start.place.position);
    let own = planet.place_at(0.0).rotation * planet.up_at(point, planet.surface().nearest(point));
    let pulled = level.fields_up(start.at(&level.bodies, 0.0).position)?;
    let angle = angle_between(own, pulled);
    (angle > NOTICED && !planet.follows_fields()).then(|| {
        format!(
            "{file_name}: at the start, the fields pull {angle:.0} degrees from the down that `{}` is judged by; \
             to judge by the fields, give it `down = \"fields\"`",
            planet.name()
        )
    })
}
