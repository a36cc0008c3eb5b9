//! Rows of numbers in a form that packs small.

use gravlab_course::Place;
use serde_json::{Value, json};

/// The grain of a replayed position, m.
pub(super) const LENGTH: f64 = 0.002;
/// Of a quaternion's parts: about a twentieth of a degree.
const ROTATION: f64 = 0.0005;

/// Each column as whole numbers of `unit`, and each of those as the change in its change, which smooth
/// motion keeps near zero. Repeats at the end are left out.
pub(super) fn columns<const N: usize>(unit: f64, rows: impl IntoIterator<Item = [f64; N]>) -> Value {
    let rows: Vec<_> = rows.into_iter().map(|row| row.map(|value| (value / unit).round() as i64)).collect();
    let kept = rows.len() - rows.windows(2).rev().take_while(|pair| pair[0] == pair[1]).count();
    let column = |index: usize| {
        let (mut last, mut change) = (0_i64, 0_i64);
        let pack = |row: &[i64; N]| {
            let now = row[index].wrapping_sub(std::mem::replace(&mut last, row[index]));
            now.wrapping_sub(std::mem::replace(&mut change, now))
        };
        rows[..kept].iter().map(pack).collect::<Vec<_>>()
    };
    json!({ "unit": unit, "columns": (0..N).map(column).collect::<Vec<_>>() })
}

/// A place at each tick.
pub(super) fn path(places: impl IntoIterator<Item = Place>) -> Value {
    let mut places: Vec<_> = places.into_iter().collect();
    // A quaternion and its negative are one rotation, but nothing lies between them.
    for index in 1..places.len() {
        let sign = places[index].rotation.dot(places[index - 1].rotation).signum();
        places[index].rotation *= sign;
    }
    json!({
        "position": columns(LENGTH, places.iter().map(|place| place.position.to_array())),
        "rotation": columns(ROTATION, places.iter().map(|place| place.rotation.to_array())),
    })
}

#[cfg(test)]
mod tests;
