//! The `[[field]]` tables.

use serde::{Deserialize, Serialize};

use super::table::{kinds, table};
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

kinds! {
    /// What a field pulls toward. The round ones are turned about their own Y axis.
    #[serde(rename = "kind of field")]
    pub enum FieldShape {
        /// Its origin.
        Point by point {;},
        /// Along its -Y, within a box, a sphere or a cylinder.
        Parallel by parallel {;
            /// A box's whole edge lengths.
            size: Option<Vector>,
            /// Of a sphere or a cylinder.
            radius: Option<Number>,
            /// Of a cylinder.
            height: Option<Number>,
        },
        /// The nearest face, edge or corner of a box.
        Cube by cube {
            /// Its whole edge lengths.
            size: Vector,;
        },
        /// Either face of a flat disk, or its rim.
        Disk by disk {
            /// Of the disk.
            radius: Number,;
        },
        /// A ring.
        Torus by torus {
            /// Of the ring.
            radius: Number,;
        },
        /// A cone that stands on the origin.
        Cone by cone {
            /// Of its base.
            radius: Number,
            /// From base to tip.
            height: Number,;
        },
        /// A straight line along Y.
        Segment by segment {
            /// From end to end.
            length: Number,;
        },
        /// A line through some points.
        Wire by wire {
            /// At least two.
            points: Vec<Vector>,;
        },
        /// The nearest surface of the body that it is on.
        Surface by surface {;},
    }
}
