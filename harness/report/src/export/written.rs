//! Numbers, vectors and poses, as the description has them.

use gravlab_core::glam::DVec3;
use gravlab_course::{Axes, Place};
use serde_json::{Value, json};

pub(super) fn pose(axes: Axes, place: Place) -> Value {
    let Place { position, rotation } = axes.convert(place);
    json!({ "position": position.to_array(), "rotation": rotation.to_array() })
}

pub(super) fn vector(axes: Axes, position: DVec3) -> [f64; 3] {
    axes.convert(Place { position, ..Place::default() }).position.to_array()
}

/// Through text, so that 1.8 in single precision stays 1.8.
pub(super) fn short(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(f64::NAN)
}

/// Likewise, with the rounding between radians and degrees hidden.
pub(super) fn degrees(radians: f32) -> f64 {
    (f64::from(radians).to_degrees() * 1e4).round() / 1e4
}
