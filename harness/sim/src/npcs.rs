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
    /// Steps them and the `hero`, as the plugins step `Blocking` walkers.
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
        let member = |runner: &Runner| {
            runner.actor.as_member(runner.body, ColliderId(runner.body.0), runner.pose(), &character)
        };
        self.crowd.set(self.runners.iter().chain([&*hero]).map(member), dt);
        for runner in self.runners.iter_mut().chain([hero]) {
            runner.actor.meet(&self.crowd, member(runner), dt);
            runner.think(dt, character, world, native(runner.slot));
        }
    }
}
