//! Guessing where a jump or a drop might join a spot to. A trial settles it.

use gravlab_core::glam::Vec3;
use gravlab_core::{BodyFilter, Surroundings};

use crate::ground::{Ground, Link, SpotId};
use crate::site::{Site, cast};

/// What leaving the ground costs beyond its length, in spacings.
pub(crate) const EFFORT: f32 = 2.0;
/// The most surfaces that one ray goes through.
const STOREYS: usize = 6;

impl Ground {
    /// A link from a capsule's `centre`. It costs more than a walk over the grid can, so it is never tried beside one.
    pub(crate) fn leap(&self, centre: Vec3, to: SpotId, site: &Site) -> Link {
        let cost = 1.2 * self.centre(to, site).distance(centre) + EFFORT * self.profile.spacing();
        Link { to, cost, is_plain: false }
    }

    /// The ground that is beyond a spot in one direction, on any storey.
    pub(crate) fn look_along(&mut self, id: SpotId, way: Vec3, site: &Site) -> Vec<SpotId> {
        let (foot, drop, stride) = (self.foot(id, site), self.profile.drop, 0.75 * self.profile.spacing());
        let strides = 1..=(self.profile.range(-drop) / stride) as u32;
        let found = strides.flat_map(|strides| {
            let point = foot.point + way * stride * strides as f32;
            let up = site.up_at(point + foot.up * self.profile.character.capsule.half_height());
            self.look_through(id, point + up * drop, -up, 2.0 * drop, site)
        });
        found.collect()
    }

    /// The ground that is overhead or under a one-way platform, and the nearest on each other body.
    pub(crate) fn look_across(&mut self, id: SpotId, site: &Site) -> Vec<SpotId> {
        let (own, foot, drop) = (self.body(id), self.foot(id, site), self.profile.drop);
        let (centre, mut found) = (foot.centre(&self.profile), Vec::new());
        if self.spot(id).is_covered {
            found.extend(self.look_through(id, centre, foot.up, drop, site));
        }
        if site.marks().is_one_way(own) {
            found.extend(self.look_through(id, centre, -foot.up, drop, site));
        }
        let (eye, reach) = (centre + foot.up * self.profile.character.jump_height, self.profile.range(0.0));
        let sight = reach + eye.distance(foot.point);
        for body in site.bodies(own, centre, reach).into_iter().filter(|&body| body != own) {
            let Some(hit) = site.closest_point(eye, sight, BodyFilter::Body(body)) else { continue };
            let near: Vec<_> = self.around(self.cell(body, hit.point, hit.normal, site), site).collect();
            found.extend(near.into_iter().min_by_key(|&id| self.centre(id, site).distance(centre).to_bits()));
        }
        found
    }

    /// The ground on each surface along a ray, of those that move with a spot.
    fn look_through(
        &mut self,
        id: SpotId,
        mut from: Vec3,
        way: Vec3,
        mut reach: f32,
        site: &Site,
    ) -> Vec<SpotId> {
        let (spacing, level, mut found) = (self.profile.spacing(), site.with(self.body(id)), Vec::new());
        for _ in 0..STOREYS {
            let Some(hit) = cast(&level, from, way, reach) else { break };
            let up = site.up_at(hit.point + hit.normal * 0.1 * spacing);
            let cells =
                [0.0, 0.5, -0.5].map(|shift| self.cell(hit.body, hit.point + up * shift * spacing, up, site));
            found.extend(cells.into_iter().find_map(|cell| self.at(cell, site)));
            (from, reach) = (hit.point + way * 0.01 * spacing, (reach - hit.distance).max(0.0));
        }
        found
    }

    /// Pairs of spots, on planets that do not move together, that are near enough for a hop at this instant.
    pub(crate) fn hops(&mut self, site: &Site) -> Vec<[SpotId; 2]> {
        let (mut hops, reach) = (Vec::new(), self.profile.drop);
        let closest = |point, body| site.closest_point(point, f32::INFINITY, BodyFilter::Body(body));
        let frame = |body| site.layout.frame(body);
        for (index, a) in site.planets().iter().enumerate() {
            for b in site.planets()[..index].iter().filter(|b| frame(a.body) != frame(b.body)) {
                let ends = closest(b.centre, a.body).and_then(|first| {
                    let on_b = closest(first.point, b.body)?;
                    Some([closest(on_b.point, a.body).filter(|on_a| on_a.distance <= reach)?, on_b])
                });
                let spots = ends.map(|ends| {
                    ends.map(|end| self.locate(end.point + end.normal * end.distance / 10.0, site))
                });
                if let Some([Some((a, _)), Some((b, _))]) = spots {
                    hops.push([a, b]);
                }
            }
        }
        hops
    }
}
