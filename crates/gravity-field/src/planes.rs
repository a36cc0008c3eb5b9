//! The surfaces near a capsule as flat planes, and the smallest shift that clears them all.

use gravlab_core::Contact;
use gravlab_core::glam::Vec3;

/// More than a capsule can touch at once, when those that face the same way count as one.
const MOST_PLANES: usize = 12;
const MOST_PUSHES: usize = 24;
/// Overlap that is left alone, m. It is about a rounding error 1 km from the origin.
pub(crate) const SLOP: f32 = 1e-4;

/// One surface, and the direction in which it may push the capsule.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane {
    pub(crate) contact: Contact,
    pub(crate) push: Vec3,
    pub(crate) is_ground: bool,
}

impl Plane {
    /// The gap once the capsule has moved by `shift`.
    pub(crate) fn gap_after(&self, shift: Vec3) -> f32 {
        self.contact.gap + self.contact.normal.dot(shift)
    }
}

/// A few planes, with no allocation.
pub(crate) struct Planes {
    planes: [Option<Plane>; MOST_PLANES],
    count: usize,
}

impl Planes {
    pub(crate) fn new() -> Self {
        Self { planes: [None; MOST_PLANES], count: 0 }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Plane> {
        self.planes[..self.count].iter().flatten()
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Plane> {
        self.planes[..self.count].iter_mut().flatten()
    }

    /// Adds a contact that pushes along its normal. When there is no room, the farthest goes.
    pub(crate) fn add(&mut self, contact: Contact) {
        /// The cosine between normals that face the same way.
        const SAME: f32 = 0.99999;
        let plane = Plane { contact, push: contact.normal, is_ground: false };
        let twin = self.iter().position(|known| known.contact.normal.dot(contact.normal) > SAME);
        if twin.is_none() && self.count < MOST_PLANES {
            self.planes[self.count] = Some(plane);
            self.count += 1;
            return;
        }
        let farthest = || {
            self.iter()
                .enumerate()
                .max_by(|a, b| a.1.contact.gap.total_cmp(&b.1.contact.gap))
                .map(|(index, _)| index)
        };
        if let Some(index) = twin.or_else(farthest)
            && self.planes[index].is_some_and(|known| contact.gap < known.contact.gap)
        {
            self.planes[index] = Some(plane);
        }
    }

    /// The plane that the capsule is deepest in once it has moved by `shift`.
    pub(crate) fn deepest(&self, shift: Vec3) -> Option<(&Plane, f32)> {
        self.iter().map(|plane| (plane, plane.gap_after(shift))).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Pushes on from `shift`, each plane along `push_of` it, until the capsule is clear of them all.
    /// An error holds how far it got, if they cannot all be cleared within `farthest` metres.
    pub(crate) fn clear(
        &self,
        mut shift: Vec3,
        farthest: f32,
        push_of: impl Fn(&Plane) -> Vec3,
    ) -> Result<Vec3, Vec3> {
        let mut last: Option<&Plane> = None;
        for _ in 0..MOST_PUSHES {
            let Some((plane, gap)) = self.deepest(shift).filter(|&(_, gap)| gap < -SLOP) else {
                return Ok(shift);
            };
            let mut push = push_of(plane);
            // In a wedge, two planes would push it back and forth for ever. Go along the last one instead.
            if let Some(last) = last.filter(|last| last.contact.normal.dot(push) < 0.0) {
                let along = push
                    - push_of(last)
                        * (last.contact.normal.dot(push) / last.contact.normal.dot(push_of(last)));
                if along.dot(plane.contact.normal) > -gap * along.length() / farthest {
                    push = along;
                }
            }
            let pushed = shift - push * (gap / push.dot(plane.contact.normal));
            if pushed.length() > farthest {
                return Err(pushed.clamp_length_max(farthest));
            }
            (shift, last) = (pushed, Some(plane));
        }
        Err(shift)
    }
}
