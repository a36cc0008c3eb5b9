//! [`Surroundings`] on Avian's collider trees.

use avian3d::collider_tree::{ColliderTree, ColliderTreeProxy, ColliderTrees, ProxyId};
use avian3d::parry::bounding_volume::Aabb;
use avian3d::parry::math::Pose as ParryPose;
use avian3d::parry::query::{self, ShapeCastOptions};
use avian3d::parry::shape::{self, Shape};
use avian3d::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use gravlab_core::axis::Axis;
use gravlab_core::{
    BodyFilter, BodyId, Capsule, ColliderId, Contact, Hit, Marks, Motion, Overview, Piece, Pose, Ray,
    Surroundings,
};

use crate::body::{CharacterBody, body_id, character_layers};
use crate::shapes::{approaches, around, seen_from};

type Moving = (
    &'static Position,
    &'static Rotation,
    Option<(&'static LinearVelocity, &'static AngularVelocity, &'static ComputedCenterOfMass)>,
);

type Hidden = Or<(With<CharacterBody>, With<RigidBodyDisabled>)>;

/// The system parameter that reads the level.
///
/// It borrows every `Position`, so a system that has it cannot also move a body.
#[derive(SystemParam)]
pub struct LevelQuery<'w, 's> {
    trees: Res<'w, ColliderTrees>,
    colliders:
        Query<'w, 's, (&'static Collider, &'static Position, &'static Rotation), Without<ColliderDisabled>>,
    pub(crate) entities: Query<'w, 's, ()>,
    bodies: Query<'w, 's, Moving>,
    parts: Query<'w, 's, (&'static RigidBody, &'static RigidBodyColliders)>,
    hidden: Query<'w, 's, (), Hidden>,
    sensors: Query<'w, 's, (), With<Sensor>>,
}

impl<'w, 's> LevelQuery<'w, 's> {
    /// The level with these marks, ready for a controller. Make it once for a whole crowd.
    pub fn with<'a>(&'a self, marks: &'a Marks) -> AvianSurroundings<'a, 'w, 's> {
        self.surveyed(marks, self.survey(), Some(character_layers()))
    }

    pub(crate) fn survey(&self) -> Survey {
        let solids = |index: usize| {
            self.trees()[index].proxies.iter().map(|(_, proxy)| proxy).filter(|proxy| self.is_solid(proxy))
        };
        let is_bare = [0, 1, 2, 3].map(|index| solids(index).next().is_none());
        let moving = [2, 3].into_iter().filter(|&index| !is_bare[index]).flat_map(solids);
        let top_speed = Some(moving.filter_map(|proxy| self.top_speed(proxy)).fold(0.0, f32::max));
        let sensor_speed = (!self.sensors.is_empty()).then(|| {
            let moving = self.trees().into_iter().skip(2).flat_map(|tree| tree.proxies.iter());
            let sensors = moving.filter(|(_, proxy)| proxy.is_sensor() && !self.is_hidden(proxy));
            sensors.filter_map(|(_, proxy)| self.top_speed(proxy)).fold(0.0, f32::max)
        });
        let overview = Overview { top_speed, has_dynamic_bodies: !is_bare[3], sensor_speed };
        Survey { overview, is_bare }
    }

    pub(crate) fn surveyed<'a>(
        &'a self,
        marks: &'a Marks,
        survey: Survey,
        layers: Option<CollisionLayers>,
    ) -> AvianSurroundings<'a, 'w, 's> {
        let trees = std::array::from_fn(|index| (!survey.is_bare[index]).then(|| self.trees()[index]));
        AvianSurroundings { level: self, marks, trees, layers, survey }
    }

    #[inline]
    pub(crate) fn motion(&self, body: Entity) -> Option<Motion> {
        let (position, rotation, moving) = self.bodies.get(body).ok()?;
        let pose = Pose::new(position.0, rotation.0);
        Some(moving.map_or(Motion { pose, ..default() }, |(linear, angular, centre_of_mass)| {
            // Avian's velocity is that of the centre of mass.
            let linear = linear.0 - angular.cross(rotation.0 * centre_of_mass.0);
            Motion { pose, linear, angular: angular.0 }
        }))
    }

    /// Where a collider that is switched on is, and its shape.
    #[inline]
    pub(crate) fn shape(&self, collider: Entity) -> Option<(ParryPose, &dyn Shape)> {
        let (collider, position, rotation) = self.colliders.get(collider).ok()?;
        Some((ParryPose::from_parts(position.0, rotation.0), collider.shape_scaled().as_ref()))
    }

    /// What stands still comes first, because it is most often the nearest and so cuts the rest short.
    fn trees(&self) -> [&ColliderTree; 4] {
        let ColliderTrees { static_tree, standalone_tree, kinematic_tree, dynamic_tree, .. } = &*self.trees;
        [static_tree, standalone_tree, kinematic_tree, dynamic_tree]
    }

    fn is_solid(&self, proxy: &ColliderTreeProxy) -> bool {
        !proxy.is_sensor() && !self.is_hidden(proxy)
    }

    fn is_hidden(&self, proxy: &ColliderTreeProxy) -> bool {
        proxy.layers == character_layers() || proxy.body.is_some_and(|body| self.hidden.contains(body))
    }

    /// A speed that no part of a collider exceeds.
    fn top_speed(&self, proxy: &ColliderTreeProxy) -> Option<f32> {
        let (origin, turned, moving) = self.bodies.get(proxy.body?).ok()?;
        let (linear, angular, centre_of_mass) = moving?;
        let (place, shape) = self.shape(proxy.collider)?;
        let bounds = shape.compute_local_aabb();
        let arm = place.translation.distance(origin.0 + turned.0 * centre_of_mass.0)
            + bounds.mins.abs().max(bounds.maxs.abs()).length();
        Some(linear.length() + angular.length() * arm)
    }
}

/// Answers a controller's questions from an Avian world. [`LevelQuery::with`] makes one.
#[derive(Clone, Copy)]
pub struct AvianSurroundings<'a, 'w, 's> {
    level: &'a LevelQuery<'w, 's>,
    marks: &'a Marks,
    trees: [Option<&'a ColliderTree>; 4],
    /// With `None`, it meets every layer.
    layers: Option<CollisionLayers>,
    survey: Survey,
}

/// What takes a look at every collider to know. The default knows of no speed, dynamic body or sensor.
#[derive(Clone, Copy, Default)]
pub struct Survey {
    overview: Overview,
    /// Whether each tree holds nothing but characters, and so would be searched in vain by each of them.
    is_bare: [bool; 4],
}

/// A collider that controllers can find: its body, its place and its shape.
type Solid<'a> = (BodyId, ParryPose, &'a dyn Shape);

fn closest((place, shape): (ParryPose, &dyn Shape), point: Vec3) -> Vec3 {
    // This version of parry would try every triangle of a heightfield, so the search is widened until it finds one.
    let near = shape.as_heightfield().and_then(|field| {
        let mut reaches = (0..16).map(|step| field.cell_width().abs() * 2_f32.powi(step));
        reaches.find_map(|reach| shape.project_point_with_max_dist(&place, point, false, reach))
    });
    near.unwrap_or_else(|| shape.project_point(&place, point, false)).point
}

fn to_parry(capsule: Capsule, pose: Pose) -> (shape::Capsule, ParryPose) {
    let shape = shape::Capsule::new_y(capsule.half_segment(), capsule.radius);
    (shape, ParryPose::from_parts(pose.position, pose.rotation))
}

fn to_avian(bounds: Aabb) -> ColliderAabb {
    ColliderAabb::from_min_max(bounds.mins, bounds.maxs)
}

/// Visits the colliders of these trees whose boxes meet `bounds`.
fn near<'a>(
    trees: impl Iterator<Item = &'a ColliderTree>,
    bounds: ColliderAabb,
    mut each: impl FnMut(&ColliderTreeProxy),
) {
    for tree in trees {
        tree.aabb_traverse(bounds.into(), |proxy| {
            tree.get_proxy(proxy).map(&mut each);
            true
        });
    }
}

impl AvianSurroundings<'_, '_, '_> {
    fn meets(&self, proxy: &ColliderTreeProxy) -> bool {
        self.layers.is_none_or(|own| own.interacts_with(proxy.layers))
    }

    fn owner(&self, proxy: &ColliderTreeProxy) -> BodyId {
        self.marks
            .owner(ColliderId(proxy.collider.to_bits()))
            .unwrap_or(body_id(proxy.body.unwrap_or(proxy.collider)))
    }

    /// Avian's `SpatialQuery` finds sensors, allocates for a swept shape, and has no range on its
    /// point projection, so every query here walks the trees that it would walk.
    fn solid(&self, proxy: &ColliderTreeProxy, filter: BodyFilter) -> Option<Solid<'_>> {
        let counts = (filter != BodyFilter::Everything || self.meets(proxy)) && self.level.is_solid(proxy);
        let body = counts.then(|| self.owner(proxy)).filter(|&body| filter.includes(body, self))?;
        let (place, shape) = self.level.shape(proxy.collider)?;
        Some((body, place, shape))
    }

    /// The nearest hit that `test` finds among the colliders that `walk` offers it.
    fn nearest(
        &self,
        reach: f32,
        filter: BodyFilter,
        walk: impl Fn(&ColliderTree, f32, &mut dyn FnMut(ProxyId) -> f32),
        test: impl Fn(Solid, f32) -> Option<Hit>,
    ) -> Option<Hit> {
        let (mut nearest, mut reach) = (None, reach);
        for tree in self.trees.into_iter().flatten() {
            walk(tree, reach, &mut |proxy| {
                let hit = tree.get_proxy(proxy).and_then(|proxy| test(self.solid(proxy, filter)?, reach));
                let Some(hit) = hit.filter(|hit| hit.distance <= reach) else { return f32::INFINITY };
                (nearest, reach) = (Some(hit), hit.distance);
                reach
            });
        }
        nearest
    }
}

impl Surroundings for AvianSurroundings<'_, '_, '_> {
    fn cast_ray(&self, ray: Ray, filter: BodyFilter) -> Option<Hit> {
        let line = Ray3d::new(ray.origin, Dir3::new(ray.direction).ok()?);
        self.nearest(
            ray.reach,
            filter,
            |tree, reach, visit| _ = tree.ray_traverse_closest(line, reach, visit),
            |(body, place, shape), reach| {
                let line = query::Ray::new(ray.origin, ray.direction);
                let hit = shape.cast_ray_and_get_normal(&place, &line, reach, false)?;
                Some(ray.hit(body, hit.time_of_impact, hit.normal))
            },
        )
    }

    fn cast_capsule(&self, capsule: Capsule, from: Pose, direction: Vec3, reach: f32) -> Option<Hit> {
        let (own, from) = to_parry(capsule, from);
        let (bounds, along) = (to_avian(own.aabb(&from)), Dir3::new(direction).ok()?);
        self.nearest(
            reach,
            BodyFilter::Everything,
            |tree, reach, visit| _ = tree.sweep_traverse_closest(bounds.into(), along, reach, 0.0, visit),
            |(body, place, shape), reach| {
                let mut options = ShapeCastOptions::with_max_time_of_impact(reach);
                options.stop_at_penetration = false;
                let cast = query::cast_shapes(&place, Vec3::ZERO, shape, &from, direction, &own, options);
                let hit = cast.ok()??;
                Some(Hit::new(body, place * hit.witness1, place.rotation * hit.normal1, hit.time_of_impact))
            },
        )
    }

    fn closest_point(&self, point: Vec3, reach: f32, filter: BodyFilter) -> Option<Hit> {
        self.nearest(
            reach,
            filter,
            |tree, reach, visit| {
                _ = tree.squared_distance_traverse_closest(point, reach * reach, |proxy| visit(proxy).powi(2))
            },
            |(body, place, shape), _| Some(Hit::closest(body, closest((place, shape), point), point)),
        )
    }

    fn overlaps(&self, capsule: Capsule, at: Pose, margin: f32, each: &mut dyn FnMut(Contact)) {
        // Distance to the capsule's axis is exact, where contact with its round skin is iterated.
        let (axis, reach) = (Axis::of(capsule, at), capsule.radius + margin);
        near(self.trees.into_iter().flatten(), to_avian(around(axis, reach)), |proxy| {
            let Some((body, place, shape)) = self.solid(proxy, BodyFilter::Everything) else { return };
            approaches(shape, seen_from(&place, axis), reach, &mut |point, normal, distance| {
                each(Contact::new(body, place * point, place.rotation * normal, distance - capsule.radius));
            });
        });
    }

    fn motion(&self, body: BodyId) -> Option<Motion> {
        self.marks.part(body).or_else(|| self.level.motion(Entity::try_from_bits(body.0)?))
    }

    fn bodies_near(&self, point: Vec3, reach: f32, each: &mut dyn FnMut(BodyId)) {
        let bounds = ColliderAabb::from_min_max(point - reach, point + reach);
        near(self.trees.into_iter().flatten(), bounds, |proxy| {
            if self.meets(proxy) && self.level.is_solid(proxy) {
                each(self.owner(proxy));
            }
        });
    }

    fn collider_at(&self, body: BodyId, point: Vec3) -> ColliderId {
        let parts = Entity::try_from_bits(body.0).and_then(|body| self.level.parts.get(body).ok());
        let own = parts.into_iter().flat_map(|(_, parts)| parts.iter());
        let own = own.filter(|part| self.marks.owner(ColliderId(part.to_bits())).is_none());
        let lent = self.marks.lent_to(body).filter_map(|part| Entity::try_from_bits(part.0));
        let mut all = own.chain(lent).peekable();
        let mut found = all.next();
        if all.peek().is_some() {
            let solids = found.into_iter().chain(all).filter(|&part| !self.level.sensors.contains(part));
            let measure = |part| Some((closest(self.level.shape(part)?, point).distance(point), part));
            found = solids.filter_map(measure).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, part)| part);
        }
        ColliderId(found.map_or(body.0, Entity::to_bits))
    }

    fn is_dynamic(&self, body: BodyId) -> bool {
        let parts = || self.level.parts.get(Entity::try_from_bits(body.0)?).ok();
        self.survey.overview.has_dynamic_bodies && parts().is_some_and(|(kind, _)| kind.is_dynamic())
    }

    fn sensors(&self, capsule: Capsule, at: Pose, later: f32, each: &mut dyn FnMut(ColliderId)) {
        let (own, at) = to_parry(capsule, at);
        let travel = self.survey.overview.sensor_speed.unwrap_or(0.0) * later;
        near(self.level.trees.iter_trees(), to_avian(own.aabb(&at)).grow(Vec3::splat(travel)), |proxy| {
            if proxy.is_sensor()
                && self.meets(proxy)
                && !self.level.is_hidden(proxy)
                && let Some((mut place, sensor)) = self.level.shape(proxy.collider)
            {
                let motion = proxy.body.and_then(|body| self.level.motion(body)).unwrap_or_default();
                place.translation += motion.travel(place.translation, later);
                if query::intersection_test(&place, sensor, &at, &own) == Ok(true) {
                    each(ColliderId(proxy.collider.to_bits()));
                }
            }
        });
    }

    fn pieces(&self, each: &mut dyn FnMut(Piece)) {
        for (_, proxy) in self.trees.into_iter().flatten().flat_map(|tree| tree.proxies.iter()) {
            let Some((body, place, shape)) = self.solid(proxy, BodyFilter::Everything) else { continue };
            let (pose, bounds) = (Pose::new(place.translation, place.rotation), shape.compute_local_aabb());
            each(Piece::new(ColliderId(proxy.collider.to_bits()), body, pose, [bounds.mins, bounds.maxs]));
        }
    }

    fn overview(&self) -> Overview {
        self.survey.overview
    }

    fn marks(&self) -> &Marks {
        self.marks
    }
}
