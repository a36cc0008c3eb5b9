//! The up that authored fields mean, as the judge works it out.
//!
//! It shares no code with the fields that contestants read, so a fault in those cannot excuse itself.

use gravlab_core::field::{Blend, Region, Shape};
use gravlab_core::glam::{DVec2, DVec3, Vec3};
use gravlab_core::solid::Primitive;

use super::body::Body;
use super::field::PlacedField;
use crate::geometry::{Nearest, Place, on_primitive};

/// What one field says at a point.
struct Reading {
    up: DVec3,
    /// From its ground, m.
    distance: f64,
    priority: i32,
    adds: bool,
}

/// The up of these fields at `point`, or `None` where none reaches. `world` places those on no body.
pub(crate) fn fields_up(
    fields: &[PlacedField],
    bodies: &[Body],
    world: Place,
    time: f64,
    point: DVec3,
) -> Option<DVec3> {
    /// Keeps a weight finite on a field's own ground, m.
    const CLOSEST: f64 = 1e-3;
    let readings: Vec<_> =
        fields.iter().filter_map(|field| read(field, bodies, world, time, point)).collect();
    let highest = readings.iter().map(|each| each.priority).max()?;
    let rivals = readings.iter().filter(|each| each.priority == highest);
    let nearest = rivals.clone().min_by(|a, b| a.distance.total_cmp(&b.distance))?;
    let adding = rivals.filter(|each| nearest.adds && each.adds);
    let sum: DVec3 = adding.map(|each| each.up / each.distance.max(CLOSEST).powi(2)).sum();
    Some(sum.normalize_or(nearest.up))
}

fn read(placed: &PlacedField, bodies: &[Body], world: Place, time: f64, point: DVec3) -> Option<Reading> {
    let (field, body) = (&placed.field, placed.body().map(|index| &bodies[index]));
    if body.is_some_and(|body| !body.exists_at(time)) {
        return None;
    }
    let frame = body.map_or(world, |body| body.place_at(time)) * placed.place;
    let point = frame.to_local(point);
    let (away, distance) = if let Shape::Collider { .. } = field.shape {
        // A surface is down from either side.
        let Nearest { distance, away } = body?.surface().nearest(point);
        (away * distance.signum(), distance.abs())
    } else {
        let Nearest { distance, away } = nearest(&field.shape, point)?;
        (if field.inverted { -away } else { away }, distance)
    };
    let (distance, priority) = ((distance - f64::from(field.offset)).abs(), field.priority);
    (distance <= f64::from(field.range)).then(|| Reading {
        up: frame.rotation * away,
        distance,
        priority,
        adds: field.blend == Blend::Add,
    })
}

fn nearest(shape: &Shape, point: DVec3) -> Option<Nearest> {
    let exact = |primitive| on_primitive(primitive, point);
    match *shape {
        Shape::Point => exact(Primitive::Sphere { radius: 0.0 }),
        Shape::Cube { half_size } => exact(Primitive::Box { half_size: half_size.as_dvec3() }),
        Shape::Disk { radius } => exact(Primitive::Cylinder { radius: radius.into(), half_height: 0.0 }),
        Shape::Torus { radius } => exact(Primitive::Torus { radius: radius.into(), tube: 0.0 }),
        Shape::Segment { half_length } => {
            exact(Primitive::Capsule { radius: 0.0, half_segment: half_length.into() })
        }
        Shape::Cone { radius, height } => Some(on_cone(radius.into(), height.into(), point)),
        Shape::Wire(ref points) => {
            let piece = |ends: &[Vec3]| on_line(ends[0].as_dvec3(), ends[1].as_dvec3(), point);
            points.windows(2).map(piece).min_by(|a, b| a.distance.total_cmp(&b.distance))
        }
        Shape::Parallel(region) => {
            let (space, depth) = match region {
                Region::Sphere { radius } => (Primitive::Sphere { radius: radius.into() }, radius),
                Region::Box { half_size } => {
                    (Primitive::Box { half_size: half_size.as_dvec3() }, half_size.y)
                }
                Region::Cylinder { radius, half_height } => (
                    Primitive::Cylinder { radius: radius.into(), half_height: half_height.into() },
                    half_height,
                ),
                _ => return None,
            };
            (exact(space)?.distance <= 0.0)
                .then(|| Nearest { distance: point.y + f64::from(depth), away: DVec3::Y })
        }
        _ => None,
    }
}

fn on_line(from: DVec3, to: DVec3, point: DVec3) -> Nearest {
    let (direction, length) = (to - from).normalize_and_length();
    Nearest::around(point - from - direction * (point - from).dot(direction).clamp(0.0, length), 0.0)
}

/// In the half plane through its axis and the point, a cone is a triangle.
fn on_cone(radius: f64, height: f64, point: DVec3) -> Nearest {
    let (outward, from_axis) = point.with_y(0.0).normalize_and_length();
    let [base, side] = [DVec3::ZERO, DVec3::Y * height].map(|end| on_line(outward * radius, end, point));
    let nearest = if base.distance < side.distance { base } else { side };
    let is_inside = point.y > 0.0 && DVec2::new(from_axis / radius, point.y / height).element_sum() < 1.0;
    if is_inside { nearest.flipped() } else { nearest }
}
