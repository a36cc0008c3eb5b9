//! What the plugin asks of a physics engine.

use bevy::ecs::query::{ROQueryItem, ReadOnlyQueryData};
use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::ecs::system::{ReadOnlySystemParam, SystemParam, SystemParamItem};
use bevy::prelude::*;
use gravlab_core::{BodyId, Marks, Outline, Pose, Surroundings};

/// An engine, as [`WalkerPlugin`](crate::WalkerPlugin) uses it.
pub trait Backend: Send + Sync + Sized + 'static {
    /// Reads the level.
    type Reader: ReadOnlySystemParam + for<'w, 's> SystemParam<Item<'w, 's>: Sync>;
    /// Reads what a planet's outline is made from, which a game's own systems should not have to borrow.
    type Parts: ReadOnlySystemParam;
    /// What takes a look at every collider to know. The default costs nothing, and serves for a few queries.
    type Survey: Copy + Default + Sync;
    /// Reads a walker's body.
    type Body: ReadOnlyQueryData;
    /// Marks a walker that has been given its body.
    type Fitted: Component;
    /// Marks a body that the game has switched off.
    type Disabled: Component;
    /// Says what a walker collides with.
    type Layers: Component + Copy;
    /// What it remembers of a [`Pulled`](crate::Pulled) body.
    type Falling: Default + Send + Sync;

    /// The schedule that it runs in by default.
    fn usual_schedule() -> InternedScheduleLabel;
    /// Orders the [`WalkerSystems`](crate::WalkerSystems) among its own, and adds the systems that set
    /// [`StepLength`], make bodies and apply each walker's step.
    fn build(app: &mut App, schedule: InternedScheduleLabel);

    /// Looks at every collider.
    fn survey(reader: &Reader<Self>, marks: &Marks) -> Self::Survey;
    /// Lends the level as a walker on these layers meets it.
    fn lend<T>(
        reader: &Reader<Self>,
        marks: &Marks,
        survey: Self::Survey,
        layers: Option<Self::Layers>,
        ask: impl FnOnce(&dyn Surroundings) -> T,
    ) -> T;
    /// A walker's name, pose and velocity, once the engine has it.
    fn state(reader: &Reader<Self>, body: &ROQueryItem<Self::Body>) -> Option<(BodyId, Pose, Vec3)>;
    /// The name and pose of an entity's rigid body, or else of its collider.
    fn placed(reader: &Reader<Self>, entity: Entity) -> Option<(BodyId, Pose)>;
    /// The outline of a body's solid colliders. `own` is that of its `LevelCollider`.
    fn outline(
        reader: &Reader<Self>,
        parts: &SystemParamItem<Self::Parts>,
        body: Entity,
        own: Option<Outline>,
    ) -> Option<Outline>;
    /// The entity of a body, unless it is gone.
    fn entity(reader: &Reader<Self>, body: BodyId) -> Option<Entity>;
}

/// An engine's [`Backend::Reader`], as a system has it.
pub type Reader<'w, 's, B> = SystemParamItem<'w, 's, <B as Backend>::Reader>;

/// The length of the step that the engine is about to take, s. Zero while it is paused.
#[derive(Resource, Default)]
pub struct StepLength(pub f32);

/// What the engine remembers of a pulled body, and the acceleration that it is to give it next, m/s².
#[derive(Component)]
pub struct Pulling<B: Backend>(pub B::Falling, pub Vec3);

/// The walkers that keep to a plane, as of this tick. The engine's solver may push them out of it.
#[derive(Resource, Default)]
pub struct SideOn(pub Vec<Entity>);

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
