//! The two physics engines, embedded and headless, behind one interface.

pub(crate) mod avian;
pub(crate) mod rapier;

use bevy::ecs::world::EntityWorldMut;
use gravlab_core::glam::Vec3;
use gravlab_core::{BodyId, Character, Marks, Pose, Step, Surroundings};

use crate::driver::{BevySystems, NativeWorld, NativeWorldMut};

/// Is lent the level, and each character's view of the engine by the character's number.
pub(crate) type Surveyor<'s> =
    &'s mut dyn for<'a> FnMut(&dyn Surroundings, &dyn Fn(usize) -> NativeWorld<'a>);

/// An engine's world. Planets and props are numbered as in the course, and characters follow as they are added.
pub(crate) trait Backend {
    fn id(&self, body: usize) -> BodyId;
    fn pose(&self, body: usize) -> Pose;
    fn velocity(&self, body: usize) -> Vec3;
    /// Sets a moving body's linear and angular velocity.
    fn drive(&mut self, body: usize, linear: Vec3, angular: Vec3);
    /// Gives a loose body this acceleration for the next step.
    fn pull(&mut self, body: usize, acceleration: Vec3);
    fn remove(&mut self, body: usize);

    /// Returns its number. Characters that are blocking are solid to each other, and the rest pass through.
    fn add_character(&mut self, character: &Character, pose: Pose, is_blocking: bool) -> usize;
    /// Moves a character after the step, and changes nothing else.
    fn shift(&mut self, character: usize, to: Vec3);
    fn apply(&mut self, character: usize, step: &Step);

    /// Adds a contestant's systems, if this engine runs in Bevy and does not have them yet.
    fn install(&mut self, _systems: &dyn BevySystems) {}
    /// A character's entity, if this engine runs in Bevy.
    fn entity(&mut self, _character: usize) -> Option<EntityWorldMut<'_>> {
        None
    }

    fn survey(&mut self, marks: &Marks, ask: Surveyor);
    fn native(&mut self) -> NativeWorldMut<'_>;
    fn step(&mut self);
}
