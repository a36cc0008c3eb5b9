//! Stepping the walkers, and telling the game what happened to them.

use bevy::ecs::query::QueryItem;
use bevy::ecs::system::StaticSystemParam;
use bevy::prelude::*;
use bevy_transform_interpolation::{RotationEasingState, TranslationEasingState};
use gravlab_core::actor::{Crowd, Member};
use gravlab_core::{BodyId, ColliderId, Pose};

use crate::backend::{Backend, Eventful};
use crate::level::Loading;
use crate::place::Place;
use crate::walker::{Blocking, Bodiless, Walker};
use crate::{Level, Steering, events, pose_of};

pub(crate) fn time_passes<B: Backend>(
    clock: StaticSystemParam<B::Clock>,
    time: Res<Time>,
    level: Res<Level>,
) -> bool {
    level.spaces().any(|(space, _)| B::step_length(&clock, space, time.delta_secs()) > 0.0)
}

/// A walker at the start of a tick.
#[derive(Clone, Copy)]
struct Start {
    entity: Entity,
    id: BodyId,
    pose: Pose,
    /// Its body's, if it has one.
    velocity: Option<Vec3>,
}

impl Start {
    fn member(self, walker: &Walker) -> Member {
        walker.as_member(self.id, ColliderId(self.entity.to_bits()), self.pose, &walker.character)
    }
}

type Thinking<'a, B> = (&'a mut Walker, &'a mut Steering, Has<Blocking>, Option<&'a <B as Backend>::Layers>);
type Solid<'a, B> = (Entity, Thinking<'a, B>, Option<&'a Place>, <B as Backend>::Body);
type Ghost<'a, B> = (Entity, Thinking<'a, B>, Option<&'a mut Place>, &'a mut Transform);
type HasBody<B> = (With<<B as Backend>::Fitted>, Without<<B as Backend>::Disabled>);
type HasNoBody<B> = (With<Bodiless>, Without<<B as Backend>::Fitted>, Without<<B as Backend>::Disabled>);

/// Steps the walkers of each world that is not paused, with bodies and without.
pub(crate) fn think<B: Backend>(
    (reader, clock): (StaticSystemParam<B::Reader>, StaticSystemParam<B::Clock>),
    (time, level, eventful): (Res<Time>, Res<Level>, Res<Eventful>),
    mut solids: Query<Solid<B>, HasBody<B>>,
    mut ghosts: Query<Ghost<B>, HasNoBody<B>>,
    loading: Query<(), With<Loading>>,
    mut crowd: Local<Crowd>,
) {
    let (reader, is_loading, is_only) = (&*reader, !loading.is_empty(), level.others.is_empty());
    for (space, marks) in level.spaces() {
        let dt = B::step_length(&clock, space, time.delta_secs());
        if dt <= 0.0 || (solids.is_empty() && ghosts.is_empty()) {
            continue;
        }
        let is_here = |entity| is_only || B::space_of(reader, entity) == space;
        let solid = |entity, place: Option<&Place>, body: &QueryItem<B::Body>| {
            let (id, pose, velocity) = is_here(entity).then(|| B::state(reader, space, body))??;
            Some(Start { entity, id, pose: place.map_or(pose, |place| place.pose), velocity: Some(velocity) })
        };
        let ghost = |entity, place: Option<&Place>, own: &Transform| {
            let pose = place.map_or(pose_of(own), |place| place.pose);
            is_here(entity).then(|| Start { entity, id: B::part_id(entity), pose, velocity: None })
        };

        let blocking_solids = solids.iter().filter_map(|(entity, (walker, _, blocks, _), place, body)| {
            blocks.then(|| Some(solid(entity, place, &body)?.member(walker)))?
        });
        let blocking_ghosts = ghosts.iter().filter_map(|(entity, (walker, _, blocks, _), place, own)| {
            blocks.then(|| Some(ghost(entity, place, own)?.member(walker)))?
        });
        crowd.set(blocking_solids.chain(blocking_ghosts), dt);

        let level = (space, marks, B::survey(reader, space, marks));
        let step = |(mut walker, mut steering, blocks, layers): QueryItem<Thinking<B>>, start: Start| {
            let (walker, steering) = (&mut *walker, &mut *steering);
            B::lend(reader, level, Some(layers.copied().unwrap_or_default()), |world| {
                if walker.waits(start.pose, dt, is_loading, world) {
                    steering.forget();
                    return None;
                }
                if blocks {
                    let own = start.member(walker);
                    walker.meet(&crowd, own, dt);
                }
                let moved = walker.think(steering, dt, start.pose, start.velocity, world);
                if is_eventful(walker) {
                    eventful.lock().push(start.entity);
                }
                moved
            })?
        };
        solids.par_iter_mut().for_each(|(entity, thinking, place, body)| {
            if let Some(start) = solid(entity, place, &body) {
                step(thinking, start);
            }
        });
        ghosts.par_iter_mut().for_each(|(entity, thinking, place, mut own)| {
            let moved = ghost(entity, place.as_deref(), &own).and_then(|start| step(thinking, start));
            let Some(pose) = moved else { return };
            match place {
                Some(mut place) => place.pose = pose,
                None => _ = own.set_if_neq(own.with_translation(pose.position).with_rotation(pose.rotation)),
            }
        });
    }
}

fn is_eventful(walker: &Walker) -> bool {
    walker.status().is_eventful()
        || walker.character.plane.is_some()
        || walker.has_just_teleported()
        || walker.held().is_some()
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
