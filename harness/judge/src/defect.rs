//! What is wrong with a recording itself, so that a verdict on it would mislead.

use gravlab_course::{GROUND_CLEARANCE, Metric, Trace, figure};

use crate::faults::too_few_rows;
use crate::timeline::Timeline;
use crate::verdict::{Grade, Verdict};

/// Why a recording cannot be judged as it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Defect {
    /// What is wrong with it.
    pub cause: String,
    /// What to do about that.
    pub mend: String,
}

impl Defect {
    /// The first that a trace has, given its timeline and its verdict.
    pub fn find(run: &Timeline, trace: &Trace, verdict: &Verdict) -> Option<Self> {
        let sparse =
            too_few_rows(run).map(|cause| Self { cause, mend: "record a row after every tick".into() });
        sparse.or_else(|| steady_gap(run, trace)).or_else(|| rounding(trace, verdict))
    }
}

/// A skin or a hover that the judge has not been told of.
fn steady_gap(run: &Timeline, trace: &Trace) -> Option<Defect> {
    /// The most that can be a ride height, m.
    const HIGHEST: f64 = 0.5;
    /// How much a steady gap may vary, m, and the share of the rows that must keep it.
    const STEADY: f64 = 0.005;
    const OFTEN: f64 = 0.2;
    let mut gaps: Vec<_> = run.moments.iter().map(|moment| moment.gap).collect();
    gaps.sort_by(f64::total_cmp);
    let some = (OFTEN * gaps.len() as f64) as usize;
    let (least, most) = (*gaps.get(some / 4)?, gaps[some]);
    let gap = (50.0 * (least + most)).round() / 100.0;
    let is_steady = most - least < STEADY && least - trace.ride_height >= GROUND_CLEARANCE;
    let gap = (is_steady && gap <= HIGHEST).then(|| figure(gap))?;
    Some(Defect {
        cause: format!(
            "the character keeps a steady gap of {gap} m under its feet, so it is never on the ground"
        ),
        mend: format!("if that is its skin width, or it floats on purpose, add --ride-height {gap}"),
    })
}

/// Numbers that are so coarse that they alone could have made a run rough.
fn rounding(trace: &Trace, verdict: &Verdict) -> Option<Defect> {
    /// Finer rounding than this breaks no limit, m.
    const HARMLESS: f64 = 5e-4;
    let (grain, shake) = (trace.grain, verdict.metrics[Metric::RawShakePeak]?);
    // Rounding to a grain reads as a shake of about a sixth of it.
    let explains = grain > HARMLESS && (grain / 50.0..grain).contains(&shake);
    (explains && verdict.grade == Some(Grade::Rough)).then(|| Defect {
        cause: format!(
            "its numbers are rounded, by as much as moves the character {} m, which looks like a shake",
            figure(grain)
        ),
        mend:
            "write the time, the position and the rotation with six decimals; in Unity, use ToString(\"F6\")"
                .into(),
    })
}
