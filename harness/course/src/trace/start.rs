//! Whether a recording starts where its course does.

use super::convention::{Axes, Convention, Pivot, Screen};
use super::rows::Trace;
use crate::geometry::Place;
use crate::model::Course;

/// A trace that starts in the wrong place. It is most often being read in the wrong convention,
/// and would get a verdict that means nothing.
pub struct WrongStart {
    /// From where the course starts, m.
    pub distance: f64,
    /// The options of `gravlab score` with which it starts in the right place, if there are any.
    pub mending_flags: Option<String>,
}

/// Checks the first row of a trace that was read in the `given` convention.
pub fn wrong_start(course: &Course, trace: &Trace, given: Convention) -> Option<WrongStart> {
    let (first, start) = (trace.rows[0].place, course.start());
    let near = f64::from(course.character().capsule.half_height()) / 4.0;
    let miss = |place: Place| {
        place
            .position
            .distance(start.position + start.up() * trace.ride_height)
            .min(place.position.distance(start.position))
    };
    if miss(first).is_nan() || miss(first) <= near {
        return None;
    }

    let centre_to_pivot = if given.pivot == Pivot::Feet {
        -first.up() * f64::from(course.character().capsule.half_height())
    } else {
        Default::default()
    };
    let (pivot, screen) = (Place { position: first.position + centre_to_pivot, ..first }, Screen::of(course));
    let pivot = if trace.is_2d { screen.flatten(pivot) } else { pivot };
    let recorded = given.axes.convert(Place { position: pivot.position / given.unit, ..pivot });
    let read = |convention: Convention| {
        let place = convention.read(course, recorded);
        if trace.is_2d { screen.lift(place, start) } else { place }
    };
    // They are the same length, and only a 2D game counts in pixels.
    let unlikely = if trace.is_2d { "cm" } else { "px" };
    for (axes, axes_name) in [(Axes::Bevy, "bevy"), (Axes::Unity, "unity"), (Axes::YDown, "y-down")] {
        for (pivot, pivot_name) in [(Pivot::Centre, "centre"), (Pivot::Feet, "feet")] {
            for (unit_name, unit) in Convention::UNITS {
                if unit_name != unlikely
                    && miss(read(Convention { axes, unit, pivot, ..given })) <= near / 4.0
                {
                    let flags = format!("--axes {axes_name} --unit {unit_name} --pivot {pivot_name}");
                    return Some(WrongStart { distance: miss(first), mending_flags: Some(flags) });
                }
            }
        }
    }
    Some(WrongStart { distance: miss(first), mending_flags: None })
}
