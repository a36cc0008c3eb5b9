//! One walker's run, and what befell it.

use gravlab_core::field::Aim;
use gravlab_core::solid::Side;
use gravlab_course::{Metric, Trace};
use gravlab_judge::{Fault, Moment, Timeline, Verdict};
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
    /// Its centre crossed the surface, or it got inside by a hole.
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
    pub(super) reason: String,
    /// Whether the judge holds it against the run's quality only.
    pub(super) is_rough: bool,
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
        let trace = contestant.record(course, engine);
        let run = Timeline::new(course, &trace);
        let (verdict, mut finds, mut lost_at) =
            (Verdict::of_timeline(&run, &trace), Vec::<Find>::new(), f64::INFINITY);
        let way_in = way_in(&run);
        let inside_from = way_in.map_or(f64::INFINITY, |at| run.moments[at].row.time);
        for reason in verdict.reasons.iter().filter(|reason| reason.time < inside_from) {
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
            finds.push(Find {
                mishap,
                at: at.unwrap_or(0),
                reason: reason.text.clone(),
                is_rough: reason.severity.is_some(),
            });
            if mishap == Mishap::WentThrough {
                lost_at = reason.time;
            }
        }
        if let Some(at) = way_in.filter(|_| inside_from < lost_at) {
            let reason = format!(
                "at {inside_from:.2} s it got inside `{}`",
                course.bodies()[run.moments[at].planet].name()
            );
            finds.push(Find { mishap: Mishap::WentThrough, at, reason, is_rough: false });
            lost_at = inside_from;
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

/// The first moment inside a planet that has holes. The judge lets that pass, since no surface is crossed.
fn way_in(run: &Timeline) -> Option<usize> {
    /// Looking is slow on a large mesh, s.
    const BETWEEN_LOOKS: f64 = 0.2;
    let is_inside = |moment: &Moment| {
        let planet = &run.course.bodies()[moment.planet];
        planet.solid().side() == Side::Both
            && planet.down() != Some(Aim::Flat)
            && !run.course.spec().planets[moment.planet].hollow
            && planet.surface().encloses(planet.place_at(moment.row.time).to_local(moment.row.place.position))
    };
    let stride = (BETWEEN_LOOKS * run.course.tick_rate()).ceil() as usize;
    let seen = stride * run.moments.iter().step_by(stride).position(is_inside)?;
    (seen.checked_sub(stride)?..=seen).find(|&at| is_inside(&run.moments[at]))
}
