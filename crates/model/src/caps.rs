//! Limits on what is read.

/// The most triangles that a model may have.
pub const MAX_TRIANGLES: usize = 5_000_000;
/// The largest that a model's file may be, and its buffers together.
pub const MAX_MEGABYTES: u64 = 512;
