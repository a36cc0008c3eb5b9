//! The ways from a spot to those beside it.

use std::f32::consts::TAU;

use gravlab_core::Portable;
use gravlab_core::glam::Vec3;

use crate::ground::{Ground, Link, Links, SpotId};
use crate::site::Site;
use crate::spot::{Foothold, WATCHED};

/// The directions in which a spot looks for what is beyond an edge or a wall.
const DIRECTIONS: i32 = 16;
/// A neighbour within this cosine of a direction shows that the ground goes on that way.
const SERVED: f32 = 0.78;
/// What a walk that must be tried costs beyond its length, in spacings, so that a plain one beside it spares the try.
const DOUBT: f32 = 0.3;

impl Ground {
    pub(crate) fn links(&mut self, id: SpotId, site: &Site) -> &mut Links {
        let found = self.links[id as usize].is_none().then(|| self.find_links(id, site));
        self.links[id as usize].get_or_insert_with(|| found.expect("it was missing"))
    }

    fn find_links(&mut self, id: SpotId, site: &Site) -> Links {
        let (own, foot, spacing) = (self.spot(id).cell, self.foot(id, site), self.profile.spacing());
        let (centre, mut near) = (foot.centre(&self.profile), Vec::new());
        for body in site.bodies(own.0, foot.point, 1.5 * spacing) {
            let cell = if body == own.0 { own } else { self.cell(body, foot.point, foot.up, site) };
            near.extend(self.around(cell, site));
        }
        let is_plain_back = |other: SpotId| {
            let mut back = self.links[other as usize].iter().flat_map(|links| &links.list);
            back.any(|link| link.to == id && link.is_plain)
        };
        let link = |to| {
            let is_plain = is_plain_back(to) || self.is_plain(id, to, site);
            let length = self.centre(to, site).distance(centre);
            Link { to, cost: if is_plain { length } else { length + DOUBT * spacing }, is_plain }
        };
        let mut list: Vec<_> = near.into_iter().filter(|&to| to != id).map(link).collect();

        let plain = list.iter().filter(|link| link.is_plain).map(|link| {
            let way =
                (self.centre(link.to, site) - centre).reject_from_normalized(foot.up).normalize_or_zero();
            (way, self.spot(link.to).is_covered && !self.spot(id).is_covered)
        });
        let (plain, rotation) = (plain.collect::<Vec<_>>(), site.pose(own.0).rotation);
        let (right, forward) = self.spot(id).foot.up.any_orthonormal_pair();
        let (mut is_inland, mut beyond) = (true, Vec::new());
        for direction in 0..DIRECTIONS {
            let angle = direction as f32 * TAU / DIRECTIONS as f32;
            let way = rotation * (right * angle.portable_cos() + forward * angle.portable_sin());
            let mut that_way = plain.iter().filter(|(toward, _)| toward.dot(way) > SERVED).peekable();
            is_inland &= that_way.peek().is_some();
            // Neighbours take turns, which halves the rays.
            let has_its_turn = (direction ^ own.1.x ^ own.1.y ^ own.1.z) & 1 == 0;
            if has_its_turn && that_way.all(|&(_, goes_under)| goes_under) {
                beyond.extend(self.look_along(id, way, site));
            }
        }
        beyond.extend(self.look_across(id, site));
        for to in beyond {
            if to != id && list.iter().all(|known| known.to != to) {
                list.push(self.leap(centre, to, site));
            }
        }
        Links { list, is_inland, trials: Vec::new() }
    }

    /// Whether the ground between two spots is surely level enough, and clear.
    fn is_plain(&self, a: SpotId, b: SpotId, site: &Site) -> bool {
        let (profile, feet) = (&self.profile, [a, b].map(|id| self.foot(id, site)));
        let [from, to] = feet.map(|foot| foot.centre(profile));
        let is_clear = from.distance(to) <= 2.2 * WATCHED * profile.spacing()
            && feet[0].up.dot(feet[1].up) > 0.5
            && self.allows(a, (to - from) / 2.0, site)
            && self.allows(b, (from - to) / 2.0, site);
        let is_even = |own: &Foothold, other: &Foothold| {
            let step = |normal: Vec3| (other.point - own.point).dot(normal).abs();
            step(own.normal).min(step(other.normal)) <= 0.75 * profile.rules.step_height
        };
        let (up, reach) = ((feet[0].up + feet[1].up).normalize_or_zero(), profile.character.capsule.height);
        is_clear
            && Foothold::below(from.midpoint(to), up, reach, profile, &site.with(self.body(a)))
                .is_some_and(|(middle, _)| feet.iter().all(|foot| is_even(foot, &middle)))
    }
}
