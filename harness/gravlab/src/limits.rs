//! How much input is accepted. Each is well above real use, and keeps a mistake from being a hang.

/// Of a course or settings file.
pub(crate) const TEXT_MEGABYTES: u64 = 16;
/// Of a trace, or of stored results.
pub(crate) const TRACE_MEGABYTES: u64 = 512;
/// Of a model, or of one of its buffers.
pub(crate) const MODEL_MEGABYTES: u64 = 512;
/// In all of a course's meshes together.
pub(crate) const TRIANGLES: usize = 5_000_000;
pub(crate) const PLANETS: usize = 2_000;
/// Copies included.
pub(crate) const PROPS: usize = 2_000;
/// In one run: over four hours at 60 Hz.
pub(crate) const TICKS: usize = 1_000_000;
/// Of inputs, events or checkpoints.
pub(crate) const ENTRIES: usize = 100_000;
