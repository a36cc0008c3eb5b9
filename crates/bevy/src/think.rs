//! Stepping the walkers, and telling the game what happened to them.

use std::sync::{Mutex, PoisonError};

use bevy::ecs::system::{StaticSystemParam, SystemParam};
use bevy::prelude::*;
use gravlab_core::actor::Crowd;
use gravlab_core::{ColliderId, Pose};

use crate::backend::{Backend, SideOn, StepLength};
use crate::walker::{Blocking, Bodiless, Walker};
use crate::{Level, Steering, events, pose_of};

/// The walkers that have events or a plane. It spares later systems a pass over a crowd that does not fit in the cache.
#[derive(Resource, Default)]
pub(crate) struct Eventful(Mutex<Vec<Entity>>);

#[derive(SystemParam)]
pub(crate) struct Context<'w, 's, B: Backend> {
    reader: StaticSystemParam<'w, 's, <B as Backend>::Reader>,
    level: Res<'w, Level>,
    step: Res<'w, StepLength>,
    eventful: Res<'w, Eventful>,
}

impl Eventful {
    fn note(&self, entity: Entity, walker: &Walker) {
        if walker.status().is_eventful() || walker.character.plane.is_some() {
            self.0.lock().unwrap_or_else(PoisonError::into_inner).push(entity);
        }
    }
}

type Thinking<B> = (
    Entity,
    &'static mut Walker,
    &'static mut Steering,
    &'static <B as Backend>::Layers,
    <B as Backend>::Body,
);
type Enabled<B> = Without<<B as Backend>::Disabled>;

pub(crate) fn together<B: Backend>(
    context: Context<B>,
    mut walkers: Query<Thinking<B>, (Enabled<B>, Without<Blocking>)>,
) {
    let (reader, level, dt, eventful) = (&*context.reader, &context.level, context.step.0, &context.eventful);
    let survey = B::survey(reader, level);
    walkers.par_iter_mut().for_each(|(entity, mut walker, mut steering, &layers, body)| {
        let Some((_, pose, velocity)) = B::state(reader, &body) else { return };
        B::lend(reader, level, survey, Some(layers), |world| {
            walker.think(&mut steering, dt, pose, velocity, world)
        });
        eventful.note(entity, &walker);
    });
}

pub(crate) fn in_turns<B: Backend>(
    context: Context<B>,
    mut walkers: Query<Thinking<B>, (Enabled<B>, With<Blocking>)>,
    mut crowd: Local<Crowd>,
) {
    if walkers.is_empty() {
        return;
    }
    let (reader, level, dt) = (&*context.reader, &context.level, context.step.0);
    let survey = B::survey(reader, level);
    crowd.clear();
    for (entity, walker, _, _, body) in &mut walkers {
        if let Some((id, pose, _)) = B::state(reader, &body) {
            crowd.add(id, ColliderId(entity.to_bits()), walker.capsule(), pose, &walker);
        }
    }
    for turn in 0.. {
        let Some((id, collider)) = crowd.turn(turn) else { break };
        if let Ok((entity, mut walker, mut steering, &layers, body)) =
            walkers.get_mut(events::collider_entity(collider))
            && let Some((_, pose, velocity)) = B::state(reader, &body)
        {
            B::lend(reader, level, survey, Some(layers), |world| {
                walker.think(&mut steering, dt, pose, velocity, &crowd.seen_by(id, world));
            });
            crowd.moved(id, &walker, dt);
            context.eventful.note(entity, &walker);
        }
    }
}

type HasNoBody<B> = (With<Bodiless>, Without<<B as Backend>::Fitted>, Enabled<B>);

pub(crate) fn bodiless<B: Backend>(
    context: Context<B>,
    mut walkers: Query<(Entity, &mut Walker, &mut Steering, &mut Transform), HasNoBody<B>>,
) {
    if walkers.is_empty() {
        return;
    }
    let (reader, level, dt, eventful) = (&*context.reader, &context.level, context.step.0, &context.eventful);
    let survey = B::survey(reader, level);
    walkers.par_iter_mut().for_each(|(entity, mut walker, mut steering, mut transform)| {
        let Pose { position, rotation } = B::lend(reader, level, survey, None, |world| {
            walker.think_without_body(&mut steering, dt, pose_of(&transform), world)
        });
        let moved = transform.with_translation(position).with_rotation(rotation);
        transform.set_if_neq(moved);
        eventful.note(entity, &walker);
    });
}

pub(crate) fn tell<B: Backend>(
    mut commands: Commands,
    context: Context<B>,
    walkers: Query<(Entity, &Walker)>,
    mut side_on: ResMut<SideOn>,
) {
    let mut eventful = context.eventful.0.lock().unwrap_or_else(PoisonError::into_inner);
    // The threads found them in any order.
    eventful.sort_unstable();
    for (entity, walker) in walkers.iter_many(eventful.drain(..)) {
        events::send(&mut commands, entity, walker, |body| B::entity(&context.reader, body));
        side_on.0.extend(walker.character.plane.map(|_| entity));
    }
}
