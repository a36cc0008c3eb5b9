//! Giving what a game has marked the engine's components that it needs, whenever that changes.

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;

use crate::animate::Animation;
use crate::backend::{Backend, ModelBody, Pulling};
use crate::family::Family;
use crate::level::{LevelBody, LevelCollider, Pulled, Water};
use crate::walker::{Bodiless, Walker};

pub(crate) fn model<B: Backend>(
    mut commands: Commands,
    parts: Query<(Entity, &ModelBody, &LevelCollider), Added<ModelBody>>,
) {
    for (entity, &part, LevelCollider(solid)) in &parts {
        let mut entity = commands.entity(entity);
        match part {
            ModelBody::Fixed => entity.try_insert_if_new(B::FIXED),
            ModelBody::Dynamic { mass } => entity.try_insert((B::DYNAMIC, B::mass(mass, solid))),
        };
    }
}

pub(crate) fn shapes<B: Backend>(
    mut commands: Commands,
    shapes: Query<(Entity, &LevelCollider), Changed<LevelCollider>>,
    mut removed: RemovedComponents<LevelCollider>,
) {
    for entity in removed.read().filter(|&entity| !shapes.contains(entity)) {
        _ = commands.get_entity(entity).map(|mut entity| _ = entity.try_remove::<B::Collider>());
    }
    for (entity, LevelCollider(solid)) in &shapes {
        commands.entity(entity).try_insert(B::collider(solid));
    }
}

type Rearranged<B> = (
    Or<(
        Added<<B as Backend>::Collider>,
        Added<LevelBody>,
        Changed<<B as Backend>::RigidBody>,
        Changed<ChildOf>,
    )>,
    Without<Walker>,
);
type Having<'w, 's, C> = Query<'w, 's, (), With<C>>;
type Level = Or<(With<LevelBody>, With<LevelCollider>)>;

/// On a collider of the level that had no rigid body. Avian's solver would let everything through it.
#[derive(Component)]
pub(crate) struct GivenBody;

/// On a collider that is a sensor only while a walker carries it.
#[derive(Component)]
pub(crate) struct Carried;

/// Looks again at everything under an entity that has a new place or part in the hierarchy.
pub(crate) fn hierarchy<B: Backend>(
    (mut commands, family): (Commands, Family<B>),
    (rearranged, new_walkers): (Query<Entity, Rearranged<B>>, Query<Entity, Added<Walker>>),
    colliders: Query<Ref<B::Collider>>,
    (level, given): (Query<(), Level>, Having<GivenBody>),
    (marks, walkers): (Having<LevelBody>, Having<Walker>),
    (sensors, carried): (Having<B::Sensor>, Having<Carried>),
    (mut seen, mut orphans): (Local<EntityHashSet>, RemovedComponents<ChildOf>),
) {
    seen.clear();
    let entities = rearranged
        .iter()
        .chain(&new_walkers)
        .chain(orphans.read().filter(|&each| family.exists(each)))
        .flat_map(|top| family.tree(top));
    for entity in entities.filter(|&entity| !walkers.contains(entity) && seen.insert(entity)) {
        let (collider, mut body) = (colliders.get(entity).ok(), family.body(entity));
        let own_colliders = || {
            family.tree(entity).filter(|&each| colliders.contains(each) && family.body(each) == Some(entity))
        };
        if family.line(entity).any(|each| walkers.contains(each)) {
            // Nothing stops what a walker carries, so a solid would shove a loose body of any mass.
            if family.kind(entity).is_some_and(|kind| kind != B::DYNAMIC) {
                dissolve::<B>(&mut commands, entity, own_colliders().collect());
            }
            if collider.is_some()
                && !sensors.contains(entity)
                && !body.is_some_and(|body| !walkers.contains(body) && family.kind(body) == Some(B::DYNAMIC))
            {
                commands.entity(entity).try_insert((B::Sensor::default(), Carried));
            }
            continue;
        }
        if carried.contains(entity) {
            commands.entity(entity).try_remove::<(B::Sensor, Carried)>();
        }
        let outer = family.line(entity).nth(1).and_then(|parent| family.body(parent));
        let is_left_behind = marks.contains(entity) && outer.is_some_and(|outer| !family.is_fixed(outer));
        if family.kind(entity) == Some(B::FIXED)
            && (is_left_behind || given.contains(entity) && outer.is_some())
        {
            dissolve::<B>(&mut commands, entity, own_colliders().collect());
            body = outer;
        } else if collider.as_ref().is_some_and(|collider| !collider.is_added()) {
            B::reattach(&mut commands.entity(entity));
        }
        let is_dynamic = body.is_some_and(|body| family.kind(body) == Some(B::DYNAMIC));
        if collider.is_some() && !is_dynamic && family.line(entity).any(|each| level.contains(each)) {
            if body.is_none() {
                commands.entity(entity).try_insert((B::FIXED, GivenBody));
            }
            B::fit_level(&mut commands, entity, body.unwrap_or(entity));
        }
        let moves_alone = match body {
            Some(body) if body == entity => !is_dynamic,
            Some(body) => marks.contains(entity) && family.is_fixed(body),
            None => collider.is_some(),
        };
        if moves_alone {
            commands.entity(entity).try_insert_if_new(Animation::default());
        } else {
            commands.entity(entity).try_remove::<Animation>();
        }
    }
}

/// Takes a rigid body away, so that its colliders become part of the one above it.
fn dissolve<B: Backend>(commands: &mut Commands, body: Entity, colliders: Vec<Entity>) {
    let own = colliders.clone();
    commands.queue(move |world: &mut World| {
        // Avian keeps a ghost of a collider that loses its body, so they come off first.
        let take = |each: Entity| Some((each, world.get_entity_mut(each).ok()?.take::<B::Collider>()?));
        let shapes: Vec<_> = own.into_iter().filter_map(take).collect();
        _ = world.get_entity_mut(body).map(|mut body| _ = body.remove::<(B::RigidBody, GivenBody)>());
        shapes.into_iter().for_each(|(each, shape)| _ = world.entity_mut(each).insert(shape));
    });
    colliders.into_iter().for_each(|each| B::reattach(&mut commands.entity(each)));
}

/// A mark on a body's parent or on its child counts for the body.
pub(crate) fn pulled<B: Backend>(
    mut commands: Commands,
    (marks, family): (Query<Entity, With<Pulled>>, Family<B>),
    pulling: Query<(Entity, &Pulling<B>)>,
    scales: Query<&B::GravityScale>,
) {
    for (body, &Pulling { scale, .. }) in pulling.iter().filter(|(_, pulling)| !marks.contains(pulling.mark))
    {
        commands.entity(body).try_remove::<Pulling<B>>().try_insert(scale);
    }
    for mark in marks.iter().filter(|&mark| !pulling.contains(mark)) {
        let is_loose = |&body: &Entity| family.kind(body) == Some(B::DYNAMIC) && !pulling.contains(body);
        let below = family.tree(mark).skip(1).filter(|&body| !marks.contains(body));
        for body in family.body(mark).into_iter().chain(below).filter(is_loose) {
            let scale = scales.get(body).copied().unwrap_or_default();
            commands.entity(body).try_insert((
                Pulling::<B> { falling: default(), acceleration: Vec3::ZERO, mark, planet: None, scale },
                B::WEIGHTLESS,
            ));
        }
    }
}

type Solid<B> = (With<<B as Backend>::Collider>, Without<<B as Backend>::Sensor>);

/// Water stops nothing.
pub(crate) fn water<B: Backend>(
    mut commands: Commands,
    (marks, family): (Query<Entity, With<Water>>, Family<B>),
    solid: Query<(), Solid<B>>,
) {
    for collider in marks.iter().flat_map(|mark| family.tree(mark)).filter(|&each| solid.contains(each)) {
        commands.entity(collider).try_insert(B::Sensor::default());
    }
}

type Unwanted<B> = (With<<B as Backend>::Fitted>, Or<(With<Bodiless>, Without<Walker>)>);

pub(crate) fn remove_bodies<B: Backend>(mut commands: Commands, walkers: Query<Entity, Unwanted<B>>) {
    walkers.iter().for_each(|walker| _ = commands.entity(walker).try_remove::<(B::Fitted, B::Fittings)>());
}

/// Says what is asked for and cannot be done.
pub(crate) fn warn<B: Backend>(hooked: Query<(), Added<B::Hooks>>) {
    // A walker asks where the level is, and the engines run no hook for a query.
    if !hooked.is_empty() {
        warn_once!(
            "walkers do not see contact hooks, so a collider with one stays solid to them: let them through by collision layers, or mark it `OneWay`"
        );
    }
}
