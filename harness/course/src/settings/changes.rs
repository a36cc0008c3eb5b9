//! A list of changes.

use std::ops::Range;

use gravlab_core::glam::DVec3;

use super::keys::{VECTORS, course_keys, feel_named};
use crate::arithmetic::Scope;
use crate::error::{Error, Result};
use crate::given::Given;
use crate::names::{canonical, choose, same_name};
use crate::source::Source;

/// A list of `key = value` changes, of which a later one overrides an earlier.
///
/// Keys are `character.*`, `params.*`, `tick_rate`, `duration`, `given`, `world.*`, `start.nudge`, and a
/// contestant's name with one of its settings, such as `hybrid.refresh_interval`.
#[derive(Clone, Debug, Default)]
pub struct Settings(pub(crate) Vec<Assignment>);

/// One change.
#[derive(Clone, Debug)]
pub struct Assignment {
    /// What it changes.
    pub key: String,
    /// The new value, as it was typed.
    pub value: String,
    pub(super) origin: Origin,
}

/// Where a change was made.
#[derive(Clone, Debug)]
pub(super) enum Origin {
    SetFlag,
    File(Source, Range<usize>),
    /// Something else that the user gave, in words.
    Other(String),
}

impl Assignment {
    /// Points an error at this assignment.
    pub fn blame(&self, error: Error) -> Error {
        match &self.origin {
            Origin::File(source, span) => error.at(span.clone()).within(source),
            Origin::SetFlag => error.help(format!("in `--set {}={}`", self.key, self.value)),
            Origin::Other(words) => error.help(format!("{} is from {words}", self.value)),
        }
    }

    fn is_for_courses(&self) -> bool {
        canonical(&self.key).starts_with("params.") || course_keys().any(|key| same_name(&key, &self.key))
    }

    /// Checks the values that are not arithmetic, which only a course can work out.
    fn check(&self) -> Result<()> {
        if same_name(&self.key, "character.wall_jumps") {
            choose("value", &self.value, [("true", ()), ("false", ())])?;
        }
        if same_name(&self.key, "character.feel") {
            feel_named(&self.value)?;
        }
        if same_name(&self.key, "given") {
            self.value.parse::<Given>()?;
        }
        self.vector().map(drop)
    }

    fn vector(&self) -> Result<DVec3> {
        let Some((key, bounds)) = VECTORS.iter().find(|(key, _)| same_name(key, &self.key)) else {
            return Ok(DVec3::ZERO);
        };
        let parts = self.value.trim_matches(['[', ']']).split(',');
        let numbers = parts
            .map(|part| bounds.check(key, Scope::default().evaluate(part)?))
            .collect::<Result<Vec<_>>>()?;
        let numbers = numbers
            .try_into()
            .map_err(|_| Error::new(format!("`{key}` takes three numbers, as in 30,0,45")))?;
        Ok(DVec3::from_array(numbers))
    }
}

impl Settings {
    /// No changes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Changes written as `key=value`, as `--set` takes them.
    pub fn parse<S: AsRef<str>>(assignments: impl IntoIterator<Item = S>) -> Result<Self> {
        assignments.into_iter().try_fold(Self::new(), |settings, text| {
            let (key, value) = text.as_ref().split_once('=').ok_or_else(|| {
                Error::new(format!("`{}` has no value", text.as_ref()))
                    .help("write KEY=VALUE, as in `--set character.speed=8`")
            })?;
            settings.set(key, value)
        })
    }

    /// Adds one change. Its key is checked when it is applied to the contestants.
    pub fn set(self, key: &str, value: impl ToString) -> Result<Self> {
        self.set_with(key, value, Origin::SetFlag)
    }

    /// As [`set`](Self::set), for a change that errors should say is `from` something other than `--set`.
    pub fn set_from(self, key: &str, value: impl ToString, from: &str) -> Result<Self> {
        self.set_with(key, value, Origin::Other(from.into()))
    }

    fn set_with(self, key: &str, value: impl ToString, origin: Origin) -> Result<Self> {
        self.push(Assignment {
            key: key.trim().into(),
            value: value.to_string().trim().trim_matches('"').into(),
            origin,
        })
    }

    pub(super) fn push(mut self, assignment: Assignment) -> Result<Self> {
        assignment.check().map_err(|error| assignment.blame(error))?;
        self.0.push(assignment);
        Ok(self)
    }

    /// These changes, then `later` ones.
    #[must_use]
    pub fn and(mut self, later: &Self) -> Self {
        self.0.extend_from_slice(&later.0);
        self
    }

    /// Each key with its last value, in the order of those last changes.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let is_last = |&(index, each): &(usize, &Assignment)| {
            !self.0[index + 1..].iter().any(|later| same_name(&later.key, &each.key))
        };
        self.0.iter().enumerate().filter(is_last).map(|(_, each)| (each.key.as_str(), each.value.as_str()))
    }

    /// The provision that these ask for, if they name one.
    pub fn given(&self) -> Option<Given> {
        self.get("given")?.parse().ok()
    }

    /// The last value of a key.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.find(key).map(|each| each.value.as_str())
    }

    fn find(&self, key: &str) -> Option<&Assignment> {
        self.0.iter().rfind(|each| same_name(&each.key, key))
    }

    /// The value of one of [`VECTORS`], or zero.
    pub(crate) fn vector(&self, key: &str) -> DVec3 {
        self.find(key).and_then(|each| each.vector().ok()).unwrap_or_default()
    }

    /// The changes that are meant for contestants, or for nothing at all.
    pub fn for_contestants(&self) -> impl Iterator<Item = &Assignment> {
        self.0.iter().filter(|each| !each.is_for_courses())
    }

    /// Adds to an error in a course the changes that may have caused it.
    pub(crate) fn blame(&self, error: Error) -> Error {
        self.0.iter().filter(|each| each.is_for_courses()).fold(error, |error, each| {
            let place = match &each.origin {
                Origin::SetFlag => "--set".into(),
                Origin::File(source, span) => {
                    format!("{}:{}", source.name(), source.text()[..span.start].matches('\n').count() + 1)
                }
                Origin::Other(words) => words.clone(),
            };
            error.help(format!("the course was read with {}={}, from {place}", each.key, each.value))
        })
    }
}
