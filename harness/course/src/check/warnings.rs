//! Warnings for a course that can run, but that its author probably did not mean.

use super::bodies::Level;
use super::numbers::Clock;
use crate::arithmetic::{Bounds, Number, Scope};
use crate::geometry::angle_between;
use crate::model::{Anchor, Event, EventKind};
use crate::spec::CourseSpec;
use crate::text::figure;

/// Warnings for the inputs and events that the run ends before. A shortened run is still a fair one.
pub(super) fn after_the_end(spec: &CourseSpec, scope: &Scope, clock: Clock, file_name: &str) -> Vec<String> {
    let end = clock.ticks as f64 / clock.tick_rate;
    let late = |what: &str, time: &Number| {
        let time = scope.bounded(what, time, Bounds::TIME).ok().filter(|&time| time > end)?;
        Some(format!("{file_name}: the {what} at {time} s never happens: raise `duration`"))
    };
    let input = spec.inputs.iter().find_map(|input| late("input", &input.from));
    input.into_iter().chain(spec.events.iter().find_map(|event| late("event", &event.at))).collect()
}

/// A warning for fields that pull one way at the start, while the judge is told to expect another.
pub(super) fn unheeded_fields(level: &Level, start: Anchor, file_name: &str) -> Option<String> {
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

/// A warning for the first teleport that is judged by fields where there are none.
pub(super) fn unreached_teleport(
    level: &Level,
    events: &[Event],
    clock: Clock,
    file_name: &str,
) -> Option<String> {
    events.iter().find_map(|event| {
        let EventKind::Teleport(anchor) = event.kind else { return None };
        let planet = &level.bodies[anchor.planet];
        (planet.follows_fields() && level.fields_up(anchor.at(&level.bodies, 0.0).position).is_none()).then(|| {
            format!(
                "{file_name}: no field reaches the character where it is teleported at {} s, so down stays as it was; \
                 give `{}` a field, or raise the `range` of one",
                figure(event.tick as f64 / clock.tick_rate),
                planet.name()
            )
        })
    })
}

#[cfg(test)]
mod tests;
