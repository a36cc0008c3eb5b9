//! Anything that turns intents into poses, under a name.

use std::any::Any;
use std::collections::HashMap;
use std::sync::Arc;

use gravlab_core::settings::Setting;
use gravlab_core::{Ability, CharacterController, DownRule, Needs, OnMover, Step, Surroundings, Tick};
use gravlab_course::{Course, Trace};

use crate::driver::{ControllerDriver, Driver};
use crate::engine::Engine;

/// What names call the shared mover, as in `hybrid+mover`.
pub const MOVER: &str = "mover";

/// A controller, with its settings, entered under a name. Each run starts from a copy of it.
#[derive(Clone)]
pub struct Contestant {
    name: String,
    about: String,
    pub(crate) driver: Box<dyn Driver>,
    /// Traces from another engine, by the names of their courses.
    recordings: Option<Arc<HashMap<String, Trace>>>,
    package: Option<Package>,
    /// What moves it, if that is no part of its own technique.
    mover: Option<String>,
    /// The technique whose rule for down it has borrowed.
    lender: Option<String>,
}

/// Stands in for a controller that is not here.
#[derive(Clone)]
struct Absent;

impl CharacterController for Absent {
    fn step(&mut self, tick: &Tick, _: &dyn Surroundings) -> Step {
        Step::kinematic(tick.pose, tick.velocity)
    }
}

/// The crate that a game takes a technique from.
#[derive(Clone, Copy, Debug)]
pub struct Package {
    /// The path of its controller's type.
    pub controller: &'static str,
    /// The lines of code that a port rewrites, shared code included. An engine's own mover stands in for the shared one.
    pub lines: u32,
    /// Those that its rule for down adds to the shared walker.
    pub rule_lines: u32,
    /// Those of that rule and of the walker that puts it on a mover.
    pub paired_lines: u32,
}

impl Contestant {
    /// Enters a controller. A name that ends in `:published` is left out of the default comparison.
    pub fn new(name: impl Into<String>, controller: impl CharacterController) -> Self {
        Self::rival(name, ControllerDriver(Box::new(controller)))
    }

    /// Enters a rule for down, on the shared mover.
    pub fn from_rule(name: impl Into<String>, rule: impl DownRule + Clone) -> Self {
        Self { mover: Some(MOVER.into()), ..Self::new(name, OnMover::from(rule)) }
    }

    /// Enters something that needs more of an engine than a [`CharacterController`] is given.
    pub fn rival(name: impl Into<String>, driver: impl Driver) -> Self {
        Self {
            name: name.into(),
            about: String::new(),
            driver: Box::new(driver),
            recordings: None,
            package: None,
            mover: None,
            lender: None,
        }
    }

    /// Enters traces from another engine, by the names of their courses. Each stands for a run on any engine.
    pub fn recorded(name: &str, traces: HashMap<String, Trace>) -> Self {
        let about = "Traces that were recorded in another engine, and judged by the same code";
        Self { recordings: Some(Arc::new(traces)), ..Self::new(name, Absent).described(about) }
    }

    /// Its traces, if it was [`recorded`](Self::recorded).
    pub fn recordings(&self) -> Option<&HashMap<String, Trace>> {
        self.recordings.as_deref()
    }

    /// Says which crate it ships as.
    #[must_use]
    pub fn packaged(self, package: Package) -> Self {
        Self { package: Some(package), ..self }
    }

    /// The crate that it ships as.
    pub fn package(&self) -> Option<Package> {
        self.package
    }

    /// A key that sorts the least code first. One whose lines are not known comes last.
    pub fn code_rank(&self) -> u32 {
        self.package.map_or(u32::MAX, |package| package.lines)
    }

    /// The size of its controller, less anything that it keeps on the heap. `None` for a rival.
    pub fn controller_bytes(&self) -> Option<usize> {
        self.controller().map(size_of_val)
    }

    /// Its controller, as a game would take it. `None` for a rival.
    pub fn controller(&self) -> Option<&dyn CharacterController> {
        let driver = (self.driver.as_ref() as &dyn Any).downcast_ref::<ControllerDriver>();
        driver.filter(|_| self.recordings.is_none()).map(|driver| driver.0.as_ref())
    }

    /// Whether some of its work is done by systems within the engine's step.
    pub fn has_systems(&self) -> bool {
        self.driver.clone().systems().is_some()
    }

    /// Whether it is an engine's or another project's own controller, entered for comparison.
    pub fn is_rival(&self) -> bool {
        self.controller().is_none()
    }

    /// Whether it can run on this engine.
    pub fn runs_on(&self, engine: Engine) -> bool {
        self.driver.engine().is_none_or(|own| own == engine)
    }

    /// Says in a line how it works.
    #[must_use]
    pub fn described(self, about: impl Into<String>) -> Self {
        Self { about: about.into(), ..self }
    }

    /// What flags and results call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How it works, in a line.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// Its name without a preset's `:published`, or a pairing's `+mover`.
    pub fn technique(&self) -> &str {
        self.lender.as_deref().unwrap_or_else(|| self.name.split(':').next().unwrap_or_default())
    }

    /// Whether it is a preset of another contestant.
    pub fn is_preset(&self) -> bool {
        self.name.contains(':')
    }

    /// Whether a game could ship it. A rival works here only with what the harness adds to it.
    pub fn can_ship(&self) -> bool {
        !self.is_preset() && !self.is_rival()
    }

    /// What a level must provide for it.
    pub fn needs(&self) -> Needs {
        self.driver.needs()
    }

    /// Its settings, for reading or changing.
    pub fn settings(&mut self) -> Vec<Setting<'_>> {
        self.driver.settings()
    }

    /// The engine to run it on when none is named.
    pub fn home_engine(&self) -> Engine {
        self.driver.engine().unwrap_or(Engine::Rapier)
    }

    /// Why it cannot attempt this course on this engine, if it cannot.
    pub fn unsupported(&self, course: &Course, engine: Engine) -> Option<String> {
        if let Some(traces) = self.recordings() {
            return (!traces.contains_key(course.name())).then(|| "it has no trace of this course".into());
        }
        if !self.runs_on(engine) {
            return Some(format!("it runs only on {}", self.home_engine()));
        }
        let abilities = [(Ability::Jump, "jump"), (Ability::Turn, "turn"), (Ability::Strafe, "strafe")];
        let lacking =
            abilities.into_iter().find(|&(ability, _)| !self.driver.can(ability) && course.demands(ability));
        lacking.map(|(_, verb)| format!("the course asks it to {verb}, which it cannot do"))
    }

    /// Its rule for down as it is set now, on the shared mover. `None` if it offers none.
    pub fn on_mover(&self) -> Option<Self> {
        let paired =
            if self.mover() == Some(MOVER) { self.clone() } else { Self::from_rule("", self.rule()?) };
        let package = self.package.map(|package| Package { lines: package.paired_lines, ..package });
        Some(self.lend(Self { package, ..paired }, MOVER, "the shared mover"))
    }

    /// Likewise, moved by a rival. `None` too if the rival takes no other rule.
    pub fn on_rival(&self, rival: &Self) -> Option<Self> {
        let paired = Self { driver: rival.driver.with_rule(self.rule()?)?, ..rival.clone() };
        Some(self.lend(paired, rival.name(), rival.name()))
    }

    /// What moves it, if that is no part of its own technique: [`MOVER`], or a rival's name.
    pub fn mover(&self) -> Option<&str> {
        self.mover.as_deref()
    }

    /// Whether it was made from another contestant's rule for down.
    pub fn is_pairing(&self) -> bool {
        self.lender.is_some()
    }

    pub(crate) fn rule(&self) -> Option<Box<dyn DownRule>> {
        self.driver.down_rule().map(dyn_clone::clone_box)
    }

    fn lend(&self, mut paired: Self, mover: &str, words: &str) -> Self {
        let technique = self.technique();
        (paired.name, paired.mover, paired.lender) =
            (format!("{technique}+{mover}"), Some(mover.into()), Some(technique.into()));
        paired.described(format!("The down of {technique}, moved by {words}"))
    }
}
