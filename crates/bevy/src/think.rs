//! Stepping the walkers, and telling the game what happened to them.

use bevy::ecs::system::{StaticSystemParam, SystemParam};
use bevy::prelude::*;
use bevy_transform_interpolation::{RotationEasingState, TranslationEasingState};
use gravlab_core::actor::Crowd;
use gravlab_core::{BodyId, ColliderId, Marks, Pose, Surroundings};

use crate::backend::{Backend, Eventful, Reader, Space};
use crate::level::Loading;
use crate::place::Place;
use crate::walker::{Blocking, Bodiless, Walker};
use crate::{Level, Steering, events, pose_of};

#[derive(SystemParam)]
pub(crate) struct Context<'w, 's, B: Backend> {
    reader: StaticSystemParam<'w, 's, <B as Backend>::Reader>,
    clock: StaticSystemParam<'w, 's, <B as Backend>::Clock>,
    time: Res<'w, Time>,
    level: Res<'w, Level>,
    eventful: Res<'w, Eventful>,
    loading: Query<'w, 's, (), With<Loading>>,
}

/// One physics world, during one tick.
struct Round<'a, 'w, 's, B: Backend> {
    reader: &'a Reader<'w, 's, B>,
    eventful: &'a Eventful,
    level: (Space, &'a Marks, B::Survey),
    dt: f32,
    is_only: bool,
    is_loading: bool,
}

impl<'w, 's, B: Backend> Context<'w, 's, B> {
    /// One for each world that is not paused.
    fn rounds(&self) -> impl Iterator<Item = Round<'_, 'w, 's, B>> {
        self.level.spaces().filter_map(|(space, marks)| {
            let (reader, dt) = (&*self.reader, B::step_length(&self.clock, space, self.time.delta_secs()));
            let (is_only, is_loading) = (self.level.others.is_empty(), !self.loading.is_empty());
            (dt > 0.0).then(|| Round {
                reader,
                eventful: &self.eventful,
                level: (space, marks, B::survey(reader, space, marks)),
                dt,
                is_only,
                is_loading,
            })
        })
    }
}

impl<B: Backend> Round<'_, '_, '_, B> {
    fn has(&self, entity: Entity) -> bool {
        self.is_only || B::space_of(self.reader, entity) == self.level.0
    }

    /// A walker's name, pose and velocity, if it is in this world.
    fn state(&self, (entity, _, _, (_, place, body)): &ThinkingItem<B>) -> Option<(BodyId, Pose, Vec3)> {
        let (id, pose, velocity) = self.has(*entity).then(|| B::state(self.reader, self.level.0, body))??;
        Some((id, place.map_or(pose, |place| place.pose), velocity))
    }

    /// Has a walker that is at `pose` take its `tick`, unless it must wait for its level.
    fn step<T>(
        &self,
        (entity, walker, steering): (Entity, &mut Walker, &mut Steering),
        (pose, layers): (Pose, Option<&B::Layers>),
        tick: impl FnOnce(&mut Walker, &mut Steering, &dyn Surroundings) -> T,
    ) -> Option<T> {
        B::lend(self.reader, self.level, Some(layers.copied().unwrap_or_default()), |world| {
            if walker.waits(pose, self.dt, self.is_loading, world) {
                steering.forget();
                return None;
            }
            let answer = tick(walker, steering, world);
            if walker.status().is_eventful()
                || walker.character.plane.is_some()
                || walker.has_just_teleported()
            {
                self.eventful.lock().push(entity);
            }
            Some(answer)
        })?
    }
}

pub(crate) fn time_passes<B: Backend>(
    clock: StaticSystemParam<B::Clock>,
    time: Res<Time>,
    level: Res<Level>,
) -> bool {
    level.spaces().any(|(space, _)| B::step_length(&clock, space, time.delta_secs()) > 0.0)
}

type Thinking<B> = (
    Entity,
    &'static mut Walker,
    &'static mut Steering,
    (Option<&'static <B as Backend>::Layers>, Option<&'static Place>, <B as Backend>::Body),
);
type ThinkingItem<'w, 's, B> = (
    Entity,
    Mut<'w, Walker>,
    Mut<'w, Steering>,
    (
        Option<&'w <B as Backend>::Layers>,
        Option<&'w Place>,
        bevy::ecs::query::QueryItem<'w, 's, <B as Backend>::Body>,
    ),
);
type HasBody<B> = (With<<B as Backend>::Fitted>, Without<<B as Backend>::Disabled>);

pub(crate) fn together<B: Backend>(
    context: Context<B>,
    mut walkers: Query<Thinking<B>, (HasBody<B>, Without<Blocking>)>,
) {
    if walkers.is_empty() {
        return;
    }
    for round in context.rounds() {
        walkers.par_iter_mut().for_each(|item| {
            let Some((_, pose, velocity)) = round.state(&item) else { return };
            let (entity, mut walker, mut steering, (layers, ..)) = item;
            round.step((entity, &mut walker, &mut steering), (pose, layers), |walker, steering, world| {
                walker.think(steering, round.dt, pose, velocity, world)
            });
        });
    }
}

pub(crate) fn in_turns<B: Backend>(
    context: Context<B>,
    mut walkers: Query<Thinking<B>, (HasBody<B>, With<Blocking>)>,
    mut crowd: Local<Crowd>,
) {
    if walkers.is_empty() {
        return;
    }
    for round in context.rounds() {
        crowd.clear();
        for item in &mut walkers {
            if let Some((id, pose, _)) = round.state(&item) {
                crowd.add(id, ColliderId(item.0.to_bits()), item.1.capsule(), pose, &item.1);
            }
        }
        for turn in 0.. {
            let Some((id, collider)) = crowd.turn(turn) else { break };
            if let Ok(item) = walkers.get_mut(events::collider_entity(collider))
                && let Some((_, pose, velocity)) = round.state(&item)
            {
                let (entity, mut walker, mut steering, (layers, ..)) = item;
                round.step(
                    (entity, &mut walker, &mut steering),
                    (pose, layers),
                    |walker, steering, world| {
                        walker.think(steering, round.dt, pose, velocity, &crowd.seen_by(id, world));
                        crowd.moved(id, walker, round.dt);
                    },
                );
            }
        }
    }
}

type HasNoBody<B> = (With<Bodiless>, Without<<B as Backend>::Fitted>, Without<<B as Backend>::Disabled>);
type Ghost<'a, B> = (
    Entity,
    &'a mut Walker,
    &'a mut Steering,
    &'a mut Transform,
    Option<&'a mut Place>,
    Option<&'a <B as Backend>::Layers>,
);

pub(crate) fn bodiless<B: Backend>(context: Context<B>, mut walkers: Query<Ghost<B>, HasNoBody<B>>) {
    if walkers.is_empty() {
        return;
    }
    for round in context.rounds() {
        walkers.par_iter_mut().for_each(
            |(entity, mut walker, mut steering, mut transform, place, layers)| {
                if !round.has(entity) {
                    return;
                }
                let pose = place.as_ref().map_or(pose_of(&transform), |place| place.pose);
                let moved = round.step(
                    (entity, &mut walker, &mut steering),
                    (pose, layers),
                    |walker, steering, world| walker.think_without_body(steering, round.dt, pose, world),
                );
                match (moved, place) {
                    (Some(pose), Some(mut place)) => place.pose = pose,
                    (Some(pose), None) => {
                        _ = transform.set_if_neq(
                            transform.with_translation(pose.position).with_rotation(pose.rotation),
                        )
                    }
                    (None, _) => {}
                }
            },
        );
    }
}

type Told<'a> = (Entity, &'a Walker, Option<(&'a mut TranslationEasingState, &'a mut RotationEasingState)>);

pub(crate) fn tell<B: Backend>(
    mut commands: Commands,
    (reader, eventful): (StaticSystemParam<B::Reader>, Res<Eventful>),
    mut walkers: Query<Told>,
) {
    let mut eventful = eventful.lock();
    // The threads found them in any order.
    eventful.sort_unstable();
    let mut walkers = walkers.iter_many_mut(eventful.drain(..));
    while let Some((entity, walker, easing)) = walkers.fetch_next() {
        // With no start, it is drawn where it is.
        if let Some((mut translation, mut rotation)) = easing.filter(|_| walker.has_just_teleported()) {
            (translation.start, rotation.start) = (None, None);
        }
        events::send(&mut commands, entity, walker, |body| {
            B::entity(&reader, B::space_of(&reader, entity), body)
        });
    }
}
