//! What a game needs of a character beyond walking, for any technique and on any engine.
//!
//! An [`Actor`] steps a controller, and adds the character's [`Feel`](crate::Feel), teleports and launches, changes of size, a plane to keep to,
//! dynamic bodies, crowds, one-way platforms, [special moves](SpecialMove), and a [`Status`] that says what happened. With none of
//! those in play, it returns the controller's own step. The Bevy plugins' `Walker` holds one.

mod anchor;
mod bodiless;
mod crowd;
mod drawn;
mod event;
mod flight;
mod handling;
mod jostle;
mod load;
mod one_way;
mod plane;
mod resize;
mod sensors;
mod sleep;
mod special;
mod status;
mod think;

pub use crowd::{Crowd, Member};
pub use drawn::DrawnPose;
pub use event::Event;
pub use special::{Control, SpecialMove};
pub use status::{Slip, Stance, Status, Touching, TouchingKind};
pub use think::{Actor, Demands};
