//! The few seconds of a walk that hold one mishap, as a course to try remedies on.

use gravlab_core::glam::{DVec2, DVec3};
use gravlab_course::spec::Start;
use gravlab_course::{Course, Input};
use gravlab_judge::Moment;

use super::roam::{Find, Mishap, Roam};
use crate::comparison::Job;

pub(super) struct Trial {
    pub(super) course: Course,
    /// The run of it with nothing changed.
    pub(super) before: Roam,
    mishap: Mishap,
    /// The planet of the mishap, and the capsule's centre in that planet's frame.
    site: (usize, DVec3),
}

impl Trial {
    /// It begins just before the trouble. If the mishap then does not recur, it begins where the walk did.
    pub(super) fn of(job: Job, walk: &Roam, find: &Find) -> Option<Self> {
        /// Before and after the trouble, s.
        const MARGIN: f64 = 1.0;
        let (moments, rate) = (&walk.run.moments, job.course.tick_rate());
        let (at, limit) = (&moments[find.at], walk.measured(find.mishap).map_or(0.0, |(_, limit)| limit));
        let (from, to) = match find.mishap {
            Mishap::FellOff => (at.row.time, at.row.time + limit),
            Mishap::Stuck => (at.row.time - limit, at.row.time),
            _ => (at.row.time, at.row.time),
        };
        let mut inputs = job.course.inputs().to_vec();
        inputs.resize(((to + MARGIN) * rate) as usize + 1, Input::new(DVec2::Y, 0.0, false));
        let is_settled = |moment: &Moment| {
            moment.row.time <= from - MARGIN && moment.ground.is_some() && !moment.row.input.jump
        };
        let near = moments
            .iter()
            .rposition(is_settled)
            .and_then(|first| restarted(job.course, walk, first, &inputs[first..]));
        let whole = || job.course.edited(|spec| spec.play(&inputs, rate)).ok();
        let recurs = |course: Course| {
            let before = Roam::of(Job { course: &course, ..job });
            let site = (at.planet, on_its_planet(job.course, at));
            before.finds.iter().any(|again| again.mishap == find.mishap).then_some(Self {
                course,
                before,
                mishap: find.mishap,
                site,
            })
        };
        near.and_then(recurs).or_else(|| recurs(whole()?))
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
            (roam.finds.is_empty() && comes_there && !is_late).then_some(roam)
        };
        let nudged = |side: f32| {
            let nudge = DVec3::X * f64::from(side * capsule.radius / 8.0);
            job.course.edited(|spec| spec.start.nudge = nudge.into()).ok().as_ref().and_then(passes).is_some()
        };
        passes(job.course).filter(|_| nudged(1.0) && nudged(-1.0))
    }
}

pub(super) fn on_its_planet(course: &Course, moment: &Moment) -> DVec3 {
    course.bodies()[moment.planet].place_at(moment.row.time).to_local(moment.row.place.position)
}

/// A walk's course, begun at one of its moments with other inputs.
fn restarted(course: &Course, walk: &Roam, first: usize, inputs: &[Input]) -> Option<Course> {
    let Moment { row, planet, .. } = walk.run.moments[first];
    let planet = &course.bodies()[planet];
    let place = planet.place_at(0.0) * planet.place_at(row.time).inverse() * row.place;
    let centre = place.position - place.up() * walk.trace.ride_height;
    let start = Start::centred(course, centre, place.up(), place.rotation * DVec3::NEG_Z);
    let edited = course.edited(|spec| {
        spec.start = start;
        spec.play(inputs, course.tick_rate());
    });
    edited.ok()
}

/// Whether a walker that is stuck could walk or jump away in any direction.
pub(super) fn can_get_away(job: Job, walk: &Roam, find: &Find) -> bool {
    /// s.
    const TRYING: f64 = 2.0;
    const BETWEEN_PRESSES: f64 = 0.5;
    let (rate, far) = (job.course.tick_rate(), f64::from(job.course.character().capsule.height));
    [DVec2::NEG_Y, DVec2::X, DVec2::NEG_X, DVec2::Y].into_iter().any(|way| {
        let input = |tick| Input::new(way, 0.0, (tick as f64 / rate / BETWEEN_PRESSES).fract() > 0.5);
        let inputs: Vec<_> = (0..(TRYING * rate) as usize).map(input).collect();
        restarted(job.course, walk, find.at, &inputs).is_some_and(|course| {
            let (Roam { run, .. }, start) = (Roam::of(Job { course: &course, ..job }), course.start_anchor());
            run.moments.iter().any(|moment| {
                let there = start.at(course.bodies(), moment.row.time);
                (moment.row.place.position - there.position).reject_from_normalized(there.up()).length() > far
            })
        })
    })
}
