//! One walker's run, and what befell it.

use gravlab_course::{Course, Metric, Trace};
use gravlab_judge::{Fault, Grade, Moment, Timeline, Verdict};
use gravlab_sim::{Contestant, Engine};
use serde::Serialize;

/// What happened to a walker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mishap {
    /// It stayed in the air too long.
    FellOff,
    /// It was asked to walk, and stayed in one place.
    Stuck,
    /// Its head jittered.
    Shook,
    /// Its centre crossed the surface, or it got inside by a hole.
    WentThrough,
    /// It panicked or went non-finite.
    BrokeDown,
    /// It did not stand upright.
    Leaned,
    /// It leapt, floated, rose, strayed or turned as nothing had asked it to.
    MovedWrongly,
}

impl Mishap {
    /// What tables call it.
    pub fn words(self) -> &'static str {
        ["fell off", "stuck", "shook", "went through", "broke down", "leaned", "moved wrongly"][self as usize]
    }

    /// The metric that says how large it is.
    pub(super) fn metric(self) -> Option<Metric> {
        [Metric::AirTime, Metric::StuckTime, Metric::ShakePeak].get(self as usize).copied()
    }

    fn of(fault: Fault) -> Self {
        match fault {
            Fault::OffIntoSpace | Fault::Limit(Metric::AirTime) => Self::FellOff,
            Fault::Trapped | Fault::Limit(Metric::StuckTime) => Self::Stuck,
            Fault::Limit(_) => Self::Shook,
            Fault::ThroughTheGround => Self::WentThrough,
            Fault::Breakdown => Self::BrokeDown,
            Fault::Leaned => Self::Leaned,
            _ => Self::MovedWrongly,
        }
    }
}

/// A mishap, with where and when.
pub(super) struct Find {
    pub(super) mishap: Mishap,
    /// The index of the moment. A fall is placed where it left the ground, and not where it became plain.
    pub(super) at: usize,
    pub(super) reason: String,
    /// How many times its limit it is. `None` if it is broken.
    pub(super) severity: Option<f64>,
}

impl Find {
    pub(super) fn grade(&self) -> Grade {
        if self.severity.is_some() { Grade::Rough } else { Grade::Broken }
    }
}

/// A run, judged.
pub(super) struct Roam<'a> {
    pub(super) contestant: &'a Contestant,
    pub(super) engine: Engine,
    /// As it was given. In that of `run`, the loose props go where they went in this run.
    pub(super) course: Course,
    pub(super) trace: Trace,
    pub(super) run: Timeline,
    pub(super) verdict: Verdict,
    /// The worst of each kind, up to the first that is broken. What comes after that is a consequence.
    pub(super) finds: Vec<Find>,
}

impl<'a> Roam<'a> {
    pub(super) fn of(contestant: &'a Contestant, course: Course, engine: Engine) -> Self {
        let trace = contestant.record(&course, engine);
        let run = Timeline::new(&course, &trace);
        let (verdict, mut finds) = (Verdict::of_timeline(&run, &trace), Vec::<Find>::new());
        // One that never stayed on the ground has no shake to speak of, and has not shaken.
        let is_measured = |fault| !matches!(fault, Fault::Limit(metric) if verdict.metrics[metric].is_none());
        for reason in
            verdict.reasons.iter().filter(|reason| is_measured(reason.fault) && !run.moments.is_empty())
        {
            let mishap = Mishap::of(reason.fault);
            let at = run.moments.iter().rposition(|moment| {
                moment.row.time <= reason.time && (mishap != Mishap::FellOff || moment.ground.is_some())
            });
            let find =
                Find { mishap, at: at.unwrap_or(0), reason: reason.text.clone(), severity: reason.severity };
            let is_broken = find.grade() == Grade::Broken;
            match finds.iter_mut().find(|known| known.mishap == mishap) {
                Some(known) if is_broken || known.severity < find.severity => *known = find,
                Some(_) => {}
                None => finds.push(find),
            }
            if is_broken {
                break;
            }
        }
        Self { contestant, engine, course, trace, run, verdict, finds }
    }

    /// The same walker's run of another course.
    pub(super) fn again(&self, course: Course) -> Self {
        Self::of(self.contestant, course, self.engine)
    }

    /// Its find of one kind, if the grade of that is the grade of the whole run.
    pub(super) fn shows(&self, mishap: Mishap) -> Option<&Find> {
        self.finds.iter().find(|find| find.mishap == mishap && Some(find.grade()) == self.verdict.grade)
    }

    /// The moments on the ground, up to any at which it went through.
    pub(super) fn on_the_ground(&self) -> impl Iterator<Item = &Moment> {
        let lost = self.finds.iter().find(|find| find.mishap == Mishap::WentThrough);
        let end = lost.map_or(usize::MAX, |find| find.at);
        self.run.moments.iter().take(end).filter(|moment| moment.ground.is_some())
    }

    /// A mishap's metric, and its limit.
    pub(super) fn measured(&self, mishap: Mishap) -> Option<(f64, f64)> {
        let limit = self.run.course.limits().iter().find(|limit| Some(limit.metric) == mishap.metric())?;
        Some((self.verdict.metrics[limit.metric]?, limit.value))
    }
}
