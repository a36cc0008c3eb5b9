//! The fields that contestants are given.

use gravlab_core::field::{Aim, Blend, Region, Shape};
use gravlab_core::glam::Vec3;
use gravlab_course::{Axes, Course, Place, PlacedField};
use serde_json::{Value, json};

use super::written::{pose, short, vector};

pub(super) fn field(course: &Course, placed: &PlacedField, axes: Axes) -> Value {
    let field =
        placed.in_frame(if placed.body().is_some() { Place::default() } else { course.world_at(0.0) });
    json!({
        "shape": shape(&field.shape, axes), "on": placed.body().map(|body| course.bodies()[body].name()),
        "pose": pose(axes, field.pose.into()), "offset": short(field.offset),
        "range": field.range.is_finite().then(|| short(field.range)), "priority": field.priority,
        "inverted": field.inverted, "blend": if field.blend == Blend::Add { "add" } else { "alone" },
        "strength": short(field.strength), "implied": placed.is_implied(),
    })
}

fn shape(shape: &Shape, axes: Axes) -> Value {
    let size = |half_size: Vec3| (2.0 * half_size).to_array().map(short);
    match *shape {
        Shape::Point => json!({ "kind": "point" }),
        Shape::Parallel(Region::Box { half_size }) => json!({ "kind": "parallel", "size": size(half_size) }),
        Shape::Parallel(Region::Sphere { radius }) => json!({ "kind": "parallel", "radius": short(radius) }),
        Shape::Parallel(Region::Cylinder { radius, half_height }) => {
            json!({ "kind": "parallel", "radius": short(radius), "height": short(2.0 * half_height) })
        }
        Shape::Cube { half_size } => json!({ "kind": "cube", "size": size(half_size) }),
        Shape::Disk { radius } => json!({ "kind": "disk", "radius": short(radius) }),
        Shape::Torus { radius } => json!({ "kind": "torus", "radius": short(radius) }),
        Shape::Cone { radius, height } => {
            json!({ "kind": "cone", "radius": short(radius), "height": short(height) })
        }
        Shape::Segment { half_length } => json!({ "kind": "segment", "length": short(2.0 * half_length) }),
        Shape::Wire(ref points) => {
            json!({ "kind": "wire", "points": points.iter().map(|point| vector(axes, point.as_dvec3())).collect::<Vec<_>>() })
        }
        Shape::Collider { aim: Aim::Centre, .. } => json!({ "kind": "centre" }),
        Shape::Collider { aim: Aim::Flat, .. } => json!({ "kind": "flat" }),
        _ => json!({ "kind": "surface" }),
    }
}
