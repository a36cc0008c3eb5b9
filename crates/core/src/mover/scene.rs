//! The level at any time within a tick, as seen from whatever carries the capsule.

use arrayvec::ArrayVec;
use glam::{Quat, Vec3};

use super::tolerances::Tolerances;
use crate::contract::rules::Rules;
use crate::{
    BodyFilter, BodyId, Capsule, Contact, Hit, Motion, Planet, Portable, Pose, Ray, Surroundings, Tick,
};

/// Each takes a query of its own.
const MAX_MOVING: usize = 16;

/// Who wins a crush: the first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Firmness {
    Still,
    WithThePlanet,
    Moving,
}

/// Bodies that one query can find, because they move alike.
#[derive(Clone, Copy, PartialEq)]
enum Group {
    WithTheCarrier,
    Still,
    Alone(BodyId),
}

/// The level, and how a capsule is to treat it.
///
/// An engine knows only where bodies are at the start of the tick. So the capsule is moved back by as
/// much as a body has moved on, and the answers are moved forward again.
pub(super) struct Scene<'a> {
    world: &'a dyn Surroundings,
    pub(super) capsule: Capsule,
    pub(super) rules: Rules,
    pub(super) tolerances: Tolerances,
    /// The cosine of the steepest ground.
    pub(super) level_enough: f32,
    pub(super) carrier: Motion,
    /// The length of the tick, and how much of it has gone, s.
    pub(super) dt: f32,
    pub(super) elapsed: f32,
    /// The greatest speed at which a body nearby passes the carrier, m/s.
    pub(super) passing_speed: f32,
    /// The surface that has closed on the capsule, while it overlaps it.
    pub(super) crush: Option<Contact>,
    /// Those bodies, with their speeds, but for the ones that are still.
    moving: ArrayVec<(BodyId, f32), MAX_MOVING>,
    passes_still_bodies: bool,
}

impl<'a> Scene<'a> {
    pub(super) fn new(world: &'a dyn Surroundings, tick: &Tick, rules: Rules, carrier: Motion) -> Self {
        let capsule = tick.character.capsule;
        Self {
            world,
            capsule,
            rules: rules.sized_for(capsule),
            tolerances: Tolerances::of(capsule, tick.pose.position),
            level_enough: rules.max_slope.portable_cos(),
            carrier,
            dt: tick.dt,
            elapsed: 0.0,
            passing_speed: 0.0,
            crush: None,
            moving: ArrayVec::new(),
            passes_still_bodies: false,
        }
    }

    /// Finds the bodies that move against the carrier and could meet a capsule that goes `travel` metres.
    pub(super) fn watch(&mut self, position: Vec3, travel: f32) {
        self.moving.clear();
        (self.passes_still_bodies, self.passing_speed) = (false, 0.0);
        let (world, top_speed) = (self.world, self.world.overview().top_speed);
        if top_speed == Some(0.0) && self.carrier.is_still() {
            return;
        }
        let closing = top_speed.unwrap_or(0.0) + self.carrier.carrying(position, self.dt).length();
        let reach = self.capsule.half_height() + self.capsule.radius + travel + closing * self.dt;
        world.bodies_near(position, reach, &mut |body| {
            let Some(motion) = world.motion(body).filter(|motion| *motion != self.carrier) else { return };
            let (shift, turn) = self.rewind(&motion, position, self.dt);
            let passes = shift.length() + 2.0 * turn.xyz().length() * (self.capsule.half_height() + travel);
            if passes > self.tolerances.touch / 2.0 {
                self.passing_speed = self.passing_speed.max(passes / self.dt);
                if motion.is_still() {
                    self.passes_still_bodies = true;
                } else {
                    self.follow(body, passes / self.dt);
                }
            }
        });
    }

    fn follow(&mut self, body: BodyId, speed: f32) {
        if self.moving.iter().all(|&(known, _)| known != body)
            && self.moving.try_push((body, speed)).is_err()
            && let Some(slowest) = self.moving.iter_mut().min_by(|a, b| a.1.total_cmp(&b.1))
            && slowest.1 < speed
        {
            *slowest = (body, speed);
        }
    }

    /// The shift and turn that put something at `position` where it lies, after `seconds`, to a body
    /// that has not moved.
    fn rewind(&self, body: &Motion, position: Vec3, seconds: f32) -> (Vec3, Quat) {
        if seconds <= 0.0 {
            return (Vec3::ZERO, Quat::IDENTITY);
        }
        let carried = self.carrier.carrying(position, seconds) * seconds;
        let later = Pose { position: body.pose.position + body.linear * seconds, ..body.pose };
        let back = Motion { pose: later, linear: -body.linear, angular: -body.angular };
        let shift = carried + back.carrying(position + carried, seconds) * seconds;
        (shift, back.turn(seconds) * self.carrier.turn(seconds))
    }

    /// Where a capsule at `pose` would be, had it kept its place on `body` for the last `seconds`.
    pub(super) fn kept_with(&self, body: BodyId, pose: Pose, seconds: f32) -> Pose {
        let motion = self.world.motion(body).unwrap_or_default();
        let [(before, turned_before), (now, turned)] =
            [self.elapsed - seconds, self.elapsed].map(|time| self.rewind(&motion, pose.position, time));
        let back = turned.inverse();
        Pose::new(pose.position + back * (before - now), (back * turned_before * pose.rotation).normalize())
    }

    /// Whether a body moves against the carrier.
    pub(super) fn is_passing(&self, body: BodyId) -> bool {
        self.group_of(body) != Group::WithTheCarrier
    }

    fn rewind_group(&self, group: Group, position: Vec3) -> (Vec3, Quat) {
        let motion = match group {
            Group::WithTheCarrier => return (Vec3::ZERO, Quat::IDENTITY),
            Group::Still => None,
            Group::Alone(body) => self.world.motion(body),
        };
        self.rewind(&motion.unwrap_or_default(), position, self.elapsed)
    }

    fn group_of(&self, body: BodyId) -> Group {
        if self.moving.iter().any(|&(known, _)| known == body) {
            Group::Alone(body)
        } else if self.passes_still_bodies && self.world.motion(body).is_some_and(|motion| motion.is_still())
        {
            Group::Still
        } else {
            Group::WithTheCarrier
        }
    }

    /// As [`Surroundings::overlaps`], with each body where it is now.
    pub(super) fn overlaps(&self, at: Pose, margin: f32, each: &mut dyn FnMut(Contact)) {
        let Some(crush) = self.crush else { return self.overlaps_by_group(at, margin, each) };
        // Once a thin press is past the capsule's middle, the shortest way out leads through it.
        self.overlaps_by_group(at, margin, &mut |contact| {
            let is_opposed = contact.gap < 0.0 && contact.normal.dot(crush.normal) < -0.5;
            let is_through =
                contact.body == crush.body && (is_opposed || contact.gap < -0.99 * self.capsule.radius);
            each(if is_through { Contact { normal: crush.normal, ..contact } } else { contact })
        });
    }

    fn overlaps_by_group(&self, at: Pose, margin: f32, each: &mut dyn FnMut(Contact)) {
        if self.passing_speed == 0.0 {
            return self.world.overlaps(self.capsule, at, margin, each);
        }
        let alone = self.moving.iter().map(|&(body, _)| Group::Alone(body));
        for group in
            alone.chain(self.passes_still_bodies.then_some(Group::Still)).chain([Group::WithTheCarrier])
        {
            let (shift, turn) = self.rewind_group(group, at.position);
            let (earlier, back) = (Pose::new(at.position + shift, turn * at.rotation), turn.inverse());
            self.world.overlaps(self.capsule, earlier, margin, &mut |contact| {
                if self.group_of(contact.body) == group {
                    let point = at.position + back * (contact.point - earlier.position);
                    each(Contact::new(contact.body, point, back * contact.normal, contact.gap));
                }
            });
        }
    }

    /// As [`Surroundings::cast_ray`], with `body`, and all that moves as it does, where it is now.
    pub(super) fn cast_ray(&self, ray: Ray, body: BodyId) -> Option<Hit> {
        let (shift, turn) = self.rewind_group(self.group_of(body), ray.origin);
        let earlier = Ray::new(ray.origin + shift, turn * ray.direction, ray.reach);
        let hit = self.world.cast_ray(earlier, BodyFilter::Everything)?;
        Some(ray.hit(hit.body, hit.distance, turn.inverse() * hit.normal))
    }

    /// Whether `body`, where it is now, comes within `reach` of a point.
    pub(super) fn is_within(&self, point: Vec3, reach: f32, body: BodyId) -> bool {
        let (shift, _) = self.rewind_group(self.group_of(body), point);
        self.world.closest_point(point + shift, reach, BodyFilter::Body(body)).is_some()
    }

    pub(super) fn firmness(&self, body: BodyId, position: Vec3) -> Firmness {
        let velocity = |body| self.world.carrying(body, position, self.dt);
        let is_with = |other: Vec3| velocity(body).distance(other) * self.dt <= 2.0 * self.tolerances.slop;
        if is_with(Vec3::ZERO) {
            Firmness::Still
        } else if Planet::underfoot(self.world, position).is_some_and(|planet| is_with(velocity(planet.body)))
        {
            Firmness::WithThePlanet
        } else {
            Firmness::Moving
        }
    }

    pub(super) fn is_walkable(&self, normal: Vec3, up: Vec3) -> bool {
        normal.dot(up) >= self.level_enough
    }

    /// The lowest point of the capsule, straight below its centre however it leans.
    pub(super) fn soles(&self, pose: Pose, up: Vec3) -> Vec3 {
        pose.position - up * (self.capsule.half_segment() * pose.up().dot(up).abs() + self.capsule.radius)
    }
}
