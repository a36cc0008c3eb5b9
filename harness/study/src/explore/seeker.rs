//! A player who makes for ground that has not been covered.

use std::f64::consts::TAU;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use gravlab_core::field::Aim;
use gravlab_core::glam::{DVec2, DVec3};
use gravlab_course::Input;
use gravlab_judge::Moment;
use gravlab_sim::Simulation;

use super::ground::{COVERS, Ground};
use super::probe::Probe;
use super::walk::{Leg, STUCK, ticks_in, wander};
use crate::comparison::Job;

/// The longest that it goes without looking round, s.
const LEG: f64 = 0.4;

pub(super) struct Seeker<'a> {
    /// Its course has the start and the length of the walk.
    pub(super) job: Job<'a>,
    pub(super) ground: &'a Ground,
    /// For each goal, whether it has been covered or given up.
    pub(super) is_done: &'a mut [bool],
    pub(super) random: Rng,
}

impl Seeker<'_> {
    /// Plays, and returns what it asked for. From tick `reckless` on it roams blindly, since to make for
    /// good ground is also to keep clear of pits and drops.
    pub(super) fn play(mut self, reckless: usize) -> Vec<Leg> {
        let mut legs = Vec::new();
        // When these inputs are run again, a panic in the engine is a find.
        _ = catch_unwind(AssertUnwindSafe(|| self.lead(reckless, &mut legs)));
        legs
    }

    fn lead(&mut self, reckless: usize, legs: &mut Vec<Leg>) {
        let Job { contestant, course, engine } = self.job;
        let mut simulation = Simulation::new(course, engine);
        let (character, speed) = (simulation.add(contestant), f64::from(course.character().speed));
        let look = |simulation: &Simulation| Moment::of(course, simulation.row(character), 0.0);
        let (mut now, mut balks, mut is_stubborn) = (look(&simulation), 0, self.random.bool());
        while simulation.ticks() < course.ticks() && !simulation.runners()[character].has_broken_down() {
            let target = (balks < 2 && simulation.ticks() < reckless).then(|| self.target(&now)).flatten();
            let next = match target {
                // Once, it keeps pushing at what stopped it, for long enough to count as stuck.
                _ if balks > 0 && std::mem::take(&mut is_stubborn) => {
                    let walk = legs.last().map_or(DVec2::Y, |(input, _)| input.walk);
                    vec![(Input::new(walk, 0.0, false), ticks_in(course, STUCK + LEG))]
                }
                _ if simulation.ticks() >= reckless => wander(course, DVec2::Y, &mut self.random).into(),
                Some((_, way)) => self.toward(way, balks > 0).into(),
                None => {
                    let way = if balks > 0 { DVec2::from_angle(TAU * self.random.f64()) } else { DVec2::Y };
                    wander(course, self.within_its_plane(way), &mut self.random).into()
                }
            };
            let before = now;
            for (input, ticks) in next {
                legs.push((input, ticks));
                for tick in (0..ticks).rev() {
                    simulation.step_with(|_| input);
                    if tick % 4 == 0 && !simulation.runners()[character].has_broken_down() {
                        now = look(&simulation);
                        self.ground.underfoot(course, &now).for_each(|spot| self.is_done[spot] = true);
                    }
                }
            }
            let planet = &course.bodies()[before.planet];
            let [from, to] = [before, now]
                .map(|Moment { row, .. }| planet.place_at(row.time).to_local(row.place.position));
            let up = planet.place_at(before.row.time).rotation.inverse() * before.up;
            let is_balked = (to - from).reject_from_normalized(up).length()
                < speed * (now.row.time - before.row.time) / 3.0;
            balks = if is_balked { balks + 1 } else { 0 };
            if let Some((point, _)) = target.filter(|_| is_balked) {
                for (is_done, other) in self.is_done.iter_mut().zip(self.ground.goals()) {
                    *is_done |= other.point.distance(point) < COVERS;
                }
            }
        }
    }

    /// A walk of full speed, rounded so that a course file reads well.
    fn within_its_plane(&self, way: DVec2) -> DVec2 {
        if self.job.course.character().plane.is_some() {
            DVec2::Y * way.y.signum()
        } else {
            (way * 100.0).trunc() / 100.0
        }
    }

    /// Walks straight at a point, which is to its right and ahead by `way`, and turns to face it meanwhile.
    fn toward(&mut self, way: DVec2, must_jump: bool) -> [Leg; 2] {
        /// Degrees/s.
        const FASTEST_TURN: f64 = 120.0;
        let character = self.job.course.character();
        let seconds = (way.length() / f64::from(character.speed)).clamp(LEG / 2.0, LEG);
        let fastest = if character.plane.is_some() { 0.0 } else { FASTEST_TURN };
        let turn = (DVec2::Y.angle_to(way).to_degrees() / seconds).clamp(-fastest, fastest).round() + 0.0;
        let jump = must_jump || self.random.u8(..16) == 0;
        [(jump, 0.25), (false, 0.75)].map(|(jump, share)| {
            let turned = DVec2::from_angle(-(turn * seconds * share).to_radians());
            let walk = self.within_its_plane(turned.rotate(way.normalize_or(DVec2::Y)));
            (Input::new(walk, turn, jump), ticks_in(self.job.course, seconds / 2.0))
        })
    }

    /// The handiest goal that is in sight and still to do, and how far it is to the right and ahead.
    fn target(&self, now: &Moment) -> Option<(DVec3, DVec2)> {
        const SECTORS: usize = 8;
        let (course, place) = (self.job.course, now.row.place);
        let planet = &course.bodies()[now.planet];
        let since_the_start = planet.place_at(now.row.time) * planet.place_at(0.0).inverse();
        let seen = place.inverse() * since_the_start;
        // The best in each direction. Ground that it would cover anyway by passing is not worth a turn.
        let mut best = [(f64::INFINITY, DVec3::ZERO, DVec3::ZERO); SECTORS];
        let to_do = self.ground.goals().zip(self.is_done.iter());
        for (spot, _) in to_do.filter(|&(spot, is_done)| !is_done && spot.planet == now.planet) {
            let way = seen.to_world(spot.centre);
            let (bearing, distance) = (way.x.atan2(-way.z), way.length());
            let cost = (distance - 2.5 * COVERS).abs() + 2.0 * COVERS * bearing.abs() + way.y.abs();
            let sector = &mut best[((bearing / TAU + 1.0) * SECTORS as f64).round() as usize % SECTORS];
            if cost < sector.0 {
                *sector = (cost, spot.point, way);
            }
        }
        best.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (probe, sight) =
            (Probe { course, time: now.row.time }, f64::from(course.character().speed) * LEG);
        let is_in_sight = |&&(cost, _, way): &&(f64, DVec3, DVec3)| {
            let level = (place.rotation * way).reject_from_normalized(now.up);
            let hit = probe.ray(place.position, level.normalize_or(now.up), level.length().min(sight));
            // Where every face is a floor, a wall is no obstacle.
            let is_floor = |body| body == now.planet && planet.down() == Some(Aim::Surface);
            cost.is_finite() && hit.is_none_or(|hit| is_floor(hit.body) || hit.normal.dot(now.up) > 0.3)
        };
        best.iter().find(is_in_sight).map(|&(_, point, way)| (point, DVec2::new(way.x, -way.z)))
    }
}
