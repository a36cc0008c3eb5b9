//! The systems that prepare each of Rapier's steps, and clear up after it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use gravlab_bevy::backend::{Backend, Driven, Eventful, Pulling};
use gravlab_bevy::{Walker, under};
use gravlab_core::Motion;
use rapier3d::prelude::{RigidBody as RawBody, RigidBodyType};

use crate::actor::{apply_actor, apply_held, confine};
use crate::body::{pose_of, to_rapier};
use crate::falling::Falling;
use crate::level::reveal;
use crate::shapes::has_size;

pub(super) fn set_length(time: Res<Time>, mode: Option<ResMut<TimestepMode>>) {
    let Some(mut mode) = mode else { return };
    let substeps = if let TimestepMode::Fixed { substeps, .. } = *mode { substeps } else { 1 };
    mode.set_if_neq(TimestepMode::Fixed { dt: time.delta_secs(), substeps });
}

type Handle = (&'static RapierRigidBodyHandle, &'static RapierContextEntityLink);
type Enabled = Without<RigidBodyDisabled>;

/// Rapier's own bodies, by their entities.
#[derive(SystemParam)]
pub(super) struct Bodies<'w, 's> {
    sets: Query<'w, 's, &'static mut RapierRigidBodySet>,
    handles: Query<'w, 's, Handle, Enabled>,
}

impl Bodies<'_, '_> {
    fn get(&mut self, entity: Entity) -> Option<&mut RawBody> {
        let (handle, link) = self.handles.get(entity).ok()?;
        self.sets.get_mut(link.0).ok()?.into_inner().bodies.get_mut(handle.0)
    }
}

pub(super) fn drive(driven: Res<Driven>, mut bodies: Bodies) {
    for &(entity, Motion { pose, linear, angular }) in &driven.0 {
        let Some(body) = bodies.get(entity) else { continue };
        body.set_body_type(RigidBodyType::KinematicVelocityBased, true);
        body.set_position(to_rapier(pose), true);
        // Rapier's velocity is that of the centre of mass.
        body.set_linvel(linear + angular.cross(pose.rotation * body.local_center_of_mass()), true);
        body.set_angvel(angular, true);
    }
}

type Placed = (Changed<GlobalTransform>, Without<Walker>);
type Unseen = (Or<(Added<RapierColliderHandle>, (Placed, Without<RigidBody>))>, Without<Walker>);
type Sets<'a> = (&'a mut RapierContextSimulation, &'a RapierRigidBodySet, &'a mut RapierContextColliders);

/// So that a walker finds the ground that was spawned with it, or that was moved by its `Transform`.
pub(super) fn reveal_level(
    mut contexts: Query<(Entity, Sets)>,
    colliders: Query<(&RapierColliderHandle, &RapierContextEntityLink), Unseen>,
    (placed, handles, driven): (Query<Handle, Placed>, Query<Handle>, Res<Driven>),
) {
    for (context, (simulation, bodies, own)) in &mut contexts {
        let (RapierContextSimulation { broad_phase, integration_parameters, .. }, own) =
            (simulation.into_inner(), &mut own.into_inner().colliders);
        let moved = placed.iter().chain(handles.iter_many(driven.0.iter().map(|&(entity, _)| entity)));
        for body in
            moved.filter(|(_, link)| link.0 == context).filter_map(|(handle, _)| bodies.bodies.get(handle.0))
        {
            for &handle in body.colliders() {
                let place = body.position() * own[handle].position_wrt_parent().copied().unwrap_or_default();
                if *own[handle].position() != place {
                    own[handle].set_position(place);
                    reveal(handle, &own[handle], broad_phase, integration_parameters);
                }
            }
        }
        for (handle, _) in colliders.iter().filter(|(_, link)| link.0 == context) {
            own.get(handle.0)
                .inspect(|collider| reveal(handle.0, collider, broad_phase, integration_parameters));
        }
    }
}

pub(super) fn apply(
    mut contexts: Query<(&mut RapierRigidBodySet, &mut RapierContextColliders, &RapierConfiguration)>,
    mut walkers: Query<(&Walker, Handle, &RapierColliderHandle, &mut Collider), Enabled>,
) {
    for (walker, (body, link), handle, mut collider) in &mut walkers {
        let context = contexts.get_mut(link.0).ok().filter(|(.., own)| own.physics_pipeline_active);
        let Some((mut bodies, mut colliders, _)) = context else { continue };
        if let Some(body) = bodies.bodies.get_mut(body.0) {
            apply_actor(walker, &walker.character, body, handle.0, &mut colliders.colliders);
        }
        apply_held(walker, &mut bodies.bodies);
        // The component must keep in step with the size that Rapier's own collider has been given.
        let capsule = walker.capsule();
        if !has_size(&*collider.raw, capsule) {
            *collider = Collider::capsule_y(capsule.half_segment(), capsule.radius);
        }
    }
}

pub(super) fn push<B: Backend<Falling = Falling>>(
    mut bodies: Bodies,
    mut pulled: Query<(Entity, &mut Pulling<B>)>,
    mut freed: RemovedComponents<Pulling<B>>,
) {
    freed.read().for_each(|entity| bodies.get(entity).into_iter().for_each(|body| body.wake_up(true)));
    for (entity, pulling) in &mut pulled {
        let Pulling { falling, acceleration, .. } = pulling.into_inner();
        bodies.get(entity).into_iter().for_each(|body| falling.pull(body, *acceleration));
    }
}

pub(super) fn finish<B: Backend<Falling = Falling>>(
    mut bodies: Bodies,
    mut pulled: Query<(Entity, &mut Pulling<B>)>,
    walkers: Query<(Entity, &Walker)>,
    (eventful, driven): (Res<Eventful>, Res<Driven>),
) {
    for (entity, mut pulling) in &mut pulled {
        bodies.get(entity).into_iter().for_each(|body| pulling.falling.let_go(body));
    }
    for (entity, walker) in walkers.iter_many(eventful.lock().iter()) {
        bodies.get(entity).into_iter().for_each(|body| confine(walker, body));
    }
    for &(entity, _) in &driven.0 {
        bodies.get(entity).into_iter().for_each(|body| body.set_vels(default(), false));
    }
}

/// Under a parent that is turned, bevy_rapier writes a wrong `Transform`.
pub(super) fn mend_children(
    mut children: Query<(&mut Transform, &ChildOf, Handle), Enabled>,
    parents: Query<&GlobalTransform>,
    sets: Query<&RapierRigidBodySet>,
) {
    for (mut own, parent, (handle, link)) in &mut children {
        if let Ok(parent) = parents.get(parent.parent())
            && parent.affine().matrix3 != bevy::math::Mat3A::IDENTITY
            && let Some(body) = sets.get(link.0).ok().and_then(|set| set.bodies.get(handle.0))
        {
            let right = under(parent, pose_of(body), &own);
            if !right.translation.abs_diff_eq(own.translation, 1e-4) {
                *own = right;
            }
        }
    }
}
