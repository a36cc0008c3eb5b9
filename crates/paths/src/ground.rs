//! The spots that have been found for one profile, and what is known of the ways between them.

use gravlab_core::glam::{IVec3, Vec3};
use gravlab_core::{BodyFilter, BodyId, Portable, Surroundings};
use rustc_hash::FxHashMap;

use crate::pilot::Gait;
use crate::profile::Profile;
use crate::site::{Site, cast};
use crate::spot::{Cell, Foothold, Spot, USUAL_HEIGHT};

/// A spot's index. That depends on what was searched before, so nothing may be ordered by it.
pub(crate) type SpotId = u32;

/// A spot, and the centre of a capsule that stands near it.
pub(crate) type Place = (SpotId, Vec3);

/// A way that there may be between two spots, in either direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub(crate) to: SpotId,
    /// m.
    pub(crate) cost: f32,
    /// Whether it is surely a walk. Any other must be tried.
    pub(crate) is_plain: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Links {
    pub(crate) list: Vec<Link>,
    /// Whether there is plain ground on every side.
    pub(crate) is_inland: bool,
    /// What came of each try from this spot.
    pub(crate) trials: Vec<(SpotId, Option<Gait>)>,
}

/// All that it holds follows from the level as it is now, so forgetting any of it changes no path.
#[derive(Clone, Debug)]
pub(crate) struct Ground {
    pub(crate) profile: Profile,
    cells: FxHashMap<Cell, Option<SpotId>>,
    pub(crate) spots: Vec<Spot>,
    pub(crate) links: Vec<Option<Links>>,
}

impl Ground {
    pub(crate) fn new(profile: Profile) -> Self {
        Self { profile, cells: FxHashMap::default(), spots: Vec::new(), links: Vec::new() }
    }

    pub(crate) fn spot(&self, id: SpotId) -> &Spot {
        &self.spots[id as usize]
    }

    pub(crate) fn body(&self, id: SpotId) -> BodyId {
        self.spot(id).cell.0
    }

    /// In world space.
    pub(crate) fn foot(&self, id: SpotId, site: &Site) -> Foothold {
        self.spot(id).foot.to_world(site.pose(self.body(id)))
    }

    pub(crate) fn centre(&self, id: SpotId, site: &Site) -> Vec3 {
        site.pose(self.body(id)).to_world(self.spot(id).foot.centre(&self.profile))
    }

    /// Whether no wall stops a short shift from a spot, which is in world space.
    pub(crate) fn allows(&self, id: SpotId, shift: Vec3, site: &Site) -> bool {
        let own = site.pose(self.body(id)).rotation.inverse() * shift;
        self.spot(id).walls.iter().all(|wall| wall.allows(own))
    }

    pub(crate) fn at(&mut self, cell: Cell, site: &Site) -> Option<SpotId> {
        *self.cells.entry(cell).or_insert_with(|| {
            self.spots.push(Spot::of(cell, &self.profile, site)?);
            self.links.push(None);
            Some(self.spots.len() as SpotId - 1)
        })
    }

    /// The cube of `body` that should have the spot for a `point` of the ground.
    pub(crate) fn cell(&self, body: BodyId, point: Vec3, up: Vec3, site: &Site) -> Cell {
        let spacing = self.profile.spacing();
        (body, (site.pose(body).to_own(point + up * USUAL_HEIGHT * spacing) / spacing).round().as_ivec3())
    }

    /// The spots of a cube and of those that touch it.
    pub(crate) fn around(&mut self, (body, middle): Cell, site: &Site) -> impl Iterator<Item = SpotId> {
        let shifts = (0..27).map(|each| IVec3::new(each % 3, each / 3 % 3, each / 9) - 1);
        shifts.filter_map(move |shift| self.at((body, middle.saturating_add(shift)), site))
    }

    /// The spot for something that is at `point`, on the ground or over it, and the centre of a capsule that stands there.
    pub(crate) fn locate(&mut self, point: Vec3, site: &Site) -> Option<Place> {
        let (profile, up) = (self.profile, site.up_at(point));
        let (capsule, spacing) = (profile.character.capsule, profile.spacing());
        let below = cast(site, point + up * capsule.radius / 2.0, -up, 4.0 * profile.drop);
        // On an edge, the ray may miss what it stands on.
        let may_be_on_an_edge = below.is_none_or(|hit| hit.distance > capsule.height);
        let (feet, reach) = (point - up * capsule.half_segment(), 1.5 * capsule.radius);
        let beside =
            may_be_on_an_edge.then(|| site.closest_point(feet, reach, BodyFilter::Everything)).flatten();
        let hit = beside.filter(|hit| hit.normal.dot(up) > 0.5).or(below)?;
        let (centre, mut near) = (hit.point + up * capsule.half_height(), Vec::new());
        for body in site.bodies(hit.body, hit.point, spacing) {
            near.extend(self.around(self.cell(body, hit.point, up, site), site));
        }
        // One on another storey, or round a corner, is the last resort.
        let distance = |id| {
            let offset = self.centre(id, site) - centre;
            let is_open = self.allows(id, -offset, site);
            let is_higher = offset.dot(hit.normal).min(offset.dot(up)) > 0.75 * profile.rules.step_height;
            let detours = f32::from(u8::from(!is_open) + 3 * u8::from(is_higher));
            offset.length() + 2.0 * offset.dot(up).abs() + detours * spacing
        };
        near.sort_by_cached_key(|&id| distance(id).to_bits());
        let nearest = |drop: f32| {
            let is_clear =
                |id| site.is_clear(hit.body, &[centre, self.centre(id, site)].map(|end| end - up * drop));
            near.iter().copied().find(|&id| is_clear(id))
        };
        let knee = (capsule.half_height() - profile.rules.step_height).max(0.0);
        Some((nearest(knee).or_else(|| nearest(0.0))?, centre))
    }

    /// Forgets all that a change within these balls may bear on.
    pub(crate) fn forget(&mut self, balls: &[(Vec3, f32)], site: &Site) {
        let (spacing, drop) = (self.profile.spacing(), self.profile.drop);
        let is_near = |(body, index): Cell, reach: f32| {
            site.layout.pose(body).is_none_or(|frame| {
                let point = frame.to_world(index.as_vec3() * spacing);
                balls.iter().any(|&(centre, radius)| centre.distance(point) <= radius + reach)
            })
        };
        let seen = drop + self.profile.character.capsule.height + 2.0 * spacing;
        self.cells.retain(|&cell, _| !is_near(cell, seen));
        let linked = seen + drop.portable_hypot(self.profile.range(-drop)) + 4.0 * spacing;
        for (spot, links) in self.spots.iter().zip(&mut self.links) {
            links.take_if(|_| is_near(spot.cell, linked));
        }
    }
}
