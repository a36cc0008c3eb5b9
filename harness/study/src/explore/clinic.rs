//! Which changes hold on the whole level, and which technique is best for it.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use gravlab_core::Needs;
use gravlab_course::{Course, Result, Trace};
use gravlab_judge::{Grade, Verdict};
use gravlab_sim::{Contestant, Engine};
use rayon::prelude::*;
use serde::Serialize;

use super::expedition::{Expedition, Log};
use super::remedy::{Remedy, RemedyKind, remedies};
use super::roam::Roam;
use super::trial::Trial;
use crate::comparison::Job;

/// The technique that gets about a level and between its planets, and then has the fewest broken finds, and then the fewest finds.
#[derive(Serialize)]
pub struct Recommended {
    /// Its name.
    pub controller: String,
    /// Its number of finds, other than at holes and drops.
    pub finds: usize,
    /// How many of them are broken.
    pub broken: usize,
    /// The techniques that were passed over since they get between fewer of the planets.
    pub stranded: Vec<String>,
}

/// How a contestant fared, leaving out the holes and drops that would catch anyone.
#[derive(Clone, Copy)]
struct Tally {
    broken: usize,
    /// Those included.
    finds: usize,
    /// At those holes and drops.
    accidents: usize,
    /// The number of spots.
    covered: usize,
}

impl Tally {
    fn of(Log { covered, sightings }: &Log) -> Self {
        let own: Vec<_> = sightings.iter().filter(|each| !each.is_the_levels_fault).collect();
        Self {
            broken: own.iter().filter(|each| each.grade == Grade::Broken).count(),
            finds: own.len(),
            accidents: sightings.len() - own.len(),
            covered: covered.iter().filter(|&&is_covered| is_covered).count(),
        }
    }

    /// Whether it got about so much less than another that it had no chance of their mishaps.
    fn stayed_home(self, other: Self) -> bool {
        2 * self.covered < other.covered
    }

    fn improves_on(self, other: Self) -> bool {
        (self.broken, self.finds) < (other.broken, other.finds)
            && self.finds <= other.finds
            && !self.stayed_home(other)
    }
}

pub(super) struct Clinic<'a> {
    plan: &'a Expedition<'a>,
    /// The techniques that get between the most planets, the best first, and the rest.
    ranked: Vec<(&'a Contestant, Tally)>,
    stranded: Vec<&'a Contestant>,
    /// By contestant, engine and change. `None` if it could not be tried.
    tallies: Mutex<HashMap<(String, Engine, String), Option<Tally>>>,
}

impl<'a> Clinic<'a> {
    /// `logs` are those of the plan's own walkers.
    pub(super) fn new(plan: &'a Expedition, logs: &[Log]) -> Result<Self> {
        let keys = plan.walkers.iter().map(|&(each, engine)| (each.name().into(), engine, String::new()));
        let tallies = Mutex::new(keys.zip(logs.iter().map(|log| Some(Tally::of(log)))).collect());
        let mut clinic = Self { plan, ranked: Vec::new(), stranded: Vec::new(), tallies };
        let level = &plan.terrain.course;
        let hops = plan.terrain.hops(level.character().jump_height > 0.0)?;
        let hops_done = |each: &&Contestant| {
            let is_done = |hop: &&Course| {
                Verdict::run(*each, hop, each.home_engine()).grade.is_some_and(|grade| grade < Grade::Broken)
            };
            hops.iter().filter(is_done).count()
        };
        // One that has not walked is worth the time only if it is told all about the level.
        let walker = |each: &Contestant| plan.walkers.iter().find(|(walker, _)| walker.name() == each.name());
        let is_offered = |each: &&Contestant| walker(each).is_some() || each.needs() == Needs::Fields;
        let offered: Vec<_> = plan.techniques.iter().copied().filter(is_offered).collect();
        let done: Vec<_> = offered.par_iter().map(hops_done).collect();
        for (&each, own) in offered.iter().zip(&done) {
            let engine = walker(each).map_or(each.home_engine(), |&(_, engine)| engine);
            if Some(own) < done.iter().max() {
                clinic.stranded.push(each);
            } else if let Some(tally) = clinic.tally(each, engine, "", level) {
                clinic.ranked.push((each, tally));
            }
        }
        // Of equals, the one that needs least of the level is first.
        let all: Vec<_> = clinic.ranked.iter().map(|&(_, tally)| tally).collect();
        clinic.ranked.sort_by_key(|&(each, own)| {
            let stayed_home = all.iter().any(|&other| own.stayed_home(other));
            (stayed_home, own.broken, own.finds, own.accidents, each.needs() as u8)
        });
        Ok(clinic)
    }

    /// How a contestant fares on the whole of a level that has had this `change`.
    fn tally(&self, contestant: &Contestant, engine: Engine, change: &str, level: &Course) -> Option<Tally> {
        let key = (contestant.name().to_owned(), engine, change.to_owned());
        let known = || self.tallies.lock().unwrap_or_else(PoisonError::into_inner);
        let tally = known().get(&key).copied();
        tally.unwrap_or_else(|| {
            let log = self.plan.patrol(Job { contestant, course: level, engine }, &());
            *known().entry(key).or_insert(log.as_ref().ok().map(Tally::of))
        })
    }

    pub(super) fn recommended(&self) -> Option<Recommended> {
        let &(best, Tally { broken, finds, .. }) = self.ranked.first()?;
        let stranded = self.stranded.iter().map(|each| each.name().into()).collect();
        Some(Recommended { controller: best.name().into(), finds, broken, stranded })
    }

    /// The first remedy that cures a trial and holds on the whole level, with its trace.
    pub(super) fn cure(&self, trial: &Trial) -> Option<(Remedy, Trace)> {
        let techniques = self.ranked.iter().map(|&(each, _)| each);
        let others = techniques.filter(|each| each.name() != trial.before.contestant.name());
        remedies(trial, others).find_map(|remedy| {
            let trace = trial.cured(&remedy.contestant, &remedy.course)?;
            self.holds(&trial.before, &remedy).then_some((remedy, trace))
        })
    }

    /// Whether the walks over the whole level have fewer finds with a remedy, and no more broken ones.
    fn holds(&self, &Roam { contestant, engine, .. }: &Roam, remedy: &Remedy) -> bool {
        let (own, cured) = (&self.plan.terrain.course, remedy.course.spec());
        let change = if remedy.kind == RemedyKind::Technique { "" } else { &remedy.words };
        let level = match remedy.kind {
            RemedyKind::Field => own
                .edited(|spec| (spec.planets, spec.fields) = (cured.planets.clone(), cured.fields.clone()))
                .ok(),
            _ => Some(own.clone()),
        };
        let after = level.and_then(|level| self.tally(&remedy.contestant, engine, change, &level));
        let before = self.tally(contestant, engine, "", own);
        after.zip(before).is_some_and(|(after, before)| after.improves_on(before))
    }
}
