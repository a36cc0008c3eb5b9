//! [`Surroundings`] on Rapier's query pipeline.

use gravlab_core::axis::Axis;
use gravlab_core::glam::Vec3;
use gravlab_core::{
    BodyFilter, BodyId, Capsule, ColliderId, Contact, Hit, Marks, Motion, Overview, Piece, Pose, Ray,
    Surroundings,
};
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::query::{self, ShapeCastOptions};
use rapier3d::parry::shape;
use rapier3d::prelude::{
    Collider, ColliderHandle, InteractionGroups, QueryFilter, QueryFilterFlags, QueryPipeline, RigidBody,
};

use crate::body::{
    CHARACTER_GROUP, Owner, collider_handle, collider_id, from_rapier, level_groups, motion_of, owner_id,
    to_rapier,
};
use crate::shapes::{approaches, around, seen_from};

/// Answers a controller's questions from a Rapier world.
///
/// Rapier's queries see a collider only once the world has stepped with it, unless
/// [`insert_level_body`](crate::insert_level_body) added it.
#[derive(Clone, Copy)]
pub struct RapierSurroundings<'a> {
    queries: QueryPipeline<'a>,
    marks: &'a Marks,
    survey: Survey,
    /// The name that a collider is reported by.
    pub(crate) name: fn(ColliderHandle, &Collider) -> ColliderId,
}

/// What takes a look at every collider to know. The default knows of no speed, dynamic body or sensor.
#[derive(Clone, Copy, Default)]
pub struct Survey {
    overview: Overview,
    /// The level's colliders, if they are so few among so many characters that a list is quicker than Rapier's tree.
    few: Option<[Option<ColliderHandle>; FEW]>,
}

const FEW: usize = 4;
/// Colliders in all, from which the list is worth making.
const CROWDED: usize = 64;

impl<'a> RapierSurroundings<'a> {
    /// Wraps a query pipeline, whose filter can hide more than the characters and sensors.
    ///
    /// It looks at every body, so make it once for a whole crowd.
    pub fn new(mut queries: QueryPipeline<'a>, marks: &'a Marks) -> Self {
        queries.filter.groups.get_or_insert(level_groups());
        let world = Self::surveyed(queries, marks, Survey::default());
        Self { survey: world.survey(), ..world }
    }

    pub(crate) fn surveyed(mut queries: QueryPipeline<'a>, marks: &'a Marks, survey: Survey) -> Self {
        queries.filter.flags |= QueryFilterFlags::EXCLUDE_SENSORS;
        Self { queries, marks, survey, name: |handle, _| collider_id(handle) }
    }

    pub(crate) fn survey(&self) -> Survey {
        let (mut overview, mut top_speed) = (Overview::default(), 0_f32);
        let (mut few, mut solids) = ([None; FEW], 0);
        for (handle, collider) in self.queries.colliders.iter_enabled() {
            if is_walker(collider) {
                continue;
            }
            let body = collider.parent().and_then(|body| self.queries.bodies.get(body));
            let moving = body.filter(|body| !body.is_fixed() && self.is_level(handle, collider));
            let speed = moving.map_or(0.0, |body| top_speed_of(body, collider));
            if collider.is_sensor() {
                overview.sensor_speed = Some(speed.max(overview.sensor_speed.unwrap_or(0.0)));
                continue;
            }
            few.get_mut(solids).into_iter().for_each(|slot| *slot = Some(handle));
            solids += 1;
            overview.has_dynamic_bodies |= moving.is_some_and(RigidBody::is_dynamic);
            top_speed = top_speed.max(speed);
        }
        let few = (solids <= FEW && self.queries.colliders.len() >= CROWDED).then_some(few);
        Survey { overview: Overview { top_speed: Some(top_speed), ..overview }, few }
    }

    /// The level as a character in these groups meets it. Without this, it is in [`CHARACTER_GROUP`].
    ///
    /// Keep that group among a character's own, or else hide its body with the pipeline's predicate.
    #[must_use]
    pub fn in_groups(mut self, groups: InteractionGroups) -> Self {
        self.queries.filter.groups = Some(groups);
        self
    }

    /// The pipeline that it asks, which leaves out characters and sensors.
    pub fn queries(&self) -> QueryPipeline<'a> {
        self.queries
    }

    /// Whether a collider is not hidden, and is neither a character nor carried by one.
    fn is_level(&self, handle: ColliderHandle, collider: &Collider) -> bool {
        // A collider whose groups were never set is in every one.
        let is_character = |each: &Collider| {
            let groups = each.collision_groups().memberships;
            groups.contains(CHARACTER_GROUP) && groups.bits().count_ones() <= groups.bits().count_zeros()
        };
        let is_carried = || {
            let body = collider.parent().and_then(|body| self.queries.bodies.get(body));
            let body = body.filter(|body| !body.is_fixed() && body.is_rotation_locked() == [true; 3]);
            body.is_some_and(|body| {
                body.colliders().iter().any(|&each| is_character(&self.queries.colliders[each]))
            })
        };
        collider.is_enabled()
            && !is_walker(collider)
            && !is_carried()
            && self.queries.filter.predicate.is_none_or(|allowed| allowed(handle, collider))
    }

    /// Runs a query on some of the bodies.
    fn among<T>(&self, filter: BodyFilter, query: impl FnOnce(QueryPipeline) -> T) -> T {
        let wanted = |handle, collider: &Collider| {
            self.is_level(handle, collider) && filter.includes(self.owner(handle), self)
        };
        let groups = self.queries.filter.groups.filter(|_| filter == BodyFilter::Everything);
        let filter = QueryFilter { predicate: Some(&wanted), groups, ..self.queries.filter };
        query(QueryPipeline { filter, ..self.queries })
    }

    /// The colliders of the level whose boxes meet `bounds`.
    fn near(&self, bounds: Aabb, flags: QueryFilterFlags, mut each: impl FnMut(ColliderHandle, &Collider)) {
        let filter = QueryFilter { predicate: None, flags, ..self.queries.filter };
        let queries = QueryPipeline { filter, ..self.queries };
        for (handle, collider) in queries.intersect_aabb_conservative(bounds) {
            if self.is_level(handle, collider) {
                each(handle, collider);
            }
        }
    }

    /// As [`near`](Self::near), for solid colliders. It may name some that are farther.
    fn solids_near(&self, bounds: Aabb, mut each: impl FnMut(ColliderHandle, &Collider)) {
        let Some(few) = self.survey.few else { return self.near(bounds, self.queries.filter.flags, each) };
        let filter = QueryFilter { predicate: None, ..self.queries.filter };
        for handle in few.into_iter().flatten() {
            let collider = &self.queries.colliders[handle];
            if filter.test(self.queries.bodies, handle, collider) && self.is_level(handle, collider) {
                each(handle, collider);
            }
        }
    }

    fn owner(&self, handle: ColliderHandle) -> BodyId {
        self.marks
            .owner(collider_id(handle))
            .unwrap_or_else(|| owner_id(handle, &self.queries.colliders[handle]))
    }
}

impl Surroundings for RapierSurroundings<'_> {
    fn cast_ray(&self, ray: Ray, filter: BodyFilter) -> Option<Hit> {
        let line = query::Ray::new(ray.origin, ray.direction);
        let (collider, hit) =
            self.among(filter, |queries| queries.cast_ray_and_get_normal(&line, ray.reach, false))?;
        Some(ray.hit(self.owner(collider), hit.time_of_impact, hit.normal))
    }

    fn cast_capsule(&self, capsule: Capsule, from: Pose, direction: Vec3, reach: f32) -> Option<Hit> {
        let shape = shape::Capsule::new_y(capsule.half_segment(), capsule.radius);
        let mut options = ShapeCastOptions::with_max_time_of_impact(reach);
        options.stop_at_penetration = false;
        let (collider, hit) = self.among(BodyFilter::Everything, |queries| {
            queries.cast_shape(&to_rapier(from), direction, &shape, options)
        })?;
        // The first witness and normal are the level's, in world space.
        Some(Hit::new(self.owner(collider), hit.witness1, hit.normal1, hit.time_of_impact))
    }

    fn closest_point(&self, point: Vec3, reach: f32, filter: BodyFilter) -> Option<Hit> {
        let (collider, projection) =
            self.among(filter, |queries| queries.project_point(point, reach, false))?;
        Some(Hit::closest(self.owner(collider), projection.point, point)).filter(|hit| hit.distance <= reach)
    }

    fn overlaps(&self, capsule: Capsule, at: Pose, margin: f32, each: &mut dyn FnMut(Contact)) {
        // Distance to the capsule's axis is exact, where contact with its round skin is iterated.
        let (axis, reach) = (Axis::of(capsule, at), capsule.radius + margin);
        self.solids_near(around(axis, reach), |handle, collider| {
            let place = collider.position();
            let body = self.owner(handle);
            let mut found = |point: Vec3, normal: Vec3, distance: f32| {
                each(Contact::new(body, place * point, place.rotation * normal, distance - capsule.radius));
            };
            approaches(collider.shape(), seen_from(place, axis), reach, &mut found);
        });
    }

    fn motion(&self, body: BodyId) -> Option<Motion> {
        self.marks.part(body).or_else(|| motion_of(body, self.queries.bodies, self.queries.colliders))
    }

    fn bodies_near(&self, point: Vec3, reach: f32, each: &mut dyn FnMut(BodyId)) {
        let bounds = Aabb::new(point - reach, point + reach);
        self.near(bounds, self.queries.filter.flags, |handle, _| each(self.owner(handle)));
    }

    fn collider_at(&self, body: BodyId, point: Vec3) -> ColliderId {
        let colliders = self.queries.colliders;
        let name = |handle: Option<ColliderHandle>| {
            handle
                .and_then(|handle| Some((self.name)(handle, colliders.get(handle)?)))
                .unwrap_or(ColliderId(body.0))
        };
        let own = match Owner::from(body) {
            Owner::Collider(handle) => return name(Some(handle)),
            Owner::Body(handle) => self.queries.bodies.get(handle).map_or(&[][..], RigidBody::colliders),
        };
        let own = own.iter().copied().filter(|&part| self.marks.owner(collider_id(part)).is_none());
        let lent = self.marks.lent_to(body).map(collider_handle).filter(|&part| colliders.contains(part));
        let mut all = own.chain(lent).peekable();
        let mut found = all.next();
        if all.peek().is_some() {
            let measured = found.into_iter().chain(all).map(|part| (distance(&colliders[part], point), part));
            found = measured.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, part)| part);
        }
        name(found)
    }

    fn is_dynamic(&self, body: BodyId) -> bool {
        let is_dynamic = |handle| self.queries.bodies.get(handle).is_some_and(RigidBody::is_dynamic);
        self.survey.overview.has_dynamic_bodies
            && matches!(Owner::from(body), Owner::Body(handle) if is_dynamic(handle))
    }

    fn sensors(&self, capsule: Capsule, at: Pose, later: f32, each: &mut dyn FnMut(ColliderId)) {
        let (shape, at) = (shape::Capsule::new_y(capsule.half_segment(), capsule.radius), to_rapier(at));
        let bounds = shape.aabb(&at).loosened(self.survey.overview.sensor_speed.unwrap_or(0.0) * later);
        self.near(bounds, QueryFilterFlags::EXCLUDE_SOLIDS, |handle, sensor| {
            let mut place = *sensor.position();
            place.translation +=
                self.motion(owner_id(handle, sensor)).unwrap_or_default().travel(place.translation, later);
            if query::intersection_test(&place, sensor.shape(), &at, &shape) == Ok(true) {
                each((self.name)(handle, sensor));
            }
        });
    }

    fn pieces(&self, each: &mut dyn FnMut(Piece)) {
        let filter = QueryFilter { predicate: None, ..self.queries.filter };
        for (handle, collider) in self.queries.colliders.iter_enabled() {
            if self.is_level(handle, collider) && filter.test(self.queries.bodies, handle, collider) {
                let (pose, bounds) =
                    (from_rapier(collider.position()), collider.shape().compute_local_aabb());
                let id = (self.name)(handle, collider);
                each(Piece::new(id, self.owner(handle), pose, [bounds.mins, bounds.maxs]));
            }
        }
    }

    fn overview(&self) -> Overview {
        self.survey.overview
    }

    fn marks(&self) -> &Marks {
        self.marks
    }
}

/// How far a collider's surface is from `point`. A sensor has none.
fn distance(collider: &Collider, point: Vec3) -> f32 {
    if collider.is_sensor() {
        return f32::INFINITY;
    }
    collider.shape().project_point(collider.position(), point, false).point.distance(point)
}

/// A quick test that knows most characters. The pipeline's predicate must hide the rest.
fn is_walker(collider: &Collider) -> bool {
    [collider.collision_groups(), collider.solver_groups()]
        .iter()
        .any(|groups| groups.memberships == CHARACTER_GROUP)
}

/// A speed that no part of a collider exceeds.
fn top_speed_of(body: &RigidBody, collider: &Collider) -> f32 {
    if !body.is_moving() {
        return 0.0;
    }
    let (bounds, hub) = (collider.compute_aabb(), body.center_of_mass());
    let arm = (bounds.mins - hub).abs().max((bounds.maxs - hub).abs());
    body.linvel().length() + body.angvel().length() * arm.length()
}
