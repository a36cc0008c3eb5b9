//! Places where a character has room to stand.

use std::borrow::Cow;
use std::ops::Range;

use fastrand::Rng;
use gravlab_core::field::Aim;
use gravlab_core::glam::{DQuat, DVec3};
use gravlab_core::solid::{Mesh, Side};
use gravlab_course::spec::Start;
use gravlab_course::{Body, Course, Input, Place, Row, angle_between};

use crate::moment::Moment;

/// Ground this near to a side-on game's plane counts as in it, m.
const NEAR_PLANE: f64 = 0.5;

/// A place with room to stand, at the start.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// On the surface.
    pub point: DVec3,
    /// The surface's.
    pub normal: DVec3,
    /// The intended one.
    pub up: DVec3,
    /// Of the capsule that stands there.
    pub centre: DVec3,
    /// The index of the nearest planet.
    pub planet: usize,
}

/// Picks [`Spot`]s at random.
pub struct Sampler<'a> {
    course: &'a Course,
    /// The area up to and including each body, m².
    areas: Vec<f64>,
    /// Each body's faces that count, and the area up to and including each.
    faces: Vec<(Cow<'a, Mesh>, Vec<f64>)>,
}

/// A body's faces that are within a box, cut smaller where they cross its sides.
fn clipped(body: &Body, (least, greatest): (DVec3, DVec3)) -> Mesh {
    let (place, fine) = (body.place_at(0.0), least.distance(greatest) / 50.0);
    let (mut waiting, mut kept) = (body.mesh().corners().collect::<Vec<_>>(), Vec::new());
    while let Some(corners @ [a, b, c]) = waiting.pop() {
        let [x, y, z] = corners.map(|corner| place.to_world(corner));
        let (low, high) = (x.min(y).min(z), x.max(y).max(z));
        if low.cmpgt(greatest).any() || high.cmplt(least).any() {
            continue;
        }
        if low.distance(high) < fine || low.cmpge(least).all() && high.cmple(greatest).all() {
            kept.push(corners);
        } else {
            let [ab, bc, ca] = [a.midpoint(b), b.midpoint(c), c.midpoint(a)];
            waiting.extend([[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]);
        }
    }
    Mesh::weld(kept)
}

fn running_sum(values: impl Iterator<Item = f64>) -> Vec<f64> {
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

impl Spot {
    /// The start of a course that puts the character here. In a side-on game, it faces along its plane.
    pub fn start(&self, course: &Course) -> Start {
        let along =
            course.character().plane.and_then(|normal| self.up.cross(normal.as_dvec3()).try_normalize());
        Start::centred(course, self.centre, self.up, along.unwrap_or(self.up.any_orthonormal_vector()))
    }
}

impl<'a> Sampler<'a> {
    /// For the bodies of a course that are not loose. Of a backdrop, it takes only what is near the rest.
    pub fn new(course: &'a Course) -> Self {
        let near = course.foreground().map(|(least, greatest)| {
            let margin = (greatest - least).max_element() / 8.0;
            (least - margin, greatest + margin)
        });
        let faces = course.bodies().iter().map(|body| {
            let mesh = near.map_or(Cow::Borrowed(body.mesh()), |near| Cow::Owned(clipped(body, near)));
            let counted = mesh.corners().take_while(|_| !body.is_tracked());
            let areas = running_sum(counted.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0));
            (mesh, areas)
        });
        let faces: Vec<_> = faces.collect();
        let areas = running_sum(faces.iter().map(|(_, areas)| areas.last().copied().unwrap_or_default()));
        Self { course, areas, faces }
    }

    /// Of all their surfaces, m².
    pub fn area(&self) -> f64 {
        self.areas.last().copied().unwrap_or_default()
    }

    /// A point of the surface, with every square metre equally likely, if it can be stood on.
    pub fn sample(&self, random: &mut Rng) -> Option<Spot> {
        self.sample_sloping(0.0..45.01, random)
    }

    /// Likewise, if it has room for the character and one of these slopes, in degrees.
    pub fn sample_sloping(&self, slopes: Range<f64>, random: &mut Rng) -> Option<Spot> {
        /// An exact shape lies a little outside its triangles, m.
        const SLACK: f64 = 0.01;
        let (course, index) = (self.course, pick(&self.areas, random));
        let (body, character) = (&course.bodies()[index], course.character());
        let (mesh, areas) = &self.faces[index];
        let corners = mesh.triangles[pick(areas, random)];
        let [a, b, c] =
            corners.map(|corner| body.place_at(0.0).to_world(mesh.vertices[corner as usize].as_dvec3()));
        let (mut point, front) =
            (a.lerp(b.lerp(c, random.f64()), random.f64().sqrt()), (b - a).cross(c - a).normalize());
        if let Some(plane) = character.plane.map(|normal| normal.as_dvec3()) {
            let off = (point - course.start().position).dot(plane);
            point -= plane * Some(off).filter(|off| off.abs() < NEAR_PLANE)?;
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
        let Moment { gap, planet, .. } =
            slopes.contains(&angle_between(normal, up)).then(|| at(centre, up))?;
        let buries = |(other, body): (usize, &Body)| {
            let counts = if other == index { !is_within } else { !body.is_hollow() || other == planet };
            let local = body.place_at(0.0).to_local(centre);
            let has_rooms = body.down().is_none_or(|down| down == Aim::Flat);
            counts && body.surface().buries(local) && !(has_rooms && body.surface().is_room_at(local))
        };
        let has_room = gap > -SLACK && !course.bodies().iter().enumerate().any(buries);
        has_room.then_some(Spot { point, normal, up, centre, planet })
    }
}
