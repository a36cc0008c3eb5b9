//! What the plugin asks of a physics engine.

use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy::ecs::query::{QueryItem, ReadOnlyQueryData};
use bevy::ecs::schedule::{InternedScheduleLabel, InternedSystemSet};
use bevy::ecs::system::{ReadOnlySystemParam, SystemParam, SystemParamItem};
use bevy::prelude::*;
use gravlab_core::solid::Solid;
use gravlab_core::{BodyId, ColliderId, Marks, Motion, Outline, Pose, Surroundings};

/// One of an engine's physics worlds, by its entity. `None` is the default one.
pub type Space = Option<Entity>;

/// An engine, as [`WalkerPlugin`](crate::WalkerPlugin) uses it.
pub trait Backend: Send + Sync + Sized + 'static {
    /// Reads the level.
    type Reader: ReadOnlySystemParam + for<'w, 's> SystemParam<Item<'w, 's>: Sync>;
    /// Reads whether it is paused, which a game's own systems should not have to borrow.
    type Clock: ReadOnlySystemParam;
    /// What takes a look at every collider to know. The default costs nothing, and serves for a few queries.
    type Survey: Copy + Default + Sync;
    /// Reads a walker's body.
    type Body: ReadOnlyQueryData;
    /// Marks a walker that has been given its body.
    type Fitted: Component;
    /// What to take away with that body.
    type Fittings: Bundle;
    /// Says what kind of rigid body an entity is.
    type RigidBody: Component + Copy + PartialEq;
    /// Its collider.
    type Collider: Component;
    /// Marks a collider that stops nothing.
    type Sensor: Component + Default;
    /// Marks a collider whose contacts the game filters by code of its own.
    type Hooks: Component;
    /// Marks a body that the game has switched off.
    type Disabled: Component;
    /// Says what a walker collides with.
    type Layers: Component + Copy + Default + PartialEq;
    /// Multiplies the engine's own gravity for a body.
    type GravityScale: Component + Copy + Default;
    /// What it remembers of a [`Pulled`](crate::Pulled) body.
    type Falling: Default + Send + Sync;

    /// A body that never moves.
    const FIXED: Self::RigidBody;
    /// One that moves by its velocity.
    const KINEMATIC: Self::RigidBody;
    /// One that the solver moves.
    const DYNAMIC: Self::RigidBody;
    /// No gravity.
    const WEIGHTLESS: Self::GravityScale;
    /// How to add the engine so that it runs in the plugin's usual schedule.
    const HOW_TO_ADD: &str;

    /// The schedule that it runs in by default.
    fn usual_schedule() -> InternedScheduleLabel;
    /// A set that only the engine's own plugin puts in a schedule.
    fn own_set() -> InternedSystemSet;
    /// Orders the plugin's sets among its own, and adds the systems that make walkers' bodies and apply their steps.
    fn build(app: &mut App, schedule: InternedScheduleLabel);

    /// The collider for a solid.
    fn collider(solid: &Solid) -> Self::Collider;
    /// What makes a dynamic body of this shape weigh `mass` kg.
    fn mass(mass: f32, solid: &Solid) -> impl Bundle;
    /// Sets up a collider of the level and its fixed or kinematic `body`, as the courses' are.
    fn fit_level(commands: &mut Commands, collider: Entity, body: Entity);
    /// Has the engine look again for the body of a collider whose ancestors have changed.
    fn reattach(_collider: &mut EntityCommands) {}

    /// Its worlds besides the default one.
    fn other_spaces(_: &Reader<Self>) -> impl Iterator<Item = Entity> {
        std::iter::empty()
    }
    /// The world that an entity is in.
    fn space_of(_: &Reader<Self>, _: Entity) -> Space {
        None
    }
    /// The length of the step that a world takes in a tick of `delta` seconds. Zero while it is paused.
    fn step_length(clock: &SystemParamItem<Self::Clock>, space: Space, delta: f32) -> f32;

    /// Lends the level as a walker on these layers meets it, or all of it. `None` if that world is gone.
    fn lend<T>(
        reader: &Reader<Self>,
        level: (Space, &Marks, Self::Survey),
        layers: Option<Self::Layers>,
        ask: impl FnOnce(&dyn Surroundings) -> T,
    ) -> Option<T>;
    /// Looks at every collider.
    fn survey(reader: &Reader<Self>, space: Space, marks: &Marks) -> Self::Survey;
    /// A walker's name, pose and velocity, once the engine has it.
    fn state(
        reader: &Reader<Self>,
        space: Space,
        body: &QueryItem<Self::Body>,
    ) -> Option<(BodyId, Pose, Vec3)>;
    /// The name and motion of a rigid body, or of a collider that has none.
    fn placed(reader: &Reader<Self>, entity: Entity) -> Option<(BodyId, Motion)>;
    /// The engine's name for a collider that is switched on, and its outline in its own frame.
    fn shape(reader: &Reader<Self>, collider: Entity) -> Option<(ColliderId, Outline)>;
    /// The name of a [`LevelBody`](crate::LevelBody) or a walker that is not a rigid body.
    fn part_id(part: Entity) -> BodyId;
    /// The entity of a body, unless it is gone.
    fn entity(reader: &Reader<Self>, space: Space, body: BodyId) -> Option<Entity>;
}

/// An engine's [`Backend::Reader`], as a system has it.
pub type Reader<'w, 's, B> = SystemParamItem<'w, 's, <B as Backend>::Reader>;

/// The plugin's systems that an engine must order among its own. They come in this order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shared {
    /// Adds and removes components, before the engine reads them.
    Fit,
    /// Works out what is [`Driven`]. It is in `WalkerSystems::Mark`.
    Animate,
    /// Reads the planets. It is there too.
    Mark,
    /// Works out each pulled body's acceleration. It is in `WalkerSystems::Apply`.
    Pull,
    /// After the engine's step, and before it writes each `Transform`.
    Keep,
    /// After that. It ends by sending the events, since an observer may do anything.
    Settle,
}

/// The bodies that the game moves by their `Transform`, each with the motion to give it for this step alone.
#[derive(Resource, Default)]
pub struct Driven(pub Vec<(Entity, Motion)>);

/// On a body that the fields pull.
#[derive(Component)]
pub struct Pulling<B: Backend> {
    /// What the engine remembers of it.
    pub falling: B::Falling,
    /// What the engine is to give it next, m/s².
    pub acceleration: Vec3,
    /// The entity that is marked `Pulled`.
    pub(crate) mark: Entity,
    /// The body that last pulled it.
    pub(crate) planet: Option<BodyId>,
    /// What it had before, to be given back.
    pub(crate) scale: B::GravityScale,
}

/// The walkers that have events, a plane, a load or a teleport in this tick. It spares later systems a pass over a crowd
/// that does not fit in the cache.
#[derive(Resource, Default)]
pub struct Eventful(Mutex<Vec<Entity>>);

impl Eventful {
    /// The list.
    pub fn lock(&self) -> MutexGuard<'_, Vec<Entity>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The rigid body that a part of a model needs.
#[derive(Component, Clone, Copy, Debug)]
pub enum ModelBody {
    /// A planet or a prop.
    Fixed,
    /// A prop that falls and can be pushed.
    Dynamic {
        /// In kg.
        mass: f32,
    },
}
