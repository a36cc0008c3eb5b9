//! Choosing a planet in the air, and leaving the ground at the right speed.

use gravlab_core::glam::Vec3;
use gravlab_core::jump::TakeOff;
use gravlab_core::{BodyFilter, Character, Planet, Ray, Surroundings};

/// Casts a ray at every planet's centre, and returns the planet that is hit soonest.
pub(crate) fn nearest_by_ray(from: Vec3, world: &dyn Surroundings) -> Option<Planet> {
    let hits = world.planets().iter().filter_map(|planet| {
        let (direction, reach) = (planet.centre - from).normalize_and_length();
        world.cast_ray(Ray::new(from, direction, reach), BodyFilter::Planets)
    });
    match hits.min_by(|a, b| a.distance.total_cmp(&b.distance)) {
        Some(hit) => world.planet(hit.body),
        None => world.marks().nearest_centre(from),
    }
}

/// The upward speed of a jump whose gravity is multiplied by the time spent flying.
pub(crate) fn take_off_speed(take_off: TakeOff, character: &Character, dt: f32) -> f32 {
    let Character { gravity, jump_height, .. } = *character;
    match take_off {
        TakeOff::Textbook => take_off.speed(character, dt),
        TakeOff::Solved => {
            // The speed that is at the set height after n ticks. The least of them peaks there.
            let speed = |n: f32| jump_height / (n * dt) + gravity * dt * dt * (n + 1.0) * (n + 2.0) / 6.0;
            let peak = ((3.0 * jump_height / gravity).cbrt() / dt).floor();
            [peak - 1.0, peak, peak + 1.0].map(|n| speed(n.max(1.0))).into_iter().fold(f32::MAX, f32::min)
        }
    }
}
