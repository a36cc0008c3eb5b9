//! Watching the questions that a controller asks.

use std::cell::RefCell;

use gravlab_core::glam::Vec3;
use gravlab_core::{BodyFilter, Capsule, Contact, Hit, Pose, Ray, Surroundings};

/// A question that a controller put to the engine, as a line that can be drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Probe {
    /// What was asked.
    pub kind: ProbeKind,
    /// Where it started.
    pub from: Vec3,
    /// What it found, or where it gave up.
    pub to: Vec3,
    /// The normal of what it found.
    pub normal: Option<Vec3>,
}

/// The method of [`Surroundings`] that a [`Probe`] called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProbeKind {
    /// `cast_ray`.
    Ray,
    /// `cast_capsule`.
    Sweep,
    /// `closest_point`.
    ClosestPoint,
    /// `overlaps`, with its closest contact.
    Overlap,
}

/// Passes questions on, and keeps a note of each.
pub(crate) struct Recorder<'a> {
    pub(crate) world: &'a dyn Surroundings,
    pub(crate) probes: RefCell<&'a mut Vec<Probe>>,
}

impl Recorder<'_> {
    fn note(&self, kind: ProbeKind, from: Vec3, missed_at: Vec3, hit: Option<Hit>) -> Option<Hit> {
        let (to, normal) = (hit.map_or(missed_at, |hit| hit.point), hit.map(|hit| hit.normal));
        self.probes.borrow_mut().push(Probe { kind, from, to, normal });
        hit
    }
}

impl Surroundings for Recorder<'_> {
    fn cast_ray(&self, ray: Ray, filter: BodyFilter) -> Option<Hit> {
        let hit = self.world.cast_ray(ray, filter);
        self.note(ProbeKind::Ray, ray.origin, ray.origin + ray.direction * ray.reach, hit)
    }

    fn cast_capsule(&self, capsule: Capsule, from: Pose, direction: Vec3, reach: f32) -> Option<Hit> {
        let hit = self.world.cast_capsule(capsule, from, direction, reach);
        self.note(ProbeKind::Sweep, from.position, from.position + direction * reach, hit)
    }

    fn closest_point(&self, point: Vec3, reach: f32, filter: BodyFilter) -> Option<Hit> {
        self.note(ProbeKind::ClosestPoint, point, point, self.world.closest_point(point, reach, filter))
    }

    fn overlaps(&self, capsule: Capsule, at: Pose, margin: f32, each: &mut dyn FnMut(Contact)) {
        let mut closest = None;
        self.world.overlaps(capsule, at, margin, &mut |contact| {
            contact.keep_if_closer(&mut closest);
            each(contact);
        });
        let hit = closest.map(|contact| Hit::new(contact.body, contact.point, contact.normal, contact.gap));
        self.note(ProbeKind::Overlap, at.position, at.position, hit);
    }

    gravlab_core::pass_on!(world: motion, bodies_near, collider_at, is_dynamic, sensors);
    gravlab_core::pass_on!(world: pieces, overview, marks);
}
