//! The trait that every technique implements, and its answer.

use std::any::Any;

use dyn_clone::DynClone;
use glam::Vec3;

use super::rules::Rules;
use crate::settings::Setting;
use crate::{BodyId, Contact, DownRule, Needs, Pose, Surroundings, Tick};

/// A way of choosing down and of moving a character accordingly.
///
/// Implement it on a `Clone` type: a clone carries the whole state, and so replays identically.
pub trait CharacterController: DynClone + Any + Send + Sync {
    /// Decides the state in which the body starts the engine's next step. Should not allocate.
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step;

    /// Describes each setting and lends it for reading or changing.
    fn settings(&mut self) -> Vec<Setting<'_>> {
        Vec::new()
    }

    /// Whether it answers this part of an [`Intent`](crate::Intent) at all.
    fn can(&self, _ability: Ability) -> bool {
        true
    }

    /// What a level must provide for it to work.
    fn needs(&self) -> Needs {
        self.down_rule().map_or(Needs::Colliders, DownRule::reads)
    }

    /// Its way of finding down, if that can be used apart from its way of moving.
    fn down_rule(&self) -> Option<&dyn DownRule> {
        None
    }

    /// The slopes and steps that it walks over, if it knows. Paths are found to suit them.
    fn rules(&self) -> Option<Rules> {
        None
    }

    /// Lends each body that it remembers. After a load the level's bodies have other names, and these are changed to match.
    fn rename_bodies(&mut self, _rename: &mut dyn FnMut(&mut BodyId)) {}

    /// Whether an [`Actor`](crate::actor::Actor) should put a [`Pusher`](crate::Pusher) round it. Say no
    /// if it ignores where the engine leaves the body.
    fn wants_pusher(&self) -> bool {
        true
    }

    /// Whether it stands still with nothing pending, so that the same tick in the same surroundings would change
    /// nothing. An [`Actor`](crate::actor::Actor) then skips such ticks.
    fn is_at_rest(&self) -> bool {
        false
    }
}

impl dyn CharacterController {
    /// The controller as its own type, if it is a `T`.
    pub fn downcast_ref<T: CharacterController>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }

    /// The controller as its own type, to change its settings.
    pub fn downcast_mut<T: CharacterController>(&mut self) -> Option<&mut T> {
        (self as &mut dyn Any).downcast_mut()
    }
}

dyn_clone::clone_trait_object!(CharacterController);

/// A part of an [`Intent`](crate::Intent) that a controller may lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ability {
    /// Walking sideways.
    Strafe,
    /// Turning about its own up.
    Turn,
    /// Jumping.
    Jump,
}

/// What a jump pushed off from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Jump {
    /// The ground.
    Ground,
    /// Nothing: one of its [`air_jumps`](crate::Character::air_jumps).
    Air,
    /// A wall that is marked for it.
    Wall,
}

/// The friction that planets and props are given unless a game gives its own.
///
/// The lesser of two frictions applies, so on such ground it is always the controller's.
pub const LEVEL_FRICTION: f32 = 2.0;

/// How the engine treats the body during a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum BodyKind {
    /// The engine's contact solver keeps it out of the level.
    Dynamic {
        /// Coefficient of friction. The lesser of this and the ground's applies.
        friction: f32,
    },
    /// It moves by its velocity, and nothing stops it.
    Kinematic,
}

/// The state in which the body starts the engine's next step.
///
/// The engine adds no gravity and never turns the body. It does apply the velocity, so a kinematic
/// controller that has already moved its pose returns only the motion of the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Step {
    /// Where the body is put.
    pub pose: Pose,
    /// The velocity it is given, m/s.
    pub velocity: Vec3,
    /// How the engine treats it. May change on any tick.
    pub kind: BodyKind,
    /// What the controller believes it stands on.
    pub ground: Option<BodyId>,
    /// The unit direction it has chosen as up, which the body may still be turning toward.
    pub up: Vec3,
    /// The body that overlaps it because it has nowhere to go, as under a press. Only a controller that
    /// uses the [`mover`](crate::mover) can tell.
    #[doc(alias("crush", "squash"))]
    pub crushed_by: Option<BodyId>,
    /// The jump that begins in this tick.
    pub jump: Option<Jump>,
    /// The planet that it has chosen, if it chooses one.
    pub planet: Option<BodyId>,
    /// What it has touched on the way. With `None`, an [`Actor`](crate::actor::Actor) looks for itself.
    pub contacts: Option<Contacts>,
}

impl Step {
    /// A step for the engine's contact solver.
    pub fn dynamic(pose: Pose, velocity: Vec3, friction: f32) -> Self {
        Self { kind: BodyKind::Dynamic { friction }, ..Self::kinematic(pose, velocity) }
    }

    /// A step that nothing obstructs.
    pub fn kinematic(pose: Pose, velocity: Vec3) -> Self {
        Self {
            pose,
            velocity,
            kind: BodyKind::Kinematic,
            ground: None,
            up: pose.up(),
            crushed_by: None,
            jump: None,
            planet: None,
            contacts: None,
        }
    }

    /// Reports what the body stands on.
    #[must_use]
    pub fn standing_on(self, ground: Option<BodyId>) -> Self {
        Self { ground, ..self }
    }

    /// Reports a chosen up that differs from the body's own.
    #[must_use]
    pub fn with_up(self, up: Vec3) -> Self {
        Self { up, ..self }
    }

    /// Reports the jump that begins.
    #[must_use]
    pub fn jumping(self, jump: Option<Jump>) -> Self {
        Self { jump, ..self }
    }

    /// Reports the planet that it has chosen.
    #[must_use]
    pub fn pulled_by(self, planet: Option<BodyId>) -> Self {
        Self { planet, ..self }
    }

    /// Also turns the body as the ground that it [stands on](Self::standing_on) turns in this tick.
    #[must_use]
    #[doc(alias = "rotating platform")]
    pub fn turning_with_ground(mut self, world: &dyn Surroundings, dt: f32) -> Self {
        let motion = self.ground.and_then(|body| world.motion(body));
        if let Some(motion) = motion.filter(|motion| motion.angular != Vec3::ZERO) {
            self.pose.rotation = motion.turn(dt) * self.pose.rotation;
        }
        self
    }

    /// Whether an engine can be given this step: every number finite, and a real rotation.
    pub fn is_finite(&self) -> bool {
        let friction = match self.kind {
            BodyKind::Dynamic { friction } => friction,
            BodyKind::Kinematic => 0.0,
        };
        self.pose.position.is_finite()
            && self.pose.rotation.length_squared().is_normal()
            && self.velocity.is_finite()
            && friction.is_finite()
    }
}

/// The most contacts that a tick reports.
pub(crate) const MAX_CONTACTS: usize = 6;

/// Up to six surfaces. Those of one body that face nearly the same way count as one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Contacts {
    list: [Option<Contact>; MAX_CONTACTS],
    /// The cosine of the steepest slope that is ground to whoever found them.
    pub(crate) level_enough: f32,
}

impl Contacts {
    /// None yet. `level_enough` is the cosine of the steepest slope that the controller stands on.
    pub fn new(level_enough: f32) -> Self {
        Self { list: [None; MAX_CONTACTS], level_enough }
    }

    /// Adds one, in place of its twin if it has one. With no room, it is left out.
    #[inline]
    pub fn add(&mut self, contact: Contact) {
        /// The cosine of 25 degrees.
        const ALIKE: f32 = 0.9;
        let is_twin = |known: Contact| known.body == contact.body && known.normal.dot(contact.normal) > ALIKE;
        if let Some(slot) = self.list.iter_mut().find(|slot| slot.is_none_or(is_twin)) {
            *slot = Some(contact);
        }
    }

    /// Each of them.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &Contact> {
        self.list.iter().map_while(Option::as_ref)
    }
}
