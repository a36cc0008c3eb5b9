//! A checked course, with every number worked out.

mod body;
mod course;
mod field;
mod gravity;
mod intended;
mod motion;
mod player;
mod route;
mod script;
mod sight;

pub use body::{Body, Role};
pub(crate) use body::{nearest_planet, planets_at};
pub use course::Course;
pub(crate) use course::{Origin, Parts};
pub use field::PlacedField;
pub(crate) use intended::fields_up;
pub(crate) use motion::{Animation, Bob, Frames, Keyframe, Orbit, Path, Track};
pub use player::{Player, Progress};
pub use route::{Anchor, Checkpoint, Event, EventKind, Npc};
pub use script::Input;
pub(crate) use script::{first_tick_from, mean_input};
