//! The plugin, and the systems that move walkers.

use bevy::ecs::intern::Interned;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use gravlab_bevy::{Blocking, BodilessWalkers, Follow, Steering, Walker, WalkerSystems, events, pose_of};
use gravlab_core::actor::Crowd;
use gravlab_core::{ColliderId, Pose};
use rapier3d::dynamics::RigidBodySet;

use super::context::{BodyIds, LevelReader};
use super::fit::{Fitted, fit_bodies, fit_level, fit_model, fit_shapes, reveal_level};
use super::gravity::{let_go, pull, push};
use super::mark::mark;
use crate::actor::{apply_actor, confine, has_size};
use crate::body::body_id;
use crate::surroundings::Survey;

/// Moves every [`Walker`] in bevy_rapier's default context.
///
/// Add it beside `RapierPhysicsPlugin::default().in_fixed_schedule()`. It sets `TimestepMode` so that
/// Rapier steps once a tick, by the schedule's own step.
pub struct WalkerPlugin {
    schedule: Interned<dyn ScheduleLabel>,
}

impl WalkerPlugin {
    /// For a game whose physics runs in this schedule, which should have a fixed step.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for WalkerPlugin {
    /// Runs in `FixedUpdate`, as `in_fixed_schedule` does.
    fn default() -> Self {
        Self::new(FixedUpdate)
    }
}

impl Plugin for WalkerPlugin {
    fn build(&self, app: &mut App) {
        let sets = (WalkerSystems::Mark, WalkerSystems::Think, WalkerSystems::Apply);
        gravlab_bevy::register(app);
        app.init_resource::<Noted>()
            .configure_sets(
                self.schedule,
                sets.chain()
                    .after(PhysicsSet::SyncBackend)
                    .before(PhysicsSet::StepSimulation)
                    .run_if(time_passes),
            )
            .add_systems(
                self.schedule,
                (
                    (fix_step, fit_model, fit_shapes, fit_level, fit_bodies)
                        .chain()
                        .before(PhysicsSet::SyncBackend),
                    (reveal_level, mark).chain().in_set(WalkerSystems::Mark),
                    (think, think_in_turns, think_bodiless).chain().in_set(WalkerSystems::Think),
                    (apply_steps, pull, push, tell).chain().in_set(WalkerSystems::Apply),
                    (let_go, confine_walkers)
                        .chain()
                        .after(PhysicsSet::StepSimulation)
                        .before(PhysicsSet::Writeback),
                ),
            )
            .add_systems(
                PostUpdate,
                follow.in_set(WalkerSystems::Follow).before(TransformSystems::Propagate),
            );
    }
}

fn time_passes(
    time: Res<Time>,
    configuration: Query<&RapierConfiguration, With<DefaultRapierContext>>,
) -> bool {
    time.delta_secs() > 0.0 && configuration.iter().any(|configuration| configuration.physics_pipeline_active)
}

fn fix_step(time: Res<Time>, mut mode: ResMut<TimestepMode>) {
    let substeps = if let TimestepMode::Fixed { substeps, .. } = *mode { substeps } else { 1 };
    mode.set_if_neq(TimestepMode::Fixed { dt: time.delta_secs(), substeps });
}

type Body = (Ref<'static, RapierRigidBodyHandle>, &'static Transform);
type Thinking = (&'static mut Walker, &'static mut Steering, &'static CollisionGroups, Body);
type Enabled = Without<RigidBodyDisabled>;

/// A walker's pose and velocity.
fn state(
    (handle, transform): &(Ref<RapierRigidBodyHandle>, &Transform),
    bodies: &RigidBodySet,
) -> Option<(Pose, Vec3)> {
    let body = bodies.get(handle.0)?;
    // bevy_rapier places a new body through a matrix, which rounds its rotation.
    Some((if handle.is_added() { pose_of(transform) } else { crate::pose_of(body) }, body.linvel()))
}

fn think(time: Res<Time>, reader: LevelReader, mut walkers: Query<Thinking, (Enabled, Without<Blocking>)>) {
    let (dt, bodies, survey) = (time.delta_secs(), &reader.context.1.bodies, reader.survey());
    walkers.par_iter_mut().for_each(|(mut walker, mut steering, &groups, body)| {
        if let Some((pose, velocity)) = state(&body, bodies) {
            reader.read(survey, |world| {
                walker.think(&mut steering, dt, pose, velocity, &world.in_groups(groups.into()))
            });
        }
    });
}

fn think_in_turns(
    time: Res<Time>,
    reader: LevelReader,
    mut walkers: Query<(Entity, Thinking), (Enabled, With<Blocking>)>,
    mut crowd: Local<Crowd>,
) {
    if walkers.is_empty() {
        return;
    }
    let (dt, bodies, survey) = (time.delta_secs(), &reader.context.1.bodies, reader.survey());
    crowd.clear();
    for (entity, (walker, _, _, body)) in &walkers {
        if let Some((pose, _)) = state(&body, bodies) {
            crowd.add(body_id(body.0.0), ColliderId(entity.to_bits()), walker.capsule(), pose, walker);
        }
    }
    for turn in 0.. {
        let Some((id, collider)) = crowd.turn(turn) else { break };
        if let Ok((_, (mut walker, mut steering, groups, body))) =
            walkers.get_mut(events::collider_entity(collider))
            && let Some((pose, velocity)) = state(&body, bodies)
        {
            reader.read(survey, |world| {
                walker.think(
                    &mut steering,
                    dt,
                    pose,
                    velocity,
                    &crowd.seen_by(id, &world.in_groups((*groups).into())),
                );
            });
            crowd.moved(id, &walker, dt);
        }
    }
}

fn think_bodiless(
    time: Res<Time>,
    (reader, ids): (LevelReader, BodyIds),
    mut walkers: BodilessWalkers<(Enabled, Without<Fitted>)>,
) {
    if !walkers.is_empty() {
        let survey = reader.survey();
        walkers.step(
            time.delta_secs(),
            |think| reader.read(survey, |world| think(&world)),
            |body| ids.entity(body),
        );
    }
}

type Applied = (
    Entity,
    &'static Walker,
    &'static RapierRigidBodyHandle,
    &'static RapierColliderHandle,
    &'static mut Collider,
);

/// What `apply_steps` leaves for later systems, so that they need not pass over a crowd that does not fit in the cache.
#[derive(Resource, Default)]
struct Noted {
    eventful: Vec<Entity>,
    side_on: Vec<Entity>,
}

fn apply_steps(
    context: Single<(&mut RapierRigidBodySet, &mut RapierContextColliders), With<DefaultRapierContext>>,
    mut walkers: Query<Applied, Enabled>,
    mut noted: ResMut<Noted>,
) {
    let (mut bodies, mut colliders) = context.into_inner();
    for (entity, walker, body, handle, mut collider) in &mut walkers {
        if let Some(body) = bodies.bodies.get_mut(body.0) {
            apply_actor(walker, &walker.character, body, handle.0, &mut colliders.colliders);
        }
        // The component must keep in step with the size that Rapier's own collider has been given.
        let capsule = walker.capsule();
        if !has_size(&*collider.raw, capsule) {
            *collider = Collider::capsule_y(capsule.half_segment(), capsule.radius);
        }
        noted.eventful.extend(walker.status().is_eventful().then_some(entity));
        noted.side_on.extend(walker.character.plane.map(|_| entity));
    }
}

fn tell(mut commands: Commands, mut noted: ResMut<Noted>, walkers: Query<(Entity, &Walker)>, ids: BodyIds) {
    for (entity, walker) in walkers.iter_many(noted.eventful.drain(..)) {
        events::send(&mut commands, entity, walker, |body| ids.entity(body));
    }
}

fn confine_walkers(
    mut bodies: Single<&mut RapierRigidBodySet, With<DefaultRapierContext>>,
    walkers: Query<(&Walker, &RapierRigidBodyHandle), Enabled>,
    mut noted: ResMut<Noted>,
) {
    for (walker, handle) in walkers.iter_many(noted.side_on.drain(..)) {
        bodies.bodies.get_mut(handle.0).into_iter().for_each(|body| confine(walker, body));
    }
}

fn follow(
    time: Res<Time>,
    reader: LevelReader,
    walkers: Query<(&Walker, &Transform, Option<&CollisionGroups>), Without<Follow>>,
    mut cameras: Query<(&mut Follow, &mut Transform)>,
) {
    for (mut follow, mut transform) in &mut cameras {
        if let Ok((walker, target, groups)) = walkers.get(follow.target) {
            reader.read(Survey::default(), |world| {
                let world = groups.map_or(world, |&groups| world.in_groups(groups.into()));
                follow.update(&mut transform, (walker, target), time.delta_secs(), &world);
            });
        }
    }
}
