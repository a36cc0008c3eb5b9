//! Characters that block each other.

use glam::Vec3;

use super::think::Actor;
use crate::axis::Axis;
use crate::{
    BodyFilter, BodyId, Capsule, ColliderId, Contact, Hit, Motion, Overview, Pose, Ray, Surroundings,
};

/// Characters that block each other and stand on each other.
///
/// They take turns, so that no two step into one place. Each tick, [`clear`](Self::clear) it and
/// [`add`](Self::add) them all. Then step each against [`seen_by`](Self::seen_by), and say that it has
/// [`moved`](Self::moved). Each looks at every other, so it suits tens of characters and not thousands.
#[derive(Clone, Debug, Default)]
pub struct Crowd(Vec<Neighbour>);

impl Crowd {
    /// Forgets everyone, and keeps their room.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds a character that has yet to move in this tick.
    pub fn add(&mut self, body: BodyId, collider: ColliderId, capsule: Capsule, pose: Pose, actor: &Actor) {
        let status = actor.status();
        let (ground, velocity) = (status.ground().map(|ground| ground.body), status.velocity);
        let turn = self.0.partition_point(|member| member.body < body);
        self.0.insert(
            turn,
            Neighbour { body, collider, capsule, pose, ground, velocity, promised: status.ground_velocity },
        );
    }

    /// Whose turn is the `index`th, or `None` past the last. The order does not depend on that of adding them.
    pub fn turn(&self, index: usize) -> Option<(BodyId, ColliderId)> {
        self.0.get(index).map(|member| (member.body, member.collider))
    }

    /// The level with everyone in it but `own`. Overlaps and rays find them; sweeps and closest points do not.
    pub fn seen_by<'a>(&'a self, own: BodyId, world: &'a dyn Surroundings) -> impl Surroundings + 'a {
        let ground = self.0.iter().find(|member| member.body == own).and_then(|member| member.ground);
        Crowded { world, members: &self.0, own, ground }
    }

    /// Takes in the step that a character has just taken, for a tick of `dt` seconds.
    pub fn moved(&mut self, body: BodyId, actor: &Actor, dt: f32) {
        let member = self.0.iter_mut().find(|member| member.body == body);
        if let (Some(member), Some(step), Some(capsule)) = (member, actor.step(), actor.capsule()) {
            let velocity = actor.status().velocity;
            let pose = Pose { position: step.pose.position + (step.velocity - velocity) * dt, ..step.pose };
            *member = Neighbour { capsule, pose, velocity, promised: velocity, ..*member };
        }
    }
}

/// A character, as another one meets it.
#[derive(Clone, Copy, Debug)]
struct Neighbour {
    body: BodyId,
    collider: ColliderId,
    capsule: Capsule,
    /// At the start of the tick.
    pose: Pose,
    ground: Option<BodyId>,
    /// In its latest tick, m/s.
    velocity: Vec3,
    /// The velocity to allow for, m/s. Until it has had its turn, that of standing still.
    promised: Vec3,
}

impl Neighbour {
    fn is_near(&self, point: Vec3, reach: f32) -> bool {
        self.pose.position.distance(point) <= reach + self.capsule.height
    }

    /// Goes along the ray by its distance from the capsule, again and again. From inside, it is a hit at once.
    fn hit(&self, ray: Ray) -> Option<Hit> {
        /// A ray that has not arrived by then only grazes it.
        const MAX_STEPS: usize = 24;
        let (axis, radius, mut gone) = (Axis::of(self.capsule, self.pose), self.capsule.radius, 0.0);
        for _ in 0..MAX_STEPS {
            let point = ray.origin + ray.direction * gone;
            let (normal, distance) = (point - axis.closest_points((point, point)).0).normalize_and_length();
            if distance <= 1.001 * radius {
                return Some(ray.hit(self.body, gone, normal));
            }
            gone = Some(gone + distance - radius).filter(|&gone| gone <= ray.reach)?;
        }
        None
    }

    fn contact(&self, capsule: Capsule, at: Pose, margin: f32) -> Option<Contact> {
        let reach = self.capsule.half_height() + capsule.half_height() + margin;
        if self.pose.position.distance_squared(at.position) > reach * reach {
            return None;
        }
        let other = Axis::of(self.capsule, self.pose);
        let (own, theirs) = Axis::of(capsule, at).closest_points((other.from, other.to));
        let gap = own.distance(theirs) - capsule.radius - self.capsule.radius;
        // Two that are spawned in one place must part somehow.
        let normal = (own - theirs).normalize_or(-at.forward());
        (gap <= margin).then(|| Contact::new(self.body, theirs + normal * self.capsule.radius, normal, gap))
    }
}

/// The level with the other members of a crowd in it.
struct Crowded<'a> {
    world: &'a dyn Surroundings,
    members: &'a [Neighbour],
    own: BodyId,
    /// What `own` stands on.
    ground: Option<BodyId>,
}

impl Crowded<'_> {
    fn neighbours(&self) -> impl Iterator<Item = &Neighbour> {
        self.members.iter().filter(|other| other.body != self.own)
    }

    fn neighbour(&self, body: BodyId) -> Option<&Neighbour> {
        self.neighbours().find(|other| other.body == body)
    }
}

impl Surroundings for Crowded<'_> {
    fn cast_ray(&self, ray: Ray, filter: BodyFilter) -> Option<Hit> {
        let hits = self
            .neighbours()
            .filter(|other| filter.includes(other.body, self))
            .filter_map(|other| other.hit(ray));
        hits.chain(self.world.cast_ray(ray, filter)).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn overlaps(&self, capsule: Capsule, at: Pose, margin: f32, each: &mut dyn FnMut(Contact)) {
        self.world.overlaps(capsule, at, margin, each);
        self.neighbours().filter_map(|other| other.contact(capsule, at, margin)).for_each(each);
    }

    fn motion(&self, body: BodyId) -> Option<Motion> {
        let Some(other) = self.neighbour(body) else { return self.world.motion(body) };
        let linear = if self.ground == Some(body) { other.velocity } else { other.promised };
        Some(Motion { pose: other.pose, linear, angular: Vec3::ZERO })
    }

    fn bodies_near(&self, point: Vec3, reach: f32, each: &mut dyn FnMut(BodyId)) {
        self.world.bodies_near(point, reach, each);
        self.neighbours().filter(|other| other.is_near(point, reach)).for_each(|other| each(other.body));
    }

    fn collider_at(&self, body: BodyId, point: Vec3) -> ColliderId {
        self.neighbour(body).map_or_else(|| self.world.collider_at(body, point), |other| other.collider)
    }

    fn is_dynamic(&self, body: BodyId) -> bool {
        self.neighbour(body).is_none() && self.world.is_dynamic(body)
    }

    fn overview(&self) -> Overview {
        let (level, speeds) = (self.world.overview(), self.neighbours().map(|other| other.velocity.length()));
        Overview { top_speed: level.top_speed.map(|own| speeds.fold(own, f32::max)), ..level }
    }

    crate::pass_on!(world: cast_capsule, closest_point, sensors, marks);
}
