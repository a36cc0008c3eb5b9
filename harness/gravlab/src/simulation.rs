//! The one simulation, which the runner, the benchmarks and the viewer all step.

use std::any::Any;
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use gravlab_core::glam::Vec3;
use gravlab_core::{Pose, Step, Surroundings, Tick, Upset};

use gravlab_core::settings::Setting;

use crate::contestant::Mind;
use crate::course::{EventKind, Progress};
use crate::engine::Native;
use crate::probe::Recorder;
use crate::stage::Stage;
use crate::trace::Breakdown;
use crate::{Contestant, Course, Engine, Input, Place, Probe, Row};

/// A course on an engine, with any number of characters that pass through each other.
pub struct Simulation {
    course: Course,
    stage: Stage,
    runners: Vec<Runner>,
    tick: usize,
    /// The time in the controllers during the last tick, while it is being measured.
    thinking: Option<Duration>,
}

/// One character of a [`Simulation`].
pub struct Runner {
    mind: Mind,
    pose: Pose,
    velocity: Vec3,
    upset: Option<Upset>,
    input: Input,
    step: Step,
    progress: Progress,
    probes: Option<Vec<Probe>>,
    pub(crate) breakdown: Option<Breakdown>,
}

impl Simulation {
    /// The level at time zero, with nobody in it.
    pub fn new(course: &Course, engine: Engine) -> Self {
        Self {
            course: course.clone(),
            stage: Stage::new(course, engine),
            runners: Vec::new(),
            tick: 0,
            thinking: None,
        }
    }

    /// Adds a character at the course's start, and returns its number.
    pub fn add(&mut self, contestant: &Contestant) -> usize {
        self.add_at(contestant, self.course.parts().start.at(&self.course, self.time()))
    }

    /// Adds a character with its capsule's centre at `place`, at rest on the nearest planet.
    pub fn add_at(&mut self, contestant: &Contestant, place: Place) -> usize {
        let (pose, velocity) = (
            Runner::standing_at(&contestant.mind, place),
            self.course.resting_velocity(place.position, self.tick).as_vec3(),
        );
        self.stage.world.add_character(self.course.character().capsule, pose, velocity);
        self.runners.push(Runner {
            mind: contestant.mind.clone(),
            pose,
            velocity,
            upset: None,
            input: Input::default(),
            step: Step::kinematic(pose, velocity),
            progress: Progress::default(),
            probes: None,
            breakdown: None,
        });
        self.runners.len() - 1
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
        Row::new(self.time(), runner.pose.into(), runner.input)
    }

    /// Advances a tick on the course's own inputs.
    pub fn step(&mut self) {
        let (course, time) = (&self.course, self.time());
        let scripted = course.parts().script.get(self.tick).copied().unwrap_or_default();
        for runner in &mut self.runners {
            runner.input = runner.progress.steer(course, time, runner.pose.into(), scripted);
        }
        self.advance();
    }

    /// Advances a tick, with the input that `input` gives for each character's number.
    pub fn step_with(&mut self, mut input: impl FnMut(usize) -> Input) {
        for (index, runner) in self.runners.iter_mut().enumerate() {
            runner.input = input(index).clamped();
        }
        self.advance();
    }

    /// As [`step_with`](Self::step_with). Returns the time spent in the controllers.
    pub(crate) fn step_timed(&mut self, input: impl FnMut(usize) -> Input) -> Duration {
        self.thinking = Some(Duration::ZERO);
        self.step_with(input);
        self.thinking.take().unwrap_or_default()
    }

    /// Lends the level as the controllers will see it on the next tick.
    pub fn survey(&mut self, mut ask: impl FnMut(&dyn Surroundings)) {
        self.stage.prepare(&self.course, self.tick);
        self.stage.world.survey(&self.stage.marks, &mut |level, _| ask(level));
    }

    fn advance(&mut self) {
        self.stage.prepare(&self.course, self.tick);
        self.upset_runners();
        let Self { course, stage: Stage { world, marks, .. }, runners, .. } = self;
        let began = self.thinking.map(|_| Instant::now());
        world.survey(marks, &mut |level, native| {
            runners.iter_mut().for_each(|runner| runner.think(course, level, native))
        });
        self.thinking = began.map(|began| began.elapsed());
        for (index, runner) in runners.iter_mut().enumerate() {
            world.apply(index, &runner.step);
            #[cfg(feature = "tnua")]
            if let Some((tnua, (app, entity))) = runner.mind.tnua().zip(world.entity(index)) {
                tnua.feed(app, crate::engine::AvianSchedule, entity);
            }
        }
        world.step();
        for (index, runner) in runners.iter_mut().enumerate() {
            runner.settle(world.character(index));
            #[cfg(feature = "tnua")]
            if let Some((tnua, (app, entity))) = runner.mind.tnua().zip(world.entity(index)) {
                tnua.read(app.world(), entity);
            }
        }
        self.tick += 1;
    }

    fn upset_runners(&mut self) {
        let (course, events) = (&self.course, &self.course.parts().events);
        let due = &events[events.partition_point(|event| event.tick < self.tick)..];
        for event in due.iter().take_while(|event| event.tick == self.tick) {
            for runner in &mut self.runners {
                let (upset, thrown) = match event.kind {
                    EventKind::Removal => continue,
                    EventKind::Launch(velocity) => {
                        (Upset::Launched, runner.pose.rotation * velocity.as_vec3())
                    }
                    EventKind::Teleport(spot) => {
                        runner.pose =
                            Runner::standing_at(&runner.mind, spot.at(course, course.time_of(self.tick)));
                        (Upset::Teleported, Vec3::ZERO)
                    }
                };
                runner.velocity =
                    course.resting_velocity(runner.pose.position.as_dvec3(), self.tick).as_vec3() + thrown;
                runner.upset = Some(upset);
            }
        }
    }
}

impl Runner {
    /// Where it is.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// What its controller last asked of the engine.
    pub fn last_step(&self) -> Step {
        self.step
    }

    /// Whether it has panicked or gone non-finite. It then stays where it last was.
    pub fn has_broken_down(&self) -> bool {
        self.breakdown.is_some()
    }

    /// Its settings, which can be changed between ticks.
    pub fn settings(&mut self) -> Vec<Setting<'_>> {
        self.mind.settings()
    }

    /// How far above the ground it means to float, m.
    pub fn ride_height(&self) -> f64 {
        self.mind.ride_height()
    }

    /// Where it is put so that it stands, or floats, at `place`.
    fn standing_at(mind: &Mind, place: Place) -> Pose {
        Place { position: place.position + place.up() * mind.ride_height(), ..place }.to_pose()
    }

    /// From now on, keeps the questions of each tick for [`probes`](Self::probes).
    pub fn record_probes(&mut self) {
        self.probes.get_or_insert_default();
    }

    /// The questions that it asked in the last tick, if they are being recorded.
    pub fn probes(&self) -> &[Probe] {
        self.probes.as_deref().unwrap_or_default()
    }

    fn think(&mut self, course: &Course, world: &dyn Surroundings, native: Native) {
        if self.breakdown.is_none() {
            let mut tick = Tick::new(
                course.time_of(1) as f32,
                self.pose,
                self.velocity,
                course.character(),
                self.input.to_intent(),
            );
            tick.upset = self.upset.take();
            let step = catch_unwind(AssertUnwindSafe(|| match &mut self.probes {
                None => self.mind.step(&tick, world, native),
                Some(probes) => {
                    probes.clear();
                    self.mind.step(&tick, &Recorder { world, probes: RefCell::new(probes) }, native)
                }
            }));
            match step {
                Ok(step) if step.is_finite() && within_range(step.pose, step.velocity) => self.step = step,
                Ok(_) => self.breakdown = Some(Breakdown::NonFinite),
                Err(payload) => self.breakdown = Some(Breakdown::Panic(panic_message(&*payload))),
            }
        }
        if self.breakdown.is_some() {
            self.step = Step::kinematic(self.pose, Vec3::ZERO);
        }
    }

    fn settle(&mut self, (pose, velocity): (Pose, Vec3)) {
        if within_range(pose, velocity) {
            (self.pose, self.velocity) = (pose, velocity);
        } else {
            self.breakdown.get_or_insert(Breakdown::NonFinite);
        }
    }
}

/// Whether an engine can square and multiply these without overflowing.
fn within_range(pose: Pose, velocity: Vec3) -> bool {
    const LARGEST: f32 = 1e12;
    pose.rotation.is_finite() && pose.position.length() < LARGEST && velocity.length() < LARGEST
}

pub(crate) fn panic_message(payload: &(dyn Any + Send)) -> String {
    let text =
        payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
    text.unwrap_or("no message").to_owned()
}
