//! One place to stand.
//!
//! Each body has a grid of cubes in its own frame, so what is found rides with it. A cube has a spot if the ground is
//! just below its centre, along gravity there. That leaves one layer of spots on any surface, however it is turned.

use gravlab_core::glam::{IVec3, Vec3};
use gravlab_core::mover::solver::{self, Plane};
use gravlab_core::{BodyFilter, BodyId, Capsule, Contact, Pose, Surroundings, heading};

use crate::profile::Profile;
use crate::site::{Site, cast};

/// The least and the usual height of a cube's centre over the ground of its spot, in spacings. Round numbers are
/// avoided, since a level's surfaces lie at those.
const LOWEST: f32 = 0.13;
pub(crate) const USUAL_HEIGHT: f32 = LOWEST + 0.5;
/// How far round a spot walls are looked for, in spacings: a little over half a diagonal.
pub(crate) const WATCHED: f32 = 0.9;
/// What it keeps between itself and a wall, in radii.
const SKIN: f32 = 0.1;

/// A cube of a body's grid.
pub(crate) type Cell = (BodyId, IVec3);

/// A place on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Foothold {
    /// Where the feet are.
    pub point: Vec3,
    /// The unit direction against gravity.
    pub up: Vec3,
    /// The unit normal of the ground.
    pub normal: Vec3,
}

impl Foothold {
    pub(crate) fn to_world(self, frame: Pose) -> Self {
        Self {
            point: frame.to_world(self.point),
            up: frame.rotation * self.up,
            normal: frame.rotation * self.normal,
        }
    }

    pub(crate) fn centre(self, profile: &Profile) -> Vec3 {
        self.point + self.up * profile.character.capsule.half_height()
    }

    /// The ground that is within `reach` below a point, if it is level enough to stand on, and whose it is.
    pub(crate) fn below(
        from: Vec3,
        up: Vec3,
        reach: f32,
        profile: &Profile,
        world: &dyn Surroundings,
    ) -> Option<(Self, BodyId)> {
        let (hit, radius) = (cast(world, from, -up, reach)?, profile.character.capsule.radius);
        // At an edge that gravity bends round, a ray finds one face or the other, and a capsule neither.
        let (above, body) = (hit.point + up * radius, BodyFilter::Body(hit.body));
        let rounded = || Some(world.closest_point(above, 2.0 * radius, body)?.normal);
        let is_walkable = |normal: &Vec3| profile.is_walkable(*normal, up);
        let normal = Some(hit.normal).filter(is_walkable).or_else(rounded).filter(is_walkable)?;
        Some((Self { point: hit.point, up, normal }, hit.body))
    }

    /// What is near, and too high to step on.
    fn walls(self, profile: &Profile, world: &dyn Surroundings) -> Vec<Contact> {
        let (Capsule { height, radius }, step) = (profile.character.capsule, profile.rules.step_height);
        let trunk = Capsule { height: (height - step).max(2.0 * radius), radius };
        let at = Pose::new(
            self.point + self.up * (height - trunk.half_height()),
            heading::between(Vec3::Y, self.up, Vec3::X),
        );
        let mut walls = Vec::new();
        world.overlaps(trunk, at, WATCHED * profile.spacing(), &mut |contact| {
            let is_high = (contact.point - self.point).dot(self.normal) > 0.95 * step;
            if is_high || contact.normal.dot(self.up) < 0.05 {
                walls.push(contact);
            }
        });
        walls.sort_unstable_by(|a, b| {
            a.gap.total_cmp(&b.gap).then(a.normal.element_sum().total_cmp(&b.normal.element_sum()))
        });
        walls
    }
}

/// A place with room to stand, in its body's frame.
#[derive(Clone, Debug)]
pub(crate) struct Spot {
    pub(crate) cell: Cell,
    pub(crate) foot: Foothold,
    /// The shifts from it that each wall allows.
    pub(crate) walls: Box<[Plane]>,
    /// Whether there is anything overhead, from which one might jump down.
    pub(crate) is_covered: bool,
}

impl Spot {
    pub(crate) fn of((body, index): Cell, profile: &Profile, site: &Site) -> Option<Self> {
        let (frame, spacing, capsule) = (site.pose(body), profile.spacing(), profile.character.capsule);
        // A layer of cubes across this normal is so thick.
        let thickness = |normal: Vec3| spacing * (frame.rotation.inverse() * normal).abs().max_element();
        let mut centre = frame.to_world(index.as_vec3() * spacing);
        if let Some(normal) = profile.character.plane {
            let aside = Some(normal.dot(centre) - profile.offset)
                .filter(|aside| aside.abs() <= 0.501 * thickness(normal))?;
            centre -= normal * aside;
        }
        let (up, level, obstacles) = (site.up_at(centre), site.with(body), site.obstacles(body));
        let below = |from, reach| {
            Some(Foothold::below(from, up, reach, profile, &level).filter(|found| found.1 == body)?.0)
        };
        let mut foot = below(centre, 2.0 * spacing)?;
        let height = (centre - foot.point).dot(foot.normal) - LOWEST * spacing;
        // Layers overlap a little, or curved ground would have holes.
        if !(0.0..1.05 * thickness(foot.normal)).contains(&height) {
            return None;
        }

        // A spot that is too near a wall moves away from it, so that a narrow door has spots too.
        let in_the_way = |wall: &&Contact| !profile.is_walkable(wall.normal, up);
        let mut walls = foot.walls(profile, &obstacles);
        if walls.iter().filter(in_the_way).any(|wall| wall.gap < 0.0) {
            let way_out = |skin: f32| {
                let planes = walls.iter().filter(in_the_way).map(|wall| {
                    let (normal, facing) = wall.normal.reject_from_normalized(up).normalize_and_length();
                    Plane { normal, least: (skin * facing - wall.gap) / facing.max(1e-3), slop: 1e-4 }
                });
                solver::closest(&planes.collect::<Vec<_>>(), Vec3::ZERO)
            };
            let shift = way_out(SKIN * capsule.radius)
                .or_else(|| way_out(0.0))
                .filter(|shift| shift.length() < spacing)?;
            let shift = profile.character.plane.map_or(shift, |normal| shift.reject_from_normalized(normal));
            foot = below(foot.centre(profile) + shift, capsule.height)?;
            walls = foot.walls(profile, &obstacles);
            if walls.iter().filter(in_the_way).any(|wall| wall.gap < -0.01 * capsule.radius) {
                return None;
            }
        }

        let is_over = |wall: &Contact| {
            (wall.point - foot.point).reject_from_normalized(up).length() < capsule.radius / 2.0
        };
        if walls.iter().any(|wall| wall.gap < 0.0 && is_over(wall)) {
            // It is buried in something low.
            return None;
        }

        let own = frame.rotation.inverse();
        let mut planes = Vec::<Plane>::new();
        for wall in walls {
            // What is low blocks the feet, though the trunk would pass over it.
            let (level, distance) =
                (foot.point - wall.point).reject_from_normalized(up).normalize_and_length();
            let (normal, gap) = if wall.normal.dot(up) > 0.05 {
                (level, distance - capsule.radius)
            } else {
                (wall.normal, wall.gap)
            };
            let plane = Plane { normal: own * normal, least: -gap.max(0.0), slop: SKIN * capsule.radius };
            if planes.iter().all(|known| known.normal.dot(plane.normal) < 0.99) {
                planes.push(plane);
            }
        }
        Some(Self {
            cell: (body, index),
            is_covered: cast(&level, foot.centre(profile), up, profile.drop).is_some(),
            foot: Foothold { point: frame.to_own(foot.point), up: own * up, normal: own * foot.normal },
            walls: planes.into(),
        })
    }
}
