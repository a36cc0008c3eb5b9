//! Giving walkers their bodies, and keeping those in step with them.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use gravlab_bevy::{Blocking, Bodiless, Walker};

use crate::body::CHARACTER_GROUP;

/// Marks a walker that has its body.
#[derive(Component)]
pub struct Fitted;

/// Walkers' collision groups are the game's own, so these keep them apart.
fn solver_groups(is_blocking: bool) -> SolverGroups {
    let own = Group::from_bits_retain(CHARACTER_GROUP.bits());
    SolverGroups::new(own, if is_blocking { Group::ALL } else { !own })
}

type LacksBody = (Without<Fitted>, Without<Bodiless>);

pub(super) fn bodies(mut commands: Commands, walkers: Query<(Entity, &Walker, Has<Blocking>), LacksBody>) {
    for (entity, walker, is_blocking) in &walkers {
        let capsule = walker.capsule();
        // A capsule's size is the character's own, at any scale.
        let collider =
            (Collider::capsule_y(capsule.half_segment(), capsule.radius), ColliderScale::Absolute(Vec3::ONE));
        let body = (RigidBody::Dynamic, Velocity::zero(), LockedAxes::ROTATION_LOCKED, GravityScale(0.0));
        commands.entity(entity).try_insert((collider, Fitted)).try_insert_if_new((
            body,
            Sleeping::disabled(),
            ColliderMassProperties::Mass(walker.character.mass),
            solver_groups(is_blocking),
            Friction { coefficient: 0.0, combine_rule: CoefficientCombineRule::Min },
        ));
    }
}

type Regiven = Or<(Changed<LockedAxes>, Changed<ColliderMassProperties>)>;
type Given<'a> = (&'a mut Walker, &'a mut LockedAxes, Ref<'a, ColliderMassProperties>);

/// Takes on the locked axes and the mass that the game gives a walker's body, at any time.
pub(super) fn adopt(mut walkers: Query<Given, Regiven>) {
    for (mut walker, mut locked, mass) in &mut walkers {
        walker.lock([
            locked.contains(LockedAxes::TRANSLATION_LOCKED_X),
            locked.contains(LockedAxes::TRANSLATION_LOCKED_Y),
            locked.contains(LockedAxes::TRANSLATION_LOCKED_Z),
        ]);
        *locked |= LockedAxes::ROTATION_LOCKED;
        if let (true, ColliderMassProperties::Mass(mass)) = (mass.is_changed(), *mass) {
            walker.character.mass = mass;
        }
    }
}

pub(super) fn block(
    added: Query<Entity, Added<Blocking>>,
    mut removed: RemovedComponents<Blocking>,
    mut walkers: Query<(&mut SolverGroups, Has<Blocking>), With<Fitted>>,
) {
    for entity in added.iter().chain(removed.read()) {
        if let Ok((mut groups, is_blocking)) = walkers.get_mut(entity)
            && *groups == solver_groups(!is_blocking)
        {
            *groups = solver_groups(is_blocking);
        }
    }
}

type Part = Or<(With<RigidBody>, With<Collider>)>;
type Unlinked = (Part, With<ChildOf>, Without<RapierContextEntityLink>);
type Nested = (Part, Or<(With<ChildOf>, With<Children>)>);

pub(super) fn has_nested_parts(nested: Query<(), Nested>) -> bool {
    !nested.is_empty()
}

/// bevy_rapier would put a new child in the default context for one tick.
pub(super) fn link(
    mut commands: Commands,
    new: Query<Entity, Unlinked>,
    parents: Query<&ChildOf>,
    links: Query<&RapierContextEntityLink>,
) {
    for entity in &new {
        if let Some(&link) = parents.iter_ancestors(entity).find_map(|each| links.get(each).ok()) {
            commands.entity(entity).try_insert(link);
        }
    }
}
