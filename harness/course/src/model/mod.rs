//! A checked course, with every number worked out.

mod animation;
mod body;
mod course;
mod field;
mod foreground;
mod gravity;
mod intended;
mod player;
mod progress;
mod route;
mod script;
mod sweep;
mod track;

pub(crate) use animation::{Animation, Keyframe};
pub(crate) use body::nearest_planet;
pub(crate) use body::{Bob, Frames, Orbit, Path, planets_at};
pub use body::{Body, Role};
pub use course::Course;
pub(crate) use course::{Origin, Parts};
pub use field::PlacedField;
pub(crate) use intended::fields_up;
pub use player::Player;
pub use progress::Progress;
pub use route::{Anchor, Checkpoint, Event, EventKind, Npc};
pub use script::Input;
pub(crate) use script::{Script, first_tick_from};
pub(crate) use track::Track;
