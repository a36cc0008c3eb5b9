//! Seeded walkers that roam over a level, and what to do about the places where they come to grief.

mod cause;
mod clinic;
mod crossing;
mod cut_off;
mod diagnose;
mod edges;
mod expedition;
mod found;
mod ground;
mod probe;
mod remedy;
mod roam;
mod seeker;
mod shelf;
mod sighting;
mod survey;
mod terrain;
mod trial;
mod walk;

pub use cause::Cause;
pub use clinic::Recommended;
pub use cut_off::CutOff;
pub use expedition::Expedition;
pub use found::{Found, Shown};
pub use gravlab_judge::Spot;
pub use remedy::RemedyKind;
pub use roam::Mishap;
pub use survey::{Coverage, Survey};
pub use terrain::Terrain;
