//! Walking among others: being stopped by them, shoved by them, and standing on them.
//!
//! Those beside a character change its walk, and its technique never meets them. So a dense crowd costs little, and
//! every technique is blocked alike. Two that approach share the gap between them, so they need not take turns.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::crowd::{MAX_NEIGHBOURS, Member, Neighbour, Pressure};
use super::status::{Status, detect};
use crate::axis::Axis;
use crate::contract::controller::MAX_CONTACTS;
use crate::mover::solver::{self, Plane};
use crate::{
    BodyFilter, BodyId, Capsule, ColliderId, Contact, Hit, Motion, Pose, Ray, Step, Surroundings, Tick,
    Touch, heading,
};

/// A contact within this cosine of up is underfoot, and one within it of down is overhead.
const STACKED: f32 = 0.5;
/// The share of the speed that their masses give at which a shove really moves them.
const GENTLE: f32 = 0.5;
/// How fast an overlap is undone, 1/s.
const PARTING: f32 = 8.0;
/// The most that stands behind a shove, in the shoved one's own masses. A ring of pushers would add up for ever.
const MAX_BACKING: f32 = 20.0;

/// Changes the walk so that it enters nobody, and gives way to those who push. `before` is its last pressure.
pub(super) fn jostle(tick: &mut Tick, status: &Status, before: Pressure, others: &[Neighbour]) -> Pressure {
    let (up, mass, dt) = (status.up, tick.character.mass, tick.dt);
    let turned = heading::turn(tick.pose.rotation, tick);
    let wish = (tick.intent.direction(turned) * tick.character.speed).reject_from_normalized(up);
    let (mut pressure, mut target) = (Pressure { velocity: wish, backing: 0.0 }, wish);
    let mut planes = ArrayVec::<Plane, { MAX_NEIGHBOURS + MAX_CONTACTS + 2 }>::new();
    let mut parting = Vec3::ZERO;
    let plane = |normal, least| Plane { normal, least, slop: 1e-4 };

    for Neighbour { member, contact } in
        others.iter().filter(|each| each.contact.normal.dot(up).abs() < STACKED)
    {
        let (away, gap) = (contact.normal.reject_from_normalized(up).normalize(), contact.gap);
        let (own, theirs) =
            ((-before.velocity.dot(away)).max(0.0), member.pressure.velocity.dot(away).max(0.0));
        let share = (own + 0.01) / (own + theirs + 0.02);
        // Those that are spawned in one place must be free to part.
        if gap > -tick.character.capsule.radius / 2.0 {
            planes.push(plane(away, -share * gap.max(0.0) / dt));
        }

        let their_mass = member.mass + member.pressure.backing;
        let joint = (their_mass * theirs + mass * wish.dot(away)) / (their_mass + mass);
        if gap <= theirs * dt && joint > pressure.velocity.dot(away).max(0.0) {
            pressure.velocity += away * (joint - pressure.velocity.dot(away));
            pressure.backing = pressure.backing.max(their_mass).min(MAX_BACKING * mass);
            target += away * (GENTLE * joint - target.dot(away)).max(0.0);
        }
        let overlap = -gap - Touch::MARGIN / 4.0;
        parting += away * (PARTING * overlap * member.mass / (mass + member.mass)).max(0.0);
    }
    // It shoves with that too, or two that overlap in the midst of others could never part.
    (target, pressure.velocity) = (target + parting, pressure.velocity + parting);

    // Sliding along a wall must not take it into anyone either.
    let crowd = planes.len();
    let walls = status.walls().filter(|wall| others.iter().all(|other| other.member.body != wall.body));
    planes.extend(walls.map(|wall| plane(wall.normal.reject_from_normalized(up).normalize_or_zero(), 0.0)));
    let across = tick.character.plane.map(|normal| normal.reject_from_normalized(up).normalize_or_zero());
    planes.extend(across.into_iter().flat_map(|normal| [plane(normal, 0.0), plane(-normal, 0.0)]));
    let solve = |planes: &[Plane]| solver::closest(planes, target).unwrap_or_default();
    // It still pushes on the wall, since that is what climbs a step or moves a crate.
    let walk = match (solve(&planes), solve(&planes[crowd..])) {
        (among, alone) if among == alone => solve(&planes[..crowd]),
        (among, _) => among,
    };
    if walk != wish {
        tick.set_walk(heading::as_walk(walk, tick));
        tick.is_forced = true;
    }
    pressure
}

/// The level with a character's neighbours in it.
pub(super) struct Crowded<'a> {
    world: &'a dyn Surroundings,
    pub(super) others: &'a [Neighbour],
    up: Vec3,
    ground: Option<BodyId>,
    /// Whether it may leave the ground, or move by more than its walk.
    is_aloft: bool,
}

impl<'a> Crowded<'a> {
    pub(super) fn new(
        world: &'a dyn Surroundings,
        others: &'a [Neighbour],
        tick: &Tick,
        status: &Status,
    ) -> Self {
        let ground = status.ground().map(|ground| ground.body);
        Self { world, others, up: status.up, ground, is_aloft: ground.is_none() || tick.intent.jump }
    }

    /// Those that its technique meets.
    fn solid(&self) -> impl Iterator<Item = &Neighbour> {
        self.others.iter().filter(|other| self.is_aloft || self.is_underfoot(other))
    }

    fn is_underfoot(&self, other: &Neighbour) -> bool {
        other.contact.normal.dot(self.up) >= STACKED || self.ground == Some(other.member.body)
    }

    fn member(&self, body: BodyId) -> Option<&Member> {
        self.others.iter().map(|other| &other.member).find(|member| member.body == body)
    }

    /// Adds the neighbours that a step ends against to its contacts.
    pub(super) fn touch(&self, step: &mut Step, tick: &Tick, world: &dyn Surroundings) {
        let capsule = tick.character.capsule;
        let (axis, mut contacts) =
            (Axis::of(capsule, step.pose), step.contacts.unwrap_or_else(|| detect(tick, step, world)));
        for Neighbour { member, contact } in self.others {
            // It may have come as near in this tick.
            let margin = Touch::MARGIN + member.pressure.velocity.dot(contact.normal).max(0.0) * tick.dt;
            if let Some(contact) = member.contact(capsule, axis, BodyId::NONE, margin) {
                contacts.add(contact);
            }
        }
        step.contacts = Some(contacts);
    }
}

impl Surroundings for Crowded<'_> {
    fn cast_ray(&self, ray: Ray, filter: BodyFilter) -> Option<Hit> {
        let below = self
            .others
            .iter()
            .filter(|other| self.is_underfoot(other) && filter.includes(other.member.body, self));
        let hits = below.filter_map(|other| other.member.hit(ray));
        hits.chain(self.world.cast_ray(ray, filter)).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn overlaps(&self, capsule: Capsule, at: Pose, margin: f32, each: &mut dyn FnMut(Contact)) {
        self.world.overlaps(capsule, at, margin, each);
        for other in self.solid() {
            // Only the upper one of two is pushed out. Side by side, they part gently by their walks.
            let least = if self.is_underfoot(other) { f32::MIN } else { 0.0 };
            let contact = other.member.contact(capsule, Axis::of(capsule, at), BodyId::NONE, margin);
            contact.into_iter().for_each(|contact| each(Contact { gap: contact.gap.max(least), ..contact }));
        }
    }

    fn motion(&self, body: BodyId) -> Option<Motion> {
        let Some(other) = self.member(body) else { return self.world.motion(body) };
        Some(Motion { pose: other.pose, linear: other.velocity, angular: Vec3::ZERO })
    }

    fn collider_at(&self, body: BodyId, point: Vec3) -> ColliderId {
        self.member(body).map_or_else(|| self.world.collider_at(body, point), |other| other.collider)
    }

    fn is_dynamic(&self, body: BodyId) -> bool {
        self.member(body).is_none() && self.world.is_dynamic(body)
    }

    crate::pass_on!(world: cast_capsule, closest_point, bodies_near, sensors, pieces, overview, marks);
}
