//! The few seconds of a walk that hold one mishap, as a course to try remedies on.

use gravlab_core::glam::{DQuat, DVec3};
use gravlab_course::spec::Start;
use gravlab_course::{Course, Place};
use gravlab_judge::Moment;

use super::probe::on_its_planet;
use super::roam::{Find, Mishap, Roam};
use super::sighting::MARGIN;
use crate::comparison::Job;

pub(super) struct Trial {
    pub(super) course: Course,
    /// The run of it with nothing changed.
    pub(super) before: Roam,
    /// The same inputs from just before the trouble, begun upright, for a technique that would go elsewhere in `course`.
    pub(super) afresh: Option<Course>,
    mishap: Mishap,
    /// The planet of the mishap, and the capsule's centre in that planet's frame.
    site: (usize, DVec3),
}

impl Trial {
    /// It begins just before the trouble. If the mishap then does not recur as it was, it is the whole of `job`.
    pub(super) fn of(job: Job, walk: &Roam, find: &Find) -> Self {
        let (moments, mishap) = (&walk.run.moments, find.mishap);
        let (at, limit) = (&moments[find.at], walk.measured(mishap).map_or(0.0, |(_, limit)| limit));
        let from = at.row.time - if mishap == Mishap::Stuck { limit } else { 0.0 };
        let is_settled = |moment: &Moment| {
            moment.row.time <= from - MARGIN && moment.ground.is_some() && !moment.row.input.jump
        };
        let first = moments.iter().rposition(is_settled);
        let afresh = first.and_then(|first| restarted(job.course, walk, first, moments[first].up));
        let tried = |course: Course| {
            let before = Roam::of(Job { course: &course, ..job });
            Self {
                course,
                before,
                afresh: afresh.clone(),
                mishap,
                site: (at.planet, on_its_planet(job.course, at)),
            }
        };
        let near = first
            .and_then(|first| restarted(job.course, walk, first, moments[first].row.place.up()))
            .map(tried);
        let recurs =
            |trial: &Self| trial.before.shows(mishap).is_some_and(|again| again.grade() == find.grade());
        near.filter(recurs).unwrap_or_else(|| tried(job.course.clone()))
    }

    /// The run, if `job` comes to the same place and has no mishap. So that luck is no cure, it must do
    /// the same from a little to either side.
    pub(super) fn cured(&self, job: Job) -> Option<Roam> {
        let capsule = job.course.character().capsule;
        let passes = |course: &Course| {
            let roam = Roam::of(Job { course, ..job });
            let planet = &course.bodies()[self.site.0];
            let comes_there = roam.run.moments.iter().any(|moment| {
                planet.place_at(moment.row.time).to_world(self.site.1).distance(moment.row.place.position)
                    < capsule.height.into()
            });
            // A fall or a standstill that only begins later would be cut short by the trial's end.
            let is_late = self.mishap != Mishap::Shook
                && roam.measured(self.mishap).is_some_and(|(value, limit)| value > limit / 2.0);
            (roam.verdict.reasons.is_empty() && comes_there && !is_late).then_some(roam)
        };
        let nudged = |side: f32| {
            let nudge = DVec3::X * f64::from(side * capsule.radius / 8.0);
            job.course.edited(|spec| spec.start.nudge = nudge.into()).ok().as_ref().and_then(passes).is_some()
        };
        passes(job.course).filter(|_| nudged(1.0) && nudged(-1.0))
    }
}

/// A walk's course, begun at one of its moments with this `up`.
fn restarted(course: &Course, walk: &Roam, first: usize, up: DVec3) -> Option<Course> {
    let Moment { row, planet, .. } = walk.run.moments[first];
    let planet = &course.bodies()[planet];
    let upright =
        Place::new(row.place.position, DQuat::from_rotation_arc(row.place.up(), up) * row.place.rotation);
    let place = planet.place_at(0.0) * planet.place_at(row.time).inverse() * upright;
    let centre = place.position - place.up() * walk.trace.ride_height;
    let start = Start::centred(course, centre, place.up(), place.rotation * DVec3::NEG_Z);
    let edited = course.edited(|spec| {
        spec.start = start;
        spec.play(&course.inputs()[first..], course.tick_rate());
    });
    edited.ok()
}
