//! The third layer: what techniques share, such as turning, jumping, sliding and pushing.

pub mod axis;
pub mod clock;
pub(crate) mod filtered;
pub mod heading;
pub mod jump;
pub(crate) mod mask;
pub(crate) mod push;
pub mod slide;
pub mod source_size;
pub(crate) mod stick;
pub(crate) mod touch;
