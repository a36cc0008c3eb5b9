//! Warnings for a course that can run, but that its author probably did not mean.

use super::bodies::Level;
use crate::arithmetic::{Bounds, Number};
use crate::geometry::angle_between;
use crate::model::{Anchor, Event, EventKind};
use crate::text::figure;

/// All of them, each for the file of this name.
pub(super) fn all(level: &Level, start: Anchor, events: &[Event], file_name: &str) -> Vec<String> {
    let [input, event] = after_the_end(level);
    let each = [input, event, unheeded_fields(level, start), unreached_teleport(level, events)];
    each.into_iter().flatten().map(|warning| format!("{file_name}: {warning}")).collect()
}

/// Warnings for the first input and event that the run ends before. A shortened run is still a fair one.
fn after_the_end(Level { spec, scope, clock, .. }: &Level) -> [Option<String>; 2] {
    let end = clock.ticks as f64 / clock.tick_rate;
    let late = |what: &str, time: &Number| {
        let time = scope.bounded(what, time, Bounds::TIME).ok().filter(|&time| time > end)?;
        Some(format!("the {what} at {time} s never happens: raise `duration`"))
    };
    let input = spec.inputs.iter().find_map(|input| late("input", &input.from));
    [input, spec.events.iter().find_map(|event| late("event", &event.at))]
}

/// A warning for fields that pull one way at the start, while the judge is told to expect another.
fn unheeded_fields(level: &Level, start: Anchor) -> Option<String> {
    /// Degrees.
    const NOTICED: f64 = 10.0;
    let (planet, point) = (&level.bodies[start.planet], start.place.position);
    let own = planet.place_at(0.0).rotation * planet.up_at(point, planet.surface().nearest(point));
    let pulled = level.fields_up(start.at(&level.bodies, 0.0).position)?;
    let angle = angle_between(own, pulled);
    (angle > NOTICED && !planet.follows_fields()).then(|| {
        format!(
            "at the start, the fields pull {angle:.0} degrees from the down that `{}` is judged by; \
             to judge by the fields, give it `down = \"fields\"`",
            planet.name()
        )
    })
}

/// A warning for the first teleport that is judged by fields where there are none.
fn unreached_teleport(level: &Level, events: &[Event]) -> Option<String> {
    events.iter().find_map(|event| {
        let EventKind::Teleport(anchor) = event.kind else { return None };
        let planet = &level.bodies[anchor.planet];
        let is_reached = || level.fields_up(anchor.at(&level.bodies, 0.0).position).is_some();
        (planet.follows_fields() && !is_reached()).then(|| {
            format!(
                "no field reaches the character where it is teleported at {} s, so down stays as it was; \
                 give `{}` a field, or raise the `range` of one",
                figure(event.tick as f64 / level.clock.tick_rate),
                planet.name()
            )
        })
    })
}

#[cfg(test)]
mod tests;
