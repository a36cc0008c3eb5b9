//! Measuring the level round a place, with the judge's geometry.

use std::f64::consts::TAU;

use gravlab_core::glam::{DQuat, DVec3};
use gravlab_course::{Body, Course};
use gravlab_judge::Moment;

/// A course's planets and fixed props at one time.
#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    pub(super) course: &'a Course,
    pub(super) time: f64,
}

/// A surface, as seen from a point.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub(super) body: usize,
    /// m.
    pub(super) distance: f64,
    pub(super) normal: DVec3,
}

/// Eight directions along the ground. Each is opposite the fourth after it.
pub(super) fn compass(up: DVec3) -> [DVec3; 8] {
    std::array::from_fn(|index| {
        DQuat::from_axis_angle(up, TAU * index as f64 / 8.0) * up.any_orthonormal_vector()
    })
}

/// Where the character is, in the frame of its nearest planet.
pub(super) fn on_its_planet(course: &Course, moment: &Moment) -> DVec3 {
    course.bodies()[moment.planet].place_at(moment.row.time).to_local(moment.row.place.position)
}

impl Probe<'_> {
    /// The nearest surface of the bodies that `counts` picks.
    pub(super) fn nearest_of(self, point: DVec3, counts: impl Fn(usize, &Body) -> bool) -> Option<Hit> {
        let bodies = self.course.bodies().iter().enumerate().filter(|&(index, body)| counts(index, body));
        bodies.fold(None, |best: Option<Hit>, (index, body)| {
            let place = body.place_at(self.time);
            let (local, most) = (place.to_local(point), best.map_or(f64::INFINITY, |best| best.distance));
            let nearest =
                (body.surface().distance_at_least(local) < most).then(|| body.surface().nearest(local));
            let hit = nearest.map(|nearest| Hit {
                body: index,
                distance: nearest.distance.abs(),
                normal: place.rotation * nearest.away,
            });
            hit.filter(|hit| hit.distance < most).or(best)
        })
    }

    pub(super) fn nearest(self, point: DVec3) -> Option<Hit> {
        self.nearest_of(point, |_, body| !body.is_tracked())
    }

    /// Whether a point is within a solid.
    pub(super) fn buries(self, point: DVec3) -> bool {
        let mut solids = self.course.bodies().iter().filter(|body| !body.is_hollow() && !body.is_tracked());
        solids.any(|body| body.surface().buries(body.place_at(self.time).to_local(point)))
    }

    /// The first surface along a ray. It steps by the room that it has, so it needs only `nearest`.
    pub(super) fn ray(self, from: DVec3, direction: DVec3, reach: f64) -> Option<Hit> {
        let touching = f64::from(self.course.character().capsule.radius) / 40.0;
        let mut distance = 0.0;
        while distance < reach {
            let nearest = self.nearest(from + direction * distance)?;
            if nearest.distance < touching {
                return Some(Hit { distance: distance + nearest.distance, ..nearest });
            }
            // Short of the surface, where the way to it would be rounding error.
            distance += nearest.distance - touching / 2.0;
        }
        None
    }
}
