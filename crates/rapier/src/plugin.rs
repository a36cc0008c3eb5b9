//! The plugin that a game on bevy_rapier adds.

use bevy::ecs::intern::Interned;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use gravlab_bevy::{
    FieldSource, Follow, JumpWall, Level, Outline, Planet, Pulled, Steering, Walker, WalkerSystems, pose_of,
};
use rapier3d::dynamics::RigidBody as Body;

use crate::{CHARACTER_GROUP, RapierSurroundings, apply, body_id};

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
        app.init_resource::<Level>()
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
                    (fix_step, fit_bodies).before(PhysicsSet::SyncBackend),
                    mark.in_set(WalkerSystems::Mark),
                    think.in_set(WalkerSystems::Think),
                    (apply_steps, pull).chain().in_set(WalkerSystems::Apply),
                ),
            )
            .add_systems(
                PostUpdate,
                follow.in_set(WalkerSystems::Follow).before(TransformSystems::Propagate),
            );
    }
}

type Context =
    (&'static RapierContextSimulation, &'static RapierRigidBodySet, &'static RapierContextColliders);
type ContextMut =
    (&'static RapierContextSimulation, &'static mut RapierRigidBodySet, &'static mut RapierContextColliders);

fn surroundings<'a>(
    (simulation, bodies, colliders): (
        &'a RapierContextSimulation,
        &'a RapierRigidBodySet,
        &'a RapierContextColliders,
    ),
    level: &'a Level,
) -> RapierSurroundings<'a> {
    let dispatcher = simulation.narrow_phase.query_dispatcher();
    RapierSurroundings::new(
        simulation.broad_phase.as_query_pipeline(dispatcher, &bodies.bodies, &colliders.colliders, default()),
        level,
    )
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

fn fit_bodies(mut commands: Commands, mut walkers: Query<(Entity, &mut Walker)>) {
    for (entity, mut walker) in &mut walkers {
        if let Some(capsule) = walker.refit() {
            let own = Group::from_bits_retain(CHARACTER_GROUP.bits());
            commands
                .entity(entity)
                .insert(Collider::capsule_y(capsule.half_segment(), capsule.radius))
                .insert_if_new((
                    RigidBody::Dynamic,
                    Velocity::zero(),
                    CollisionGroups::new(own, !own),
                    Friction { coefficient: 0.0, combine_rule: CoefficientCombineRule::Min },
                    GravityScale(0.0),
                    LockedAxes::ROTATION_LOCKED,
                    Sleeping::disabled(),
                ));
        }
    }
}

fn mark(
    mut level: ResMut<Level>,
    context: Single<Context, With<DefaultRapierContext>>,
    planets: Query<(&Planet, &RapierRigidBodyHandle, Has<FieldSource>)>,
    sources: Query<(&FieldSource, &GlobalTransform, Option<&RapierRigidBodyHandle>)>,
    walls: Query<&RapierRigidBodyHandle, With<JumpWall>>,
) {
    let (_, bodies, colliders) = *context;
    let outline = |body: &Body| {
        let solids = body
            .colliders()
            .iter()
            .map(|&handle| &colliders.colliders[handle])
            .filter(|collider| !collider.is_sensor());
        let each = solids.map(|collider| {
            let place = collider.position_wrt_parent().copied().unwrap_or_default();
            let (bounds, ball) = (collider.shape().compute_aabb(&place), collider.shape().as_ball());
            let ball = ball.filter(|_| place.translation == Vec3::ZERO);
            ball.map_or(Outline::Within(bounds.mins, bounds.maxs), |ball| Outline::Sphere(ball.radius))
        });
        each.reduce(Outline::union)
    };
    let outlines = || {
        planets.iter().filter_map(|(planet, handle, authored)| {
            let body = bodies.bodies.get(handle.0)?;
            Some((outline(body)?, body_id(handle.0), crate::pose_of(body), *planet, authored))
        })
    };
    level.set_planets(outlines().map(|(outline, body, pose, ..)| outline.planet(body, pose)));
    level.set_jump_walls(walls.iter().map(|handle| body_id(handle.0)));

    let implied = outlines()
        .filter(|&(.., authored)| !authored)
        .map(|(outline, body, pose, planet, _)| outline.field(planet, body, pose));
    let authored = sources.iter().flat_map(|(source, transform, handle)| {
        let pose = handle.and_then(|handle| bodies.bodies.get(handle.0)).map(crate::pose_of);
        source.placed(
            pose.unwrap_or_else(|| pose_of(&transform.compute_transform())),
            handle.map(|handle| body_id(handle.0)),
        )
    });
    level.fields_mut().set(authored.chain(implied));
}

fn think(
    time: Res<Time>,
    level: Res<Level>,
    context: Single<Context, With<DefaultRapierContext>>,
    mut walkers: Query<(&mut Walker, &mut Steering, Ref<RapierRigidBodyHandle>)>,
) {
    let context = *context;
    walkers.par_iter_mut().for_each(|(mut walker, mut steering, handle)| {
        // Queries cannot see the ground that was spawned with it until Rapier has stepped once.
        if let Some(body) = context.1.bodies.get(handle.0).filter(|_| !handle.is_added()) {
            walker.think(
                &mut steering,
                time.delta_secs(),
                crate::pose_of(body),
                body.linvel(),
                &surroundings(context, &level),
            );
        }
    });
}

fn apply_steps(
    context: Single<ContextMut, With<DefaultRapierContext>>,
    walkers: Query<(&Walker, &RapierRigidBodyHandle)>,
) {
    let (_, mut bodies, mut colliders) = context.into_inner();
    for (walker, handle) in &walkers {
        if let Some((step, body)) = walker.last_step().zip(bodies.bodies.get_mut(handle.0)) {
            apply(&step, body, &mut colliders.colliders);
        }
    }
}

fn pull(
    time: Res<Time>,
    level: Res<Level>,
    context: Single<ContextMut, With<DefaultRapierContext>>,
    pulled: Query<(&Pulled, &RapierRigidBodyHandle)>,
) {
    let (simulation, mut bodies, colliders) = context.into_inner();
    for (Pulled(gravity), handle) in &pulled {
        let world = surroundings((simulation, &bodies, &colliders), &level);
        let pull = bodies
            .bodies
            .get(handle.0)
            .and_then(|body| level.fields().pull_at(body.translation(), Some(&world)));
        if let Some((pull, body)) = pull.zip(bodies.bodies.get_mut(handle.0)) {
            body.set_linvel(body.linvel() + pull.down * *gravity * time.delta_secs(), true);
        }
    }
}

fn follow(
    time: Res<Time>,
    level: Res<Level>,
    context: Single<Context, With<DefaultRapierContext>>,
    walkers: Query<(&Walker, &Transform), Without<Follow>>,
    mut cameras: Query<(&mut Follow, &mut Transform)>,
) {
    for (mut follow, mut transform) in &mut cameras {
        if let Ok(target) = walkers.get(follow.target) {
            follow.update(&mut transform, target, time.delta_secs(), &surroundings(*context, &level));
        }
    }
}
