//! Collide and slide for a kinematic capsule, along any up, through tight and moving geometry.
//!
//! A [`Mover`] cuts a tick into parts so short that nothing can be missed. In each part it:
//!
//! 1. Lets the level move, and is pushed out of whatever now overlaps it. With no way out, it is crushed.
//! 2. Turns the capsule, as far as there is room.
//! 3. Goes sideways, over ground and steps and along walls.
//! 4. Rises, falls, or drops to the ground that it is following.
//!
//! Each convex piece of the level lies wholly behind the plane at its closest point. So a move that
//! stays in front of those [planes](solver) is clear of the level, and the capsule never enters a gap
//! that it has to be pushed back out of. On open ground a whole tick is one query.
//!
//! It holds no state between ticks, and allocates nothing. [`OnMover`](crate::OnMover) is a whole walker on it,
//! for any rule for down.
//!
//! # A crush
//!
//! When the level closes on the capsule and leaves no way out, the firmer body wins. One that stands
//! still is the firmest, then the planet underfoot and what rides on it, then the rest. The capsule
//! stays out of the firmer one, the other overlaps it, and [`Step::crushed_by`](crate::Step::crushed_by)
//! names that other. What happens to the character is then up to the game.
//!
//! # Limits
//!
//! - It and the bodies around it may close by 500 radii in one tick. Any faster, and it is slowed, or a body is missed.
//! - It follows the 16 fastest moving bodies that are near. Any others push it a tick late.
//! - A mesh is only its triangles. A capsule whose centre is put inside one stays inside.

mod advance;
mod clear;
mod cursor;
mod nearby;
mod scene;
mod settings;
pub mod solver;
mod tolerances;
mod tread;
mod velocity;
mod walk;
pub(crate) mod walker;

pub use advance::{Move, Moved, Mover};
pub use settings::Settings;
pub use tolerances::Tolerances;

pub use crate::contract::rules::Rules;

/// The source of a [`Mover`], for counting how much code a port takes.
pub const SOURCE: &str = concat!(
    include_str!("advance.rs"),
    include_str!("clear.rs"),
    include_str!("cursor.rs"),
    include_str!("mod.rs"),
    include_str!("nearby.rs"),
    include_str!("../contract/rules.rs"),
    include_str!("scene.rs"),
    include_str!("solver.rs"),
    include_str!("tolerances.rs"),
    include_str!("tread.rs"),
    include_str!("walk.rs"),
);
