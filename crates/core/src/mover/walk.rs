//! Going sideways: over ground, up steps, and down to the ground again.

use glam::Vec3;

use super::cursor::{Cursor, MAX_LOOKS};
use super::nearby::{Kind, Planes};
use super::solver::{self, Plane};
use super::tolerances::Tolerances;
use super::tread;
use crate::{Contact, Ray};

/// How far it climbs a step's front for each metre that it is held back. With a whole stride sideways
/// as well, the move is one and a half strides long.
const CLIMB: f32 = 1.12;
/// The most that a climb and the slope above it lift it together, for each metre of its stride.
const STEEPEST: f32 = 1.6;

/// A front that faces up by more than this is an edge under its rounded foot.
const UNDERFOOT: f32 = 0.1;

/// The cosine of the gentlest slope that adds to the height of a step on it: 2 degrees.
const HILL: f32 = 0.9994;

/// Where a walk ended.
pub(super) struct Walked {
    pub(super) ground: Option<Contact>,
    /// The part of the way that walls took from it.
    pub(super) held_back: Vec3,
}

impl Cursor<'_> {
    fn way_to(&self, target: Vec3) -> Vec3 {
        (target - self.pose.position).reject_from_normalized(self.up)
    }

    /// The shift that ends on `ground`'s plane, enters no surface, and comes closest to being over `way`.
    fn over(&self, ground: Plane, way: Vec3) -> Option<Vec3> {
        let (up, facing) = (self.up, ground.normal.dot(self.up));
        // Each surface, by the line along which it cuts the ground, as seen from above.
        let cut = |plane: Plane| {
            let share = plane.normal.dot(up) / facing;
            let normal = (plane.normal - ground.normal * share).reject_from_normalized(up);
            Plane { normal, least: plane.least - ground.least * share, ..plane }
        };
        let planes: Planes =
            self.nearby.iter().map(|each| cut(self.nearby.no_deeper(&each.contact))).collect();
        // Ground that is lower down may be reached only by going farther than it was asked to.
        let level =
            solver::closest(&planes, way).filter(|level| level.length() <= way.length() + ground.slop)?;
        Some(level + up * ((ground.least - ground.normal.dot(level)) / facing))
    }

    /// Goes as nearly over `target` as it can, on the level or up and down what is walkable. Steep slopes
    /// never lift it, and ceilings never press it down. Returns the way that is left.
    pub(super) fn go_sideways(&mut self, target: Vec3) -> Vec3 {
        let (scene, up) = (self.scene, self.up);
        let (slop, touch) = (scene.tolerances.slop, scene.tolerances.touch);
        for look in 0..MAX_LOOKS {
            let (way, least) = (self.way_to(target), if look == 0 { slop / 100.0 } else { slop });
            let miss = |shift: Vec3| way.distance(shift.reject_from_normalized(up));
            let level = self.over(Plane { normal: up, least: 0.0, slop }, way);
            let mut best = level.filter(|&shift| miss(shift) <= way.length()).unwrap_or(Vec3::ZERO);
            if miss(best) > slop {
                let faces = self.nearby.of_kind(Kind::Ground).copied();
                for ground in faces.chain(self.nearby.creases(scene, up, scene.tolerances.stride)) {
                    let Some(shift) = self.over(self.nearby.no_deeper(&ground), way) else { continue };
                    let rise = shift.dot(up);
                    let is_gentle =
                        (shift - up * rise).length() + touch >= scene.level_enough * shift.length();
                    if is_gentle && miss(shift) < miss(best) - slop / 10.0 {
                        best = shift;
                    }
                }
            }
            if best.length() <= least {
                break;
            }
            self.shift(best);
        }
        Some(self.way_to(target)).filter(|way| way.length() > 2.0 * slop).unwrap_or(Vec3::ZERO)
    }

    /// The steep surfaces that it is pressed against.
    fn in_the_way(&self, way: Vec3) -> impl Iterator<Item = &Contact> {
        let touch = self.scene.tolerances.touch;
        self.nearby
            .of_kind(Kind::Steep)
            .filter(move |front| front.gap <= touch && front.normal.dot(way) < 0.0)
    }

    /// Walks to the end of a `stride` from `start`, from which it may have been pushed. It begins on `ground`,
    /// and follows the ground down by up to `drop` metres.
    pub(super) fn walk(&mut self, start: Vec3, stride: Vec3, ground: Contact, drop: f32) -> Walked {
        let (up, target, settled) = (self.up, start + stride, self.pose.position);
        let way = self.way_to(target);
        let mut held_back = self.go_sideways(target);
        let soles = self.scene.soles(self.pose, up);
        // On an edge or a slope, what it stands on is higher than its soles. So is a step that it is mounting.
        let highest = self.scene.capsule.radius * (1.0 - self.scene.level_enough);
        let support = self.support();
        let underfoot = match support {
            Some(support) => (support.point - soles).dot(up).min(highest),
            None => (ground.point - soles).dot(up).min(self.scene.rules.step_height),
        };
        let base = soles + up * underfoot.max(0.0);
        let top = |front: &Contact, base| tread::step_top(self.scene, self.pose, front, base, up);
        let hill = support.filter(|support| support.normal.dot(up) < HILL);
        let uphill = |front: &Contact| {
            hill.and_then(|_| top(front, tread::foot_of(self.scene, self.pose, front, base, up)?))
        };
        let step = |front: &Contact| Some((*front, top(front, base).or_else(|| uphill(front))?));
        // Standing still, it does not climb what it has merely leant on.
        let is_met = |front: &&Contact| front.normal.dot(stride) < 0.0 || self.scene.is_passing(front.body);
        let step = self.in_the_way(held_back).filter(is_met).find_map(step);
        let step = step.filter(|(front, top)| self.has_room_to_mount(front, (top.point - soles).dot(up)));
        if let Some((front, top)) = step {
            let before = self.pose.position;
            let risen = |cursor: &Self| (cursor.pose.position - before).dot(up);
            let height = (CLIMB * held_back.length()).min((top.point - soles).dot(up));
            held_back = self.climb(height, target, STEEPEST * way.length() - (before - settled).dot(up));
            // The step itself, or the next one. A rail would not hold it.
            let is_against = |cursor: &Self| {
                let holds = |still: &Contact| {
                    (still.point - top.point).dot(up) <= cursor.scene.tolerances.near
                        || tread::step_top(cursor.scene, cursor.pose, still, top.point, up).is_some()
                };
                cursor
                    .in_the_way(-front.normal.reject_from_normalized(up))
                    .any(|still| still.normal.dot(front.normal) > 0.7 && holds(still))
            };
            // It hangs on the edge, however little of the climb it could use.
            if front.normal.dot(up) > UNDERFOOT || !is_against(self) {
                self.go_straight(-risen(self).max(0.0));
            }
            if is_against(self) {
                // Only its walk keeps it on the edge, so that must not be stopped.
                let support = self.support();
                let is_stopped = support.is_some() && risen(self) <= self.scene.tolerances.slop;
                return Walked {
                    ground: support.or(Some(top)),
                    held_back: if is_stopped { held_back } else { Vec3::ZERO },
                };
            }
        }
        let dropped = (settled - self.pose.position).dot(up).clamp(0.0, drop);
        Walked { ground: self.snap(way, ground, drop - dropped), held_back }
    }

    /// Goes up by `height` metres and on toward `target`, but rises by about `most` in all. Returns the way that is left.
    fn climb(&mut self, height: f32, target: Vec3, most: f32) -> Vec3 {
        let before = self.clone();
        self.go_straight(height.max(0.0));
        let left = self.go_sideways(target);
        let surplus = (self.pose.position - before.pose.position).dot(self.up) - most;
        if surplus <= 0.0 {
            return left;
        }
        *self = before;
        self.go_straight((height - surplus).max(0.0));
        self.go_sideways(target)
    }

    /// Whether it can rise until a step of `height` metres bears its weight. Lower, it would hang from the front.
    fn has_room_to_mount(&self, front: &Contact, height: f32) -> bool {
        /// An edge this many radii above its soles is under its rounded foot.
        const BEARS: f32 = 0.8;
        let Tolerances { stride, touch, .. } = self.scene.tolerances;
        let (mut probe, rise) = (self.clone(), height - BEARS * self.scene.capsule.radius);
        let strides = (rise / stride).ceil();
        let has_headroom = (1..=strides as u32).all(|count| {
            probe.go_straight(rise / strides);
            (probe.pose.position - self.pose.position).dot(self.up) >= (rise / strides - touch) * count as f32
        });
        // A rail that is flush with the front would keep it from leaning in over the edge.
        let lean = self.scene.capsule.radius * (1.0 - (1.0 - (1.0 - BEARS).powi(2)).sqrt()) + touch;
        let is_rail = |each: &Contact| {
            each.normal.dot(self.up) <= UNDERFOOT && each.normal.dot(front.normal) > 0.7 && each.gap < lean
        };
        has_headroom && (rise <= 0.0 || !probe.nearby.of_kind(Kind::Steep).any(is_rail))
    }

    /// Drops by up to `drop` metres to what holds it, or toward ground that is within the snap. With neither,
    /// it stays where it is, in the air.
    fn snap(&mut self, way: Vec3, last: Contact, drop: f32) -> Option<Contact> {
        let (before, up) = (self.clone(), self.up);
        if self.support().is_none_or(|support| support.gap > self.scene.tolerances.slop) {
            self.go_straight(-drop);
        }
        if let Some(support) = self.support() {
            return Some(support);
        }
        let floor = before.floor(last).or_else(|| before.next_edge());
        // A walk that rolls off an edge needs no help, and sliding would hurry it.
        let is_leaving = self.nearby.iter().next().is_some_and(|edge| edge.contact.normal.dot(way) > 0.0);
        if floor.is_none() || !is_leaving {
            let fallen = (before.pose.position - self.pose.position).dot(up);
            self.go_sliding((fallen - drop).min(0.0));
        }
        let ground = self.support().or(floor);
        if ground.is_none() {
            *self = before;
        }
        ground
    }

    /// What would hold it within the snap, though not straight below: the next edge of steep stairs.
    fn next_edge(&self) -> Option<Contact> {
        let (mut probe, snap) = (self.clone(), self.scene.rules.snap);
        let strides = (snap / self.scene.tolerances.stride).ceil();
        let edge = (0..strides as u32).find_map(|_| {
            probe.go_sliding(-snap / strides);
            probe.support()
        })?;
        Some(Contact { gap: (self.pose.position - probe.pose.position).dot(self.up), ..edge })
    }

    /// Ground straight below that is within the snap.
    fn floor(&self, last: Contact) -> Option<Contact> {
        let (scene, up, radius) = (self.scene, self.up, self.scene.capsule.radius);
        let foot = scene.soles(self.pose, up) + up * radius;
        let hit =
            scene.cast_ray(Ray::new(foot, -up, radius / scene.level_enough + scene.rules.snap), last.body)?;
        let gap = hit.distance - radius / hit.normal.dot(up);
        (scene.is_walkable(hit.normal, up) && gap <= scene.rules.snap)
            .then(|| Contact::new(hit.body, hit.point, hit.normal, gap))
    }
}
