//! Every walker's mishaps, gathered by place.

use std::cmp::Reverse;

use gravlab_core::glam::DVec3;
use gravlab_course::Result;
use gravlab_judge::Spot;
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use super::clinic::{Clinic, Recommended};
use super::cut_off::CutOff;
use super::expedition::{Expedition, Log};
use super::found::Found;
use super::roam::Roam;
use super::shelf::Shelf;
use crate::comparison::Job;
use crate::progress::Meter;

/// Of all the replays that are kept for the page, and of any one, in ticks.
const SHOWN_TICKS: usize = 200_000;
const LONGEST_SHOWN: usize = 7_200;
/// Finds whose remedies are tried together.
const AT_A_TIME: usize = 32;

/// What the walkers found.
pub struct Survey {
    /// By place, and then by kind.
    pub finds: Vec<Found>,
    /// The technique to use for this level, if any can ship.
    pub recommended: Option<Recommended>,
    /// For each contestant.
    pub coverage: Vec<Coverage>,
    /// Of the ground, less the roofs that nobody came to, m².
    pub ground_area: f64,
    /// The share of the ground that anyone covered.
    pub share_covered: f64,
    /// Even samples of the rest.
    pub unreached: Vec<Spot>,
    /// The area that each of those stands for, m².
    pub spot_area: f64,
    /// What cannot be reached from the start, largest first. `None` if the level is too large to tell.
    pub cut_off: Option<Vec<CutOff>>,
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

impl Survey {
    /// Walks, and then walks again where something was found, to try remedies.
    pub fn run(plan: &Expedition, meter: &dyn Meter) -> Result<Self> {
        let (terrain, shelf) = (plan.terrain, Shelf::new(plan.folder, plan.stem)?);
        meter.start(plan.walkers.len() * plan.seeds.clone().count());
        let patrol = |&(contestant, engine): &_| {
            plan.patrol(Job { contestant, course: &terrain.course, engine }, meter)
        };
        let logs = plan.walkers.par_iter().with_max_len(1).map(patrol).collect::<Result<Vec<_>>>()?;
        let clinic = Clinic::new(plan, &logs)?;
        let finds = treat(plan, &logs, &clinic, &shelf, meter)?;

        let is_covered = |spot: usize, name: Option<&str>| {
            let mut walked = plan.walkers.iter().zip(&logs);
            walked
                .any(|((walker, _), log)| log.covered[spot] && name.is_none_or(|name| walker.name() == name))
        };
        let spots = terrain.spots();
        let is_ground = |&spot: &usize| !terrain.ground.is_roof[spot] || is_covered(spot, None);
        let ground: Vec<_> = (0..spots.len()).filter(is_ground).collect();
        let unreached = ground.iter().filter(|&&spot| !is_covered(spot, None));
        let spot_area = terrain.ground.spot_area();
        let share =
            |name| ground.iter().filter(|&&spot| is_covered(spot, name)).count() as f64 / ground.len() as f64;
        let names = plan.walkers.iter().map(|(walker, _)| walker.name()).dedup();
        let coverage =
            names.map(|name| Coverage { controller: name.into(), share_covered: share(Some(name)) });
        Ok(Self {
            finds: by_place(finds, 2.5 * terrain.height()),
            recommended: clinic.recommended(),
            coverage: coverage.collect(),
            share_covered: share(None),
            ground_area: spot_area * ground.len() as f64,
            unreached: unreached.map(|&spot| spots[spot]).collect(),
            spot_area,
            cut_off: terrain.cut_off(ground.iter().map(|&spot| spots[spot])),
            shelf,
        })
    }

    /// The name and the contents of each course file that the finds' commands name.
    pub fn files(&self) -> impl Iterator<Item = Result<(String, Vec<u8>)>> {
        let all = self.finds.iter().flat_map(|find| &find.files);
        all.map(|file| self.shelf.take(file).map(|contents| (file.name.clone(), contents)))
    }
}

/// Walks again to each sighting, and looks for its cause and its cure.
fn treat(
    plan: &Expedition,
    logs: &[Log],
    clinic: &Clinic,
    shelf: &Shelf,
    meter: &dyn Meter,
) -> Result<Vec<Found>> {
    let walked = plan.walkers.iter().zip(logs);
    let sightings = walked.flat_map(|(&walker, log)| log.sightings.iter().map(move |each| (walker, each)));
    let (sightings, mut finds, mut room) = (sightings.collect::<Vec<_>>(), Vec::new(), SHOWN_TICKS);
    meter.start(sightings.len());
    // A few at a time, so that the same replays are kept on any number of threads.
    for some in sightings.chunks(AT_A_TIME) {
        let treated = some.par_iter().with_max_len(1).map(|&((contestant, engine), sighting)| {
            let roam = Roam::of(contestant, sighting.walk.on(&plan.terrain.course)?, engine);
            let mut found = roam.shows(sighting.mishap).map(|find| Found::new(&roam, find, clinic, shelf));
            if let Some(found) = &mut found {
                found.shown.retain(|shown| shown.course.ticks() <= LONGEST_SHOWN);
            }
            meter.advance();
            Ok(found)
        });
        for mut found in treated.collect::<Result<Vec<_>>>()?.into_iter().flatten() {
            match room.checked_sub(found.shown.iter().map(|shown| shown.course.ticks()).sum()) {
                Some(left) => room = left,
                None => found.shown.clear(),
            }
            finds.push(found);
        }
    }
    Ok(finds)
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
