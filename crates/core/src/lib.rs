//! The contract between a planet-walking technique and the engine it runs on.
//!
//! A technique implements [`CharacterController`]. Once a tick it is told about its body and the
//! player's [`Intent`], asks [`Surroundings`] whatever it needs, and returns a [`Step`]: the state
//! in which the body starts the engine's next step.
//!
//! A [`DownRule`] is only a way of finding down. [`OnMover`] makes a whole controller of one.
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

// Five layers, each of which uses only those before it: level, contract, kit, mover, actor.
pub mod actor;
mod contract;
mod kit;
mod level;
pub mod mover;

pub use contract::character::{Capsule, Character};
pub use contract::controller::{Ability, BodyKind, CharacterController, Contacts, LEVEL_FRICTION, Step};
pub use contract::down::{Bearing, Down, DownRule, Needs};
pub use contract::feel::Feel;
pub use contract::settings;
pub use contract::surroundings::{Overview, Surroundings};
pub use contract::tick::{Disturbance, Intent, Tick};
pub use glam;
pub use kit::mask::GroundMask;
pub use kit::momentum::Momentum;
pub use kit::push::Pusher;
pub use kit::screen::Screened;
pub use kit::smoother::Smoother;
pub use kit::stick::Stick;
pub use kit::touch::Touch;
pub use kit::{axis, clock, heading, jump, slide, upright};
pub use level::marks::{Marks, Surface};
pub use level::planet::{Outline, Planet, PlanetBody};
pub use level::portable::Portable;
pub use level::pose::{Motion, Pose};
pub use level::query::{BodyFilter, BodyId, ColliderId, Contact, Hit, Piece, Ray};
#[cfg(feature = "serde")]
pub use level::unlimited::unlimited;
pub use level::{field, solid};
pub use mover::walker::OnMover;

/// What a port may have to rewrite of this crate: the words that show that code uses a part, and the part's source.
pub const SOURCES: &[(&[&str], &[&str])] = &[
    (&["heading::"], &[include_str!("kit/heading.rs")]),
    (&["jump::"], &[include_str!("kit/jump.rs")]),
    (&["Touch::"], &[include_str!("kit/touch.rs")]),
    (&["Slide::"], &[include_str!("kit/slide.rs")]),
    (&[".fires(", ".frames("], &[include_str!("kit/clock.rs")]),
    (&["mask.filter("], &[include_str!("kit/mask.rs")]),
    (&[".fields()"], &[include_str!("level/field/mod.rs"), include_str!("level/field/shape.rs")]),
    (
        &["OnMover<"],
        &[
            include_str!("kit/upright.rs"),
            include_str!("mover/settings.rs"),
            include_str!("mover/velocity.rs"),
            include_str!("mover/walker.rs"),
        ],
    ),
];
