//! Which bodies count as ground.

use crate::{BodyFilter, Surroundings};

crate::choice! {
    /// The bodies whose normals a technique takes for up.
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[doc(alias("layer mask", "LayerMask"))]
    pub enum GroundMask {
        /// Planets alone, so that a wall stays a wall. In a level that marks no planet, everything.
        Planets = "planets",
        /// Props too, which the character then walks up.
        Everything = "everything",
    }
}

impl GroundMask {
    /// What a query must look among.
    pub fn filter(self, world: &dyn Surroundings) -> BodyFilter {
        if self == Self::Planets && !world.planets().is_empty() {
            BodyFilter::Planets
        } else {
            BodyFilter::Everything
        }
    }
}
