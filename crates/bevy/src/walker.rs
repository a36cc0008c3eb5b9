//! A character.

use bevy::prelude::*;
use gravlab_core::actor::{Actor, SpecialMove, Stance};
use gravlab_core::{Ability, BodyKind, Capsule, Character, CharacterController, Pose, Surroundings, Tick};

use crate::Steering;

/// A character that a technique moves. The plugin gives it a body and a collider.
///
/// Its `Transform` is the centre of its capsule, in world space: do not give it a parent. Unless it is
/// spawned with a velocity, it starts at rest on the nearest planet. A clone holds its whole state, for
/// rollback. It dereferences to its [`Actor`], which has its [`status`](Actor::status) and its moves.
#[derive(Component, Clone, Deref, DerefMut)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component, Clone, from_reflect = false))]
#[require(Transform, Steering)]
// What every tick reads comes first, for the cache.
#[repr(C)]
pub struct Walker {
    /// Its size, speed and jump. May be changed at any time.
    pub character: Character,
    /// The technique. [`swap`](Self::swap) it at any time, or `downcast_mut` it to change its settings.
    #[cfg_attr(feature = "reflect", reflect(ignore, clone))]
    pub controller: Box<dyn CharacterController>,
    #[deref]
    actor: Actor,
}

/// Makes a [`Walker`] block the others that have this too, and stand on them. Spawn it with the walker.
///
/// They take turns and each looks at every other, so it suits tens of walkers and not thousands.
#[derive(Component, Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Blocking;

/// Keeps a [`Walker`] out of the engine, so that a crowd costs less. Spawn it with the walker, and remove it
/// to give the walker a body.
///
/// It walks, rides, makes its moves and sends its events as any walker does. But the engine's own queries and
/// events never find it, and it never moves a dynamic body. Its technique must be a kinematic one.
#[derive(Component, Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("crowd", "npc"))]
pub struct Bodiless;

/// A [`Walker`] whose technique is a `T`, as plain data to save. Its moves are left out.
#[derive(Clone)]
#[cfg_attr(feature = "reflect", derive(Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SavedWalker<T> {
    character: Character,
    controller: T,
    actor: Actor,
}

impl<T: CharacterController> From<SavedWalker<T>> for Walker {
    fn from(saved: SavedWalker<T>) -> Self {
        Self { character: saved.character, actor: saved.actor, ..Self::new(saved.controller) }
    }
}

impl Walker {
    /// A default character that moves by this technique.
    pub fn new(technique: impl CharacterController) -> Self {
        Self::boxed(Box::new(technique))
    }

    /// Likewise, for a technique that is chosen at run time.
    pub fn boxed(technique: Box<dyn CharacterController>) -> Self {
        Self { character: Character::default(), controller: technique, actor: Actor::default() }
    }

    /// The same with another size, speed or jump.
    #[must_use]
    pub fn with_character(self, character: Character) -> Self {
        Self { character, ..self }
    }

    /// The same with one more move.
    #[must_use]
    pub fn with_move(mut self, special: impl SpecialMove) -> Self {
        self.actor.add_move(special);
        self
    }

    /// Moves by another technique from the next tick. In the air, it keeps its velocity.
    pub fn swap(&mut self, technique: impl CharacterController) {
        self.controller = Box::new(technique);
        if matches!(self.status().stance, Stance::Rising | Stance::Falling) {
            self.launch(self.status().velocity);
        }
    }

    /// Puts it somewhere else on the next tick, at rest. Writing its `Transform` would not tell the controller.
    pub fn teleport(&mut self, to: Transform) {
        self.actor.teleport(crate::pose_of(&to));
    }

    /// Sets its velocity in world space on the next tick, m/s.
    pub fn launch(&mut self, velocity: Vec3) {
        self.actor.launch(velocity);
    }

    /// Whether it is on the ground.
    pub fn is_grounded(&self) -> bool {
        self.actor.status().ground().is_some()
    }

    /// The size that it has. It lags the character's own while there is no room to grow.
    pub fn capsule(&self) -> Capsule {
        self.actor.capsule().unwrap_or(self.character.capsule)
    }

    /// Its state, if its technique is a `T`. `Walker::from` brings it back.
    pub fn save<T: CharacterController + Clone>(&self) -> Option<SavedWalker<T>> {
        let controller = self.controller.downcast_ref::<T>()?.clone();
        Some(SavedWalker { character: self.character, controller, actor: self.actor.clone() })
    }

    /// For an engine: takes on the mass and the locked X, Y or Z that the game gave its body, if it gave any.
    pub fn adopt(&mut self, mass: Option<f32>, locked_axes: [bool; 3]) {
        self.character.mass = mass.unwrap_or(self.character.mass);
        let normal = Vec3::from_array(locked_axes.map(f32::from));
        self.character.plane = self.character.plane.or((normal.element_sum() == 1.0).then_some(normal));
    }

    /// Steps the controller. A step that is not finite is dropped, and it stands still.
    pub(crate) fn think(
        &mut self,
        steering: &mut Steering,
        dt: f32,
        pose: Pose,
        velocity: Vec3,
        world: &dyn Surroundings,
    ) {
        let tick = self.next_tick(steering, dt, pose, velocity);
        self.actor.think(&mut *self.controller, tick, world);
    }

    /// Likewise for one with no body. Returns its pose after the tick.
    pub(crate) fn think_without_body(
        &mut self,
        steering: &mut Steering,
        dt: f32,
        pose: Pose,
        world: &dyn Surroundings,
    ) -> Pose {
        let last = self.actor.step();
        if last.is_some_and(|step| step.kind != BodyKind::Kinematic) {
            warn_once!("a `Bodiless` walker has a dynamic technique, so nothing holds it out of the ground");
        }
        let tick = self.next_tick(steering, dt, pose, last.map_or(Vec3::ZERO, |step| step.velocity));
        self.actor.think_bodiless(&mut *self.controller, tick, world)
    }

    fn next_tick(&self, steering: &mut Steering, dt: f32, pose: Pose, velocity: Vec3) -> Tick {
        let intent = steering.next_tick_of(pose.rotation, || self.controller.can(Ability::Turn), dt);
        Tick::new(dt, pose, velocity, self.character, intent)
    }
}
