//! The `[world]`, `[[planet]]` and `[[prop]]` tables.

use serde::{Deserialize, Serialize};

use super::shape::Shape;
use super::table::table;
use crate::arithmetic::{Number, Vector};

/// Declares a table with the keys that planets and props share, and then its own. serde's `flatten`
/// would lose the places of the shared ones.
macro_rules! body {
    ($(#[$attribute:meta])* pub struct $name:ident { $($own:tt)* }) => {
        table! {
            $(#[$attribute])*
            pub struct $name {
                /// Its shape.
                shape: Shape,;
                /// What other tables and messages call it.
                name: Option<String>,
                /// Where it is at time zero.
                position: Vector,
                /// Its turn at time zero: about world X, then Y, then Z.
                rotation: Vector,
                /// Its steady travel.
                velocity: Vector,
                /// Its steady turn about world axes.
                spin: Vector,
                /// Makes its position circle a point.
                orbit: Option<Orbit>,
                /// Makes its position swing.
                bob: Option<Bob>,
                /// Makes it start, stop and swing.
                animation: Option<Animation>,
                /// Whether the engine treats it as moving even if it is still.
                kinematic: bool,
                /// Whether one walks on its inside.
                hollow: bool,
                $($own)*
            }
        }

        impl $name {
            pub(crate) fn common(&self) -> Common<'_> {
                let Self { shape, name, position, rotation, velocity, spin, orbit, bob, animation, .. } = self;
                let (name, kinematic, hollow) = (name.as_deref(), self.kinematic, self.hollow);
                Common { shape, name, hollow, position, rotation, velocity, spin, orbit, bob, animation, kinematic }
            }
        }
    };
}

body! {
    /// A `[[planet]]`.
    pub struct Planet {
        /// The intended down.
        down: Down,
        /// Multiplies the character's gravity under it, and that of the fields on it. Default 1.
        strength: Option<Number>,
    }
}

body! {
    /// A `[[prop]]`.
    pub struct Prop {
        /// The name of the planet that carries it. Default: the nearest, or with `bend` the first.
        on: Option<String>,
        /// Whether it is placed on a flat map, which is wrapped round a spherical planet.
        bend: bool,
        /// Whether it allows a wall jump.
        wall_jump: bool,
        /// How many of it stand in a row. Default 1.
        copies: Option<Number>,
        /// The shift from each copy to the next.
        spacing: Option<Vector>,
        /// In kg. It is then a loose body, which gravity pulls and characters push.
        mass: Option<Number>,
    }
}

/// What a planet's author means by down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "down", rename_all = "lowercase")]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Down {
    /// To its nearest surface.
    #[default]
    Surface,
    /// To its origin.
    #[cfg_attr(feature = "clap", value(alias = "center"))]
    Centre,
    /// Along its own -Y everywhere, as in an ordinary level.
    Flat,
    /// As the authored fields have it.
    #[cfg_attr(feature = "clap", value(skip))]
    Fields,
}

impl Down {
    /// What files and flags call it.
    pub fn name(self) -> &'static str {
        ["surface", "centre", "flat", "fields"][self as usize]
    }
}

table! {
    /// A body's `orbit`.
    pub struct Orbit {
        /// The turn about world axes that carries it round.
        spin: Vector,;
        /// The point that it circles.
        around: Vector,
    }
}

table! {
    /// A body's `bob`: a swing as a sine.
    pub struct Bob {
        /// The farthest that it goes either way.
        offset: Vector,
        /// The time of one whole swing.
        period: Number,;
    }
}

table! {
    /// The `[world]` table.
    #[derive(Default)]
    pub struct World {;
        /// Shifts everything.
        position: Vector,
        /// Turns everything: about X, then Y, then Z.
        rotation: Vector,
        /// Moves everything steadily.
        velocity: Vector,
    }
}

/// The keys that planets and props share.
#[derive(Clone, Copy)]
pub(crate) struct Common<'a> {
    pub(crate) shape: &'a Shape,
    pub(crate) name: Option<&'a str>,
    pub(crate) hollow: bool,
    pub(crate) position: &'a Vector,
    pub(crate) rotation: &'a Vector,
    pub(crate) velocity: &'a Vector,
    pub(crate) spin: &'a Vector,
    pub(crate) orbit: &'a Option<Orbit>,
    pub(crate) bob: &'a Option<Bob>,
    pub(crate) animation: &'a Option<Animation>,
    pub(crate) kinematic: bool,
}

table! {
    /// A body's `animation`: motion that starts, stops and swings.
    pub struct Animation {
        /// In the order of their times. It waits at the first until then, and stays at the last.
        keyframes: Vec<Keyframe>,;
        /// The point that it turns about, as a shift from its `position`.
        pivot: Vector,
        /// How it goes from each keyframe to the next.
        ease: Ease,
        /// Whether it starts again from time zero after the last keyframe.
        repeat: bool,
    }
}

table! {
    /// One of an animation's `keyframes`.
    pub struct Keyframe {
        /// When the body is there.
        at: Number,;
        /// Its shift from its `position`.
        offset: Vector,
        /// Its turn from its `rotation`, as an axis whose length is the angle.
        turn: Vector,
    }
}

/// How a body goes from one keyframe to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "ease", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ease {
    /// At a steady speed, so that it starts and stops at once.
    #[default]
    Linear,
    /// From rest to rest, as half a cosine.
    Smooth,
}
