//! Special moves, for any technique.
//!
//! Each is a [`SpecialMove`](gravlab_core::actor::SpecialMove), and uses nothing that one of your own
//! cannot. Give a character the ones that it needs, and start them from your input:
//!
//! ```
//! use gravlab_core::actor::Actor;
//! use gravlab_core::glam::Vec3;
//! use gravlab_moves::{Crouch, Dash};
//!
//! let mut actor = Actor::default();
//! actor.add_move(Crouch::default());
//! actor.add_move(Dash::default().with_speed(20.0));
//!
//! actor.special_mut::<Dash>().unwrap().start(Vec3::X);
//! ```

mod carry;
mod climb;
mod crouch;
mod dash;
mod footing;
mod ground_pound;
mod jetpack;
mod knock_back;
mod launch_star;
mod ledge_grab;
mod long_jump;
mod swim;
mod throw;
mod triple_jump;
mod upward;
mod wall_slide;

pub use carry::Carry;
pub use climb::Climb;
pub use crouch::Crouch;
pub use dash::Dash;
pub use footing::Footing;
pub use ground_pound::GroundPound;
pub use jetpack::Jetpack;
pub use knock_back::KnockBack;
pub use launch_star::{LaunchStar, Target};
pub use ledge_grab::LedgeGrab;
pub use long_jump::LongJump;
pub use swim::Swim;
pub use throw::Throw;
pub use triple_jump::TripleJump;
pub use wall_slide::WallSlide;
