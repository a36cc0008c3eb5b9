//! The surfaces around a capsule, and whether they hold it up.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::scene::Scene;
use super::solver::{self, Plane};
use super::tolerances::Tolerances;
use super::tread;
use crate::{Contact, Pose};

/// More than a capsule can touch at once, when those that face the same way count as one.
pub(super) const MAX_SURFACES: usize = 16;

/// What a surface is to the capsule's feet.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Ground,
    /// Level enough, but too narrow to stand on.
    Rib,
    /// A wall, a ceiling or a steep slope.
    Steep,
    /// It lies behind a closer surface, as the edge of a mesh's next triangle does, so its normal means nothing.
    Hidden,
}

#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub(super) contact: Contact,
    pub(super) kind: Kind,
}

/// The surfaces within a stride.
#[derive(Clone)]
pub(super) struct Nearby {
    surfaces: ArrayVec<Surface, MAX_SURFACES>,
    slop: f32,
}

/// For the [solver].
pub(super) type Planes = ArrayVec<Plane, MAX_SURFACES>;

impl Nearby {
    pub(super) fn gather(scene: &Scene, pose: Pose, up: Vec3) -> Self {
        let mut nearby = Self { surfaces: ArrayVec::new(), slop: scene.tolerances.slop };
        scene.overlaps(pose, scene.tolerances.stride, &mut |contact| {
            let kind = if scene.is_walkable(contact.normal, up) { Kind::Ground } else { Kind::Steep };
            nearby.add(Surface { contact, kind }, scene.tolerances);
        });
        nearby.sort();
        nearby.classify(scene, up);
        nearby.drop_seams(scene.capsule.radius);
        nearby
    }

    /// The same surfaces, after the capsule has moved by a slight `shift`.
    pub(super) fn shift(&mut self, shift: Vec3) {
        for Surface { contact, .. } in &mut self.surfaces {
            contact.gap += contact.normal.dot(shift);
        }
        self.sort();
    }

    fn sort(&mut self) {
        self.surfaces.sort_unstable_by(|a, b| a.contact.gap.total_cmp(&b.contact.gap));
    }

    /// When there is no room, the surface that says least is left out.
    fn add(&mut self, surface: Surface, tolerances: Tolerances) {
        /// The cosine between normals that are one but for rounding.
        const SAME: f32 = 0.999_999;
        // A body that is crushing it will be ignored, and so cannot speak for another.
        let can_merge = |a: &Contact, b: &Contact| a.body == b.body || a.gap.min(b.gap) >= -tolerances.touch;
        let is_twin = |known: &Contact| {
            known.normal.dot(surface.contact.normal) > SAME && can_merge(known, &surface.contact)
        };
        let known = &mut self.surfaces;
        if let Some(twin) = known.iter_mut().find(|each| is_twin(&each.contact)) {
            if surface.contact.gap < twin.contact.gap {
                *twin = surface;
            }
        } else if known.try_push(surface).is_err() {
            let contact = |index: usize| known.get(index).unwrap_or(&surface).contact;
            // How far a stride could enter the farther of two surfaces, if only the closer were known.
            let loss = |(a, b): (usize, usize)| {
                let (first, second) = (contact(a), contact(b));
                let depth =
                    tolerances.stride * first.normal.distance(second.normal) - (first.gap - second.gap).abs();
                can_merge(&first, &second).then_some((depth, if first.gap > second.gap { a } else { b }))
            };
            let pairs = (0..=MAX_SURFACES).flat_map(|a| (0..a).map(move |b| (a, b)));
            let least = pairs.filter_map(loss).min_by(|a, b| a.0.total_cmp(&b.0));
            if let Some(slot) = least.and_then(|(_, index)| known.get_mut(index)) {
                *slot = surface;
            }
        }
    }

    fn classify(&mut self, scene: &Scene, up: Vec3) {
        for index in 0..self.surfaces.len() {
            let Surface { contact, kind } = self.surfaces[index];
            // Ground behind ground is still ground: it is the way on over a mesh.
            let hides = |closer: &Surface| {
                (kind, closer.kind) != (Kind::Ground, Kind::Ground)
                    && (contact.point - closer.contact.point).dot(closer.contact.normal) <= 2.0 * self.slop
                    && closer.contact.gap > -scene.tolerances.crush
            };
            let towers = |other: &Surface| {
                let line = other.contact.point - contact.point;
                other.kind == Kind::Steep
                    && line.reject_from_normalized(up).length() < scene.level_enough * line.length()
                    && line.dot(up) > 0.0
            };
            if self.surfaces[..index].iter().any(hides) {
                self.surfaces[index].kind = Kind::Hidden;
            } else if kind == Kind::Ground && self.iter().any(towers) && tread::is_rib(scene, &contact, up) {
                self.surfaces[index].kind = Kind::Rib;
            }
        }
    }

    /// A seam in a flat wall faces almost as the wall does. In a crease, even that would bar the way.
    fn drop_seams(&mut self, radius: f32) {
        // The cosine of a few degrees. A real corner so slight is entered by less than a crush.
        let flush = 1.0 - 4.0 * self.slop / radius;
        let mut kept = 0;
        for index in 0..self.surfaces.len() {
            let Surface { contact, kind } = self.surfaces[index];
            let is_flush = |face: &Surface| {
                face.contact.body == contact.body && face.contact.normal.dot(contact.normal) > flush
            };
            if kind != Kind::Hidden || !self.surfaces[..kept].iter().any(is_flush) {
                (self.surfaces[kept], kept) = (self.surfaces[index], kept + 1);
            }
        }
        self.surfaces.truncate(kept);
    }

    /// The closest first.
    pub(super) fn iter(&self) -> std::slice::Iter<'_, Surface> {
        self.surfaces.iter()
    }

    pub(super) fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Contact> + Clone {
        self.iter().filter(move |surface| surface.kind == kind).map(|surface| &surface.contact)
    }

    /// How deep the capsule is in the level, m.
    pub(super) fn depth(&self) -> f32 {
        self.iter().next().map_or(0.0, |closest| (-closest.contact.gap).max(0.0))
    }

    /// Allows the shifts that do not enter a surface, or go deeper into it.
    pub(super) fn no_deeper(&self, contact: &Contact) -> Plane {
        // Slop that is used up is not given again, or the capsule would creep in.
        let slop = (self.slop + contact.gap).clamp(self.slop / 100.0, self.slop);
        // Nor is a gap that rounding would keep it from closing.
        let room = if contact.gap > self.slop / 2.0 { contact.gap } else { 0.0 };
        Plane { normal: contact.normal, least: -room, slop }
    }

    /// Allows the shifts that end clear of a surface.
    pub(super) fn clear_of(&self, contact: &Contact) -> Plane {
        Plane { normal: contact.normal, least: -contact.gap, slop: self.slop }
    }

    /// The creases between steep faces that are gentle enough to walk along, each as the ground that
    /// it amounts to. Only faces within `reach` count.
    pub(super) fn creases(&self, scene: &Scene, up: Vec3, reach: f32) -> impl Iterator<Item = Contact> {
        /// The squared sine between faces that are parallel but for rounding.
        const PARALLEL: f32 = 1e-6;
        /// A rib counts only against a face that is this nearly opposite, or a ribbed corner would be a ladder.
        const OPPOSITE: f32 = -0.7;
        let faces = self
            .iter()
            .filter(move |face| matches!(face.kind, Kind::Steep | Kind::Rib) && face.contact.gap <= reach);
        let level = move |face: &Surface| face.contact.normal.reject_from_normalized(up).normalize_or_zero();
        let pairs = faces
            .clone()
            .enumerate()
            .flat_map(move |(index, a)| faces.clone().take(index).map(move |b| (a, b)));
        let pairs = pairs.filter(move |(a, b)| {
            (a.kind, b.kind) == (Kind::Steep, Kind::Steep) || level(a).dot(level(b)) < OPPOSITE
        });
        pairs.filter_map(move |(Surface { contact: a, .. }, Surface { contact: b, .. })| {
            let along = a.normal.cross(b.normal);
            let squared = Some(along.length_squared()).filter(|&squared| squared > PARALLEL)?;
            // The share of the capsule's weight that each face bears.
            let loads = [b.normal.cross(along), along.cross(a.normal)].map(|across| across.dot(up) / squared);
            let (normal, facing) = (a.normal * loads[0] + b.normal * loads[1]).normalize_and_length();
            let gaps = [a, b].map(|face| (face.gap - self.slop).max(0.0));
            let gap = (gaps[0] * loads[0] + gaps[1] * loads[1]) / facing;
            let lower = if a.normal.dot(up) > b.normal.dot(up) { a } else { b };
            (loads[0] > 0.0 && loads[1] > 0.0 && facing >= scene.level_enough)
                .then(|| Contact::new(lower.body, lower.point, normal, gap))
        })
    }

    /// What holds the capsule up: ground, a gentle crease, or a pit that it cannot slide out of.
    pub(super) fn support(&self, scene: &Scene, up: Vec3) -> Option<Contact> {
        /// A pit stops a trial fall of `2 * nosing` within this share of it.
        const STOPPED: f32 = 0.1;
        let touch = scene.tolerances.touch;
        if let Some(ground) = self.of_kind(Kind::Ground).find(|ground| ground.gap <= touch) {
            return Some(*ground);
        }
        let below = self
            .iter()
            .map(|surface| surface.contact)
            .find(|contact| contact.gap <= touch && contact.normal.dot(up) > 0.0)?;
        let fall = -up * (2.0 * scene.tolerances.nosing).max(10.0 * touch);
        let planes: Planes = self.iter().map(|surface| self.no_deeper(&surface.contact)).collect();
        let fallen = solver::closest(&planes, fall).unwrap_or(Vec3::ZERO);
        let crease =
            self.creases(scene, up, touch).find(|crease| crease.gap <= touch).filter(|_| fallen != fall);
        // What stops the fall bears it, and that need not be the wall that it touches.
        let near = self.iter().map(|each| each.contact).filter(|each| each.gap <= STOPPED * fall.length());
        let bottom = near.max_by(|a, b| a.normal.dot(up).total_cmp(&b.normal.dot(up))).unwrap_or(below);
        let pit = || {
            (fallen.length() <= STOPPED * fall.length())
                .then(|| Contact::new(bottom.body, bottom.point, up, 0.0))
        };
        crease.or_else(pit)
    }
}
