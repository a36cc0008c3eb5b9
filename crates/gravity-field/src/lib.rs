//! A complete kinematic walker, whose down comes from [gravity fields](field), implied or authored.
//!
//! It is the fields' rule for down on the shared mover: see [`OnMover`] for its steps. It works on any shape,
//! still or moving. It is only as good as its fields: where a plain sphere is all there is, a simpler rule will do.
//!
//! Its whole state is a plain value of fixed size, so a clone is a snapshot for rollback.

mod down;
mod smoothing;

use gravlab_core::OnMover;
pub use gravlab_core::field;
pub use gravlab_core::mover::Settings;

pub use crate::down::FieldRule;

/// The controller.
pub type GravityField = OnMover<FieldRule>;

/// The source of its rule for down, for counting how much code a port takes.
pub const RULE_SOURCE: &[&str] = &[include_str!("down.rs"), include_str!("smoothing.rs")];
