//! The third layer: what techniques share, such as turning, jumping, sliding and pushing.

pub mod axis;
pub mod clock;
pub mod heading;
pub mod jump;
pub(crate) mod mask;
pub(crate) mod momentum;
mod parry;
pub(crate) mod push;
pub(crate) mod screen;
pub mod slide;
pub(crate) mod smoother;
pub(crate) mod stick;
pub(crate) mod touch;
pub mod upright;
