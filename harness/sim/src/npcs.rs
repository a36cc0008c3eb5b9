//! The characters that block each other: the course's NPCs, and the first that is added.

use gravlab_core::actor::Crowd;
use gravlab_core::{Character, ColliderId, Surroundings};
use gravlab_course::Course;

use crate::driver::NativeWorld;
use crate::runner::Runner;

#[derive(Default)]
pub(crate) struct Npcs {
    /// In the course's order.
    pub(crate) runners: Vec<Runner>,
    crowd: Crowd,
}

impl Npcs {
    /// Steps them and the `hero` in turns, as the plugins step `Blocking` walkers.
    pub(crate) fn think<'a>(
        &mut self,
        hero: &mut Runner,
        (course, tick): (&Course, usize),
        (dt, character): (f32, Character),
        world: &dyn Surroundings,
        native: &dyn Fn(usize) -> NativeWorld<'a>,
    ) {
        for (runner, npc) in self.runners.iter_mut().zip(course.npcs()) {
            runner.input = if npc.ticks.contains(&tick) { npc.input } else { Default::default() };
        }
        self.crowd.clear();
        for runner in self.runners.iter().chain([&*hero]) {
            self.crowd.add(
                runner.body,
                ColliderId(runner.body.0),
                character.capsule,
                runner.pose(),
                &runner.actor,
            );
        }
        for turn in 0.. {
            let Some((body, _)) = self.crowd.turn(turn) else { break };
            let runner = self.runners.iter_mut().find(|runner| runner.body == body).unwrap_or(hero);
            runner.think(dt, character, &self.crowd.seen_by(body, world), native(runner.slot));
            self.crowd.moved(body, &runner.actor, dt);
        }
    }
}
