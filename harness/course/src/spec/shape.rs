//! The `shape` of a planet or prop.

use serde::{Deserialize, Serialize};

use crate::arithmetic::{Number, Vector};

/// The shape of a planet or prop. The round ones are turned about their own Y axis.
///
/// Each kind has a constructor that takes its required keys. Set the others through a pattern.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "kind of shape", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Shape {
    /// A ball.
    #[non_exhaustive]
    Sphere {
        /// Of the ball.
        radius: Number,
    },
    /// A box.
    #[non_exhaustive]
    Box {
        /// Its whole edge lengths.
        size: Vector,
        /// Makes it a mesh of squares of this size.
        tile: Option<Number>,
        /// The radius of its edges. Default 0.
        round: Option<Number>,
    },
    /// A ring.
    #[non_exhaustive]
    Torus {
        /// From its centre to the middle of its tube.
        radius: Number,
        /// The tube's radius.
        tube: Number,
    },
    /// A cylinder with flat ends.
    #[non_exhaustive]
    Cylinder {
        /// Of its ends.
        radius: Number,
        /// From end to end.
        height: Number,
    },
    /// A cylinder with round ends.
    #[non_exhaustive]
    Capsule {
        /// Of its ends.
        radius: Number,
        /// Its ends included.
        height: Number,
    },
    /// A sphere of triangles, which may have hills.
    #[non_exhaustive]
    Faceted {
        /// Without the hills.
        radius: Number,
        /// It has 20 × 4ⁿ faces. Default 2.
        subdivisions: Option<Number>,
        /// The hills' height. Default 0.
        bumps: Option<Number>,
        /// Another gives other hills.
        seed: Option<Number>,
    },
    /// A sphere with an edge round its equator.
    #[non_exhaustive]
    Ridged {
        /// Without the ridge.
        radius: Number,
        /// How far the surface turns at the edge.
        angle: Number,
    },
    /// A slope that rises from its origin toward -Z.
    #[non_exhaustive]
    Ramp {
        /// From level.
        angle: Number,
        /// Of its top.
        height: Number,
        /// Along X.
        width: Number,
        /// The length of the level part at its top. Default 0.
        landing: Option<Number>,
    },
    /// Steps that rise from its origin toward -Z.
    #[non_exhaustive]
    Stairs {
        /// How many.
        steps: Number,
        /// The height of each.
        rise: Number,
        /// The depth of each.
        tread: Number,
        /// Along X.
        width: Number,
        /// The length of the level part at its top. Default 0.
        landing: Option<Number>,
    },
    /// A rectangle of no thickness that faces +Z.
    #[non_exhaustive]
    Sheet {
        /// Its width and height.
        size: [Number; 2],
    },
    /// A glTF, GLB or OBJ model.
    #[non_exhaustive]
    Mesh {
        /// Its path, from the course file's folder.
        file: String,
        /// Metres for each of the model's units. Default 1.
        scale: Option<Number>,
        /// The name of one marked node, which is then the whole shape, about its own origin.
        part: Option<String>,
    },
}

impl Shape {
    /// A [`Sphere`](Self::Sphere).
    pub fn sphere(radius: impl Into<Number>) -> Self {
        Self::Sphere { radius: radius.into() }
    }

    /// A [`Box`](Self::Box).
    pub fn cuboid(size: impl Into<Vector>) -> Self {
        Self::Box { size: size.into(), tile: None, round: None }
    }

    /// A [`Torus`](Self::Torus).
    pub fn torus(radius: impl Into<Number>, tube: impl Into<Number>) -> Self {
        Self::Torus { radius: radius.into(), tube: tube.into() }
    }

    /// A [`Cylinder`](Self::Cylinder).
    pub fn cylinder(radius: impl Into<Number>, height: impl Into<Number>) -> Self {
        Self::Cylinder { radius: radius.into(), height: height.into() }
    }

    /// A [`Capsule`](Self::Capsule).
    pub fn capsule(radius: impl Into<Number>, height: impl Into<Number>) -> Self {
        Self::Capsule { radius: radius.into(), height: height.into() }
    }

    /// A [`Faceted`](Self::Faceted).
    pub fn faceted(radius: impl Into<Number>) -> Self {
        Self::Faceted { radius: radius.into(), subdivisions: None, bumps: None, seed: None }
    }

    /// A [`Ridged`](Self::Ridged).
    pub fn ridged(radius: impl Into<Number>, angle: impl Into<Number>) -> Self {
        Self::Ridged { radius: radius.into(), angle: angle.into() }
    }

    /// A [`Ramp`](Self::Ramp).
    pub fn ramp(angle: impl Into<Number>, height: impl Into<Number>, width: impl Into<Number>) -> Self {
        Self::Ramp { angle: angle.into(), height: height.into(), width: width.into(), landing: None }
    }

    /// A [`Stairs`](Self::Stairs).
    pub fn stairs(
        steps: impl Into<Number>,
        rise: impl Into<Number>,
        tread: impl Into<Number>,
        width: impl Into<Number>,
    ) -> Self {
        Self::Stairs {
            steps: steps.into(),
            rise: rise.into(),
            tread: tread.into(),
            width: width.into(),
            landing: None,
        }
    }

    /// A [`Sheet`](Self::Sheet).
    pub fn sheet(size: impl Into<[Number; 2]>) -> Self {
        Self::Sheet { size: size.into() }
    }

    /// A [`Mesh`](Self::Mesh).
    pub fn mesh(file: impl Into<String>) -> Self {
        Self::Mesh { file: file.into(), scale: None, part: None }
    }
}
