//! Caps on how much input is accepted. Each is well above real use, and keeps a mistake from being a hang.

/// Of a course or settings file.
pub const TEXT_MEGABYTES: u64 = 16;
/// Of a trace, or of stored results.
pub const TRACE_MEGABYTES: u64 = 512;
/// Of a model, or of one of its buffers.
pub const MODEL_MEGABYTES: u64 = gravlab_model::MAX_MEGABYTES;
/// In all of a course's meshes together.
pub const TRIANGLES: usize = gravlab_model::MAX_TRIANGLES;
/// In the rings and hollow shapes of a course, which the engines can hold only as meshes.
pub const SHAPE_TRIANGLES: usize = 1_500_000;
/// In a TOML file. The parser takes a hundred bytes and more for each.
pub const TOML_VALUES: usize = 4_000_000;
/// Likewise. It takes five hundred for each of these.
pub const TOML_TABLES: usize = 1_000_000;
/// In a course.
pub const PLANETS: usize = 2_000;
/// Copies included.
pub const PROPS: usize = 2_000;
/// Of a loose prop and another body whose boxes overlap at the start. An engine keeps contacts for each.
pub const OVERLAPS: usize = 100_000;
/// Each looks at every other on every tick.
pub const NPCS: usize = 32;
/// Of loose props and NPCs in one trace, all its rows together.
pub const TRACKED_POSES: usize = 5_000_000;
/// In one run: over four hours at 60 Hz.
pub const TICKS: usize = 1_000_000;
/// Of inputs, events or checkpoints.
pub const ENTRIES: usize = 100_000;
