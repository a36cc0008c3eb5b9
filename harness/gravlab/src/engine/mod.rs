//! The two physics engines, embedded and headless, behind one interface.

mod avian;
mod rapier;

use std::fmt;
use std::str::FromStr;

#[cfg(feature = "tnua")]
pub(crate) use avian::Tick as AvianSchedule;
use gravlab_avian::avian3d::prelude::MoveAndSlide;
use gravlab_core::glam::Vec3;
use gravlab_core::{BodyId, Capsule, Marks, Pose, Step, Surroundings};
use gravlab_rapier::rapier3d::prelude::QueryPipeline;
use serde::Serialize;

use crate::read::choose;
use crate::{Course, Error};

/// The lesser of two frictions applies, so with this on the level it is always the character's.
const LEVEL_FRICTION: f32 = 2.0;

/// A physics engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// rapier3d.
    Rapier,
    /// avian3d, in a headless Bevy app.
    Avian,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = &[Self::Rapier, Self::Avian];

    /// What flags and results call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rapier => "rapier",
            Self::Avian => "avian",
        }
    }

    /// A world that holds the course's bodies where they start, ready for queries.
    pub(crate) fn build(self, course: &Course) -> Box<dyn World> {
        match self {
            Self::Rapier => Box::new(rapier::RapierWorld::new(course)),
            Self::Avian => Box::new(avian::AvianWorld::new(course)),
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        choose("engine", name, Self::ALL.iter().map(|&engine| (engine.name(), engine)))
    }
}

/// An engine's own interface, for the rival that is part of it.
#[derive(Clone, Copy)]
pub(crate) enum Native<'a> {
    Rapier(QueryPipeline<'a>),
    Avian(&'a MoveAndSlide<'a, 'a>),
}

/// An engine's world. Bodies are numbered as in the course, and characters as they were added.
pub(crate) trait World {
    fn body_id(&self, body: usize) -> BodyId;
    fn body_pose(&self, body: usize) -> Pose;
    /// Sets a moving body's linear and angular velocity.
    fn drive(&mut self, body: usize, linear: Vec3, angular: Vec3);
    fn remove(&mut self, body: usize);

    fn add_character(&mut self, capsule: Capsule, pose: Pose, velocity: Vec3);
    fn character(&self, character: usize) -> (Pose, Vec3);
    fn apply(&mut self, character: usize, step: &Step);
    /// The app and entity of a character, for a rival that is made of Bevy systems.
    #[cfg(feature = "tnua")]
    fn entity(&mut self, _character: usize) -> Option<(&mut bevy::app::App, bevy::ecs::entity::Entity)> {
        None
    }

    /// Lends the level to `ask`.
    fn survey(&mut self, marks: &Marks, ask: &mut dyn FnMut(&dyn Surroundings, Native));
    fn step(&mut self);
}
