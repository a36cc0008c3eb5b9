//! The `shape` of a planet or prop.

use super::table::kinds;
use crate::arithmetic::{Number, Vector};

kinds! {
    /// The shape of a planet or prop. The round ones are turned about their own Y axis.
    #[serde(rename = "kind of shape")]
    pub enum Shape {
        /// A ball.
        Sphere by sphere {
            /// Of the ball.
            radius: Number,;
        },
        /// A box.
        Box by cuboid {
            /// Its whole edge lengths.
            size: Vector,;
            /// Makes it a mesh of squares of this size.
            tile: Option<Number>,
            /// The radius of its edges. Default 0.
            round: Option<Number>,
        },
        /// A ring.
        Torus by torus {
            /// From its centre to the middle of its tube.
            radius: Number,
            /// The tube's radius.
            tube: Number,;
        },
        /// A cylinder with flat ends.
        Cylinder by cylinder {
            /// Of its ends.
            radius: Number,
            /// From end to end.
            height: Number,;
        },
        /// A cylinder with round ends.
        Capsule by capsule {
            /// Of its ends.
            radius: Number,
            /// Its ends included.
            height: Number,;
        },
        /// A sphere of triangles, which may have hills.
        Faceted by faceted {
            /// Without the hills.
            radius: Number,;
            /// It has 20 × 4ⁿ faces. Default 2.
            subdivisions: Option<Number>,
            /// The hills' height. Default 0.
            bumps: Option<Number>,
            /// Another gives other hills.
            seed: Option<Number>,
        },
        /// A sphere with an edge round its equator.
        Ridged by ridged {
            /// Without the ridge.
            radius: Number,
            /// How far the surface turns at the edge.
            angle: Number,;
        },
        /// A slope that rises from its origin toward -Z.
        Ramp by ramp {
            /// From level.
            angle: Number,
            /// Of its top.
            height: Number,
            /// Along X.
            width: Number,;
            /// The length of the level part at its top. Default 0.
            landing: Option<Number>,
        },
        /// Steps that rise from its origin toward -Z.
        Stairs by stairs {
            /// How many.
            steps: Number,
            /// The height of each.
            rise: Number,
            /// The depth of each.
            tread: Number,
            /// Along X.
            width: Number,;
            /// The length of the level part at its top. Default 0.
            landing: Option<Number>,
        },
        /// A rectangle of no thickness that faces +Z.
        Sheet by sheet {
            /// Its width and height.
            size: [Number; 2],;
        },
        /// A glTF, GLB or OBJ model.
        Mesh by mesh {
            /// Its path, from the course file's folder.
            file: String,;
            /// Metres for each of the model's units. Default 1.
            scale: Option<Number>,
            /// The name of one marked node, which is then the whole shape, about its own origin.
            part: Option<String>,
        },
    }
}
