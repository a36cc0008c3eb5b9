//! What the plugin asks of bevy_rapier, and the systems that hand it each step.

use bevy::ecs::query::ROQueryItem;
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use gravlab_bevy::backend::{Backend, Pulling, Reader, SideOn, StepLength};
use gravlab_bevy::{Pulled, Shared, Walker, WalkerSystems, pose_of};
use gravlab_core::{BodyId, Marks, Outline, Pose, Surroundings};

use super::context::LevelReader;
use super::fit::{Fitted, fit_bodies, fit_level, fit_model, fit_shapes, reveal_level};
use crate::actor::{apply_actor, confine, has_size};
use crate::body::{body_id, from_rapier, owner_id};
use crate::falling::Falling;
use crate::level::outline;
use crate::shapes::outline_of;
use crate::surroundings::Survey;

/// Moves every [`Walker`] in bevy_rapier's default context.
///
/// Add it beside `RapierPhysicsPlugin::default().in_fixed_schedule()`. By default it runs in `FixedUpdate`, as
/// that does. It sets `TimestepMode` so that Rapier steps once a tick, by the schedule's own step.
pub type WalkerPlugin = gravlab_bevy::WalkerPlugin<Rapier>;

/// The system parameter that tells gravity anywhere, as of the last tick.
pub type GravityQuery<'w, 's> = gravlab_bevy::GravityQuery<'w, 's, Rapier>;

/// The engine.
pub struct Rapier;

impl Backend for Rapier {
    type Reader = LevelReader<'static, 'static>;
    type Parts = ();
    type Survey = Survey;
    type Body = (Ref<'static, RapierRigidBodyHandle>, &'static Transform);
    type Fitted = Fitted;
    type Disabled = RigidBodyDisabled;
    type Layers = CollisionGroups;
    type Falling = Falling;

    fn usual_schedule() -> InternedScheduleLabel {
        FixedUpdate.intern()
    }

    fn build(app: &mut App, schedule: InternedScheduleLabel) {
        let sets = (WalkerSystems::Mark, WalkerSystems::Think, WalkerSystems::Apply);
        app.configure_sets(schedule, sets.after(PhysicsSet::SyncBackend).before(PhysicsSet::StepSimulation));
        app.add_systems(
            schedule,
            (
                (time_step, fit_model, fit_shapes, fit_level, fit_bodies)
                    .chain()
                    .before(PhysicsSet::SyncBackend),
                reveal_level.before(Shared::Mark).in_set(WalkerSystems::Mark),
                (apply_steps.before(Shared::Pull), push.after(Shared::Pull).before(Shared::Tell))
                    .in_set(WalkerSystems::Apply),
                after_step.after(PhysicsSet::StepSimulation).before(PhysicsSet::Writeback),
            ),
        );
    }

    fn survey(reader: &Reader<Self>, marks: &Marks) -> Survey {
        reader.read(marks, Survey::default(), |world| world.survey())
    }

    fn lend<T>(
        reader: &Reader<Self>,
        marks: &Marks,
        survey: Survey,
        groups: Option<CollisionGroups>,
        ask: impl FnOnce(&dyn Surroundings) -> T,
    ) -> T {
        reader.read(
            marks,
            survey,
            |world| ask(&groups.map_or(world, |groups| world.in_groups(groups.into()))),
        )
    }

    fn state(
        reader: &Reader<Self>,
        (handle, transform): &ROQueryItem<Self::Body>,
    ) -> Option<(BodyId, Pose, Vec3)> {
        let body = reader.ids.context.1.bodies.get(handle.0)?;
        // bevy_rapier places a new body through a matrix, which rounds its rotation.
        let pose = if handle.is_added() { pose_of(transform) } else { crate::pose_of(body) };
        Some((body_id(handle.0), pose, body.linvel()))
    }

    fn placed(reader: &Reader<Self>, entity: Entity) -> Option<(BodyId, Pose)> {
        let (_, bodies, colliders) = *reader.ids.context;
        if let Some(&handle) = bodies.entity2body().get(&entity) {
            return Some((body_id(handle), crate::pose_of(bodies.bodies.get(handle)?)));
        }
        let &handle = colliders.entity2collider().get(&entity)?;
        let collider = colliders.colliders.get(handle).filter(|collider| collider.is_enabled())?;
        Some((owner_id(handle, collider), from_rapier(collider.position())))
    }

    fn outline(reader: &Reader<Self>, (): &(), entity: Entity, own: Option<Outline>) -> Option<Outline> {
        let (_, bodies, context) = *reader.ids.context;
        let colliders = &context.colliders;
        let Some(body) = bodies.entity2body().get(&entity).and_then(|&handle| bodies.bodies.get(handle))
        else {
            return own.or_else(|| {
                Some(outline_of(colliders.get(*context.entity2collider().get(&entity)?)?.shape(), &default()))
            });
        };
        let solids = || body.colliders().iter().filter(|&&part| !colliders[part].is_sensor()).count();
        own.filter(|_| solids() == 1).or_else(|| outline(body, colliders))
    }

    fn entity(reader: &Reader<Self>, body: BodyId) -> Option<Entity> {
        reader.ids.entity(body)
    }
}

fn time_step(
    time: Res<Time>,
    configuration: Query<&RapierConfiguration, With<DefaultRapierContext>>,
    mut mode: ResMut<TimestepMode>,
    mut step: ResMut<StepLength>,
) {
    let substeps = if let TimestepMode::Fixed { substeps, .. } = *mode { substeps } else { 1 };
    mode.set_if_neq(TimestepMode::Fixed { dt: time.delta_secs(), substeps });
    let is_active = configuration.iter().any(|configuration| configuration.physics_pipeline_active);
    step.0 = if is_active { time.delta_secs() } else { 0.0 };
}

type Enabled = Without<RigidBodyDisabled>;
type Pulls<'w, 's> =
    Query<'w, 's, (&'static mut Pulling<Rapier>, &'static RapierRigidBodyHandle), (With<Pulled>, Enabled)>;

fn apply_steps(
    context: Single<(&mut RapierRigidBodySet, &mut RapierContextColliders), With<DefaultRapierContext>>,
    mut walkers: Query<(&Walker, &RapierRigidBodyHandle, &RapierColliderHandle, &mut Collider), Enabled>,
) {
    let (mut bodies, mut colliders) = context.into_inner();
    for (walker, body, handle, mut collider) in &mut walkers {
        if let Some(body) = bodies.bodies.get_mut(body.0) {
            apply_actor(walker, &walker.character, body, handle.0, &mut colliders.colliders);
        }
        // The component must keep in step with the size that Rapier's own collider has been given.
        let capsule = walker.capsule();
        if !has_size(&*collider.raw, capsule) {
            *collider = Collider::capsule_y(capsule.half_segment(), capsule.radius);
        }
    }
}

fn push(mut bodies: Single<&mut RapierRigidBodySet, With<DefaultRapierContext>>, mut pulled: Pulls) {
    for (pulling, handle) in &mut pulled {
        let Pulling(falling, acceleration) = pulling.into_inner();
        bodies.bodies.get_mut(handle.0).into_iter().for_each(|body| falling.pull(body, *acceleration));
    }
}

fn after_step(
    mut bodies: Single<&mut RapierRigidBodySet, With<DefaultRapierContext>>,
    mut pulled: Pulls,
    walkers: Query<(&Walker, &RapierRigidBodyHandle)>,
    mut side_on: ResMut<SideOn>,
) {
    for (mut pulling, handle) in &mut pulled {
        bodies.bodies.get_mut(handle.0).into_iter().for_each(|body| pulling.0.let_go(body));
    }
    for (walker, handle) in walkers.iter_many(side_on.0.drain(..)) {
        bodies.bodies.get_mut(handle.0).into_iter().for_each(|body| confine(walker, body));
    }
}
