//! Anything that turns intents into poses, under a name.

use gravlab_core::settings::{Setting, Value};
use gravlab_core::{Ability, CharacterController, Needs, Step, Surroundings, Tick};
use serde::Serialize;

use crate::engine::Native;
use crate::read::{Bounds, Scope, choose, same_name};
use crate::rival::{Mover, Rival};
use crate::{Course, Engine, Error, Result, Settings};

/// A controller, with its settings, entered under a name. Each run starts from a copy of it.
#[derive(Clone)]
pub struct Contestant {
    name: String,
    about: String,
    pub(crate) mind: Mind,
    pub(crate) package: Option<Package>,
}

/// The crate that a game takes a technique from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Package {
    /// The path of its controller's type.
    pub(crate) controller: &'static str,
    /// Lines of code, less comments and blanks, to the nearest ten. A test keeps it true.
    pub(crate) lines: u32,
}

/// What does a contestant's thinking.
#[derive(Clone)]
pub(crate) enum Mind {
    Controller(Box<dyn CharacterController>),
    /// It needs more of its own engine than `Surroundings` offers.
    Rival(Box<Rival>),
}

impl Mind {
    pub(crate) fn step(&mut self, tick: &Tick, world: &dyn Surroundings, native: Native) -> Step {
        match self {
            Self::Controller(controller) => controller.step(tick, world),
            Self::Rival(rival) => rival.step(tick, world, native),
        }
    }

    pub(crate) fn settings(&mut self) -> Vec<Setting<'_>> {
        match self {
            Self::Controller(controller) => controller.settings(),
            Self::Rival(rival) => rival.settings(),
        }
    }

    #[cfg(feature = "tnua")]
    pub(crate) fn tnua(&mut self) -> Option<&mut crate::rival::tnua::Tnua> {
        let Self::Rival(rival) = self else { return None };
        if let Mover::Tnua(tnua) = &mut rival.mover { Some(tnua.as_mut()) } else { None }
    }

    /// Whether most of its work is done by systems inside the engine's step.
    pub(crate) fn runs_in_the_engine(&self) -> bool {
        matches!(self, Self::Rival(rival) if !matches!(rival.mover, Mover::RapierKcc | Mover::AvianSlide))
    }

    /// How far above the ground it means to float, m.
    pub(crate) fn ride_height(&self) -> f64 {
        if let Self::Rival(rival) = self { rival.ride_height().into() } else { 0.0 }
    }
}

/// One of a contestant's settings, as `gravlab list` shows it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Description {
    pub(crate) key: &'static str,
    pub(crate) value: String,
    /// Its range and unit, or its options.
    pub(crate) accepts: String,
    pub(crate) about: &'static str,
}

impl Contestant {
    /// Enters a controller. A name that ends in `:published` is left out of the default comparison.
    pub fn new(name: impl Into<String>, controller: impl CharacterController) -> Self {
        Self {
            name: name.into(),
            about: String::new(),
            mind: Mind::Controller(Box::new(controller)),
            package: None,
        }
    }

    pub(crate) fn rival(name: &str, mover: Mover, about: &str) -> Self {
        Self {
            name: name.into(),
            about: about.into(),
            mind: Mind::Rival(Box::new(Rival::new(mover))),
            package: None,
        }
    }

    pub(crate) fn packaged(self, controller: &'static str, lines: u32) -> Self {
        Self { package: Some(Package { controller, lines }), ..self }
    }

    /// Whether it is an engine's or another project's own controller, entered for comparison.
    pub fn is_rival(&self) -> bool {
        matches!(self.mind, Mind::Rival(_))
    }

    /// Whether it can run on this engine.
    pub fn runs_on(&self, engine: Engine) -> bool {
        !self.is_rival() || self.home_engine() == engine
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

    /// Its name without a preset's `:published`.
    pub fn technique(&self) -> &str {
        self.name.split(':').next().unwrap_or_default()
    }

    /// Whether it is a preset of another contestant.
    pub fn is_preset(&self) -> bool {
        self.name.contains(':')
    }

    /// What a level must provide for it.
    pub fn needs(&self) -> Needs {
        if let Mind::Controller(controller) = &self.mind { controller.needs() } else { Needs::Fields }
    }

    /// Its settings, for reading or changing.
    pub fn settings(&mut self) -> Vec<Setting<'_>> {
        self.mind.settings()
    }

    /// Changes one setting, given as it would be after `--set`.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let what = format!("setting of {}", self.name);
        let setting = choose(&what, key, self.settings().into_iter().map(|setting| (setting.key, setting)))?;
        match setting.value {
            Value::Number(mut number) => {
                // Through text, so that a bound of 0.1 in single precision still admits 0.1.
                let [least, most] = [number.range.start(), number.range.end()]
                    .map(|bound| bound.to_string().parse().unwrap_or(f64::NAN));
                number.set(
                    Bounds::new(least, most, number.unit).check(key, Scope::default().evaluate(value)?)?
                        as f32,
                );
            }
            Value::Choice(choice) => choice.select(choose(
                "value",
                value,
                choice.options().iter().map(|&option| (option, option)),
            )?),
            _ => return Err(Error::new(format!("`{key}` cannot be set from text"))),
        }
        Ok(())
    }

    /// The same contestant with those of the settings that name it, or that name its technique.
    pub fn configured(&self, settings: &Settings) -> Result<Self> {
        let mut configured = self.clone();
        for assignment in settings.for_contestants() {
            if let Some(key) = self.own_key(&assignment.key) {
                configured.set(key, &assignment.value).map_err(|error| assignment.blame(error))?;
            }
        }
        Ok(configured)
    }

    /// What follows the dot in `NAME.key`, if NAME is its own.
    pub(crate) fn own_key<'a>(&self, key: &'a str) -> Option<&'a str> {
        let (name, key) = key.rsplit_once('.')?;
        (same_name(&self.name, name) || same_name(self.technique(), name)).then_some(key)
    }

    pub(crate) fn describe(&self) -> Vec<Description> {
        let describe = |Setting { key, about, value, .. }| {
            let (value, accepts) = match value {
                Value::Number(number) => {
                    let accepts =
                        format!("{} to {} {}", number.range.start(), number.range.end(), number.unit);
                    // Six figures hide the rounding between radians and degrees.
                    (
                        format!("{:.5e}", number.get()).parse().unwrap_or(f64::NAN).to_string(),
                        accepts.trim_end().to_owned(),
                    )
                }
                Value::Choice(choice) => (choice.selected().to_owned(), choice.options().join(", ")),
                _ => Default::default(),
            };
            Description { key, value, accepts, about }
        };
        self.clone().settings().into_iter().map(describe).collect()
    }

    /// The engine to run it on when none is named.
    pub fn home_engine(&self) -> Engine {
        if let Mind::Rival(rival) = &self.mind { rival.engine() } else { Engine::Rapier }
    }

    /// Why it cannot attempt this course on this engine, if it cannot.
    pub fn unsupported(&self, course: &Course, engine: Engine) -> Option<String> {
        let Mind::Controller(controller) = &self.mind else {
            return (!self.runs_on(engine)).then(|| format!("it runs only on {}", self.home_engine()));
        };
        let abilities = [(Ability::Jump, "jump"), (Ability::Turn, "turn"), (Ability::Strafe, "strafe")];
        let lacking =
            abilities.into_iter().find(|&(ability, _)| !controller.can(ability) && course.demands(ability));
        lacking.map(|(_, verb)| format!("the course asks it to {verb}, which it cannot do"))
    }
}
