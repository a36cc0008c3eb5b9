//! Changes to courses and contestants, from `--set` or from a settings file.

use std::fmt::Write;
use std::ops::Range;
use std::path::Path;

use gravlab_core::Character;
use gravlab_core::glam::DVec3;

use crate::limits::TEXT_MEGABYTES;
use crate::read::{Bounds, Data, Field, Node, Scope, Source, canonical, choose, same_name};
use crate::{Course, Error, Registry, Result};

/// The newest format of settings file that this release reads.
const VERSION: u32 = 1;

pub(crate) const DURATION: Bounds = Bounds::new(0.0, 1e12, "s");
pub(crate) const NUDGE: Bounds = Bounds::new(-10.0, 10.0, "m");
pub(crate) const TICK_RATE: Bounds = Bounds::new(1.0, 10_000.0, "Hz");

/// A number under `[character]`.
pub(crate) struct CharacterNumber {
    pub(crate) key: &'static str,
    pub(crate) bounds: Bounds,
    pub(crate) default: fn(Character) -> f32,
}

pub(crate) const CHARACTER_NUMBERS: [CharacterNumber; 6] = [
    CharacterNumber {
        key: "height",
        bounds: Bounds::new(0.02, 1000.0, "m"),
        default: |character| character.capsule.height,
    },
    CharacterNumber {
        key: "radius",
        bounds: Bounds::new(0.01, 500.0, "m"),
        default: |character| character.capsule.radius,
    },
    CharacterNumber {
        key: "speed",
        bounds: Bounds::new(0.0, 1000.0, "m/s"),
        default: |character| character.speed,
    },
    CharacterNumber {
        key: "jump_height",
        bounds: Bounds::new(0.0, 10_000.0, "m"),
        default: |character| character.jump_height,
    },
    CharacterNumber {
        key: "gravity",
        bounds: Bounds::new(0.001, 10_000.0, "m/s^2"),
        default: |character| character.gravity,
    },
    CharacterNumber {
        key: "air_jumps",
        bounds: Bounds::count(0, 1000),
        default: |character| character.air_jumps as f32,
    },
];

const VECTORS: [(&str, Bounds); 4] = [
    ("world.rotation", Bounds::ANGLE),
    ("world.position", Bounds::PLACE),
    ("world.velocity", Bounds::VELOCITY),
    ("start.nudge", NUDGE),
];

/// A list of `key = value` changes, of which a later one overrides an earlier.
///
/// Keys are `character.*`, `params.*`, `tick_rate`, `duration`, `world.*`, `start.nudge`, and a
/// contestant's name with one of its settings, such as `hybrid.refresh_interval`.
#[derive(Clone, Debug, Default)]
pub struct Settings(Vec<Assignment>);

#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    pub(crate) key: String,
    pub(crate) value: String,
    /// Where a file makes it.
    origin: Option<(Source, Range<usize>)>,
}

impl Assignment {
    /// Points an error at this assignment.
    pub(crate) fn blame(&self, error: Error) -> Error {
        match &self.origin {
            Some((source, span)) => error.at(span.clone()).within(source),
            None => error.help(format!("in `--set {}={}`", self.key, self.value)),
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

/// The keys that every course has.
fn course_keys() -> impl Iterator<Item = String> {
    describe_course_keys().map(|[key, ..]| key)
}

/// The key, default and meaning of everything that can be set in any course.
pub(crate) fn describe_course_keys() -> impl Iterator<Item = [String; 3]> {
    let character = CHARACTER_NUMBERS.iter().map(|number| {
        let default = (number.default)(Character::default()).to_string();
        [
            format!("character.{}", number.key),
            default,
            format!("Unless the course gives its own ({})", number.bounds),
        ]
    });
    let others = [
        ["character.wall_jumps", "false", "Unless the course gives its own (true, false)"],
        ["tick_rate", "60", "Ticks a second, unless the course gives its own"],
        ["duration", "", "The length of a run, s"],
        ["world.rotation", "0,0,0", "Turns the whole course, in degrees about X, then Y, then Z"],
        ["world.position", "0,0,0", "Shifts the whole course, m"],
        ["world.velocity", "0,0,0", "Moves the whole course steadily, m/s"],
        ["start.nudge", "0,0,0", "Shifts the start along the character's own axes, m"],
    ];
    character.chain(others.map(|row| row.map(str::to_owned)))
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

    /// Adds one change. Its key is checked when it is [applied](Registry::configured).
    pub fn set(self, key: &str, value: impl ToString) -> Result<Self> {
        self.push(Assignment {
            key: key.trim().into(),
            value: value.to_string().trim().trim_matches('"').into(),
            origin: None,
        })
    }

    fn push(mut self, assignment: Assignment) -> Result<Self> {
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

    /// Reads a settings file: TOML whose tables and keys spell the same keys as `--set`.
    pub fn load(path: &Path) -> Result<Self> {
        let source = Source::read(path, TEXT_MEGABYTES)?;
        let (tree, scope) = (Node::parse(&source)?, Scope::default());
        let read = || {
            let root = Field::new("the file", &tree, &scope).open_table()?;
            root.check_version(VERSION)?;
            let mut fields = root.fields().filter(|field| !same_name(field.key, "version"));
            fields.try_fold(Self::new(), |settings, field| settings.gather(field.key.into(), field, &source))
        };
        read().map_err(|error| error.within(&source))
    }

    fn gather(self, key: String, field: Field, source: &Source) -> Result<Self> {
        let text = |field: Field| match &field.node.data {
            Data::Number(number) => Ok(number.to_string()),
            Data::Flag(flag) => Ok(flag.to_string()),
            _ => field.text().map(str::to_owned),
        };
        if let Data::Table(_) = field.node.data {
            let mut fields = field.open_table()?.fields();
            return fields.try_fold(self, |settings, inner| {
                settings.gather(format!("{key}.{}", inner.key), inner, source)
            });
        }
        let value = field.list().map(text).collect::<Result<Vec<_>>>()?.join(",");
        self.push(Assignment { key, value, origin: Some((source.clone(), field.span())) })
    }

    /// The text of a settings file that [`load`](Self::load) reads back.
    pub fn to_toml(&self) -> String {
        let mut text = format!("version = {VERSION}\n");
        for (key, value) in self.iter() {
            let key: Vec<_> = key.split('.').map(|part| toml_edit::Key::new(part).to_string()).collect();
            let plain = value
                .parse::<toml_edit::Value>()
                .ok()
                .filter(|value| value.is_float() || value.is_integer() || value.is_bool());
            _ = writeln!(text, "{} = {}", key.join("."), plain.unwrap_or(value.into()));
        }
        text
    }

    /// Each key with its last value, in the order of those last changes.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let is_last = |&(index, each): &(usize, &Assignment)| {
            !self.0[index + 1..].iter().any(|later| same_name(&later.key, &each.key))
        };
        self.0.iter().enumerate().filter(is_last).map(|(_, each)| (each.key.as_str(), each.value.as_str()))
    }

    /// Refuses a `params.*` change that none of these courses would notice.
    pub fn check_params(&self, courses: &[Course]) -> Result<()> {
        let mut known: Vec<_> = courses.iter().flat_map(Course::params).map(|(name, _)| name).collect();
        known.sort_unstable();
        known.dedup();
        for each in self.0.iter().filter(|each| canonical(&each.key).starts_with("params.")) {
            let error = |error: Error| {
                if known.is_empty() { error.help("no chosen course has any [params]") } else { error }
            };
            choose("parameter", &each.key, known.iter().map(|name| (name, ())))
                .map_err(|unknown| each.blame(error(unknown)))?;
        }
        Ok(())
    }

    /// These settings, less any `params.*` that a course does not have.
    pub(crate) fn noticed_by(&self, course: &Course) -> Self {
        let noticed = |each: &&Assignment| {
            !canonical(&each.key).starts_with("params.")
                || course.params().any(|(name, _)| same_name(name, &each.key))
        };
        Self(self.0.iter().filter(noticed).cloned().collect())
    }

    pub(crate) fn get(&self, key: &str) -> Option<&str> {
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
    pub(crate) fn for_contestants(&self) -> impl Iterator<Item = &Assignment> {
        self.0.iter().filter(|each| !each.is_for_courses())
    }

    /// The error for a key that neither a course nor a contestant has.
    pub(crate) fn unknown_key(key: &str, registry: &Registry) -> Error {
        let of_contestants = registry.iter().flat_map(|contestant| {
            contestant.describe().into_iter().map(|setting| format!("{}.{}", contestant.name(), setting.key))
        });
        let known = course_keys().chain(["params.radius".into()]).chain(of_contestants);
        Error::unknown("setting", key, known).help("`gravlab list settings` shows them all")
    }

    /// Adds to an error in a course the changes that may have caused it.
    pub(crate) fn blame(&self, error: Error) -> Error {
        self.0.iter().filter(|each| each.is_for_courses()).fold(error, |error, each| {
            let place = each.origin.as_ref().map_or("--set".into(), |(source, span)| {
                format!("{}:{}", source.name(), source.text()[..span.start].matches('\n').count() + 1)
            });
            error.help(format!("the course was read with {}={}, from {place}", each.key, each.value))
        })
    }
}
