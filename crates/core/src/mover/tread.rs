//! Telling a step from a wall, and a foothold from a rib.

use glam::Vec3;

use super::scene::Scene;
use crate::{Contact, Hit, Portable, Pose, Ray};

/// The level direction from the capsule toward a contact.
fn inward(contact: &Contact, up: Vec3) -> Option<Vec3> {
    (-contact.normal.reject_from_normalized(up)).try_normalize()
}

/// How far in from `point` the level rises more steeply than ground may, if it does within a tread.
fn rise_behind(scene: &Scene, on: &Contact, inward: Vec3, up: Vec3) -> Option<f32> {
    let (sin, cos) = scene.rules.max_slope.portable_sin_cos();
    let origin = on.point + on.normal * (4.0 * scene.tolerances.slop);
    let ray = Ray::new(origin, inward * cos + up * sin, scene.rules.min_tread / cos);
    scene.cast_ray(ray, on.body).map(|hit| hit.distance * cos)
}

/// Whether ground is only a rib: a ledge in front of a wall that is narrower than a tread.
pub(super) fn is_rib(scene: &Scene, ground: &Contact, up: Vec3) -> bool {
    let Some(inward) = inward(ground, up) else { return false };
    rise_behind(scene, ground, inward, up).is_some_and(|room| {
        // The rest of a tread may lie on this side, as on a ramp that ends at a wall.
        let lacking = (scene.rules.min_tread - room).max(scene.tolerances.nosing);
        let (above, fall) = (scene.tolerances.nosing, lacking * scene.rules.max_slope.portable_tan());
        let ray = Ray::new(
            ground.point - inward * lacking + up * above,
            -up,
            above + fall + scene.tolerances.touch,
        );
        scene.cast_ray(ray, ground.body).is_none()
    })
}

/// Where the slope that the capsule is on meets `front`, if that is higher than `base`.
pub(super) fn foot_of(scene: &Scene, pose: Pose, front: &Contact, base: Vec3, up: Vec3) -> Option<Vec3> {
    let (radius, tolerances) = (scene.capsule.radius, scene.tolerances);
    let origin = front.point - inward(front, up)? * tolerances.touch;
    let hit = scene.cast_ray(Ray::new(origin, -up, (origin - base).dot(up).max(0.0)), front.body)?;
    // The plane of a mere ledge on the front would cut the capsule.
    let is_under =
        (scene.soles(pose, up) + up * radius - hit.point).dot(hit.normal) >= radius - tolerances.near;
    (scene.is_walkable(hit.normal, up) && is_under).then_some(hit.point + up * 2.0 * tolerances.touch)
}

/// The top of the step whose front is `front`, if it is one. Its height is taken from `base`.
pub(super) fn step_top(scene: &Scene, pose: Pose, front: &Contact, base: Vec3, up: Vec3) -> Option<Contact> {
    /// A front that faces down by more than this is an overhang.
    const OVERHANG: f32 = -0.1;
    let (rules, tolerances) = (scene.rules, scene.tolerances);
    let (inward, height) = (inward(front, up)?, (front.point - base).dot(up));
    let highest = rules.step_height + 2.0 * tolerances.slop;
    if height > highest || front.normal.dot(up) < OVERHANG {
        return None;
    }
    // The room over it, from the capsule's axis inward. A wall ends the search here.
    let over = front.point + up * (highest + tolerances.touch - height);
    let back = (over - pose.position).dot(inward).clamp(tolerances.nosing, scene.capsule.radius);
    let farthest = rules.min_tread.max(scene.capsule.radius);
    let ahead = scene.cast_ray(Ray::new(over - inward * back, inward, back + farthest), front.body);
    let room = ahead.map_or(farthest, |hit| hit.distance - back);

    let tread_at = |depth: f32| {
        let ray = Ray::new(over + inward * depth, -up, highest - height + 2.0 * tolerances.touch);
        let is_tread = |hit: &Hit| scene.is_walkable(hit.normal, up) && hit.distance >= tolerances.touch;
        let hit = scene.cast_ray(ray, front.body).filter(is_tread)?;
        Some(Contact::new(hit.body, hit.point, hit.normal, 0.0))
    };
    // The contact itself is the top of an edge or a thin kerb. A riser's, a log's or a bevel's is farther in.
    let depths = [tolerances.nosing, rules.min_tread / 2.0, rules.min_tread];
    let treads = depths.into_iter().filter(|&depth| depth < room).filter_map(tread_at);
    // By a corner, rays can pass beside a wall that leans back.
    let goes_on = || {
        scene.is_within(
            front.point + up * tolerances.near,
            tolerances.near * scene.level_enough / 2.0,
            front.body,
        )
    };
    let mut tops = (room > tolerances.touch && !goes_on()).then_some(*front).into_iter().chain(treads);
    let top = tops.find(|top| rise_behind(scene, top, inward, up).is_none())?;
    Some(Contact::new(top.body, top.point, up, 0.0))
}
