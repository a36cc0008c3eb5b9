//! What is being shown: a course, some takes of it, and a time. It knows nothing of drawing.

mod course;
mod save;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use bevy::math::{DVec2, Vec3};
use gravlab_bevy::Steering;
use gravlab_contestants::Registry;
use gravlab_core::settings::Value;
use gravlab_course::{Body, Course, Error, Input, Result, Settings};
use gravlab_sim::Engine;

use crate::level::Level;
use crate::take::{Frame, Take};

pub(crate) const MAX_CONTESTANTS: usize = 12;
/// The one that walks on any level.
pub(crate) const SUREST: &str = "gravity-field";
pub(crate) const SPEEDS: [f64; 6] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0];
/// Play stops here, where a saved course would pass the limit on inputs.
const MAX_PLAYED_TICKS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// The course's own inputs, judged.
    Course,
    /// The player's.
    Play,
}

/// A file that is ready to be saved.
pub(crate) struct Saving {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
    /// The command that uses it, less its path.
    pub(crate) usage: &'static str,
}

pub(crate) struct Show {
    /// As the program gave it, so that changes can be told from defaults.
    defaults: Registry,
    pub(crate) registry: Registry,
    settings: Settings,
    /// What it was started with or was last given, which may not be a built-in course.
    own: Level,
    pub(crate) course: Course,
    pub(crate) engine: Engine,
    pub(crate) mode: Mode,
    /// Never empty.
    pub(crate) takes: Vec<Take>,
    pub(crate) focus: usize,
    /// Where the user has put the cameras of this course: degrees round, degrees above and metres away.
    pub(crate) orbit: Option<Vec3>,
    pub(crate) time: f64,
    pub(crate) paused: bool,
    /// Seconds shown for each real second.
    pub(crate) speed: f64,
    pub(crate) steering: Steering,
    played: Vec<Input>,
    /// The last play that was left, so that it can still be saved.
    left: Option<(Course, Vec<Input>)>,
    /// The files that have been saved. A browser cannot tell which names are taken.
    pub(crate) saved: Vec<PathBuf>,
    /// Goes up when the level, the mode or the line-up changes, so that the scene is rebuilt.
    pub(crate) edition: u32,
    /// Goes up when time leaps, so that the cameras cut.
    pub(crate) cuts: u32,
    /// The result of the last thing asked for.
    pub(crate) notice: String,
    /// Why it could not be done.
    pub(crate) error: Option<String>,
    /// Whether the player has the jetpack on, in a course that has one.
    pub(crate) is_thrusting: bool,
}

impl Show {
    pub(crate) fn new(
        defaults: Registry,
        settings: Settings,
        own: Level,
        engine: Engine,
        names: &[String],
    ) -> Result<Self> {
        let (registry, course) = (defaults.configured(&settings)?, own.course.clone());
        let mut takes: Vec<Take> = Vec::new();
        for contestant in names.iter().map(|name| registry.get(name)).collect::<Result<Vec<_>>>()? {
            if takes.iter().all(|take| take.contestant.name() != contestant.name()) {
                takes.push(Take::scripted(contestant, &course, engine));
            }
        }
        if takes.is_empty() {
            return Err(Error::new("there is no contestant to show"));
        }
        let (steering, played) = Default::default();
        let mut show = Self {
            defaults,
            registry,
            settings,
            own,
            course,
            engine,
            mode: Mode::Course,
            takes,
            focus: 0,
            orbit: None,
            time: 0.0,
            paused: false,
            speed: 1.0,
            steering,
            played,
            left: None,
            saved: Vec::new(),
            edition: 1,
            cuts: 0,
            notice: String::new(),
            error: None,
            is_thrusting: false,
        };
        show.introduce();
        Ok(show)
    }

    /// The time in ticks. In play it is a tick behind, so that there are two poses to go between.
    pub(crate) fn ticks(&self) -> f64 {
        // The allowance keeps a time that is exactly on a tick from rounding down to the one before.
        (self.time * self.course.tick_rate() + 1e-6 - if self.mode == Mode::Play { 1.0 } else { 0.0 })
            .max(0.0)
    }

    /// The time that the scene is drawn at, s.
    pub(crate) fn shown_time(&self) -> f64 {
        (self.ticks() - 1e-6).max(0.0) / self.course.tick_rate()
    }

    /// Props are, so that a course in a tight place can be watched from outside it.
    pub(crate) fn is_see_through(&self, body: &Body) -> bool {
        self.mode == Mode::Course && !body.is_planet()
    }

    /// The most that the course's own inputs thrust, m/s².
    pub(crate) fn thrust(&self) -> f64 {
        self.course.inputs().iter().map(|input| input.thrust).fold(0.0, f64::max)
    }

    pub(crate) fn end(&self) -> f64 {
        if self.mode == Mode::Play { self.course.time_of(self.played.len()) } else { self.course.duration() }
    }

    fn take(&self, contestant: &gravlab_sim::Contestant) -> Take {
        match self.mode {
            Mode::Course => Take::scripted(contestant, &self.course, self.engine),
            // Whoever joins late plays what the others have played.
            Mode::Play => Take::live(contestant, &self.course, self.engine, &self.played),
        }
    }

    fn retake(&mut self) {
        self.takes = self.takes.iter().map(|take| self.take(&take.contestant)).collect();
        self.cuts += 1;
    }

    fn leave_play(&mut self) {
        if !self.played.is_empty() {
            self.left = Some((self.course.clone(), std::mem::take(&mut self.played)));
        }
    }

    pub(crate) fn restart(&mut self) {
        (self.time, self.paused, self.steering) = (0.0, false, Steering::default());
        self.leave_play();
        self.notice.clear();
        self.retake();
    }

    pub(crate) fn set_mode(&mut self, mode: Mode) {
        self.edition += u32::from(mode != self.mode);
        self.mode = mode;
        self.restart();
        self.introduce();
    }

    pub(crate) fn set_engine(&mut self, engine: Engine) {
        self.engine = engine;
        self.retake();
    }

    /// The index of a contestant's take, if it is shown.
    pub(crate) fn take_named(&self, name: &str) -> Option<usize> {
        self.takes.iter().position(|take| take.contestant.name() == name)
    }

    /// Adds a contestant, or takes it out unless it is the last.
    pub(crate) fn toggle(&mut self, name: &str) {
        match (self.take_named(name), self.registry.get(name)) {
            (Some(index), _) if self.takes.len() > 1 => _ = self.takes.remove(index),
            (None, Ok(contestant)) if self.takes.len() < MAX_CONTESTANTS => {
                self.takes.push(self.take(contestant))
            }
            _ => return self.notice = format!("From 1 to {MAX_CONTESTANTS} contestants can be shown."),
        }
        self.focus = self.focus.min(self.takes.len() - 1);
        self.edition += 1;
    }

    /// Takes up a change to the focused contestant's settings. In play it carries on from where it is.
    pub(crate) fn retune(&mut self) {
        let mut contestant = self.takes[self.focus].contestant.clone();
        self.registry.put(contestant.clone());
        let Some(simulation) = &mut self.takes[self.focus].live else {
            return self.takes[self.focus] = self.take(&contestant);
        };
        for (live, tuned) in simulation.runners_mut()[0].settings().into_iter().zip(contestant.settings()) {
            match (live.value, tuned.value) {
                (Value::Number(mut live), Value::Number(tuned)) => live.set(tuned.get()),
                (Value::Choice(live), Value::Choice(tuned)) => live.select(tuned.selected()),
                _ => {}
            }
        }
    }

    pub(crate) fn reset_tuning(&mut self) {
        if let Ok(default) = self.defaults.get(self.takes[self.focus].contestant.name()) {
            self.takes[self.focus].contestant = default.clone();
            self.retune();
        }
    }

    /// Pauses at a time. Play cannot go back.
    pub(crate) fn seek(&mut self, time: f64) {
        /// A camera can keep up with a shorter leap than this, s.
        const LEAP: f64 = 0.5;
        if self.mode == Mode::Course {
            self.cuts += u32::from((time - self.time).abs() > LEAP);
            (self.time, self.paused) = (time.clamp(0.0, self.end()), true);
        }
    }

    pub(crate) fn step(&mut self, ticks: f64) {
        self.seek((self.ticks().floor() + ticks) / self.course.tick_rate());
    }

    /// Goes to the failure that the focused pane names, or else to the first of anyone's.
    pub(crate) fn seek_failure(&mut self) {
        let failure = |index: usize| Some((index, self.takes[index].verdict.as_ref()?.chief_reason()?.time));
        match failure(self.focus)
            .or_else(|| (0..self.takes.len()).filter_map(failure).min_by(|a, b| a.1.total_cmp(&b.1)))
        {
            Some((index, time)) => {
                self.focus = index;
                self.seek(time);
            }
            None => self.notice = "Nobody fails here.".into(),
        }
    }

    pub(crate) fn toggle_pause(&mut self) {
        if self.mode == Mode::Course && self.time >= self.end() {
            self.seek(0.0);
        }
        self.paused = !self.paused;
    }

    /// Lets real time pass. In play, `steer` is asked before each tick to bring the steering up to date.
    pub(crate) fn advance(&mut self, seconds: f64, mut steer: impl FnMut(&mut Steering, &Take)) {
        if self.paused {
            return;
        }
        self.time += seconds * self.speed;
        if self.mode == Mode::Course {
            (self.time, self.paused) = (self.time.min(self.end()), self.time >= self.end());
            return;
        }
        // Once even if no tick is due, so that a press between ticks is counted.
        steer(&mut self.steering, &self.takes[self.focus]);
        while self.course.time_of(self.played.len() + 1) <= self.time {
            steer(&mut self.steering, &self.takes[self.focus]);
            let mut input = without_noise(Input::from(self.steering.next_tick()));
            input.thrust = if self.is_thrusting { self.thrust() } else { 0.0 };
            self.takes.iter_mut().for_each(|take| take.play(&self.course, input));
            self.played.push(input);
            if self.is_lost() {
                self.restart();
                return self.notice = "It fell off the level, so it is back at the start.".into();
            }
            if self.played.len() >= MAX_PLAYED_TICKS {
                (self.time, self.paused, self.notice) =
                    (self.end(), true, "That is as long as a course can be. Save it, or restart.".into());
            }
        }
    }

    /// Whether the focused contestant has been leaving the level for seconds, with no thrust.
    fn is_lost(&self) -> bool {
        const PATIENCE: f64 = 3.0;
        let (frames, ticks) = (&self.takes[self.focus].frames, (PATIENCE * self.course.tick_rate()) as usize);
        let Some(recent) = frames.len().checked_sub(ticks).map(|first| &frames[first..]) else {
            return false;
        };
        let is_leaving = |pair: &[Frame]| {
            pair[0].moment.ground.is_none() && pair[1].moment.clearance > pair[0].moment.clearance
        };
        recent.windows(2).all(is_leaving)
            && self.played[self.played.len() + 1 - ticks..].iter().all(|input| input.thrust == 0.0)
    }

    pub(crate) fn refuse(&mut self, error: &Error) {
        self.error = Some(error.to_string());
    }
}

/// Rounding makes each tick of a straight walk differ, and each would be an entry of a saved course.
fn without_noise(input: Input) -> Input {
    let walk = if input.walk.abs_diff_eq(DVec2::Y, 1e-4) { DVec2::Y } else { input.walk };
    Input::new(walk, if input.turn.abs() < 0.01 { 0.0 } else { input.turn }, input.jump)
}
