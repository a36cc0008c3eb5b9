//! The one simulation, which the runner, the benchmarks and the viewer all step.

use std::time::{Duration, Instant};

use gravlab_core::Surroundings;
use gravlab_core::actor::Crowd;
use gravlab_course::{Breakdown, Course, Event, EventKind, Input, Place, Row};

use crate::contestant::Contestant;
use crate::engine::Engine;
use crate::level::Level;
use crate::rounding::tick_length;
use crate::runner::Runner;

/// A course on an engine, with any number of characters that pass through each other.
///
/// The first that is added brings in the course's NPCs, which its contestant moves too.
pub struct Simulation {
    course: Course,
    level: Level,
    runners: Vec<Runner>,
    /// In the course's order. They and the first character block each other.
    npcs: Vec<Runner>,
    crowd: Crowd,
    tick: usize,
    /// The time in the controllers during the last tick, while it is being measured.
    thinking: Option<Duration>,
}

impl Simulation {
    /// The level at time zero, with nobody in it.
    pub fn new(course: &Course, engine: Engine) -> Self {
        Self {
            course: course.clone(),
            level: Level::new(course, engine),
            runners: Vec::new(),
            npcs: Vec::new(),
            crowd: Crowd::default(),
            tick: 0,
            thinking: None,
        }
    }

    /// Adds a character at the course's start, and returns its number.
    pub fn add(&mut self, contestant: &Contestant) -> usize {
        self.add_at(contestant, self.course.start_anchor().at(self.course.bodies(), self.time()))
    }

    /// Adds a character with its capsule's centre at `place`, at rest on the nearest planet.
    pub fn add_at(&mut self, contestant: &Contestant, place: Place) -> usize {
        let Self { course, level, runners, npcs, .. } = self;
        let meets_npcs = runners.is_empty() && !course.npcs().is_empty();
        let mut runner = Runner::enter(contestant, course, place, meets_npcs, level);
        for npc in course.npcs().iter().filter(|_| meets_npcs) {
            let place = course.bodies()[npc.body].place_at(course.time_of(self.tick));
            npcs.push(Runner::enter(contestant, course, place, meets_npcs, level));
        }
        if let Some(settings) = course.camera() {
            let character = course.character();
            level.world.survey(&level.marks, &mut |world, _| runner.add_camera(settings, &character, world));
        }
        runners.push(runner);
        runners.len() - 1
    }

    /// Where each of the course's loose props and NPCs is, in its order.
    pub fn props(&self) -> impl Iterator<Item = Place> {
        self.level.loose_poses().chain(self.npcs.iter().map(Runner::pose)).map(Place::from)
    }

    /// Why a character's run cannot go on, if it cannot: it has broken down, or an NPC has.
    pub(crate) fn breakdown(&self, character: usize) -> Option<Breakdown> {
        [&self.runners[character]].into_iter().chain(&self.npcs).find_map(|runner| runner.breakdown.clone())
    }

    /// Ticks done so far.
    pub fn ticks(&self) -> usize {
        self.tick
    }

    /// Seconds since the start.
    pub fn time(&self) -> f64 {
        self.course.time_of(self.tick)
    }

    /// The characters, by number.
    pub fn runners(&self) -> &[Runner] {
        &self.runners
    }

    /// The characters, for changing their settings or recording their probes.
    pub fn runners_mut(&mut self) -> &mut [Runner] {
        &mut self.runners
    }

    /// A character's state now, as a row of its trace.
    pub fn row(&self, character: usize) -> Row {
        let runner = &self.runners[character];
        Row::new(self.time(), runner.pose().into(), runner.input)
    }

    /// Advances a tick on the course's own inputs.
    pub fn step(&mut self) {
        let (course, time) = (&self.course, self.time());
        let scripted = course.inputs().get(self.tick).copied().unwrap_or_default();
        for runner in &mut self.runners {
            let input = runner.player.pilot(course, time, runner.pose().into(), scripted);
            runner.ask(input, course);
        }
        self.advance();
    }

    /// Advances a tick, with the input that `input` gives for each character's number.
    pub fn step_with(&mut self, mut input: impl FnMut(usize) -> Input) {
        for (index, runner) in self.runners.iter_mut().enumerate() {
            runner.ask(input(index).clamped(), &self.course);
        }
        self.advance();
    }

    /// As [`step_with`](Self::step_with). Returns the time spent in the controllers.
    pub fn step_timed(&mut self, input: impl FnMut(usize) -> Input) -> Duration {
        self.thinking = Some(Duration::ZERO);
        self.step_with(input);
        self.thinking.take().unwrap_or_default()
    }

    /// Lends the level as the controllers will see it on the next tick.
    pub fn survey(&mut self, mut ask: impl FnMut(&dyn Surroundings)) {
        self.level.prepare(&self.course, self.tick);
        self.level.world.survey(&self.level.marks, &mut |level, _| ask(level));
    }

    fn advance(&mut self) {
        self.level.prepare(&self.course, self.tick);
        let Self { course, level, runners, npcs, crowd, .. } = self;
        let due = &course.events()[course.events().partition_point(|event| event.tick < self.tick)..];
        let due = &due[..due.partition_point(|event| event.tick == self.tick)];
        // A launch replaces those before it, and each would search the planets.
        let last_launch = due.iter().rposition(|event| matches!(event.kind, EventKind::Launch(_)));
        let counts = |&(index, event): &(usize, &Event)| {
            !matches!(event.kind, EventKind::Launch(_)) || Some(index) == last_launch
        };
        for (_, event) in due.iter().enumerate().filter(counts) {
            runners.iter_mut().for_each(|runner| runner.undergo(event.kind, course, self.tick));
        }

        let (dt, character) = (tick_length(course).as_secs_f32(), course.character());
        for (runner, npc) in npcs.iter_mut().zip(course.npcs()) {
            runner.input = if npc.ticks.contains(&self.tick) { npc.input } else { Input::default() };
        }
        crowd.set(npcs.iter().chain(runners.first()).filter_map(|runner| runner.member(&character)), dt);
        let began = self.thinking.map(|_| Instant::now());
        level.world.survey(&level.marks, &mut |world, native| {
            for runner in npcs.iter_mut().chain(&mut *runners) {
                runner.think((dt, character, crowd), world, native(runner.slot));
            }
        });
        self.thinking = began.map(|began| began.elapsed());

        runners.iter_mut().chain(&mut *npcs).for_each(|runner| runner.act(level));
        level.pull_loose(character.gravity);
        level.world.step();
        runners.iter_mut().chain(&mut *npcs).for_each(|runner| runner.settle(&mut *level.world, dt));
        if course.camera().is_some() {
            level.world.survey(&level.marks, &mut |world, _| {
                runners.iter_mut().for_each(|runner| runner.move_camera(dt, &character, world));
            });
        }
        self.tick += 1;
    }
}
