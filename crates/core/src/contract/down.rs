//! Finding down, apart from moving.

use std::any::Any;

use dyn_clone::DynClone;
use glam::Vec3;

use crate::settings::Setting;
use crate::{BodyId, Hit, Planet, Pose, Surroundings, Tick};

/// A way of finding down. [`OnMover`](crate::OnMover) makes a whole walker of one.
///
/// Implement it on a `Clone` type. Each technique implements it with the rule that it uses itself.
pub trait DownRule: DynClone + Any + Send + Sync {
    /// Down at `tick.pose`, or `None` to keep the last answer. Should not allocate.
    ///
    /// A fast walker asks several times in a tick. `tick.dt` is the time since the last question, and may be zero.
    fn find_down(&mut self, tick: &Tick, bearing: &Bearing, world: &dyn Surroundings) -> Option<Down>;

    /// What a level must provide for it to work.
    fn reads(&self) -> Needs {
        Needs::Colliders
    }

    /// Describes each setting that bears on down, and lends it for reading or changing.
    fn down_settings(&mut self) -> Vec<Setting<'_>> {
        Vec::new()
    }

    /// Whether only the fields and the surfaces within reach can change its answer. A walker that stands still may then sleep.
    fn is_local(&self) -> bool {
        false
    }

    /// Lends each planet that it remembers, as [`rename_bodies`](crate::CharacterController::rename_bodies) does.
    fn rename_planets(&mut self, _rename: &mut dyn FnMut(&mut BodyId)) {}
}

dyn_clone::clone_trait_object!(DownRule);

impl DownRule for Box<dyn DownRule> {
    fn find_down(&mut self, tick: &Tick, bearing: &Bearing, world: &dyn Surroundings) -> Option<Down> {
        (**self).find_down(tick, bearing, world)
    }

    fn reads(&self) -> Needs {
        (**self).reads()
    }

    fn down_settings(&mut self) -> Vec<Setting<'_>> {
        (**self).down_settings()
    }

    fn is_local(&self) -> bool {
        (**self).is_local()
    }

    fn rename_planets(&mut self, rename: &mut dyn FnMut(&mut BodyId)) {
        (**self).rename_planets(rename)
    }
}

/// What must be authored in a level for a technique.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Needs {
    /// Colliders alone.
    Colliders,
    /// A centre point for each planet, besides its collider.
    Centre,
    /// A gravity [field](crate::field) for each planet, or the one that its shape implies.
    Fields,
}

/// How a walker stands and moves when it asks for down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bearing {
    /// The last answer, which the body may still be turning toward.
    pub up: Vec3,
    /// The planet of that answer.
    pub planet: Option<BodyId>,
    /// What it stands on.
    pub ground: Option<BodyId>,
    /// Its sideways velocity over its surroundings, m/s.
    pub walk: Vec3,
    /// Its upward speed, m/s.
    pub rise: f32,
}

impl Bearing {
    /// That of a body of which only the pose is known.
    pub fn of(pose: Pose) -> Self {
        Self { up: pose.up(), planet: None, ground: None, walk: Vec3::ZERO, rise: 0.0 }
    }
}

/// What a [`DownRule`] finds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Down {
    /// Which way it is. The length does not matter, and zero is no answer.
    pub direction: Vec3,
    /// The body that pulls. In the air, the walker travels with it.
    pub planet: Option<BodyId>,
    /// Whether it continues the last answer along one curve, however far it has turned. The body then follows at once.
    pub is_smoothed: bool,
}

impl Down {
    /// A direction, and the body that pulls that way.
    pub fn new(direction: Vec3, planet: Option<BodyId>) -> Self {
        Self { direction, planet, is_smoothed: false }
    }

    /// From a body to a planet's centre.
    pub fn toward(planet: Planet, from: Pose) -> Self {
        Self::new(-planet.up_at(from), Some(planet.body))
    }

    /// Into a surface. If that is a prop's, the planet stays what it was.
    pub fn into_surface(hit: Hit, bearing: &Bearing, world: &dyn Surroundings) -> Self {
        Self::new(-hit.normal, world.planet(hit.body).map(|planet| planet.body).or(bearing.planet))
    }
}
