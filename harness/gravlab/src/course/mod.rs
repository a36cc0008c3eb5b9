//! A course: a level, a start, what the player presses and what must come of it.

mod body;
mod builtin;
mod field;
mod parse;
mod rewrite;
mod route;
mod script;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use body::Body;
pub(crate) use body::{Down, Frames, Role};
pub use field::PlacedField;
use gravlab_core::glam::DVec3;
use gravlab_core::{Ability, Character, Ray};
pub use route::Checkpoint;
pub(crate) use route::{Event, EventKind, Progress, Spot};
pub use script::Input;
pub(crate) use script::Script;

use crate::geometry::Place;
use crate::judge::Limit;
use crate::limits::TEXT_MEGABYTES;
use crate::read::{Scope, Source, same_name};
use crate::{Error, Result, Settings};

/// A checked course, with every number worked out. Cheap to clone.
#[derive(Clone)]
pub struct Course(Arc<Parts>);

pub(crate) struct Parts {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) tags: Vec<String>,
    pub(crate) tick_rate: f64,
    pub(crate) character: Character,
    /// Planets first, then props.
    pub(crate) bodies: Vec<Body>,
    pub(crate) fields: Vec<PlacedField>,
    /// From the file's coordinates to the world's.
    pub(crate) world: Frames,
    pub(crate) start: Spot,
    pub(crate) script: Script,
    /// The time from which a pilot steers for the checkpoints, s.
    pub(crate) pilot_from: Option<f64>,
    pub(crate) checkpoints: Vec<Checkpoint>,
    /// In the order of their ticks.
    pub(crate) events: Vec<Event>,
    pub(crate) end_on: Option<usize>,
    pub(crate) limits: Vec<Limit>,
    pub(crate) scope: Scope,
    pub(crate) warnings: Vec<String>,
    pub(crate) file: CourseFile,
    pub(crate) settings: Settings,
}

/// What a course was read from, so that it can be read again with other numbers.
#[derive(Clone)]
pub(crate) struct CourseFile {
    pub(crate) source: Source,
    /// `None` unless it came from a file.
    pub(crate) path: Option<PathBuf>,
    surfaces: parse::SurfaceCache,
}

impl Course {
    /// A built-in course by name, or a course file by path.
    pub fn load(name_or_path: &str, settings: &Settings) -> Result<Self> {
        let path = Path::new(name_or_path);
        if let Some((name, text)) =
            builtin::ALL.iter().chain(builtin::TRIALS).find(|(name, _)| same_name(name, name_or_path))
        {
            return Self::from_text(&format!("{name}.toml"), text, settings);
        }
        let looks_like_a_name = path.extension().is_none() && path.components().count() <= 1;
        if looks_like_a_name && !path.is_file() {
            let error = Error::unknown("course", name_or_path, builtin::ALL.iter().map(|(name, _)| name));
            return Err(error.help("`gravlab list` shows them all; a path to a course file works too"));
        }
        let source = Source::read(path, TEXT_MEGABYTES)?;
        parse::course(CourseFile { source, path: Some(path.into()), surfaces: Default::default() }, settings)
    }

    /// A course from TOML text. Errors call it `file_name`, and its models are found from the
    /// current folder.
    pub fn from_text(file_name: &str, text: &str, settings: &Settings) -> Result<Self> {
        parse::course(
            CourseFile { source: Source::new(file_name, text), path: None, surfaces: Default::default() },
            settings,
        )
    }

    /// Every built-in course.
    pub fn built_in(settings: &Settings) -> Result<Vec<Self>> {
        Self::built_in_names().map(|name| Self::load(name, settings)).collect()
    }

    /// Every built-in course and trial, with its own numbers.
    pub(crate) fn embedded() -> Result<Vec<Self>> {
        builtin::ALL
            .iter()
            .chain(builtin::TRIALS)
            .map(|(name, _)| Self::load(name, &Settings::new()))
            .collect()
    }

    /// A course of `level`, which has a model as its one planet and no start. Errors point at the
    /// model, since the user never saw the text.
    pub(crate) fn around_model(model: &Path, scale: f64, level: &str, settings: &Settings) -> Result<Self> {
        let surfaces = parse::SurfaceCache::default();
        let above = surfaces.preload(model, scale)?.bounds.1 + 1.0;
        let text = format!("{}\n[start]\nfeet = {:?}\n", level, above.to_array());
        parse::course(CourseFile { source: Source::new("the model", &text), path: None, surfaces }, settings)
    }

    /// Another course from this text, which shares the models that this one has loaded.
    pub(crate) fn sibling(&self, text: &str) -> Result<Self> {
        parse::course(
            CourseFile { source: Source::new(self.0.file.source.name(), text), ..self.0.file.clone() },
            &self.0.settings,
        )
    }

    /// What names it on a command line.
    pub(crate) fn argument(&self) -> String {
        match &self.0.file.path {
            Some(path) if path.to_string_lossy().starts_with('-') => {
                Path::new(".").join(path).display().to_string()
            }
            Some(path) => path.display().to_string(),
            None => self.name().into(),
        }
    }

    /// The name of every built-in course.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        builtin::ALL.iter().map(|&(name, _)| name)
    }

    /// The same course with these settings on top of those it was loaded with.
    pub fn with(&self, settings: &Settings) -> Result<Self> {
        parse::course(self.0.file.clone(), &self.0.settings.clone().and(settings))
    }

    /// What results call it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// What it exposes, in a sentence.
    pub fn about(&self) -> &str {
        &self.0.about
    }

    /// What a game must need for this course to matter to it. The first is the main one.
    pub fn tags(&self) -> &[String] {
        &self.0.tags
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> f64 {
        self.0.tick_rate
    }

    /// Ticks in a run.
    pub fn ticks(&self) -> usize {
        self.0.script.len()
    }

    /// The time at which a tick starts, s.
    pub fn time_of(&self, tick: usize) -> f64 {
        tick as f64 / self.0.tick_rate
    }

    /// The length of a run, s.
    pub fn duration(&self) -> f64 {
        self.time_of(self.ticks())
    }

    /// The character that every contestant is given.
    pub fn character(&self) -> Character {
        self.0.character
    }

    /// Its planets, then its props.
    pub fn bodies(&self) -> &[Body] {
        &self.0.bodies
    }

    /// The gravity fields that it authors, then those that its other planets imply.
    pub fn fields(&self) -> &[PlacedField] {
        &self.0.fields
    }

    /// The places to pass, in order.
    pub fn checkpoints(&self) -> &[Checkpoint] {
        &self.0.checkpoints
    }

    /// The limits that it puts on metrics.
    pub fn limits(&self) -> &[Limit] {
        &self.0.limits
    }

    /// The capsule's centre and rotation at the start.
    pub fn start(&self) -> Place {
        self.0.start.at(self, 0.0)
    }

    /// Each of its `params.*`, with its value.
    pub fn params(&self) -> impl Iterator<Item = (&str, f64)> {
        self.0.scope.iter().filter(|(name, _)| name.starts_with("params."))
    }

    /// What is odd about it without being wrong, such as a mesh with holes.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// How far a ball of `radius` can go along a ray at `time`, if not all the way, among the bodies
    /// that `blocks` picks. For a camera.
    pub fn sweep(&self, time: f64, ray: Ray, radius: f32, blocks: impl Fn(&Body) -> bool) -> Option<f32> {
        /// A hop shorter than this has reached the surface, m.
        const REACHED: f64 = 0.005;
        const MOST_HOPS: usize = 200;
        let (origin, direction) = (ray.origin.as_dvec3(), ray.direction.as_dvec3());
        let stop = |body: &Body| {
            let (place, mut along) = (body.place_at(time), 0.0);
            let clear =
                |along| body.surface.nearest(place.to_local(origin + direction * along)).distance.abs();
            // From nearer than the radius already, it may go on if it comes no nearer.
            let radius = f64::from(radius).min(clear(0.0) / 2.0);
            for _ in 0..MOST_HOPS {
                let hop = clear(along) - radius;
                along += hop.max(0.0);
                if hop < REACHED || along > f64::from(ray.reach) {
                    break;
                }
            }
            along as f32
        };
        self.bodies()
            .iter()
            .filter(|body| body.exists_at(time) && blocks(body))
            .map(stop)
            .reduce(f32::min)
            .filter(|&along| along < ray.reach)
    }

    pub(crate) fn parts(&self) -> &Parts {
        &self.0
    }

    /// The planets that are there at `time`, with their indices among the bodies.
    pub(crate) fn planets_at(&self, time: f64) -> impl Iterator<Item = (usize, &Body)> {
        body::planets_at(self.bodies(), time)
    }

    /// The velocity that keeps `point` at rest on the nearest planet during a tick.
    pub(crate) fn resting_velocity(&self, point: DVec3, tick: usize) -> DVec3 {
        let (now, next) = (self.time_of(tick), self.time_of(tick + 1));
        let planet = &self.bodies()[body::nearest_planet(self.bodies(), point, now)];
        (planet.place_at(next).to_world(planet.place_at(now).to_local(point)) - point) * self.tick_rate()
    }

    /// Whether its inputs ever ask for this.
    pub(crate) fn demands(&self, ability: Ability) -> bool {
        self.0.script.iter().any(|input| match ability {
            Ability::Strafe => input.walk.x != 0.0,
            Ability::Turn => input.turn != 0.0,
            Ability::Jump => input.jump,
            _ => false,
        })
    }
}
