//! Saving a walker.

#[cfg(feature = "serde")]
mod named;
mod saved;

pub use saved::SavedWalker;
