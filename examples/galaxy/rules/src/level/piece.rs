//! What the level tells whoever draws it.

use bevy::prelude::*;
use gravlab_avian::prelude::Solid;

/// A solid part of the level.
#[derive(Component)]
pub struct Piece {
    /// Its shape.
    pub solid: Solid,
    /// What it is made of.
    pub paint: Paint,
}

/// What a [`Piece`] is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Paint {
    Grass,
    Moon,
    Tiles,
    Icing,
    Cavern,
    Stripes,
    Ice,
    Hills,
    Wood,
    Stone,
    Brick,
    Iron,
    Sand,
    Vines,
    Cloud,
}

/// Something that is only seen.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Decoration {
    Leaves,
    Flower,
    Crystal,
    Pad,
    Sun,
    Flag,
    Arrow,
    Lava,
    Sea,
}
