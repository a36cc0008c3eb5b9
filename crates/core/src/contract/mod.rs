//! The second layer: the trait that a technique implements, what it is told, and what it may ask.

pub(crate) mod character;
pub(crate) mod controller;
pub(crate) mod down;
pub(crate) mod feel;
mod pass_on;
pub(crate) mod rules;
pub mod settings;
pub(crate) mod surroundings;
pub(crate) mod tick;
