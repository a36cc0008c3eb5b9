//! Stepping the walkers, and telling the game what happened to them.

use bevy::ecs::system::{StaticSystemParam, SystemParam};
use bevy::prelude::*;
use bevy_transform_interpolation::{RotationEasingState, TranslationEasingState};
use gravlab_core::actor::{Crowd, Member};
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
    crowds: Res<'w, Crowds>,
    loading: Query<'w, 's, (), With<Loading>>,
}

/// One physics world, during one tick.
struct Round<'a, 'w, 's, B: Backend> {
    reader: &'a Reader<'w, 's, B>,
    eventful: &'a Eventful,
    crowd: &'a Crowd,
    level: (Space, &'a Marks, B::Survey),
    dt: f32,
    is_only: bool,
    is_loading: bool,
}

impl<'w, 's, B: Backend> Context<'w, 's, B> {
    /// One for each world that is not paused.
    fn rounds(&self) -> impl Iterator<Item = Round<'_, 'w, 's, B>> {
        self.level.spaces().zip(&self.crowds.0).filter_map(|((space, marks), crowd)| {
            let (reader, dt) = (&*self.reader, B::step_length(&self.clock, space, self.time.delta_secs()));
            let (is_only, is_loading) = (self.level.others.is_empty(), !self.loading.is_empty());
            (dt > 0.0).then(|| Round {
                reader,
                eventful: &self.eventful,
                crowd,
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

    /// Has a walker that is at `pose` take its `tick`, unless it must wait for its level.
    fn step<T>(
        &self,
        (entity, walker, steering, is_blocking): (Entity, Mut<Walker>, Mut<Steering>, bool),
        (id, pose, layers): (BodyId, Pose, Option<&B::Layers>),
        tick: impl FnOnce(&mut Walker, &mut Steering, &dyn Surroundings) -> T,
    ) -> Option<T> {
        let (walker, steering) = (walker.into_inner(), steering.into_inner());
        B::lend(self.reader, self.level, Some(layers.copied().unwrap_or_default()), |world| {
            if walker.waits(pose, self.dt, self.is_loading, world) {
                steering.forget();
                return None;
            }
            if is_blocking {
                let own = member(entity, walker, id, pose);
                walker.meet(self.crowd, own, self.dt);
            }
            let answer = tick(walker, steering, world);
            if walker.status().is_eventful()
                || walker.character.plane.is_some()
                || walker.has_just_teleported()
                || walker.held().is_some()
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

type Thinking<'a> = (Entity, &'a mut Walker, &'a mut Steering, Has<Blocking>);
type Stepped<'a, B, Where> = (Thinking<'a>, Option<&'a <B as Backend>::Layers>, Where);
type Placed<'a, B> = (Option<&'a Place>, <B as Backend>::Body);
type HasBody<B> = (With<<B as Backend>::Fitted>, Without<<B as Backend>::Disabled>);
type HasNoBody<B> = (With<Bodiless>, Without<<B as Backend>::Fitted>, Without<<B as Backend>::Disabled>);

/// The `Blocking` walkers of each world, in the order of [`Level::spaces`].
#[derive(Resource, Default)]
pub(crate) struct Crowds(Vec<Crowd>);

fn member(entity: Entity, walker: &Walker, id: BodyId, pose: Pose) -> Member {
    walker.as_member(id, ColliderId(entity.to_bits()), pose, &walker.character)
}

fn ghost_pose(transform: &Transform, place: Option<&Place>) -> Pose {
    place.map_or(pose_of(transform), |place| place.pose)
}

type Solid<'a, B> = (Entity, &'a Walker, Placed<'a, B>);
type Ghost<'a> = (Entity, &'a Walker, &'a Transform, Option<&'a Place>);

pub(crate) fn gather<B: Backend>(
    (reader, clock): (StaticSystemParam<B::Reader>, StaticSystemParam<B::Clock>),
    (time, level, mut crowds): (Res<Time>, Res<Level>, ResMut<Crowds>),
    solid: Query<Solid<B>, (HasBody<B>, With<Blocking>)>,
    ghosts: Query<Ghost, (HasNoBody<B>, With<Blocking>)>,
) {
    crowds.0.resize_with(level.spaces().count(), default);
    for ((space, _), crowd) in level.spaces().zip(&mut crowds.0) {
        let is_here = |entity| level.others.is_empty() || B::space_of(&reader, entity) == space;
        let solid =
            solid.iter().filter(|each| is_here(each.0)).filter_map(|(entity, walker, (place, body))| {
                let (id, pose, _) = B::state(&reader, space, &body)?;
                Some(member(entity, walker, id, place.map_or(pose, |place| place.pose)))
            });
        let ghosts =
            ghosts.iter().filter(|each| is_here(each.0)).map(|(entity, walker, transform, place)| {
                member(entity, walker, B::part_id(entity), ghost_pose(transform, place))
            });
        crowd.set(solid.chain(ghosts), B::step_length(&clock, space, time.delta_secs()));
    }
}

pub(crate) fn with_bodies<B: Backend>(
    context: Context<B>,
    mut walkers: Query<Stepped<B, Placed<B>>, HasBody<B>>,
) {
    if walkers.is_empty() {
        return;
    }
    for round in context.rounds() {
        walkers.par_iter_mut().for_each(|(item, layers, (place, body))| {
            let state = round.has(item.0).then(|| B::state(round.reader, round.level.0, &body));
            let Some((id, pose, velocity)) = state.flatten() else { return };
            let pose = place.map_or(pose, |place| place.pose);
            round.step(item, (id, pose, layers), |walker, steering, world| {
                walker.think(steering, round.dt, pose, velocity, world)
            });
        });
    }
}

type Drawn<'a> = (&'a mut Transform, Option<&'a mut Place>);

pub(crate) fn bodiless<B: Backend>(context: Context<B>, mut walkers: Query<Stepped<B, Drawn>, HasNoBody<B>>) {
    if walkers.is_empty() {
        return;
    }
    for round in context.rounds() {
        walkers.par_iter_mut().for_each(|(item, layers, (mut transform, place))| {
            if !round.has(item.0) {
                return;
            }
            let (id, pose) = (B::part_id(item.0), ghost_pose(&transform, place.as_deref()));
            let moved = round.step(item, (id, pose, layers), |walker, steering, world| {
                walker.think_without_body(steering, round.dt, pose, world)
            });
            match (moved, place) {
                (Some(pose), Some(mut place)) => place.pose = pose,
                (Some(pose), None) => {
                    _ = transform
                        .set_if_neq(transform.with_translation(pose.position).with_rotation(pose.rotation))
                }
                (None, _) => {}
            }
        });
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
