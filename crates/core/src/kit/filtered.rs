//! The level as one character is to see it.

use glam::Vec3;

use crate::axis::Axis;
use crate::{
    BodyFilter, BodyId, Capsule, ColliderId, Contact, Fingerprint, Hit, Marks, Motion, Pose, Ray,
    Surroundings,
};

/// Passes each question on to `world`, and changes some of the answers.
#[derive(Clone, Copy)]
pub(crate) struct FilteredWorld<'a> {
    pub(crate) world: &'a dyn Surroundings,
    pub(crate) filter: Filter<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Filter<'a> {
    /// Each surface is cut by the plane with this normal, so that none pushes out of it.
    Flatten(Vec3),
    /// Loose bodies, but for the `ground`, seem to move `with` the surroundings, and never to overlap.
    /// The engine parts them from the capsule, by mass.
    Freeze { ground: Option<BodyId>, with: Motion },
    /// No body is loose, so each is met as a moving platform is.
    Stiffen,
    /// Other characters are solid too.
    Add { others: &'a [Neighbour], own: BodyId, ground: Option<BodyId> },
}

/// A character, as another one meets it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbour {
    pub(crate) body: BodyId,
    pub(crate) collider: ColliderId,
    pub(crate) capsule: Capsule,
    /// At the start of the tick.
    pub(crate) pose: Pose,
    pub(crate) ground: Option<BodyId>,
    /// In its latest tick, m/s.
    pub(crate) velocity: Vec3,
    /// The velocity to allow for, m/s. Until it has had its turn, that of standing still.
    pub(crate) promised: Vec3,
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

impl FilteredWorld<'_> {
    fn neighbours(&self) -> impl Iterator<Item = &Neighbour> {
        let (others, own) = match self.filter {
            Filter::Add { others, own, .. } => (others, Some(own)),
            _ => (&[][..], None),
        };
        others.iter().filter(move |other| Some(other.body) != own)
    }

    fn is_frozen(&self, body: BodyId) -> bool {
        matches!(self.filter, Filter::Freeze { ground, .. } if ground != Some(body)) && self.is_loose(body)
    }

    fn neighbour(&self, body: BodyId) -> Option<&Neighbour> {
        self.neighbours().find(|other| other.body == body)
    }
}

/// Whether a character pushes and weighs on a body.
pub(crate) fn is_prop(body: BodyId, world: &dyn Surroundings) -> bool {
    world.is_loose(body) && world.planet(body).is_none()
}

/// The same surface, for a capsule that moves only within a plane.
fn flattened(contact: Contact, plane: Vec3) -> Option<Contact> {
    /// A surface that lies this nearly along the plane is a backdrop, and never in the way.
    const BACKDROP: f32 = 0.05;
    let (normal, facing) = contact.normal.reject_from_normalized(plane).normalize_and_length();
    (facing > BACKDROP).then(|| Contact { normal, gap: contact.gap / facing, ..contact })
}

impl Surroundings for FilteredWorld<'_> {
    fn overlaps(&self, capsule: Capsule, at: Pose, margin: f32, each: &mut dyn FnMut(Contact)) {
        if let Filter::Flatten(plane) = self.filter {
            return self.world.overlaps(capsule, at, margin, &mut |contact| {
                flattened(contact, plane).filter(|cut| cut.gap <= margin).into_iter().for_each(&mut *each);
            });
        }
        self.world.overlaps(capsule, at, margin, &mut |contact| {
            let is_left_to_the_engine = contact.gap < 0.0 && self.is_frozen(contact.body);
            each(if is_left_to_the_engine { Contact { gap: 0.0, ..contact } } else { contact });
        });
        self.neighbours().filter_map(|other| other.contact(capsule, at, margin)).for_each(each);
    }

    fn motion(&self, body: BodyId) -> Option<Motion> {
        match (self.filter, self.neighbour(body)) {
            (Filter::Freeze { with, .. }, _) if self.is_frozen(body) => Some(with),
            (Filter::Add { ground, .. }, Some(other)) => {
                let linear = if ground == Some(body) { other.velocity } else { other.promised };
                Some(Motion { pose: other.pose, linear, angular: Vec3::ZERO })
            }
            _ => self.world.motion(body),
        }
    }

    fn top_speed(&self) -> Option<f32> {
        Some(self.neighbours().map(|other| other.velocity.length()).fold(self.world.top_speed()?, f32::max))
    }

    fn bodies_near(&self, point: Vec3, reach: f32, each: &mut dyn FnMut(BodyId)) {
        self.world.bodies_near(point, reach, each);
        self.neighbours().filter(|other| other.is_near(point, reach)).for_each(|other| each(other.body));
    }

    fn collider_at(&self, body: BodyId, point: Vec3) -> ColliderId {
        self.neighbour(body).map_or_else(|| self.world.collider_at(body, point), |other| other.collider)
    }

    fn is_loose(&self, body: BodyId) -> bool {
        !matches!(self.filter, Filter::Stiffen) && self.neighbour(body).is_none() && is_prop(body, self.world)
    }

    fn fingerprint(&self, point: Vec3, reach: f32) -> Option<Fingerprint> {
        self.world
            .fingerprint(point, reach)
            .filter(|_| !self.neighbours().any(|other| other.is_near(point, reach)))
    }

    fn cast_ray(&self, ray: Ray, filter: BodyFilter) -> Option<Hit> {
        let hits = self
            .neighbours()
            .filter(|other| filter.includes(other.body, self))
            .filter_map(|other| other.hit(ray));
        hits.chain(self.world.cast_ray(ray, filter)).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn cast_capsule(&self, capsule: Capsule, from: Pose, direction: Vec3, reach: f32) -> Option<Hit> {
        self.world.cast_capsule(capsule, from, direction, reach)
    }

    fn closest_point(&self, point: Vec3, reach: f32, filter: BodyFilter) -> Option<Hit> {
        self.world.closest_point(point, reach, filter)
    }

    fn has_loose_bodies(&self) -> bool {
        !matches!(self.filter, Filter::Stiffen) && self.world.has_loose_bodies()
    }

    fn has_sensors(&self) -> bool {
        self.world.has_sensors()
    }

    fn sensors(&self, capsule: Capsule, at: Pose, each: &mut dyn FnMut(ColliderId)) {
        self.world.sensors(capsule, at, each);
    }

    fn marks(&self) -> &Marks {
        self.world.marks()
    }
}
