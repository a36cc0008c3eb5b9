//! Avian as the plugin's engine.

use avian3d::collider_tree::update_moved_collider_aabbs;
use avian3d::dynamics::solver::solver_body::SolverBody;
use avian3d::prelude::*;
use bevy::ecs::query::QueryItem;
use bevy::ecs::schedule::{InternedScheduleLabel, InternedSystemSet, ScheduleLabel};
use bevy::prelude::*;
use gravlab_bevy::backend::{Backend, Driven, Eventful, Pulling, Reader, Shared, Space};
use gravlab_bevy::{Walker, WalkerSystems};
use gravlab_core::solid::Solid;
use gravlab_core::{BodyId, ColliderId, Marks, Motion, Outline, Pose, Surroundings};

use crate::body::{BodyState, Fittings, apply, body_id, needs_solver, rigid_body};
use crate::fit::{Fitted, adopt, fit_bodies};
use crate::gravity::Falling;
use crate::level::{collider, density, level_body};
use crate::pairs::skip_unused_contacts;
use crate::shapes::outline_of;
use crate::surroundings::{LevelQuery, Survey};

/// Moves every [`Walker`]. Add it beside Avian's `PhysicsPlugins`. By default it runs in `FixedPostUpdate`, as they do.
pub type WalkerPlugin = gravlab_bevy::WalkerPlugin<Avian>;

/// The system parameter that tells gravity anywhere, as of the last tick.
///
/// It borrows every `Position` and velocity, so a system that has it cannot also change those.
pub type GravityQuery<'w, 's> = gravlab_bevy::GravityQuery<'w, 's, Avian>;

/// The resource that finds paths for each [`Destination`](gravlab_bevy::Destination).
pub type Navigation = gravlab_bevy::Navigation<Avian>;

/// The engine.
#[derive(Clone)]
pub struct Avian;

impl Backend for Avian {
    type Reader = LevelQuery<'static, 'static>;
    type Clock = Res<'static, Time<Physics>>;
    type Survey = Survey;
    type Body = (Entity, &'static Position, &'static Rotation, &'static LinearVelocity);
    type Fitted = Fitted;
    type Fittings = Fittings;
    type RigidBody = RigidBody;
    type Collider = Collider;
    type Sensor = Sensor;
    type Hooks = ActiveCollisionHooks;
    type Disabled = RigidBodyDisabled;
    type Layers = CollisionLayers;
    type GravityScale = GravityScale;
    type Falling = Falling;

    const FIXED: RigidBody = RigidBody::Static;
    const KINEMATIC: RigidBody = RigidBody::Kinematic;
    const DYNAMIC: RigidBody = RigidBody::Dynamic;
    const WEIGHTLESS: GravityScale = GravityScale(0.0);
    const HOW_TO_ADD: &str = "PhysicsPlugins::default()";

    fn usual_schedule() -> InternedScheduleLabel {
        FixedPostUpdate.intern()
    }

    fn own_set() -> InternedSystemSet {
        PhysicsSystems::Last.intern()
    }

    fn build(app: &mut App, schedule: InternedScheduleLabel) {
        skip_unused_contacts(app);
        app.configure_sets(
            schedule,
            (
                Shared::Fit.in_set(PhysicsSystems::First),
                (WalkerSystems::Mark, WalkerSystems::Think, WalkerSystems::Apply)
                    .after(PhysicsSystems::Prepare)
                    .before(PhysicsSystems::StepSimulation),
                Shared::Keep.after(PhysicsSystems::StepSimulation).before(PhysicsSystems::Writeback),
                Shared::Settle.after(PhysicsSystems::Writeback),
            ),
        );
        app.add_systems(
            schedule,
            (
                (fit_bodies, adopt).chain().after(Shared::Fit).in_set(PhysicsSystems::First),
                // Avian would find a body that was moved or rolled back only after its step.
                (drive, update_moved_collider_aabbs::<Collider>.run_if(level_has_moved))
                    .chain()
                    .after(Shared::Animate)
                    .before(Shared::Mark)
                    .in_set(WalkerSystems::Mark),
                ((apply_steps, move_held).chain().before(Shared::Pull), push.after(Shared::Pull))
                    .in_set(WalkerSystems::Apply),
                (confine, halt).in_set(Shared::Keep),
            ),
        );
    }

    fn collider(solid: &Solid) -> Collider {
        collider(solid)
    }

    fn mass(mass: f32, solid: &Solid) -> impl Bundle {
        density(&collider(solid), mass)
    }

    fn fit_level(commands: &mut Commands, _: Entity, body: Entity) {
        commands.entity(body).try_insert_if_new(level_body());
    }

    fn step_length(clock: &Res<Time<Physics>>, _: Space, delta: f32) -> f32 {
        // After a pause begins, Avian takes its last step once more.
        if clock.is_paused() { clock.delta_secs() } else { delta * clock.relative_speed() }
    }

    fn lend<T>(
        reader: &Reader<Self>,
        (_, marks, survey): (Space, &Marks, Survey),
        layers: Option<CollisionLayers>,
        ask: impl FnOnce(&dyn Surroundings) -> T,
    ) -> Option<T> {
        Some(ask(&reader.surveyed(marks, survey, layers)))
    }

    fn survey(reader: &Reader<Self>, _: Space, _: &Marks) -> Survey {
        reader.survey()
    }

    fn state(_: &Reader<Self>, _: Space, body: &QueryItem<Self::Body>) -> Option<(BodyId, Pose, Vec3)> {
        let (entity, position, rotation, velocity) = *body;
        Some((body_id(entity), Pose::new(position.0, rotation.0), velocity.0))
    }

    fn placed(reader: &Reader<Self>, entity: Entity) -> Option<(BodyId, Motion)> {
        Some((body_id(entity), reader.motion(entity)?))
    }

    fn shape(reader: &Reader<Self>, entity: Entity) -> Option<(ColliderId, Outline)> {
        Some((ColliderId(entity.to_bits()), outline_of(reader.shape(entity)?.1, &default())))
    }

    fn part_id(part: Entity) -> BodyId {
        body_id(part)
    }

    fn entity(reader: &Reader<Self>, _: Space, body: BodyId) -> Option<Entity> {
        Entity::try_from_bits(body.0).filter(|&body| reader.entities.contains(body))
    }
}

type Moving<'a> = (&'a mut LinearVelocity, &'a mut AngularVelocity);

fn drive(
    driven: Res<Driven>,
    mut bodies: Query<(Moving, &ComputedCenterOfMass, Option<&RigidBodyColliders>)>,
    mut places: Query<(&mut Position, &mut Rotation, Option<&ColliderTransform>)>,
) {
    for &(entity, Motion { pose, linear, angular }) in &driven.0 {
        let Ok(((mut own_linear, mut own_angular), centre, colliders)) = bodies.get_mut(entity) else {
            continue;
        };
        // Avian's velocity is that of the centre of mass.
        (own_linear.0, own_angular.0) = (linear + angular.cross(pose.rotation * centre.0), angular);
        for part in colliders.into_iter().flat_map(|all| all.iter()).chain([entity]) {
            let Ok((mut position, mut rotation, offset)) = places.get_mut(part) else { continue };
            let offset = offset.filter(|_| part != entity).copied().unwrap_or_default();
            position.0 = pose.position + pose.rotation * offset.translation;
            rotation.0 = pose.rotation * offset.rotation.0;
        }
    }
}

fn halt(driven: Res<Driven>, mut bodies: Query<Moving>) {
    for &(entity, _) in &driven.0 {
        _ = bodies.get_mut(entity).map(|(mut linear, mut angular)| (*linear, *angular) = default());
    }
}

type Moved = (Or<(Changed<Position>, Changed<Rotation>, Changed<Collider>)>, With<Collider>, Without<Walker>);

fn level_has_moved(moved: Query<(), Moved>) -> bool {
    !moved.is_empty()
}

type Applied<'a> =
    (Entity, &'a Walker, (&'a RigidBody, Has<SolverBody>, BodyState), (&'a mut Fitted, &'a mut Collider));

/// One pass, because a crowd's walkers do not fit in the cache.
fn apply_steps(mut commands: Commands, mut walkers: Query<Applied, Without<RigidBodyDisabled>>) {
    for (entity, walker, (kind, is_solved, state), (mut fitted, collider)) in &mut walkers {
        match walker.step() {
            Some(step) if rigid_body(step) == *kind && needs_solver(step) == is_solved => state.set(step),
            Some(&step) => {
                let change_kind = move |mut body: EntityWorldMut| apply(&step, &mut body);
                commands.entity(entity).queue_silenced(change_kind);
            }
            None => {}
        }
        fitted.follow(walker, collider, entity, &mut commands);
    }
}

fn move_held(eventful: Res<Eventful>, walkers: Query<&Walker>, mut bodies: Query<Moving>) {
    for (body, velocity) in walkers.iter_many(eventful.lock().iter()).filter_map(|walker| walker.held()) {
        if let Some((mut linear, mut angular)) =
            Entity::try_from_bits(body.0).and_then(|body| bodies.get_mut(body).ok())
        {
            (linear.0, angular.0) = (velocity, Vec3::ZERO);
        }
    }
}

type Pull<'a> = (&'a mut Pulling<Avian>, Forces, Has<Sleeping>);

fn push(mut bodies: Query<Pull>) {
    for (pulling, forces, is_asleep) in &mut bodies {
        let Pulling { falling, acceleration, .. } = pulling.into_inner();
        falling.pull(forces, is_asleep, *acceleration);
    }
}

fn confine(eventful: Res<Eventful>, mut walkers: Query<(&Walker, &mut Position), With<Fitted>>) {
    for &entity in eventful.lock().iter() {
        let Ok((walker, mut position)) = walkers.get_mut(entity) else { continue };
        position.set_if_neq(Position(walker.confine(position.0)));
    }
}

#[cfg(test)]
mod tests;
