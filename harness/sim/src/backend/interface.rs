//! What the simulation asks of an engine.

use bevy::ecs::world::EntityWorldMut;
use gravlab_core::glam::Vec3;
use gravlab_core::{BodyId, Character, Marks, Pose, Step, Surroundings};

use crate::driver::{BevySystems, NativeWorld, NativeWorldMut};

/// Is lent the level, and each character's view of the engine by the character's number.
pub(crate) type Surveyor<'s> =
    &'s mut dyn for<'a> FnMut(&dyn Surroundings, &dyn Fn(usize) -> NativeWorld<'a>);

/// What a character is to the others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    PassesThrough,
    /// It and every other that blocks are solid to each other.
    Blocks,
}

/// An engine's world. Planets and props are numbered as in the course, and characters as they were added.
pub(crate) trait Backend {
    fn body_id(&self, body: usize) -> BodyId;
    fn body_pose(&self, body: usize) -> Pose;
    /// Sets a moving body's linear and angular velocity.
    fn drive(&mut self, body: usize, linear: Vec3, angular: Vec3);
    /// Gives a loose body this acceleration for the next step.
    fn pull(&mut self, body: usize, acceleration: Vec3);
    fn remove(&mut self, body: usize);

    /// Returns its number.
    fn add_character(&mut self, character: &Character, pose: Pose, presence: Presence) -> usize;
    fn character_id(&self, character: usize) -> BodyId;
    /// Moves a character after the step, and changes nothing else.
    fn shift(&mut self, character: usize, to: Vec3);
    fn character(&self, character: usize) -> (Pose, Vec3);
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
