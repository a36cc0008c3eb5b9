//! The settings that a search may change, and how far a change is from the start.

use std::fmt;
use std::ops::RangeInclusive;

use gravlab_core::settings::{Setting, Value};
use gravlab_course::{Settings, same_name};
use gravlab_sim::Contestant;
use serde::{Serialize, Serializer};

/// The value of one setting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    /// In the unit that `--set` takes.
    Number(f32),
    /// The name of an option.
    Option(&'static str),
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Option(option) => option.fmt(formatter),
        }
    }
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            // Through text, so that 0.35 in single precision stays 0.35.
            Self::Number(_) => self.to_string().parse::<f64>().ok().serialize(serializer),
            Self::Option(option @ ("true" | "false")) => serializer.serialize_bool(option == "true"),
            Self::Option(option) => serializer.serialize_str(option),
        }
    }
}

/// A setting that differs between two forms of a contestant.
#[derive(Clone, Debug)]
pub struct Change {
    /// The setting's name.
    pub key: &'static str,
    /// Its unit, if it has one.
    pub unit: &'static str,
    /// What it was.
    pub from: Level,
    /// What it is.
    pub to: Level,
}

impl Change {
    /// Every setting in which `after` differs from `before`.
    pub fn between(before: &Contestant, after: &Contestant) -> Vec<Self> {
        let pairs = axes(before).into_iter().zip(axes(after)).filter(|(was, now)| was.start != now.start);
        pairs
            .map(|(was, now)| Self { key: now.key, unit: now.unit, from: was.start, to: now.start })
            .collect()
    }
}

/// One setting.
pub(super) struct Axis {
    key: &'static str,
    unit: &'static str,
    pub(super) start: Level,
    pub(super) range: RangeInclusive<f32>,
    /// Those that may be tried, for a setting that is not a number.
    pub(super) options: Vec<&'static str>,
}

fn axes(contestant: &Contestant) -> Vec<Axis> {
    let axis = |Setting { key, value, .. }| match value {
        Value::Number(number) => {
            // Six figures hide the rounding between radians and degrees.
            let start = Level::Number(format!("{:.5e}", number.get()).parse().ok()?);
            Some(Axis { key, unit: number.unit, start, range: number.range, options: Vec::new() })
        }
        Value::Choice(choice) => {
            let (start, options) = (Level::Option(choice.selected()), choice.options().to_vec());
            Some(Axis { key, unit: "", start, range: 0.0..=0.0, options })
        }
        _ => None,
    };
    contestant.clone().settings().into_iter().filter_map(axis).collect()
}

/// A value for each axis.
pub(super) type Point = Vec<Level>;

/// Every way of setting a contestant that a search may try.
pub(super) struct Space<'a> {
    contestant: &'a Contestant,
    pub(super) axes: Vec<Axis>,
}

impl<'a> Space<'a> {
    /// Leaves out the settings that `held` gives it, and each option that only its `published` form takes.
    pub(super) fn new(contestant: &'a Contestant, published: Option<&Contestant>, held: &Settings) -> Self {
        let mut own = axes(contestant);
        for quirk in published.map(axes).unwrap_or_default() {
            let Some(axis) = own.iter_mut().find(|axis| axis.key == quirk.key) else { continue };
            let start = axis.start;
            axis.options
                .retain(|&option| Level::Option(option) == start || Level::Option(option) != quirk.start);
        }
        let is_held = |axis: &Axis| {
            held.iter().any(|(key, _)| contestant.own_key(key).is_some_and(|key| same_name(key, axis.key)))
        };
        own.retain(|axis| {
            !is_held(axis) && (axis.options.len() > 1 || axis.range.start() < axis.range.end())
        });
        Self { contestant, axes: own }
    }

    pub(super) fn start(&self) -> Point {
        self.axes.iter().map(|axis| axis.start).collect()
    }

    /// The contestant with these settings.
    pub(super) fn at(&self, point: &Point) -> gravlab_course::Result<Contestant> {
        let mut contestant = self.contestant.clone();
        for (axis, level) in self.axes.iter().zip(point).filter(|(axis, level)| axis.start != **level) {
            contestant.set(axis.key, &level.to_string())?;
        }
        Ok(contestant)
    }

    /// One for each changed setting, and up to one more for how far each number has moved.
    pub(super) fn distance(&self, point: &Point) -> f64 {
        let each = self.axes.iter().zip(point).map(|(axis, &level)| match (axis.start, level) {
            _ if axis.start == level => 0.0,
            (Level::Number(from), Level::Number(to)) => 1.0 + (to - from).abs() / to.abs().max(from.abs()),
            _ => 2.0,
        });
        each.map(f64::from).sum()
    }
}
