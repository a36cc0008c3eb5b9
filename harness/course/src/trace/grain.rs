//! How coarsely a recording's numbers were written.

use super::rows::Trace;
use crate::model::Course;

/// The farthest that rounding may have moved the character, m. `decimals` are the most that the file has of
/// the time, the position and the rotation, and `units` are what one of each is, in s, m and rad.
pub(super) fn grain(trace: &Trace, course: &Course, decimals: [usize; 3], units: [f64; 3]) -> f64 {
    /// With more, a number was not rounded to speak of.
    const PLENTY: usize = 5;
    let step = |part: usize| {
        if decimals[part] > PLENTY { 0.0 } else { units[part] / 10_f64.powi(decimals[part] as i32) }
    };
    let lengths = || trace.rows.windows(2).map(|pair| pair[1].time - pair[0].time);
    // Even ticks of a fiftieth of a second are exact with two decimals, and so is a rotation of whole numbers.
    let is_uneven = lengths().fold(0.0, f64::max) - lengths().fold(f64::MAX, f64::min) > step(0) / 2.0;
    let of_time = if is_uneven { step(0) * f64::from(course.character().speed) } else { 0.0 };
    let of_rotation =
        if step(2) < 0.5 { step(2) * f64::from(course.character().capsule.half_height()) } else { 0.0 };
    of_time.max(step(1)).max(of_rotation)
}
