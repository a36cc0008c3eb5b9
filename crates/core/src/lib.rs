//! The contract between a planet-walking technique and the engine it runs on.
//!
//! A technique implements [`CharacterController`]. Once a tick it is told about its body and the
//! player's [`Intent`], asks [`Surroundings`] whatever it needs, and returns a [`Step`]: the state
//! in which the body starts the engine's next step.
//!
//! Units are metres, seconds and radians. Axes are right-handed, and a body's own up is +Y and its
//! forward -Z. There is no world up.
//!
//! ```
//! use gravlab_core::{CharacterController, Step, Surroundings, Tick, heading};
//!
//! /// Falls toward the nearest planet, and does nothing else.
//! #[derive(Clone)]
//! struct Pebble;
//!
//! impl CharacterController for Pebble {
//!     fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step {
//!         let mut pose = tick.pose;
//!         let planet = world.marks().nearest_centre(pose.position);
//!         let up = planet.map_or(pose.up(), |planet| planet.up_at(pose));
//!         pose.rotation = heading::align(pose.rotation, up);
//!         let velocity = tick.velocity - up * tick.character.gravity * tick.dt;
//!         Step::dynamic(pose, velocity, 0.6)
//!     }
//! }
//! ```

pub mod actor;
pub mod axis;
mod builders;
mod character;
pub mod clock;
mod contacts;
mod controller;
pub mod field;
mod fingerprint;
pub mod heading;
mod intent;
pub mod jump;
mod lens;
mod marks;
mod mask;
pub mod mover;
mod outline;
mod overwrite;
#[doc(hidden)]
pub mod part;
mod planet;
mod pose;
mod push;
mod query;
pub mod settings;
pub mod slide;
pub mod solid;
#[doc(hidden)]
pub mod source_size;
mod stick;
mod surface;
mod surroundings;
mod touch;
mod tree;

pub use character::{Capsule, Character};
pub use contacts::Contacts;
pub use controller::{
    Ability, BodyKind, CharacterController, CloneController, LEVEL_FRICTION, Needs, Step, Tick, Upset,
};
pub use fingerprint::Fingerprint;
pub use glam;
pub use intent::Intent;
pub use marks::Marks;
pub use mask::GroundMask;
pub use outline::{Outline, PlanetBody};
pub use planet::Planet;
pub use pose::{Motion, Pose};
pub use push::Pusher;
pub use query::{Among, BodyId, ColliderId, Contact, Hit, Ray};
pub use stick::Stick;
pub use surface::Surface;
pub use surroundings::Surroundings;
pub use touch::Touch;
