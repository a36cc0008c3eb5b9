//! Which changes hold on the whole level, and which technique is best for it.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use gravlab_core::Needs;
use gravlab_course::{Course, Result};
use gravlab_judge::{Grade, Verdict};
use gravlab_sim::{Contestant, Engine};
use rayon::prelude::*;
use serde::Serialize;

use super::expedition::Expedition;
use super::patrol::Tally;
use super::remedy::{Remedy, RemedyKind};
use super::terrain::Terrain;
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

pub(super) struct Clinic<'a> {
    terrain: &'a Terrain,
    plan: &'a Expedition<'a>,
    /// The techniques that get between the most planets, the best first, and the rest.
    ranked: Vec<(&'a Contestant, Tally)>,
    stranded: Vec<&'a Contestant>,
    /// By contestant, engine and change. `None` if it could not be tried.
    tallies: Mutex<HashMap<(String, Engine, String), Option<Tally>>>,
}

impl<'a> Clinic<'a> {
    /// `walked` is how the plan's own walkers fared.
    pub(super) fn new(
        terrain: &'a Terrain,
        plan: &'a Expedition,
        walked: impl Iterator<Item = ((&'a Contestant, Engine), Tally)>,
    ) -> Result<Self> {
        let tallies =
            walked.map(|((each, engine), tally)| ((each.name().into(), engine, String::new()), Some(tally)));
        let mut clinic = Self {
            terrain,
            plan,
            ranked: Vec::new(),
            stranded: Vec::new(),
            tallies: Mutex::new(tallies.collect()),
        };
        let hops = terrain.hops(terrain.course.character().jump_height > 0.0)?;
        let hops_done = |each: &&Contestant| {
            let is_done = |hop: &&Course| {
                Verdict::run(*each, hop, each.home_engine()).grade.is_some_and(|grade| grade < Grade::Broken)
            };
            hops.iter().filter(is_done).count()
        };
        // One that has not walked is worth the time only if it is told all about the level.
        let has_walked =
            |each: &Contestant| plan.walkers.iter().any(|(walker, _)| walker.name() == each.name());
        let offered =
            plan.techniques.iter().copied().filter(|each| has_walked(each) || each.needs() == Needs::Fields);
        let offered: Vec<_> = offered.collect();
        let done: Vec<_> = offered.par_iter().map(hops_done).collect();
        for (&each, own) in offered.iter().zip(&done) {
            let engine = plan
                .walkers
                .iter()
                .find(|(walker, _)| walker.name() == each.name())
                .map_or(each.home_engine(), |walker| walker.1);
            if Some(own) < done.iter().max() {
                clinic.stranded.push(each);
            } else if let Some(tally) = clinic.tally(each, engine, "", &terrain.course) {
                clinic.ranked.push((each, tally));
            }
        }
        // Of equals, the one that needs least of the level is first.
        let all: Vec<_> = clinic.ranked.iter().map(|&(_, tally)| tally).collect();
        clinic.ranked.sort_by_key(|&(each, own)| {
            (
                all.iter().any(|&other| own.stayed_home(other)),
                own.broken,
                own.finds,
                own.accidents,
                each.needs() as u8,
            )
        });
        Ok(clinic)
    }

    /// How a contestant fares on the whole of a level that has had this `change`.
    fn tally(&self, contestant: &Contestant, engine: Engine, change: &str, level: &Course) -> Option<Tally> {
        let key = (contestant.name().to_owned(), engine, change.to_owned());
        let known = || self.tallies.lock().unwrap_or_else(PoisonError::into_inner);
        let tally = known().get(&key).copied();
        tally.unwrap_or_else(|| {
            let tally = self
                .plan
                .patrol(self.terrain, level, (contestant, engine), &())
                .ok()
                .map(|logs| Tally::of(&logs));
            *known().entry(key).or_insert(tally)
        })
    }

    pub(super) fn recommended(&self) -> Option<Recommended> {
        let &(best, Tally { broken, finds, .. }) = self.ranked.first()?;
        let stranded = self.stranded.iter().map(|each| each.name().into()).collect();
        Some(Recommended { controller: best.name().into(), finds, broken, stranded })
    }

    /// The techniques to try in place of a job's own, the best first.
    pub(super) fn others(&self, job: Job) -> Vec<&'a Contestant> {
        self.ranked
            .iter()
            .map(|&(each, _)| each)
            .filter(|each| each.name() != job.contestant.name())
            .collect()
    }

    /// Whether the walks over the whole level have fewer finds with a remedy, and no more broken ones.
    pub(super) fn holds(&self, Job { contestant, engine, .. }: Job, remedy: &Remedy) -> bool {
        let (own, cured) = (&self.terrain.course, remedy.course.spec());
        let change = if remedy.kind == RemedyKind::Technique { "" } else { &remedy.words };
        let level = match remedy.kind {
            RemedyKind::Field => own
                .edited(|spec| (spec.planets, spec.fields) = (cured.planets.clone(), cured.fields.clone()))
                .ok(),
            _ => Some(own.clone()),
        };
        let after = level.and_then(|level| self.tally(&remedy.contestant, engine, change, &level));
        after
            .zip(self.tally(contestant, engine, "", own))
            .is_some_and(|(after, before)| after.improves_on(before))
    }
}
