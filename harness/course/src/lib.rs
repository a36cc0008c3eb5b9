//! gravlab's courses and traces: their types, their files and their geometry.
//!
//! This is the first stage of the harness, and knows of no engine and no technique. The `gravlab`
//! crate re-exports the part of it that keeps working from release to release.

mod arithmetic;
mod builtin;
pub mod caps;
mod check;
pub mod document;
mod error;
mod exported;
mod files;
mod geometry;
mod given;
mod limit;
mod load;
mod marked;
mod metric;
mod model;
mod names;
mod output;
mod params;
mod save;
mod settings;
mod source;
pub mod spec;
mod text;
mod trace;

pub use arithmetic::{Bounds, Number, Scope};
pub use error::{Error, Result, each_under, under};
pub use exported::Exported;
pub use files::{guard_files, lend_file};
pub use geometry::{
    GROUND_CLEARANCE, Nearest, Place, Surface, angle_between, degrees_from_rotation, is_model,
};
pub use given::Given;
pub use limit::{Bound, Limit};
pub use marked::{ModelOptions, Unmarked};
pub use metric::Metric;
pub use model::{
    Anchor, Body, Checkpoint, Course, Event, EventKind, Input, Npc, PlacedField, Player, Progress, Role,
};
pub use names::{canonical, choose, same_name};
pub use output::{STANDARD_OUTPUT, check_output, check_writable, replace_files, write_files};
pub use save::path_from;
pub use settings::{
    Assignment, CharacterNumber, FEEL_NUMBERS, Settings, TICK_RATE, course_keys, describe_course_keys,
    feel_named,
};
pub use source::Source;
pub use text::{figure, figures_apart, file_name, printable};
pub use trace::{
    AngleUnit, Attempt, Axes, Breakdown, Contradiction, Convention, Pivot, Row, Trace, WrongStart,
    wrong_start,
};
