//! One row of a trace, set against the course's geometry.

use gravlab_core::Capsule;
use gravlab_core::glam::{DQuat, DVec3};
use gravlab_course::{Body, Course, GROUND_CLEARANCE, Nearest, Place, Row, Surface, angle_between};

/// The most that a floating contestant may claim, m.
const HIGHEST_RIDE: f64 = 0.5;
/// A prop is ground where it faces within 60 degrees of the intended up, and a wall elsewhere.
const LEVEL_ENOUGH: f64 = 0.5;

/// How a character lies to the level at one time.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Moment {
    /// The row, with its rotation made unit length.
    pub row: Row,
    /// The planet whose surface is nearest to the capsule's centre, as an index into the bodies.
    pub planet: usize,
    /// The intended up.
    pub up: DVec3,
    /// From the capsule to that planet, less the ride height, m.
    pub clearance: f64,
    /// The planet or prop that it is on.
    pub ground: Option<usize>,
    pub(crate) planet_place: Place,
    /// From the capsule's centre to that planet, m.
    pub(crate) altitude: f64,
    /// Whether it is too high to be on that planet's ground, however it is turned.
    pub(crate) is_aloft: bool,
    /// From the capsule to the body that it is on, less the ride height, m.
    pub(crate) ground_clearance: f64,
    /// From the capsule to the closest body, m. For one that is not close, it may be too little.
    pub gap: f64,
    /// From the capsule's centre to the closest body, likewise.
    pub(crate) centre_gap: f64,
    /// Whether it is as near to something as ground must be, so that this could hold it up.
    pub(crate) is_held: bool,
    /// The unit direction from what it stands on, or else from the closest body.
    pub(crate) normal: DVec3,
    /// The greatest speed over the planet of any surface that it is near, m/s.
    pub(crate) passing_speed: f64,
    /// From the capsule's centre to the next nearest planet, m. It may be too little.
    pub(crate) next_planet: f64,
    /// Whether down is that of the fields, and none reaches.
    pub(crate) is_weightless: bool,
}

impl Moment {
    /// Sets a row against a course.
    pub fn of(course: &Course, row: Row, ride_height: f64) -> Self {
        Self::after(None, course, row, ride_height)
    }

    /// As [`of`](Self::of). Where a planet follows the fields and none reaches, up stays as it was `before`.
    pub fn after(before: Option<&Self>, course: &Course, mut row: Row, ride_height: f64) -> Self {
        row.place.rotation = row.place.rotation.normalize();
        let (capsule, ride_height) = (course.character().capsule, ride_height.clamp(0.0, HIGHEST_RIDE));
        let (planet, planet_place, nearest) = nearest_planet(course, row);
        let (body, local) = (&course.bodies()[planet], planet_place.inverse() * row.place);
        let Nearest { distance: gap, away } = capsule_gap(body.surface(), local, capsule, nearest);
        let clearance = gap - ride_height;
        let near = f64::from(capsule.half_height()) + ride_height + GROUND_CLEARANCE;
        let authored = body.follows_fields().then(|| course.authored_up(row.time, row.place.position));
        let is_weightless = authored == Some(None);
        let authored = authored.and_then(|up| up.or(before.map(|before| before.up)));
        let mut moment = Self {
            row,
            planet,
            up: authored.unwrap_or_else(|| planet_place.rotation * body.up_at(local.position, nearest)),
            clearance,
            ground: (clearance < GROUND_CLEARANCE).then_some(planet),
            planet_place,
            altitude: nearest.distance,
            is_aloft: nearest.distance >= near,
            ground_clearance: clearance,
            gap,
            centre_gap: nearest.distance,
            is_held: false,
            normal: planet_place.rotation * away,
            passing_speed: 0.0,
            next_planet: f64::INFINITY,
            is_weightless,
        };

        let existing = course.bodies().iter().enumerate().filter(|(_, body)| body.exists_at(row.time));
        for (index, body) in existing.filter(|&(index, _)| index != planet) {
            let place = body.place_at(row.time);
            let at_least = body.surface().distance_at_least(place.to_local(row.place.position));
            if at_least > near {
                moment.gap = moment.gap.min(at_least - f64::from(capsule.half_height()));
                moment.centre_gap = moment.centre_gap.min(at_least);
                moment.note_planet(body, at_least);
                continue;
            }
            let local = place.inverse() * row.place;
            let nearest = body.surface().nearest(local.position);
            moment.note_planet(body, nearest.distance.abs());
            if body.is_hollow() && nearest.distance < -near {
                continue;
            }
            let Nearest { distance, away } = capsule_gap(body.surface(), local, capsule, nearest);
            if distance < moment.gap && moment.ground.is_none() {
                moment.normal = place.rotation * away;
            }
            if distance < near {
                /// A blow may be over by the row that shows it, s.
                const LATELY: f64 = 1.0 / 30.0;
                let passing = moment.ride(course, index, row.place.position, row.time - LATELY).0;
                moment.passing_speed = moment.passing_speed.max(passing.length() / LATELY);
            }
            (moment.gap, moment.centre_gap) =
                (moment.gap.min(distance), moment.centre_gap.min(nearest.distance));
            let supports = !body.is_planet() && (place.rotation * away).dot(moment.up) >= LEVEL_ENOUGH;
            if supports && distance - ride_height < moment.ground_clearance.min(GROUND_CLEARANCE) {
                (moment.ground, moment.ground_clearance) = (Some(index), distance - ride_height);
                moment.normal = place.rotation * away;
            }
        }
        moment.is_held = moment.gap - ride_height < GROUND_CLEARANCE;
        moment
    }

    fn note_planet(&mut self, body: &Body, distance: f64) {
        if body.is_planet() {
            self.next_planet = self.next_planet.min(distance);
        }
    }

    /// How far a body carries a `point` over the planet from now `until` a time, and the rotation that it gives it.
    pub(crate) fn ride(&self, course: &Course, body: usize, point: DVec3, until: f64) -> (DVec3, DQuat) {
        let bodies = [body, self.planet].map(|index| &course.bodies()[index]);
        if bodies.into_iter().all(Body::is_still) {
            return (DVec3::ZERO, DQuat::IDENTITY);
        }
        let [own, planet] = bodies.map(|each| each.place_at(until) * each.place_at(self.row.time).inverse());
        (own.to_world(point) - planet.to_world(point), own.rotation * planet.rotation.inverse())
    }

    /// Whether something bears on it from below, however steeply.
    pub(crate) fn is_propped(&self) -> bool {
        self.is_held && self.normal.dot(self.up) > 0.05
    }

    /// The centre of the capsule's lower round end.
    pub(crate) fn foot(&self, course: &Course) -> DVec3 {
        self.row.place.to_world(DVec3::NEG_Y * f64::from(course.character().capsule.half_segment()))
    }

    /// The angle between the body's up and the intended up, degrees.
    pub fn tilt(&self) -> f64 {
        angle_between(self.row.place.up(), self.up)
    }
}

fn nearest_planet(course: &Course, row: Row) -> (usize, Place, Nearest) {
    let mut best = (0, Place::default(), Nearest { distance: f64::INFINITY, away: DVec3::Y });
    for (index, planet) in course.planets_at(row.time) {
        let place = planet.place_at(row.time);
        let point = place.to_local(row.place.position);
        if planet.surface().distance_at_least(point) < best.2.distance.abs() {
            let nearest = planet.surface().nearest(point);
            if nearest.distance.abs() < best.2.distance.abs() {
                best = (index, place, nearest);
            }
        }
    }
    best
}

/// How a capsule lies to a surface, given how its centre does.
fn capsule_gap(surface: &Surface, capsule_place: Place, capsule: Capsule, centre: Nearest) -> Nearest {
    /// Enough halvings to find the closest point of the axis to a tenth of a millimetre.
    const HALVINGS: usize = 12;
    let (axis, half) = (capsule_place.up(), f64::from(capsule.half_segment()));
    let at = |along: f64| surface.nearest(capsule_place.position + axis * along);
    let closer = |a: Nearest, b: Nearest| if b.distance < a.distance { b } else { a };

    let mut closest = centre;
    for side in [-1.0, 1.0] {
        let end = at(side * half);
        closest = closer(closest, end);
        // The distance falls from the centre and rises into this end, so it is least in between.
        if side * centre.away.dot(axis) < 0.0 && side * end.away.dot(axis) > 0.0 {
            let (mut inner, mut outer) = (0.0, half);
            for _ in 0..HALVINGS {
                let along = (inner + outer) / 2.0;
                let middle = at(side * along);
                closest = closer(closest, middle);
                *(if side * middle.away.dot(axis) < 0.0 { &mut inner } else { &mut outer }) = along;
            }
        }
    }
    Nearest { distance: closest.distance - f64::from(capsule.radius), ..closest }
}
