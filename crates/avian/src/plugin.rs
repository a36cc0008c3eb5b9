//! Avian as the plugin's engine.

use avian3d::collider_tree::update_moved_collider_aabbs;
use avian3d::dynamics::solver::solver_body::SolverBody;
use avian3d::parry::math::Pose as ParryPose;
use avian3d::prelude::*;
use bevy::ecs::query::ROQueryItem;
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::ecs::system::SystemParamItem;
use bevy::prelude::*;
use bevy_transform_interpolation::{RotationEasingState, TranslationEasingState};
use gravlab_bevy::backend::{Backend, Pulling, Reader, SideOn, StepLength};
use gravlab_bevy::{Pulled, Shared, Walker, WalkerSystems};
use gravlab_core::{BodyId, Marks, Outline, Pose, Surroundings};

use crate::body::{BodyState, apply, body_id, needs_solver, rigid_body};
use crate::fit::{Fitted, fit_bodies, fit_level, fit_model};
use crate::gravity::Falling;
use crate::pairs::skip_unused_contacts;
use crate::shapes::outline_of;
use crate::surroundings::{LevelQuery, Survey};

/// Moves every [`Walker`]. Add it beside Avian's `PhysicsPlugins`. By default it runs in `FixedPostUpdate`, as they do.
pub type WalkerPlugin = gravlab_bevy::WalkerPlugin<Avian>;

/// The system parameter that tells gravity anywhere, as of the last tick.
///
/// It borrows every `Position` and velocity, so a system that has it cannot also change those.
pub type GravityQuery<'w, 's> = gravlab_bevy::GravityQuery<'w, 's, Avian>;

/// The engine.
pub struct Avian;

type Solid = (Without<Sensor>, Without<ColliderDisabled>);

impl Backend for Avian {
    type Reader = LevelQuery<'static, 'static>;
    type Parts = (Query<'static, 'static, &'static RigidBodyColliders>, Query<'static, 'static, (), Solid>);
    type Survey = Survey;
    type Body = (Entity, &'static Position, &'static Rotation, &'static LinearVelocity);
    type Fitted = Fitted;
    type Disabled = RigidBodyDisabled;
    type Layers = CollisionLayers;
    type Falling = Falling;

    fn usual_schedule() -> InternedScheduleLabel {
        FixedPostUpdate.intern()
    }

    fn build(app: &mut App, schedule: InternedScheduleLabel) {
        skip_unused_contacts(app);
        let sets = (WalkerSystems::Mark, WalkerSystems::Think, WalkerSystems::Apply);
        app.configure_sets(
            schedule,
            sets.after(PhysicsSystems::Prepare).before(PhysicsSystems::StepSimulation),
        );
        app.add_systems(
            schedule,
            (
                (time_step, (fit_model, fit_level).chain(), fit_bodies).in_set(PhysicsSystems::First),
                // Avian would find a body that was moved or rolled back only after its step.
                update_moved_collider_aabbs::<Collider>.run_if(level_has_moved).in_set(WalkerSystems::Mark),
                ((cut, apply_steps).before(Shared::Pull), push.after(Shared::Pull).before(Shared::Tell))
                    .in_set(WalkerSystems::Apply),
                confine.after(PhysicsSystems::StepSimulation).before(PhysicsSystems::Writeback),
            ),
        );
    }

    fn survey(reader: &Reader<Self>, _: &Marks) -> Survey {
        reader.survey()
    }

    fn lend<T>(
        reader: &Reader<Self>,
        marks: &Marks,
        survey: Survey,
        layers: Option<CollisionLayers>,
        ask: impl FnOnce(&dyn Surroundings) -> T,
    ) -> T {
        let world = reader.surveyed(marks, survey);
        ask(&layers.map_or(world, |layers| world.on_layers(layers)))
    }

    fn state(_: &Reader<Self>, body: &ROQueryItem<Self::Body>) -> Option<(BodyId, Pose, Vec3)> {
        let (entity, position, rotation, velocity) = *body;
        Some((body_id(entity), Pose::new(position.0, rotation.0), velocity.0))
    }

    fn placed(reader: &Reader<Self>, entity: Entity) -> Option<(BodyId, Pose)> {
        let (position, rotation, _) = reader.bodies.get(entity).ok()?;
        Some((body_id(entity), Pose::new(position.0, rotation.0)))
    }

    fn outline(
        reader: &Reader<Self>,
        (bodies, solids): &SystemParamItem<Self::Parts>,
        body: Entity,
        own: Option<Outline>,
    ) -> Option<Outline> {
        let ((_, pose), parts) = (Self::placed(reader, body)?, bodies.get(body).ok());
        let outline = |part: Entity| {
            let (collider, position, rotation) =
                reader.colliders.get(part).ok().filter(|_| solids.contains(part))?;
            let (shape, frame) =
                (collider.shape_scaled().as_ref(), ParryPose::from_parts(pose.position, pose.rotation));
            if part == body {
                return own.or_else(|| Some(outline_of(shape, &ParryPose::IDENTITY)));
            }
            Some(outline_of(shape, &frame.inv_mul(&ParryPose::from_parts(position.0, rotation.0))))
        };
        // A collider with no body can be a planet too.
        let parts = parts.into_iter().flat_map(|parts| parts.iter()).chain(parts.is_none().then_some(body));
        parts.filter_map(outline).reduce(Outline::union)
    }

    fn entity(reader: &Reader<Self>, body: BodyId) -> Option<Entity> {
        Entity::try_from_bits(body.0).filter(|&body| reader.bodies.contains(body))
    }
}

fn time_step(time: Res<Time>, physics: Res<Time<Physics>>, mut step: ResMut<StepLength>) {
    step.0 = if physics.is_paused() { 0.0 } else { time.delta_secs() * physics.relative_speed() };
}

type Moved = (Or<(Changed<Position>, Changed<Rotation>, Changed<Collider>)>, With<Collider>, Without<Walker>);

fn level_has_moved(moved: Query<(), Moved>) -> bool {
    !moved.is_empty()
}

type Applied<'a> =
    (Entity, &'a Walker, (&'a RigidBody, Has<SolverBody>, BodyState), (&'a mut Fitted, Ref<'a, Collider>));

/// One pass, because a crowd's walkers do not fit in the cache.
fn apply_steps(mut commands: Commands, mut walkers: Query<Applied, Without<RigidBodyDisabled>>) {
    for (entity, walker, (kind, is_solved, state), (mut fitted, collider)) in &mut walkers {
        match walker.step() {
            Some(step) if rigid_body(step) == *kind && needs_solver(step) == is_solved => state.set(step),
            Some(&step) => {
                _ = commands.entity(entity).queue(move |mut body: EntityWorldMut| apply(&step, &mut body))
            }
            None => {}
        }
        fitted.follow(walker, collider, entity, &mut commands);
    }
}

type Pull<'a> = (&'a mut Pulling<Avian>, Forces, Has<Sleeping>);

fn push(mut bodies: Query<Pull, With<Pulled>>) {
    for (pulling, forces, is_asleep) in &mut bodies {
        let Pulling(falling, acceleration) = pulling.into_inner();
        falling.pull(forces, is_asleep, *acceleration);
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

fn confine(mut side_on: ResMut<SideOn>, mut walkers: Query<(&Walker, &mut Position), With<Fitted>>) {
    let mut walkers = walkers.iter_many_mut(side_on.0.drain(..));
    while let Some((walker, mut position)) = walkers.fetch_next() {
        position.0 = walker.confine(position.0);
    }
}
