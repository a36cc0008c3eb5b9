//! One walker's run, and what befell it.

use gravlab_course::{Metric, Trace};
use gravlab_judge::{Fault, Moment, Reason, Timeline, Verdict};
use serde::Serialize;

use crate::comparison::Job;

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
    /// Its centre crossed the surface.
    WentThrough,
    /// It panicked or went non-finite.
    BrokeDown,
}

impl Mishap {
    /// Every mishap.
    pub const ALL: [Self; 5] = [Self::FellOff, Self::Stuck, Self::Shook, Self::WentThrough, Self::BrokeDown];

    /// What tables call it.
    pub fn words(self) -> &'static str {
        ["fell off", "stuck", "shook", "went through", "broke down"][self as usize]
    }

    /// The metric that says how large it is.
    pub(super) fn metric(self) -> Option<Metric> {
        [Metric::AirTime, Metric::StuckTime, Metric::ShakePeak].get(self as usize).copied()
    }

    fn of(fault: Fault) -> Self {
        match fault {
            Fault::OffIntoSpace | Fault::Limit(Metric::AirTime) => Self::FellOff,
            Fault::Limit(Metric::StuckTime) => Self::Stuck,
            Fault::Limit(_) => Self::Shook,
            Fault::ThroughTheGround => Self::WentThrough,
            _ => Self::BrokeDown,
        }
    }
}

/// A mishap, with where and when.
pub(super) struct Find {
    pub(super) mishap: Mishap,
    /// The index of the moment. A fall is placed where it left the ground, and not where it became plain.
    pub(super) at: usize,
    pub(super) reason: Reason,
}

/// A run, judged.
pub(super) struct Roam {
    pub(super) trace: Trace,
    pub(super) run: Timeline,
    pub(super) verdict: Verdict,
    /// The first of each kind.
    pub(super) finds: Vec<Find>,
    /// When it went through the ground, s. Whatever it did inside is a consequence.
    lost_at: f64,
}

impl Roam {
    pub(super) fn of(Job { contestant, course, engine }: Job) -> Self {
        let trace = Trace::record(contestant, course, engine);
        let run = Timeline::new(course, &trace);
        let (verdict, mut finds, mut lost_at) =
            (Verdict::of_timeline(&run, &trace), Vec::<Find>::new(), f64::INFINITY);
        for reason in &verdict.reasons {
            let mishap = Mishap::of(reason.fault);
            // One that never stayed on the ground has no shake to speak of, and has not shaken.
            let is_unmeasured =
                matches!(reason.fault, Fault::Limit(metric) if verdict.metrics[metric].is_none());
            if is_unmeasured || reason.time > lost_at || finds.iter().any(|find| find.mishap == mishap) {
                continue;
            }
            let at = run.moments.iter().rposition(|moment| {
                moment.row.time <= reason.time && (mishap != Mishap::FellOff || moment.ground.is_some())
            });
            finds.push(Find { mishap, at: at.unwrap_or(0), reason: reason.clone() });
            if mishap == Mishap::WentThrough {
                lost_at = reason.time;
            }
        }
        finds.retain(|find| find.at < run.moments.len());
        Self { trace, run, verdict, finds, lost_at }
    }

    pub(super) fn on_the_ground(&self) -> impl Iterator<Item = &Moment> {
        self.run.moments.iter().filter(|moment| moment.ground.is_some() && moment.row.time <= self.lost_at)
    }

    /// A mishap's metric, and its limit.
    pub(super) fn measured(&self, mishap: Mishap) -> Option<(f64, f64)> {
        let limit = self.run.course.limits().iter().find(|limit| Some(limit.metric) == mishap.metric())?;
        Some((self.verdict.metrics[limit.metric]?, limit.value))
    }
}
