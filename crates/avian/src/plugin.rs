//! The plugin that a game adds.

use avian3d::collider_tree::update_moved_collider_aabbs;
use avian3d::dynamics::solver::solver_body::SolverBody;
use avian3d::prelude::*;
use bevy::ecs::intern::Interned;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy_transform_interpolation::{RotationEasingState, TranslationEasingState};
use gravlab_bevy::{Blocking, BodilessWalkers, Follow, Level, Steering, Walker, WalkerSystems, events};
use gravlab_core::actor::Crowd;
use gravlab_core::{BodyId, ColliderId, Pose};

use crate::body::{BodyState, apply, body_id, needs_solver, rigid_body};
use crate::fit::{Fitted, fit_bodies, fit_level, fit_model};
use crate::gravity::{pull, push};
use crate::mark::mark;
use crate::pairs::skip_unused_contacts;
use crate::surroundings::LevelQuery;

/// Moves every [`Walker`]. Add it beside Avian's `PhysicsPlugins`.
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
    /// Runs in `FixedPostUpdate`, as Avian does by default.
    fn default() -> Self {
        Self::new(FixedPostUpdate)
    }
}

impl Plugin for WalkerPlugin {
    fn build(&self, app: &mut App) {
        let sets = (WalkerSystems::Mark, WalkerSystems::Think, WalkerSystems::Apply);
        gravlab_bevy::register(app);
        skip_unused_contacts(app);
        app.configure_sets(
            self.schedule,
            sets.chain()
                .after(PhysicsSystems::Prepare)
                .before(PhysicsSystems::StepSimulation)
                .run_if(time_passes),
        )
        .add_systems(
            self.schedule,
            (
                ((fit_model, fit_level).chain(), fit_bodies).in_set(PhysicsSystems::First),
                // Avian would find a body that was moved or rolled back only after its step.
                (update_moved_collider_aabbs::<Collider>.run_if(level_has_moved), mark)
                    .in_set(WalkerSystems::Mark),
                (think, think_in_turns, think_bodiless).chain().in_set(WalkerSystems::Think),
                (cut, apply_steps, pull, push).chain().in_set(WalkerSystems::Apply),
                confine.after(PhysicsSystems::StepSimulation).before(PhysicsSystems::Writeback),
            ),
        )
        .add_systems(PostUpdate, follow.in_set(WalkerSystems::Follow).before(TransformSystems::Propagate));
    }
}

/// The length of the step that Avian is about to take, s.
fn step_length(time: &Time, physics: &Time<Physics>) -> f32 {
    if physics.is_paused() { 0.0 } else { time.delta_secs() * physics.relative_speed() }
}

fn time_passes(time: Res<Time>, physics: Res<Time<Physics>>) -> bool {
    step_length(&time, &physics) > 0.0
}

type Moved = (Or<(Changed<Position>, Changed<Rotation>, Changed<Collider>)>, With<Collider>, Without<Walker>);

fn level_has_moved(moved: Query<(), Moved>) -> bool {
    !moved.is_empty()
}

type Thinking = (
    &'static mut Walker,
    &'static mut Steering,
    (&'static Position, &'static Rotation, &'static LinearVelocity, &'static CollisionLayers),
);
type Enabled = Without<RigidBodyDisabled>;

fn think(
    (time, physics): (Res<Time>, Res<Time<Physics>>),
    (level, query): (Res<Level>, LevelQuery),
    mut walkers: Query<Thinking, (Enabled, Without<Blocking>)>,
) {
    let (dt, world) = (step_length(&time, &physics), query.with(&level));
    walkers.par_iter_mut().for_each(|(mut walker, mut steering, (position, rotation, velocity, layers))| {
        walker.think(
            &mut steering,
            dt,
            Pose::new(position.0, rotation.0),
            velocity.0,
            &world.on_layers(*layers),
        );
    });
}

fn think_in_turns(
    (time, physics): (Res<Time>, Res<Time<Physics>>),
    (level, query): (Res<Level>, LevelQuery),
    mut walkers: Query<(Entity, Thinking), (Enabled, With<Blocking>)>,
    mut crowd: Local<Crowd>,
) {
    if walkers.is_empty() {
        return;
    }
    let (dt, world) = (step_length(&time, &physics), query.with(&level));
    crowd.clear();
    for (entity, (walker, _, (position, rotation, ..))) in &walkers {
        let pose = Pose::new(position.0, rotation.0);
        crowd.add(body_id(entity), ColliderId(entity.to_bits()), walker.capsule(), pose, walker);
    }
    for turn in 0.. {
        let Some((body, collider)) = crowd.turn(turn) else { break };
        let Ok((_, (mut walker, mut steering, (position, rotation, velocity, layers)))) =
            walkers.get_mut(events::collider_entity(collider))
        else {
            continue;
        };
        let (pose, world) = (Pose::new(position.0, rotation.0), world.on_layers(*layers));
        walker.think(&mut steering, dt, pose, velocity.0, &crowd.seen_by(body, &world));
        crowd.moved(body, &walker, dt);
    }
}

fn think_bodiless(
    (time, physics): (Res<Time>, Res<Time<Physics>>),
    (level, query): (Res<Level>, LevelQuery),
    mut walkers: BodilessWalkers<(Enabled, Without<Fitted>)>,
    bodies: Query<(), With<Position>>,
) {
    if !walkers.is_empty() {
        let world = query.with(&level);
        walkers.step(step_length(&time, &physics), |think| think(&world), |body| entity_of(body, &bodies));
    }
}

fn entity_of(body: BodyId, bodies: &Query<(), With<Position>>) -> Option<Entity> {
    Entity::try_from_bits(body.0).filter(|&body| bodies.contains(body))
}

type Applied = (
    Entity,
    &'static Walker,
    (&'static RigidBody, Has<SolverBody>, BodyState),
    (&'static mut Fitted, Ref<'static, Collider>),
);

/// One pass, because a crowd's walkers do not fit in the cache.
fn apply_steps(
    mut commands: Commands,
    mut walkers: Query<Applied, Enabled>,
    bodies: Query<(), With<Position>>,
) {
    for (entity, walker, (kind, is_solved, state), (mut fitted, collider)) in &mut walkers {
        match walker.step() {
            Some(step) if rigid_body(step) == *kind && needs_solver(step) == is_solved => state.set(step),
            Some(&step) => {
                _ = commands.entity(entity).queue(move |mut body: EntityWorldMut| apply(&step, &mut body))
            }
            None => {}
        }
        fitted.follow(walker, collider, entity, &mut commands);
        events::send(&mut commands, entity, walker, |body| entity_of(body, &bodies));
    }
}

/// With no start, `TransformInterpolation` draws a walker where it is.
fn cut(mut walkers: Query<(&Walker, AnyOf<(&mut TranslationEasingState, &mut RotationEasingState)>)>) {
    for (_, (translation, rotation)) in walkers.iter_mut().filter(|(walker, _)| walker.has_just_teleported())
    {
        translation.into_iter().for_each(|mut easing| easing.start = None);
        rotation.into_iter().for_each(|mut easing| easing.start = None);
    }
}

fn confine(mut walkers: Query<(&Fitted, &Walker, &mut Position), Enabled>) {
    for (_, walker, mut position) in walkers.iter_mut().filter(|(fitted, ..)| fitted.has_plane) {
        position.0 = walker.confine(position.0);
    }
}

fn follow(
    time: Res<Time>,
    (level, query): (Res<Level>, LevelQuery),
    walkers: Query<(&Walker, &Transform, Option<&CollisionLayers>), Without<Follow>>,
    mut cameras: Query<(&mut Follow, &mut Transform)>,
) {
    for (mut follow, mut transform) in &mut cameras {
        if let Ok((walker, target, layers)) = walkers.get(follow.target) {
            let layers = layers.unwrap_or(&CollisionLayers::ALL);
            follow.update(
                &mut transform,
                (walker, target),
                time.delta_secs(),
                &query.with(&level).on_layers(*layers),
            );
        }
    }
}
