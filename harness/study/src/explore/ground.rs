//! Where the character can stand, and how much of that has been walked on.

use std::collections::HashMap;
use std::sync::Arc;

use fastrand::Rng;
use gravlab_core::glam::{DQuat, DVec3, I64Vec3};
use gravlab_core::solid::{Side, Solid};
use gravlab_course::{Body, Course, Input, Place, Row};
use gravlab_judge::Moment;

/// Ground this near to a walker's soles counts as covered, m.
const COVERS: f64 = 1.0;

/// A place with room to stand, at the start.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// On the surface.
    pub point: DVec3,
    /// The surface's.
    pub normal: DVec3,
    /// The intended one.
    pub(super) up: DVec3,
    /// Of the capsule that stands there.
    pub(super) centre: DVec3,
    planet: usize,
}

/// Even samples of the ground.
pub(super) struct Ground {
    /// The area up to and including each body, m². A loose one has none.
    areas: Vec<f64>,
    pub(super) spots: Vec<Spot>,
    /// What they stand for, m².
    pub(super) area: f64,
    /// The index of each, and where it is on its planet, by that planet and a cell of it.
    cells: HashMap<(usize, I64Vec3), Vec<(usize, DVec3)>>,
}

/// The area up to and including each triangle of a shape, m².
#[derive(Clone)]
struct Areas(Arc<[f64]>);

fn areas(body: &Body) -> Arc<[f64]> {
    let of = |solid: &Solid| {
        Areas(running_sum(solid.mesh().corners().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0)))
    };
    body.surface().derived(of).0
}

fn running_sum<T: FromIterator<f64>>(values: impl Iterator<Item = f64>) -> T {
    let add = |sum: &mut f64, value: f64| {
        *sum += value;
        Some(*sum)
    };
    values.scan(0.0, add).collect()
}

/// An index, each as likely as its share of a running sum.
fn pick(sums: &[f64], random: &mut Rng) -> usize {
    let wanted = random.f64() * sums[sums.len() - 1];
    sums.partition_point(|&sum| sum <= wanted).min(sums.len() - 1)
}

fn cell(point: DVec3) -> I64Vec3 {
    (point / COVERS).floor().as_i64vec3()
}

impl Ground {
    pub(super) fn of(course: &Course) -> Self {
        const SAMPLES: usize = 5000;
        /// Of all the points tried, few may be near a side-on game's plane.
        const MOST_TRIES: usize = 40 * SAMPLES;
        let own = |body: &Body| {
            if body.is_tracked() { 0.0 } else { areas(body).last().copied().unwrap_or_default() }
        };
        let areas = running_sum(course.bodies().iter().map(own));
        let mut ground = Self { areas, spots: Vec::new(), area: 0.0, cells: HashMap::new() };
        let (mut random, mut tries) = (Rng::with_seed(0), 0);
        while ground.spots.len() < SAMPLES && tries < MOST_TRIES {
            tries += 1;
            let Some(spot) = ground.sample(course, &mut random) else { continue };
            let local = course.bodies()[spot.planet].place_at(0.0).to_local(spot.point);
            ground.cells.entry((spot.planet, cell(local))).or_default().push((ground.spots.len(), local));
            ground.spots.push(spot);
        }
        ground.area = ground.whole_area() * ground.spots.len() as f64 / tries as f64;
        ground
    }

    pub(super) fn whole_area(&self) -> f64 {
        self.areas.last().copied().unwrap_or_default()
    }

    /// A point of the surface, with every square metre equally likely, if it can be stood on.
    fn sample(&self, course: &Course, random: &mut Rng) -> Option<Spot> {
        /// The cosine of the steepest ground.
        const LEVEL: f64 = 0.707;
        /// An exact shape lies a little outside its triangles, m.
        const SLACK: f64 = 0.01;
        let index = pick(&self.areas, random);
        let (body, character) = (&course.bodies()[index], course.character());
        let corners = body.mesh().triangles[pick(&areas(body), random)];
        let [a, b, c] = corners
            .map(|corner| body.place_at(0.0).to_world(body.mesh().vertices[corner as usize].as_dvec3()));
        let (mut point, front) =
            (a.lerp(b.lerp(c, random.f64()), random.f64().sqrt()), (b - a).cross(c - a).normalize());
        if let Some(plane) = character.plane.map(|normal| normal.as_dvec3()) {
            let off = (point - course.start().position).dot(plane);
            point -= plane * Some(off).filter(|off| off.abs() < COVERS / 2.0)?;
        }

        let (radius, half_segment) =
            (f64::from(character.capsule.radius), f64::from(character.capsule.half_segment()));
        let at = |centre, up| {
            let place = Place::new(centre, DQuat::from_rotation_arc(DVec3::Y, up));
            Moment::of(course, Row::new(0.0, place, Input::default()), 0.0)
        };
        // An open mesh is ground on both sides. It has no inside, but its author may say which side is meant.
        let is_open = body.solid().side() == Side::Both;
        let is_within = is_open && course.spec().planets.get(index).is_some_and(|planet| planet.hollow);
        let front = if is_within { -front } else { front };
        let up = at(point + front * radius, front).up;
        let normal = if is_open && front.dot(up) < 0.0 { -front } else { front };
        let centre = point + normal * radius + up * half_segment;
        let Moment { gap, planet, .. } = (normal.dot(up) >= LEVEL).then(|| at(centre, up))?;
        let buries = |(other, body): (usize, &Body)| {
            let counts = if other == index { !is_within } else { !body.is_hollow() || other == planet };
            counts && body.surface().buries(body.place_at(0.0).to_local(centre))
        };
        let has_room = gap > -SLACK && !course.bodies().iter().enumerate().any(buries);
        has_room.then_some(Spot { point, normal, up, centre, planet })
    }

    /// For each spot, whether it is near the soles at any of these moments.
    pub(super) fn covered<'a>(
        &self,
        course: &Course,
        moments: impl Iterator<Item = &'a Moment>,
    ) -> Vec<bool> {
        let (mut covered, half_height) =
            (vec![false; self.spots.len()], f64::from(course.character().capsule.half_height()));
        for &Moment { row, up, planet, .. } in moments {
            let soles =
                course.bodies()[planet].place_at(row.time).to_local(row.place.position - up * half_height);
            let around =
                (0..27).map(|index| cell(soles) + I64Vec3::new(index % 3, index / 3 % 3, index / 9) - 1);
            for &(index, point) in around.filter_map(|cell| self.cells.get(&(planet, cell))).flatten() {
                covered[index] |= point.distance(soles) <= COVERS;
            }
        }
        covered
    }
}
