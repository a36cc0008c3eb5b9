//! Every walker's mishaps, gathered by place.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use gravlab_core::Needs;
use gravlab_core::field::Aim;
use gravlab_core::glam::DVec3;
use gravlab_course::{Course, Result, Settings, file_name};
use gravlab_judge::{Grade, Spot, Verdict};
use gravlab_sim::{Contestant, Engine};
use rayon::prelude::*;
use serde::Serialize;

use super::found::Found;
use super::roam::Roam;
use super::shelf::Shelf;
use super::terrain::Terrain;
use crate::comparison::Job;
use crate::progress::Meter;

/// Of all the replays that are kept for the page, and of any one, in ticks.
const SHOWN_TICKS: usize = 200_000;
const LONGEST_SHOWN: usize = 7_200;
/// Walks whose remedies are tried together.
const AT_A_TIME: usize = 32;

/// Who walks, and for how long.
pub struct Expedition<'a> {
    /// Each contestant, on each engine that it is to walk on.
    pub walkers: Vec<(&'a Contestant, Engine)>,
    /// The techniques that may be offered as remedies.
    pub techniques: Vec<&'a Contestant>,
    /// One for each walk.
    pub seeds: Range<u64>,
    /// The length of each, s.
    pub seconds: f64,
    /// Where the finds' courses will be saved. It must exist.
    pub folder: &'a Path,
    /// What their names begin with.
    pub stem: &'a str,
}

impl Expedition<'_> {
    /// Whether a find's course could have this file name.
    pub fn may_write(&self, name: &str) -> bool {
        self.walkers.iter().any(|(contestant, engine)| {
            name.starts_with(&format!("{}-{}-", self.stem, file_name(contestant.name())))
                && ["", "-trial", "-cured"]
                    .iter()
                    .any(|ending| name.ends_with(&format!("-{engine}{ending}.toml")))
        })
    }
}

/// What the walkers found.
pub struct Survey {
    /// By place, and then by kind.
    pub finds: Vec<Found>,
    /// For each contestant.
    pub coverage: Vec<Coverage>,
    /// The share of the ground that anyone covered.
    pub share_covered: f64,
    /// Even samples of the rest.
    pub unreached: Vec<Spot>,
    /// The area that each of those stands for, m².
    pub spot_area: f64,
    shelf: Shelf,
}

/// How much of the ground one contestant walked on.
#[derive(Serialize)]
pub struct Coverage {
    /// Its name.
    pub controller: String,
    /// From 0 to 1.
    pub share_covered: f64,
}

impl Terrain {
    /// Whether a contestant is meant for a level of this kind: it can walk the plainest one, flat or round.
    pub fn suits(&self, contestant: &Contestant) -> Result<bool> {
        let is_flat = self.course.planets_at(0.0).all(|(_, planet)| planet.down() == Some(Aim::Flat));
        let plain = Course::load(if is_flat { "flat-square" } else { "equator-lap" }, &Settings::new())?;
        Ok(Verdict::run(contestant, &plain, contestant.home_engine()).grade < Some(Grade::Broken))
    }
}

impl Survey {
    /// Walks, and then walks again where something was found, to try remedies.
    pub fn run(terrain: &Terrain, plan: &Expedition, meter: &dyn Meter) -> Result<Self> {
        let jobs: Vec<_> = plan
            .seeds
            .clone()
            .flat_map(|seed| plan.walkers.iter().map(move |&walker| (seed, walker)))
            .collect();
        meter.start(jobs.len());
        let (shelf, spots) = (Shelf::new(plan.folder, plan.stem)?, &terrain.ground.spots);
        let mut names: Vec<_> = plan.walkers.iter().map(|(walker, _)| walker.name()).collect();
        names.dedup();
        let covered: HashMap<_, _> =
            names.iter().map(|&name| (name, Mutex::new(vec![false; spots.len()]))).collect();
        let covered_by = |name: &str| covered[name].lock().unwrap_or_else(PoisonError::into_inner);
        // A run is not kept, so that memory does not grow with the number of walkers.
        let walks = jobs.par_iter().with_max_len(1).map(|&(seed, (contestant, engine))| {
            let course = terrain.walk(seed, plan.seconds)?;
            let job = Job { contestant, course: &course, engine };
            let walk = Roam::of(job);
            let own = terrain.ground.covered(&course, walk.on_the_ground());
            covered_by(contestant.name()).iter_mut().zip(own).for_each(|(all, own)| *all |= own);
            let each = walk.finds.iter().enumerate();
            let finds: Vec<_> = each
                .filter_map(|(index, find)| Some((index, Found::new(job, &walk, find, &shelf)?)))
                .collect();
            meter.advance();
            Ok(finds)
        });
        let mut finds = walks.collect::<Result<Vec<_>>>()?;

        let count = |contestant: &Contestant| {
            let has_walked = plan.walkers.iter().any(|(walker, _)| walker.name() == contestant.name());
            has_walked.then(|| {
                let own = finds.iter().flatten().filter(|(_, found)| found.controller == contestant.name());
                (own.clone().filter(|(_, found)| found.grade == Grade::Broken).count(), own.count())
            })
        };
        let offers: Vec<_> =
            jobs.iter().map(|(_, (contestant, _))| better(contestant, &plan.techniques, count)).collect();
        meter.start(finds.iter().filter(|finds| !finds.is_empty()).count());
        let mut troubled: Vec<_> =
            jobs.iter().zip(&offers).zip(&mut finds).filter(|(_, finds)| !finds.is_empty()).collect();
        let mut room = SHOWN_TICKS;
        // A few at a time, so that the same replays are kept on any number of threads.
        for some in troubled.chunks_mut(AT_A_TIME) {
            some.par_iter_mut().with_max_len(1).try_for_each(|((job, others), finds)| {
                let &(seed, (contestant, engine)) = *job;
                let course = terrain.walk(seed, plan.seconds)?;
                let job = Job { contestant, course: &course, engine };
                let walk = Roam::of(job);
                for (index, found) in finds.iter_mut() {
                    walk.finds.get(*index).inspect(|find| found.treat(job, &walk, find, others, &shelf));
                    found.shown.retain(|shown| shown.course.ticks() <= LONGEST_SHOWN);
                }
                meter.advance();
                Result::Ok(())
            })?;
            for shown in
                some.iter_mut().flat_map(|(_, finds)| finds.iter_mut()).map(|(_, found)| &mut found.shown)
            {
                match room.checked_sub(shown.iter().map(|shown| shown.course.ticks()).sum()) {
                    Some(left) => room = left,
                    None => shown.clear(),
                }
            }
        }

        let share =
            |reached: &[bool]| reached.iter().filter(|&&each| each).count() as f64 / spots.len() as f64;
        let by_anyone: Vec<_> =
            (0..spots.len()).map(|spot| names.iter().any(|name| covered_by(name)[spot])).collect();
        let height = f64::from(terrain.course.character().capsule.height);
        Ok(Self {
            finds: by_place(finds.into_iter().flatten().map(|(_, found)| found).collect(), 2.5 * height),
            coverage: names
                .iter()
                .map(|&name| Coverage { controller: name.into(), share_covered: share(&covered_by(name)) })
                .collect(),
            share_covered: share(&by_anyone),
            unreached: spots
                .iter()
                .zip(by_anyone)
                .filter(|(_, is_reached)| !is_reached)
                .map(|(&spot, _)| spot)
                .collect(),
            spot_area: terrain.ground_area() / spots.len() as f64,
            shelf,
        })
    }

    /// The name and the contents of each course file that the finds' commands name.
    pub fn files(&self) -> impl Iterator<Item = Result<(String, Vec<u8>)>> {
        let all = self.finds.iter().flat_map(|find| &find.files);
        all.map(|file| self.shelf.take(file).map(|contents| (file.name.clone(), contents)))
    }
}

/// The techniques that are worth offering in place of one, the best first: those that had fewer broken
/// finds on the whole level, and then fewer finds, and those that are told more about it.
fn better<'a>(
    own: &Contestant,
    techniques: &[&'a Contestant],
    count: impl Fn(&Contestant) -> Option<(usize, usize)>,
) -> Vec<&'a Contestant> {
    let is_told_more = |other: &Contestant| other.needs() == Needs::Fields && own.needs() != Needs::Fields;
    let mut better = techniques.to_vec();
    better.retain(|other| is_told_more(other) || count(other).is_some_and(|finds| Some(finds) < count(own)));
    better.sort_by_cached_key(|other| count(other));
    better
}

/// Numbers the places, which are `radius` wide. The one with the most finds is first.
fn by_place(mut finds: Vec<Found>, radius: f64) -> Vec<Found> {
    let positions: Vec<_> = finds.iter().map(|find| DVec3::from(find.position)).collect();
    let near = |centre: usize| {
        let positions = &positions;
        (0..positions.len()).filter(move |&other| positions[other].distance(positions[centre]) <= radius)
    };
    let mut centres: Vec<_> = (0..finds.len()).collect();
    centres.sort_by_cached_key(|&centre| Reverse(near(centre).count()));
    let mut place = 0;
    for centre in centres {
        if finds[centre].place == 0 {
            place += 1;
            for other in near(centre) {
                finds[other].place = if finds[other].place == 0 { place } else { finds[other].place };
            }
        }
    }
    finds.sort_by_key(|find| (find.place, Reverse(find.grade), find.kind, find.cause.name()));
    finds
}
