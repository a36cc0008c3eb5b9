//! The `[[field]]` tables.

use serde::{Deserialize, Serialize};

use super::table::table;
use crate::arithmetic::{Number, Vector};

table! {
    /// A `[[field]]`: a region of space with a down.
    pub struct Field {
        /// What it pulls toward.
        shape: FieldShape,;
        /// The name of the body that it rides on. It is then placed in that body's frame.
        on: Option<String>,
        /// Where it is.
        position: Vector,
        /// Its turn: about X, then Y, then Z.
        rotation: Vector,
        /// How far from the shape its ground is. Distance is measured from there.
        offset: Number,
        /// The greatest distance at which it pulls. Default: any.
        range: Option<Number>,
        /// The highest in range hides the rest.
        priority: Number,
        /// Whether it pushes away.
        inverted: bool,
        /// What it does when it is the nearest of its priority.
        blend: Blend,
        /// Multiplies the character's gravity where it is the nearest. Default 1.
        strength: Option<Number>,
    }
}

/// What a field does when it is the nearest of its priority.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "blend", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Blend {
    /// It sums with the others that add, each by the inverse square of its distance.
    #[default]
    Add,
    /// It pulls alone.
    Alone,
}

/// What a field pulls toward. The round ones are turned about their own Y axis.
///
/// Each kind has a constructor that takes its required keys. Set the others through a pattern.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "kind of field", rename_all = "lowercase")]
#[non_exhaustive]
pub enum FieldShape {
    /// Its origin.
    #[non_exhaustive]
    Point {},
    /// Along its -Y, within a box, a sphere or a cylinder.
    #[non_exhaustive]
    Parallel {
        /// A box's whole edge lengths.
        size: Option<Vector>,
        /// Of a sphere or a cylinder.
        radius: Option<Number>,
        /// Of a cylinder.
        height: Option<Number>,
    },
    /// The nearest face, edge or corner of a box.
    #[non_exhaustive]
    Cube {
        /// Its whole edge lengths.
        size: Vector,
    },
    /// Either face of a flat disk, or its rim.
    #[non_exhaustive]
    Disk {
        /// Of the disk.
        radius: Number,
    },
    /// A ring.
    #[non_exhaustive]
    Torus {
        /// Of the ring.
        radius: Number,
    },
    /// A cone that stands on the origin.
    #[non_exhaustive]
    Cone {
        /// Of its base.
        radius: Number,
        /// From base to tip.
        height: Number,
    },
    /// A straight line along Y.
    #[non_exhaustive]
    Segment {
        /// From end to end.
        length: Number,
    },
    /// A line through some points.
    #[non_exhaustive]
    Wire {
        /// At least two.
        points: Vec<Vector>,
    },
    /// The nearest surface of the body that it is on.
    #[non_exhaustive]
    Surface {},
}

impl FieldShape {
    /// A [`Point`](Self::Point).
    pub fn point() -> Self {
        Self::Point {}
    }

    /// A [`Parallel`](Self::Parallel).
    pub fn parallel() -> Self {
        Self::Parallel { size: None, radius: None, height: None }
    }

    /// A [`Cube`](Self::Cube).
    pub fn cube(size: impl Into<Vector>) -> Self {
        Self::Cube { size: size.into() }
    }

    /// A [`Disk`](Self::Disk).
    pub fn disk(radius: impl Into<Number>) -> Self {
        Self::Disk { radius: radius.into() }
    }

    /// A [`Torus`](Self::Torus).
    pub fn torus(radius: impl Into<Number>) -> Self {
        Self::Torus { radius: radius.into() }
    }

    /// A [`Cone`](Self::Cone).
    pub fn cone(radius: impl Into<Number>, height: impl Into<Number>) -> Self {
        Self::Cone { radius: radius.into(), height: height.into() }
    }

    /// A [`Segment`](Self::Segment).
    pub fn segment(length: impl Into<Number>) -> Self {
        Self::Segment { length: length.into() }
    }

    /// A [`Wire`](Self::Wire).
    pub fn wire(points: impl Into<Vec<Vector>>) -> Self {
        Self::Wire { points: points.into() }
    }

    /// A [`Surface`](Self::Surface).
    pub fn surface() -> Self {
        Self::Surface {}
    }
}
