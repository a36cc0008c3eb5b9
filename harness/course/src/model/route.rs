//! Places on a course, and what happens along the way.

use std::ops::Range;

use gravlab_core::glam::DVec3;

use super::body::Body;
use super::script::Input;
use crate::geometry::Place;

/// A place that rides on a planet.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    /// The planet's index among the bodies.
    pub planet: usize,
    /// In the planet's own frame.
    pub place: Place,
}

impl Anchor {
    /// Where it is at `time`.
    pub fn at(&self, bodies: &[Body], time: f64) -> Place {
        bodies[self.planet].place_at(time) * self.place
    }
}

/// A place that the capsule's centre must pass near.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checkpoint {
    /// What reasons call it.
    pub name: String,
    /// How near is near enough, m.
    pub within: f64,
    /// Whether the pilot jumps on passing it.
    pub jump: bool,
    /// Where it is on the planet that carries it.
    pub anchor: Anchor,
}

/// Another character.
#[derive(Clone, Debug)]
pub struct Npc {
    /// Its index among the bodies.
    pub body: usize,
    /// What it is asked in each of `ticks`.
    pub input: Input,
    /// Outside these, it stands.
    pub ticks: Range<usize>,
}

/// Something done at the start of a tick.
#[derive(Clone, Copy, Debug)]
pub struct Event {
    /// That tick.
    pub tick: usize,
    /// What is done.
    pub kind: EventKind,
}

/// What an [`Event`] does.
#[derive(Clone, Copy, Debug)]
pub enum EventKind {
    /// Sets the character's velocity, in its own axes and on top of the nearest planet's, m/s.
    Launch(DVec3),
    /// Puts the capsule's centre there.
    Teleport(Anchor),
    /// A planet and its props vanish. [`Body::removed_at`] says which.
    Removal,
}
