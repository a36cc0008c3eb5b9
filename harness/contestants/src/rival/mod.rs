//! The controllers that a Rust developer would otherwise pick. Each enters as any outside crate's would.

pub(crate) mod avian_slide;
pub(crate) mod rapier_kcc;
mod scaffold;
#[cfg(feature = "tnua")]
pub(crate) mod tnua;
