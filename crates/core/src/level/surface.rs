//! Ground that is not plain to walk on.

use glam::Vec3;

/// How a collider's top differs from plain ground. The `Footing` move of `gravlab-moves` obeys it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[doc(alias("ice", "conveyor", "material"))]
pub struct Surface {
    /// The fastest that a walk on it can change, m/s². `None` leaves that to the controller.
    pub grip: Option<f32>,
    /// The velocity with which it carries whatever stands on it, m/s.
    pub belt: Vec3,
}

impl Surface {
    /// Slippery ground, on which a walk changes by at most `grip` m/s².
    pub fn ice(grip: f32) -> Self {
        Self { grip: Some(grip), ..Self::default() }
    }

    /// A conveyor belt that runs at `velocity`, m/s.
    pub fn belt(velocity: Vec3) -> Self {
        Self { belt: velocity, ..Self::default() }
    }
}
