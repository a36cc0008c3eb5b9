//! Straightening a path over the grid.

use gravlab_core::BodyId;
use gravlab_core::glam::Vec3;
use gravlab_core::mover::solver;

use crate::ground::{Ground, Place, SpotId};
use crate::pilot::{Aim, Gait};
use crate::site::Site;
use crate::spot::WATCHED;

/// The end of a leg of a route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint {
    pub(crate) body: BodyId,
    /// In that body's frame.
    pub(crate) aim: Aim,
}

impl Ground {
    /// The nearest place to one that is too near a wall, or inside something.
    pub(crate) fn with_room(&self, (id, centre): Place, site: &Site) -> Place {
        let (spot, frame) = (self.spot(id), site.pose(self.body(id)));
        let (own, step) = (spot.foot.centre(&self.profile), self.profile.rules.step_height);
        let shift = Some(frame.to_own(centre) - own).filter(|shift| {
            shift.dot(spot.foot.normal).abs() <= step && shift.length() <= WATCHED * self.profile.spacing()
        });
        let shift = shift.and_then(|shift| solver::closest(&spot.walls, shift)).unwrap_or_default();
        (id, frame.to_world(own + shift))
    }

    /// Whether heading straight for one place from another keeps to plain ground, and takes at most `longest` metres.
    /// It shows `each` where it is after each stride.
    pub(crate) fn march(
        &mut self,
        [(first, mut point), (last, end)]: [Place; 2],
        longest: f32,
        site: &Site,
        mut each: impl FnMut(Vec3),
    ) -> bool {
        /// In spacings.
        const STRIDE: f32 = 0.6;
        /// How far from a spot by an edge it may pass, in radii.
        const ASIDE: f32 = 0.5;
        let (profile, mut id, mut gone) = (self.profile, first, 0.0);
        let (stride, mut foot) = (STRIDE * profile.spacing(), self.foot(first, site));
        loop {
            let offset = end - point;
            let (way, level) = offset.reject_from_normalized(foot.up).normalize_and_length();
            if offset.length() <= stride || id == last {
                let is_beside = self.links(id, site).list.iter().any(|link| link.to == last && link.is_plain);
                return (id == last || is_beside) && gone + offset.length() <= longest;
            }
            // What is nearly underfoot or overhead has no direction to hold.
            if level < 0.3 * offset.length() || gone > longest {
                return false;
            }

            let before = point;
            point += way * stride;
            self.links(id, site);
            let links =
                self.links[id as usize].iter().flat_map(|links| &links.list).filter(|link| link.is_plain);
            let (body, own) = (self.body(id), site.pose(self.body(id)).to_own(point));
            let distance = |&each: &SpotId| match self.spot(each) {
                spot if spot.cell.0 == body => spot.foot.centre(&profile).distance_squared(own).to_bits(),
                _ => self.centre(each, site).distance_squared(point).to_bits(),
            };
            id = links.map(|link| link.to).chain([id]).min_by_key(distance).unwrap_or(id);
            foot = self.foot(id, site);
            let shift = point - foot.centre(&profile);
            let shift = shift - foot.up * shift.dot(foot.normal) / foot.up.dot(foot.normal);
            point = foot.centre(&profile) + shift;
            gone += before.distance(point).max(stride / 2.0);
            each(point);

            let aside = shift.reject_from_normalized(foot.up).reject_from_normalized(way).length();
            let is_firm = self.links(id, site).is_inland || aside <= ASIDE * profile.character.capsule.radius;
            let is_clear = self.allows(id, shift, site);
            if !is_firm || !is_clear || shift.length() > WATCHED * profile.spacing() {
                return false;
            }
        }
    }

    /// The fewest legs that follow a path, last first. Each of its places has the gait that leads there, if that was tried.
    pub(crate) fn straighten(&mut self, path: &[(Place, Option<Gait>)], site: &Site) -> Vec<Waypoint> {
        /// A turn by more than this cosine is one to slow down for.
        const SHARP: f32 = 0.3;
        let mut lengths = vec![0.0];
        path.windows(2)
            .for_each(|pair| lengths.push(lengths[lengths.len() - 1] + pair[0].0.1.distance(pair[1].0.1)));
        let (mut waypoints, mut from, mut heading) = (Vec::<Waypoint>::new(), 0, Vec3::ZERO);
        while from + 1 < path.len() {
            let mut span = path[from + 1..].iter().take_while(|(_, gait)| gait.is_none()).count().max(1);
            while span > 1 {
                let longest = 1.01 * (lengths[from + span] - lengths[from]);
                if self.march([path[from].0, path[from + span].0], longest, site, drop) {
                    break;
                }
                span = span * 2 / 3;
            }
            let (((id, centre), gait), start) = (path[from + span], path[from].0.1);
            let (body, gait, way) =
                (self.body(id), gait.unwrap_or_default(), (centre - start).normalize_or(heading));
            if let Some(before) = waypoints.last_mut() {
                before.aim.is_stop |= gait != Gait::Walk || way.dot(heading) < SHARP;
            }
            let is_stop = gait != Gait::Walk || from + span + 1 == path.len();
            let centre = site.pose(body).to_own(centre);
            waypoints.push(Waypoint { body, aim: Aim { centre, gait, is_stop } });
            (from, heading) = (from + span, way);
        }
        waypoints.reverse();
        waypoints
    }
}
