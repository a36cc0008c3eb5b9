//! The seam at which anything can enter as a contestant.

use std::any::Any;

use bevy::app::App;
use bevy::ecs::entity::Entity;
use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::ecs::world::{EntityRef, EntityWorldMut, World};
use dyn_clone::DynClone;
use gravlab_avian::avian3d::prelude::MoveAndSlide;
use gravlab_core::settings::Setting;
use gravlab_core::{Ability, CharacterController, DownRule, Needs, Step, Surroundings, Tick};
use gravlab_rapier::rapier3d::prelude::{PhysicsWorld, QueryPipeline, RigidBodyHandle};

use crate::engine::Engine;

/// Turns intents into poses, with all of an engine to do it.
///
/// Implement [`CharacterController`] if [`Surroundings`] is enough: that runs on both engines and ships
/// in the plugins. Implement this, on a `Clone` type, to call an engine directly or to enter a
/// controller that is made of Bevy systems.
pub trait Driver: DynClone + Any + Send + Sync {
    /// Decides the state in which the body starts the engine's next step.
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings, native: NativeWorld) -> Step;

    /// The only engine that it runs on, or `None` if it runs on any.
    fn engine(&self) -> Option<Engine>;

    /// Describes each setting and lends it for reading or changing.
    fn settings(&mut self) -> Vec<Setting<'_>> {
        Vec::new()
    }

    /// Whether it answers this part of an intent at all.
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

    /// A copy that takes down from another rule, if it can.
    fn with_rule(&self, _rule: Box<dyn DownRule>) -> Option<Box<dyn Driver>> {
        None
    }

    /// How far above the ground it means to float, m. The judge allows for up to 0.5.
    fn ride_height(&self) -> f32 {
        0.0
    }

    /// Whether to put a [`Pusher`](gravlab_core::Pusher) round it, to share blows with loose props by mass.
    fn wants_pusher(&self) -> bool {
        false
    }

    /// See [`CharacterController::is_at_rest`].
    fn is_at_rest(&self) -> bool {
        false
    }

    /// Pushes the loose props that it met in this tick's [`step`](Self::step), in a way of its own.
    fn push(&mut self, _native: NativeWorldMut) {}

    /// Its Bevy systems, if it has any. Its [`engine`](Self::engine) must then be Avian.
    fn systems(&mut self) -> Option<&mut dyn BevySystems> {
        None
    }
}

/// The part of a [`Driver`] that runs as Bevy systems, beside Avian's own.
///
/// Each tick, the driver's [`Step`] is applied to the body, then come
/// [`before_physics`](Self::before_physics), the schedule and [`after_physics`](Self::after_physics).
pub trait BevySystems: Any {
    /// Adds its plugins and systems, once for each simulation. Only `schedule` is ever run, once a
    /// tick. Avian's `PhysicsSystems` are in it, to order against.
    fn install(&self, app: &mut App, schedule: InternedScheduleLabel);

    /// Hands this tick's input to the character's entity.
    fn before_physics(&mut self, body: EntityWorldMut);

    /// Reads back what the systems found.
    fn after_physics(&mut self, _body: EntityRef) {}
}

/// The engine itself, as it stands at the start of a tick.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum NativeWorld<'a> {
    /// The run is on Rapier.
    #[non_exhaustive]
    Rapier {
        /// Every body and collider.
        world: &'a PhysicsWorld,
        /// Queries that leave out sensors, and the characters that do not block this one.
        queries: QueryPipeline<'a>,
        /// The character's own.
        body: RigidBodyHandle,
    },
    /// The run is on Avian.
    #[non_exhaustive]
    Avian {
        /// Every entity.
        world: &'a World,
        /// Avian's mover, which holds its `spatial_query` too. Filter by the body's `CollisionLayers`.
        mover: &'a MoveAndSlide<'a, 'a>,
        /// The character's own.
        body: Entity,
    },
}

/// The engine itself, after every character has decided its step and before the engine takes its own.
#[non_exhaustive]
pub enum NativeWorldMut<'a> {
    /// The run is on Rapier.
    Rapier(&'a mut PhysicsWorld),
    /// The run is on Avian.
    Avian(&'a mut World),
}

dyn_clone::clone_trait_object!(Driver);

/// A controller, which is given nothing that a game's plugin would not give it.
#[derive(Clone)]
pub(crate) struct ControllerDriver(pub(crate) Box<dyn CharacterController>);

impl Driver for ControllerDriver {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings, _: NativeWorld) -> Step {
        self.0.step(tick, world)
    }

    fn engine(&self) -> Option<Engine> {
        None
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        self.0.settings()
    }

    fn can(&self, ability: Ability) -> bool {
        self.0.can(ability)
    }

    fn needs(&self) -> Needs {
        self.0.needs()
    }

    fn down_rule(&self) -> Option<&dyn DownRule> {
        self.0.down_rule()
    }

    fn wants_pusher(&self) -> bool {
        self.0.wants_pusher()
    }

    fn is_at_rest(&self) -> bool {
        self.0.is_at_rest()
    }
}
