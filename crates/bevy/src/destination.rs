//! Steering walkers by paths.

use bevy::ecs::system::StaticSystemParam;
use bevy::prelude::*;
use gravlab_core::{Intent, Tick};
use gravlab_paths::{Layout, Paths, Progress, Route};

use crate::backend::{Backend, Space};
use crate::level::Level;
use crate::place::Place;
use crate::{Steering, Walker, pose_of};

/// Makes a [`Walker`] find its way to a place or an entity, round whatever is in the way, with jumps where they are needed.
///
/// It writes the walker's [`Steering`] on every tick. Take it away to steer by hand again.
#[derive(Component, Clone, Debug)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[doc(alias("chase", "pathfinding", "navmesh", "go to"))]
pub struct Destination {
    /// What it follows, if it does not go to `place`.
    #[entities]
    pub entity: Option<Entity>,
    /// A point in the world, on the ground or over it.
    pub place: Vec3,
    /// How near it stops, m.
    pub within: f32,
    /// A walker that has been loaded plans afresh.
    #[cfg_attr(feature = "reflect", reflect(ignore, clone))]
    route: Route,
}

impl Destination {
    /// To stand on a point of the world, or on the ground below it.
    pub fn place(place: Vec3) -> Self {
        Self { entity: None, place, within: 0.0, route: Route::default() }
    }

    /// To follow an entity wherever it goes. Once that is gone, there is no way.
    pub fn entity(entity: Entity) -> Self {
        Self { entity: Some(entity), ..Self::place(Vec3::ZERO) }
    }

    /// The same, stopping this many metres short.
    #[must_use]
    pub fn within(self, within: f32) -> Self {
        Self { within, ..self }
    }

    /// Whether it is on its way, has arrived, or has no way.
    pub fn progress(&self) -> Progress {
        self.route.progress()
    }
}

/// What has been seen of each world, on each set of layers that a walker with a [`Destination`] has.
#[derive(Resource, Clone)]
pub struct Navigation<B: Backend> {
    /// The most places that one search looks at. See [`Paths::limit`].
    pub limit: usize,
    levels: Vec<((Space, B::Layers), Paths)>,
}

impl<B: Backend> Default for Navigation<B> {
    fn default() -> Self {
        Self { limit: Paths::default().limit, levels: Vec::new() }
    }
}

impl<B: Backend> Navigation<B> {
    /// Where a walker's centre will be at the end of each leg that is left of its way.
    pub fn waypoints(&self, destination: &Destination) -> Vec<Vec3> {
        let on = |layout: &Layout| destination.route.waypoints(layout).collect::<Vec<_>>();
        self.levels.iter().map(|(_, paths)| on(paths.layout())).max_by_key(Vec::len).unwrap_or_default()
    }
}

type Traveller<'a, B> = (Entity, &'a mut Destination, Option<&'a <B as Backend>::Layers>);
type Whereabouts<'a> = (&'a Transform, Option<&'a Place>, Option<&'a ChildOf>);

pub(crate) fn steer<B: Backend>(
    (reader, clock): (StaticSystemParam<B::Reader>, StaticSystemParam<B::Clock>),
    (time, level, navigation): (Res<Time>, Res<Level>, ResMut<Navigation<B>>),
    mut travellers: Query<Traveller<B>, Without<B::Disabled>>,
    mut walkers: Query<(&mut Walker, &mut Steering)>,
    places: Query<Whereabouts>,
    mut removed: RemovedComponents<Destination>,
) {
    for entity in removed.read().filter(|&entity| !travellers.contains(entity)) {
        _ = walkers.get_mut(entity).map(|(_, mut steering)| steering.set(Intent::default()));
    }
    let key = |entity, layers: Option<&B::Layers>| {
        (B::space_of(&reader, entity), layers.copied().unwrap_or_default())
    };
    let Navigation { limit, levels } = navigation.into_inner();
    let mut keys = Vec::new();
    for key in travellers.iter().map(|(entity, _, layers)| key(entity, layers)) {
        if !keys.contains(&key) {
            keys.push(key);
        }
    }

    for (space, layers) in keys {
        let (dt, Some(marks)) = (B::step_length(&clock, space, time.delta_secs()), level.of(space)) else {
            continue;
        };
        let known = levels.iter().position(|(key, _)| *key == (space, layers)).unwrap_or_else(|| {
            levels.push(((space, layers), Paths::default()));
            levels.len() - 1
        });
        let paths = &mut levels[known].1;
        let is_here = |entity, own: Option<&B::Layers>| dt > 0.0 && key(entity, own) == (space, layers);
        B::lend(&reader, (space, marks, B::survey(&reader, space, marks)), Some(layers), |world| {
            paths.limit = *limit;
            paths.update(world);
            for (entity, destination, _) in travellers.iter_mut().filter(|each| is_here(each.0, each.2)) {
                let Ok((walker, mut steering)) = walkers.get_mut(entity) else { continue };
                let Some(own) = locate(entity, &places) else { continue };
                let Walker { character, controller, actor, .. } = walker.into_inner();
                let Destination { entity: target, place, within, route } = destination.into_inner();
                let goal =
                    target.map_or(*place, |to| locate(to, &places).map_or(Vec3::NAN, |at| at.translation));
                let tick = Tick::new(dt, pose_of(&own), Vec3::ZERO, *character, Intent::default());
                route.within = *within;
                steering.set(route.steer(goal, (actor, &**controller), &tick, paths.layout(), world));
            }
            let here = travellers.iter_mut().filter(|each| is_here(each.0, each.2));
            paths.plan(here.map(|(_, destination, _)| &mut destination.into_inner().route), world);
        });
    }
}

/// Where an entity is in the world in this tick. Its `GlobalTransform` is where it was last drawn.
fn locate(entity: Entity, places: &Query<Whereabouts>) -> Option<Transform> {
    Some(match places.get(entity).ok()? {
        (own, Some(place), _) => own.with_translation(place.pose.position).with_rotation(place.pose.rotation),
        (own, None, Some(parent)) => locate(parent.parent(), places).unwrap_or_default() * *own,
        (own, None, None) => *own,
    })
}
