//! No code: only a list of features, in `Cargo.toml`.
//!
//! Cargo rebuilds Bevy for every distinct set of features, and that takes many minutes. Every
//! windowed package depends on this crate, so that they all share one build.
