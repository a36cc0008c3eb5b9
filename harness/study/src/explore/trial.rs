//! The few seconds of a walk that hold one mishap, as a course to try remedies on.

use gravlab_core::glam::{DQuat, DVec3};
use gravlab_course::spec::Start;
use gravlab_course::{Course, Place, Trace};
use gravlab_judge::Moment;
use gravlab_sim::Contestant;

use super::cause::Cause;
use super::diagnose::diagnose;
use super::probe::on_its_planet;
use super::roam::{Find, Mishap, Roam};
use super::sighting::MARGIN;

pub(super) struct Trial<'a> {
    /// The run of it with nothing changed.
    pub(super) before: Roam<'a>,
    /// The same inputs from just before the trouble, begun upright, for a technique that would go elsewhere in that run.
    pub(super) afresh: Option<Course>,
    pub(super) cause: Cause,
    mishap: Mishap,
    /// The moment of the mishap in the whole walk, and the capsule's centre then in its planet's frame.
    pub(super) at: Moment,
    pub(super) site: DVec3,
}

impl<'a> Trial<'a> {
    /// It begins just before the trouble. If the mishap then does not recur as it was, it is the whole `walk`.
    pub(super) fn of(walk: &Roam<'a>, find: &Find) -> Self {
        let (moments, mishap) = (&walk.run.moments, find.mishap);
        let (at, limit) = (moments[find.at], walk.measured(mishap).map_or(0.0, |(_, limit)| limit));
        let from = at.row.time - if mishap == Mishap::Stuck { limit } else { 0.0 };
        let first = moments.iter().rposition(|moment| {
            moment.row.time <= from - MARGIN && moment.ground.is_some() && !moment.row.input.jump
        });
        let afresh = first.and_then(|first| restarted(walk, first, moments[first].up));
        let near = first.and_then(|first| restarted(walk, first, moments[first].row.place.up()));
        let recurs = |run: &Roam| run.shows(mishap).is_some_and(|again| again.grade() == find.grade());
        let before = near.map(|course| walk.again(course)).filter(recurs);
        let before = before.unwrap_or_else(|| walk.again(walk.course.clone()));
        let site = on_its_planet(&walk.course, &at);
        Self { before, afresh, cause: diagnose(walk, find), mishap, at, site }
    }

    /// The trace, if a run comes to the same place and has no mishap. So that luck is no cure, it must do
    /// the same from a little to either side.
    pub(super) fn cured(&self, contestant: &Contestant, course: &Course) -> Option<Trace> {
        let capsule = course.character().capsule;
        let passes = |course: Course| {
            let roam = Roam::of(contestant, course, self.before.engine);
            let planet = &roam.course.bodies()[self.at.planet];
            let comes_there = roam.run.moments.iter().any(|moment| {
                planet.place_at(moment.row.time).to_world(self.site).distance(moment.row.place.position)
                    < capsule.height.into()
            });
            // A fall or a standstill that only begins later would be cut short by the trial's end.
            let is_late = self.mishap != Mishap::Shook
                && roam.measured(self.mishap).is_some_and(|(value, limit)| value > limit / 2.0);
            (roam.verdict.reasons.is_empty() && comes_there && !is_late).then_some(roam.trace)
        };
        let nudged = |side: f32| {
            let nudge = DVec3::X * f64::from(side * capsule.radius / 8.0);
            course.edited(|spec| spec.start.nudge = nudge.into()).ok().and_then(passes).is_some()
        };
        passes(course.clone()).filter(|_| nudged(1.0) && nudged(-1.0))
    }
}

/// A walk's course, begun at one of its moments with this `up`.
fn restarted(walk: &Roam, first: usize, up: DVec3) -> Option<Course> {
    let (course, Moment { row, planet, .. }) = (&walk.course, walk.run.moments[first]);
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
