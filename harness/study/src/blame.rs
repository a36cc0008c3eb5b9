//! Whose a failure is: the rule for down's, or the way of moving's.

use std::borrow::Cow;

use gravlab_course::{Given, Result};
use gravlab_judge::{Grade, Verdict};
use gravlab_sim::{Contestant, MOVER};

use crate::comparison::Comparison;
use crate::progress::{Meter, sweep};
use crate::results::{Blame, Culprit, Results};
use crate::tally::providing;

/// A rough run is worse than another if it is this many times as severe.
const CLEARLY: f64 = 2.0;

impl Comparison {
    /// Says whose each failure is, for the contestants that have a rule for down.
    ///
    /// Two more runs tell: that rule on the shared mover, and the level's intended down on that same mover.
    /// Those that are among the results are not run again.
    pub fn blame(&self, results: &mut Results, meter: &dyn Meter) -> Result<()> {
        let trials = self.contestants.iter().map(|each| each.on_mover().map(with_reference).transpose());
        let (trials, provided) =
            (trials.collect::<Result<Vec<_>>>()?, providing(&self.courses, Given::Fields)?);
        let entered = |wanted: &Contestant| {
            let is_it = |each: &Contestant| {
                each.mover() == Some(MOVER)
                    && each.technique() == wanted.technique()
                    && values(each) == values(wanted)
            };
            self.contestants.iter().position(is_it)
        };
        let entered: Vec<_> =
            trials.iter().map(|trial| trial.as_ref().map(|trial| trial.each_ref().map(entered))).collect();

        let (engines, contestants) = (self.engines().len(), self.contestants.len());
        let blame = |index: usize| {
            let (cell, course, who) =
                (&results.cells[index], index / engines / contestants, index / engines % contestants);
            let (engine, [paired, reference], [paired_at, reference_at]) =
                (cell.engine?, trials[who].as_ref()?, entered[who]?);
            let verdict = |contestant, at: Option<usize>, level| match at {
                Some(at) => Cow::Borrowed(
                    &results.cells[(course * contestants + at) * engines + index % engines].verdict,
                ),
                None => Cow::Owned(Verdict::run(contestant, level, engine)),
            };
            let paired = verdict(paired, paired_at, &self.courses[course]);
            let reference =
                verdict(reference, reference_at.filter(|_| cell.given == Given::Fields), &provided[course]);
            Some(Blame {
                culprit: culprit(&cell.verdict, &paired, &reference),
                paired: paired.grade?,
                reference: reference.grade?,
            })
        };
        let failed =
            (0..results.cells.len()).filter(|&index| results.cells[index].verdict.grade > Some(Grade::Clean));
        let blames: Vec<_> = sweep(meter, failed, |index| (index, blame(index)));
        blames.into_iter().for_each(|(index, blame)| results.cells[index].blame = blame);
        Ok(())
    }
}

fn values(contestant: &Contestant) -> Vec<String> {
    contestant.describe().into_iter().map(|setting| setting.value).collect()
}

/// A pairing, and the intended down on a mover that is set just as the pairing's is.
fn with_reference(paired: Contestant) -> Result<[Contestant; 2]> {
    let mut reference = gravlab_contestants::intended();
    // The mover's settings come first in both.
    let settings = reference.describe().into_iter().zip(paired.describe());
    for (usual, own) in settings.filter(|(usual, own)| usual.value != own.value) {
        reference.set(usual.key, &own.value)?;
    }
    Ok([paired, reference])
}

fn culprit(own: &Verdict, paired: &Verdict, reference: &Verdict) -> Culprit {
    let is_worse = |a: &Verdict, b: &Verdict| {
        a.grade > b.grade || a.severity.zip(b.severity).is_some_and(|(a, b)| a > CLEARLY * b)
    };
    let has = |verdict: &Verdict, fault| verdict.reasons.iter().any(|reason| reason.fault == fault);
    let shared = || own.reasons.iter().map(|reason| reason.fault).filter(|&fault| has(paired, fault));
    // A rough pairing that has none of these faults has a failure of its own, and has mended this one.
    let remains = paired.grade == Some(Grade::Broken) || shared().next().is_some();
    let is_of_down = remains && (is_worse(paired, reference) || shared().any(|fault| !has(reference, fault)));
    match (is_of_down, is_worse(own, paired)) {
        (false, _) => Culprit::Moving,
        (true, false) => Culprit::Down,
        (true, true) => Culprit::Both,
    }
}
