//! A course's bodies and their motion, for the replay.

use std::borrow::Cow;

use gravlab_core::glam::DVec3;
use gravlab_core::solid::{Mesh, Primitive, Side};
use gravlab_course::{Body, Course, EventKind};
use serde_json::{Value, json};

use super::blobs::{Blob, Blobs};
use super::columns::{LENGTH, columns, path};

/// Keeps a huge model from making a huge report.
const MAX_TRIANGLES: usize = 200_000;

pub(super) fn level(course: &Course, blobs: &mut Blobs) -> Value {
    let times =
        |is_still: bool| (0..=if is_still { 0 } else { course.ticks() }).map(|tick| course.time_of(tick));
    let bodies = course.bodies().iter().enumerate().map(|(index, body)| {
        let shape = match body.solid().primitive() {
            Some(Primitive::Sphere { radius }) => json!({ "sphere": radius }),
            _ => json!({ "mesh": blobs.add_mesh(body.mesh(), mesh) }),
        };
        let prop = course.tracked_number(index);
        let path = path(times(body.is_still() || prop.is_some()).map(|time| body.place_at(time)));
        let role = match body {
            _ if body.is_planet() => "planet",
            _ if body.is_tracked() => "loose",
            _ if body.allows_wall_jump() => "wall",
            _ => "prop",
        };
        let side = match body.solid().side() {
            Side::Outside => "outside",
            Side::Inside => "inside",
            _ => "both",
        };
        json!({ "role": role, "side": side, "shape": shape, "path": path, "prop": prop, "removed_at": body.removed_at() })
    });
    let is_still = course.bodies().iter().filter(|body| body.is_planet()).all(Body::is_still);
    let checkpoints = course.checkpoints().iter().map(|each| {
        let places = times(is_still).map(|time| each.position_at(course, time).to_array());
        json!({ "name": each.name, "within": each.within, "position": columns(LENGTH, places) })
    });
    let teleports = course.events().iter().filter(|event| matches!(event.kind, EventKind::Teleport(_)));
    json!({
        "bodies": bodies.collect::<Vec<_>>(),
        "checkpoints": checkpoints.collect::<Vec<_>>(),
        "cuts": teleports.map(|event| event.tick).collect::<Vec<_>>(),
        "home": course.start_anchor().planet,
        "right": first_way(course).to_array(),
        "up": course.start().up().to_array(),
        "height": course.character().capsule.height,
        "radius": course.character().capsule.radius,
    })
}

/// The way along the ground that the course goes, which the camera looks across.
fn first_way(course: &Course) -> DVec3 {
    let start = course.start();
    let level = |direction: DVec3| {
        let level = direction.reject_from_normalized(start.up());
        (level.length() > 1e-3).then(|| level.normalize())
    };
    let side_on = course.character().plane.and_then(|normal| level(start.up().cross(normal.as_dvec3())));
    let mut walks = course.inputs().iter().map(|input| input.walk + input.stick);
    let walk = walks.find_map(|walk| level(start.rotation * DVec3::new(walk.x, 0.0, -walk.y)));
    let mut others = course.planets_at(0.0).filter(|&(index, _)| index != course.start_anchor().planet);
    let other = others.find_map(|(_, planet)| level(planet.place_at(0.0).position - start.position));
    let way = if course.checkpoints().is_empty() { other.or(walk) } else { walk };
    side_on.or(way).unwrap_or(start.rotation * DVec3::NEG_Z)
}

/// Its vertices on a grid, which is made coarser until enough of its triangles have collapsed.
pub(super) fn mesh(whole: &Mesh) -> Blob {
    let (mut grid, mut mesh) = (LENGTH / 2.0, Cow::Borrowed(whole));
    while mesh.triangles.len() > MAX_TRIANGLES {
        grid *= 2.0;
        let snapped = mesh.corners().map(|triangle| triangle.map(|corner| (corner / grid).round() * grid));
        mesh = Cow::Owned(Mesh::weld(snapped));
    }
    Blob::of(&json!({
        "vertices": columns(grid, mesh.vertices.iter().map(|vertex| vertex.as_dvec3().to_array())),
        "triangles": columns(1.0, mesh.triangles.iter().map(|triangle| triangle.map(f64::from))),
    }))
}
