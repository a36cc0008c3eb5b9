//! Planets and props as Avian bodies.

use avian3d::prelude::*;
use bevy::prelude::{Bundle, Vec3};
use gravlab_core::LEVEL_FRICTION;
use gravlab_core::solid::{Primitive, Solid};

use crate::shapes::shape;

/// What a planet or a prop needs besides its body and collider. The plugin adds it to each `LevelBody`.
pub fn level_body() -> impl Bundle {
    (
        // Under this rule a dynamic body keeps its own friction too.
        Friction::new(LEVEL_FRICTION).with_combine_rule(CoefficientCombine::Min),
        // Avian would put a slowly spinning planet to sleep, and turn a mesh about its centre of mass.
        SleepingDisabled,
        CenterOfMass(Vec3::ZERO),
        NoAutoCenterOfMass,
    )
}

/// What makes a dynamic body with this collider weigh `mass` kg. A `Mass` would leave its inertia that of water.
pub fn density(collider: &Collider, mass: f32) -> ColliderDensity {
    ColliderDensity(mass / collider.shape().mass_properties(1.0).mass().max(f32::EPSILON))
}

/// The collider for a planet or a prop: Avian's own shape where it has one, and otherwise a mesh whose
/// seams a character does not trip on.
#[doc(alias = "trimesh")]
pub fn collider(solid: &Solid) -> Collider {
    match solid.filled_primitive() {
        // Avian's own capsule has its ends in the other order.
        Some(Primitive::Capsule { radius, half_segment }) => {
            Collider::capsule(radius as f32, 2.0 * half_segment as f32)
        }
        _ => shape(solid).into(),
    }
}
