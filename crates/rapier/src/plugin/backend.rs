//! What the plugin asks of bevy_rapier.

use bevy::ecs::query::QueryItem;
use bevy::ecs::schedule::{InternedScheduleLabel, InternedSystemSet, ScheduleLabel};
use bevy::ecs::system::SystemParamItem;
use bevy::prelude::*;
use bevy::transform::systems::mark_dirty_trees;
use bevy_rapier3d::plugin::RapierBevyComponentApply;
use bevy_rapier3d::prelude::*;
use gravlab_bevy::backend::{Backend, Reader, Shared, Space};
use gravlab_bevy::{WalkerSystems, pose_of};
use gravlab_core::solid::Solid;
use gravlab_core::{BodyId, ColliderId, LEVEL_FRICTION, Marks, Motion, Outline, Pose, Surroundings};

use super::context::{BodyIds, PART};
use super::fit::{self, Fitted};
use super::step;
use crate::body::{body_id, collider_id, motion_of};
use crate::falling::Falling;
use crate::shapes::{outline_of, shape};
use crate::surroundings::Survey;

/// Moves every [`Walker`](gravlab_bevy::Walker), each in its own context.
///
/// Add it beside `RapierPhysicsPlugin::default().in_fixed_schedule()`. By default it runs in `FixedUpdate`, as
/// that does. It sets `TimestepMode` so that Rapier steps once a tick, by the schedule's own step.
pub type WalkerPlugin = gravlab_bevy::WalkerPlugin<Rapier>;

/// The system parameter that tells gravity anywhere, as of the last tick.
pub type GravityQuery<'w, 's> = gravlab_bevy::GravityQuery<'w, 's, Rapier>;

/// The resource that finds paths for each [`Destination`](gravlab_bevy::Destination).
pub type Navigation = gravlab_bevy::Navigation<Rapier>;

/// The engine.
#[derive(Clone)]
pub struct Rapier;

impl Backend for Rapier {
    type Reader = BodyIds<'static, 'static>;
    type Clock = Query<'static, 'static, (Entity, &'static RapierConfiguration, Has<DefaultRapierContext>)>;
    type Survey = Survey;
    type Body = (Ref<'static, RapierRigidBodyHandle>, &'static Transform);
    type Fitted = Fitted;
    type Fittings = (RigidBody, Collider, ColliderMassProperties, Velocity);
    type RigidBody = RigidBody;
    type Collider = Collider;
    type Sensor = Sensor;
    type Hooks = ActiveHooks;
    type Disabled = RigidBodyDisabled;
    type Layers = CollisionGroups;
    type GravityScale = GravityScale;
    type Falling = Falling;

    const FIXED: RigidBody = RigidBody::Fixed;
    const KINEMATIC: RigidBody = RigidBody::KinematicVelocityBased;
    const DYNAMIC: RigidBody = RigidBody::Dynamic;
    const WEIGHTLESS: GravityScale = GravityScale(0.0);
    const HOW_TO_ADD: &str = "RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule()";

    fn usual_schedule() -> InternedScheduleLabel {
        FixedUpdate.intern()
    }

    fn own_set() -> InternedSystemSet {
        RapierBevyComponentApply.intern()
    }

    fn build(app: &mut App, schedule: InternedScheduleLabel) {
        app.configure_sets(
            schedule,
            (
                Shared::Fit.before(PhysicsSet::SyncBackend),
                (WalkerSystems::Mark, WalkerSystems::Think, WalkerSystems::Apply)
                    .after(PhysicsSet::SyncBackend)
                    .before(PhysicsSet::StepSimulation),
                Shared::Keep.after(PhysicsSet::StepSimulation).before(PhysicsSet::Writeback),
                Shared::Settle.after(PhysicsSet::Writeback),
            ),
        );
        app.add_systems(
            schedule,
            (
                step::set_length.before(Shared::Fit),
                // Without the last, bevy_rapier would not see this tick's changes under a parent.
                (
                    fit::bodies,
                    (fit::adopt, fit::block, fit::link, mark_dirty_trees.run_if(fit::has_nested_parts)),
                )
                    .chain()
                    .after(Shared::Fit)
                    .before(PhysicsSet::SyncBackend),
                (step::drive, step::reveal_level)
                    .chain()
                    .after(Shared::Animate)
                    .before(Shared::Mark)
                    .in_set(WalkerSystems::Mark),
                (step::apply.before(Shared::Pull), step::push::<Self>.after(Shared::Pull))
                    .in_set(WalkerSystems::Apply),
                step::finish::<Self>.in_set(Shared::Keep),
                step::mend_children.after(PhysicsSet::Writeback).before(Shared::Settle),
            ),
        );
    }

    fn collider(solid: &Solid) -> Collider {
        Collider::from(shape(solid))
    }

    fn mass(mass: f32, _: &Solid) -> impl Bundle {
        ColliderMassProperties::Mass(mass)
    }

    /// Does through components what [`insert_level_body`](crate::insert_level_body) does.
    fn fit_level(commands: &mut Commands, collider: Entity, body: Entity) {
        let friction = Friction { coefficient: LEVEL_FRICTION, combine_rule: CoefficientCombineRule::Min };
        commands.entity(collider).try_insert_if_new((friction, ColliderMassProperties::Density(0.0)));
        // With no mass at all, it would turn about its last collider.
        let hub = AdditionalMassProperties::MassProperties(MassProperties {
            mass: 1.0,
            principal_inertia: Vec3::ONE,
            ..default()
        });
        commands.entity(body).try_insert_if_new((Sleeping::disabled(), hub));
    }

    fn reattach(collider: &mut EntityCommands) {
        collider.try_remove::<RapierColliderHandle>();
    }

    fn other_spaces(reader: &Reader<Self>) -> impl Iterator<Item = Entity> {
        reader.others.iter().map(|(context, _)| context)
    }

    fn space_of(reader: &Reader<Self>, entity: Entity) -> Space {
        reader.space_of(entity)
    }

    fn step_length(clock: &SystemParamItem<Self::Clock>, space: Space, delta: f32) -> f32 {
        let own =
            clock.iter().find(|&(context, _, is_default)| space.map_or(is_default, |space| space == context));
        let is_running = own.is_some_and(|(_, configuration, _)| configuration.physics_pipeline_active);
        if is_running { delta } else { 0.0 }
    }

    fn lend<T>(
        reader: &Reader<Self>,
        level: (Space, &Marks, Survey),
        groups: Option<CollisionGroups>,
        ask: impl FnOnce(&dyn Surroundings) -> T,
    ) -> Option<T> {
        reader.read(level, |world| ask(&groups.map_or(world, |groups| world.in_groups(groups.into()))))
    }

    fn survey(reader: &Reader<Self>, space: Space, marks: &Marks) -> Survey {
        reader.read((space, marks, default()), |world| world.survey()).unwrap_or_default()
    }

    fn state(
        reader: &Reader<Self>,
        space: Space,
        (handle, transform): &QueryItem<Self::Body>,
    ) -> Option<(BodyId, Pose, Vec3)> {
        let body = reader.context(space)?.1.bodies.get(handle.0)?;
        // bevy_rapier places a new body through a matrix, which rounds its rotation.
        let pose = if handle.is_added() { pose_of(transform) } else { crate::pose_of(body) };
        Some((body_id(handle.0), pose, body.linvel()))
    }

    fn placed(reader: &Reader<Self>, entity: Entity) -> Option<(BodyId, Motion)> {
        let (id, (_, bodies, colliders)) =
            (reader.engine_id(entity)?, reader.context(reader.space_of(entity))?);
        Some((id, motion_of(id, &bodies.bodies, &colliders.colliders)?))
    }

    fn shape(reader: &Reader<Self>, entity: Entity) -> Option<(ColliderId, Outline)> {
        let (.., colliders) = reader.context(reader.space_of(entity))?;
        let &handle = colliders.entity2collider().get(&entity)?;
        let collider = colliders.colliders.get(handle).filter(|collider| collider.is_enabled())?;
        Some((collider_id(handle), outline_of(collider.shape(), &default())))
    }

    fn part_id(part: Entity) -> BodyId {
        BodyId(PART | part.to_bits())
    }

    fn entity(reader: &Reader<Self>, space: Space, body: BodyId) -> Option<Entity> {
        reader.entity_in(space, body)
    }
}
