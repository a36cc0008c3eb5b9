//! The course itself.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gravlab_core::glam::{DVec2, DVec3, Vec3};
use gravlab_core::solid::{Mesh, tessellate};
use gravlab_core::{Ability, Character, Pose};

use super::body;
use super::body::Body;
use super::field::PlacedField;
use super::motion::Frames;
use super::route::{Anchor, Checkpoint, Event, Npc};
use super::script::Input;
use crate::arithmetic::Scope;
use crate::caps::TRIANGLES;
use crate::error::{Result, check_cap};
use crate::geometry::{Place, SurfaceCache};
use crate::given::Given;
use crate::limit::Limit;
use crate::settings::Settings;
use crate::source::Source;
use crate::spec::CourseSpec;

/// A checked course, with every number worked out. Cheap to clone.
#[derive(Clone)]
pub struct Course(pub(crate) Arc<Parts>);

#[derive(Clone)]
pub(crate) struct Parts {
    pub(crate) name: String,
    pub(crate) tags: Vec<String>,
    pub(crate) tick_rate: f64,
    pub(crate) character: Character,
    pub(crate) given: Given,
    /// Planets first, then props, then NPCs.
    pub(crate) bodies: Vec<Body>,
    /// The authored ones, then the implied.
    pub(crate) fields: Vec<PlacedField>,
    /// The authored ones, whatever contestants are given.
    pub(crate) authored: Vec<PlacedField>,
    pub(crate) npcs: Vec<Npc>,
    pub(crate) camera: Option<gravlab_camera::Settings>,
    /// From the file's coordinates to the world's.
    pub(crate) world: Frames,
    pub(crate) start: Anchor,
    /// One input for each tick.
    pub(crate) script: Arc<[Input]>,
    /// The time from which a pilot steers for the checkpoints, s.
    pub(crate) pilot_from: Option<f64>,
    pub(crate) checkpoints: Vec<Checkpoint>,
    /// In the order of their ticks.
    pub(crate) events: Vec<Event>,
    pub(crate) end_on: Option<usize>,
    pub(crate) limits: Vec<Limit>,
    pub(crate) scope: Scope,
    pub(crate) warnings: Vec<String>,
    pub(crate) origin: Origin,
    pub(crate) settings: Settings,
}

/// What a course was made from, so that it can be made again with other numbers.
#[derive(Clone, Default)]
pub(crate) struct Origin {
    pub(crate) spec: Arc<CourseSpec>,
    /// The text that says exactly `spec`, for errors to point into.
    pub(crate) source: Option<Source>,
    /// The file that holds that text.
    pub(crate) path: Option<PathBuf>,
    /// Where its models are found from.
    pub(crate) folder: PathBuf,
    pub(crate) surfaces: SurfaceCache,
    /// From an export: each body's triangles, which stand in for its model.
    pub(crate) exported: Vec<Arc<Mesh>>,
}

impl Course {
    /// What names it on a command line.
    pub fn argument(&self) -> String {
        match &self.0.origin.path {
            Some(path) if path.to_string_lossy().starts_with('-') => {
                Path::new(".").join(path).display().to_string()
            }
            Some(path) => path.display().to_string(),
            None => self.name().into(),
        }
    }

    /// What results call it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// What it exposes, in a sentence.
    pub fn about(&self) -> &str {
        &self.spec().about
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

    /// Its planets, then its props, then its NPCs.
    pub fn bodies(&self) -> &[Body] {
        &self.0.bodies
    }

    /// Its planets and props: the first of its [`bodies`](Self::bodies).
    pub fn level(&self) -> &[Body] {
        &self.0.bodies[..self.0.bodies.len() - self.0.npcs.len()]
    }

    /// What its level tells contestants about gravity.
    pub fn given(&self) -> Given {
        self.0.given
    }

    /// The gravity fields that contestants are [given](Self::given): those that it authors, then those
    /// that its other planets imply.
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
        self.0.start.at(self.bodies(), 0.0)
    }

    /// The least and greatest corners of a box that holds it at the start.
    pub fn bounds(&self) -> (DVec3, DVec3) {
        let each = self.bodies().iter().map(|body| body.bounds_at(0.0));
        each.fold((DVec3::MAX, DVec3::MIN), |(least, greatest), own| (least.min(own.0), greatest.max(own.1)))
    }

    /// Refuses it if the bodies that are `drawn` as triangles have too many. An exact shape has none until then.
    pub fn check_drawable(&self, drawn: impl Fn(&Body) -> bool) -> Result<()> {
        let mut seen = HashSet::new();
        let distinct =
            self.bodies().iter().filter(|body| drawn(body) && seen.insert(Arc::as_ptr(&body.surface)));
        let count = |body: &Body| {
            body.solid().primitive().map_or_else(|| body.mesh().triangles.len(), tessellate::count)
        };
        let mend =
            "give it fewer large round shapes, or make them all one size, since those share their triangles";
        check_cap(
            distinct.map(count).sum(),
            &format!("drawing `{}` takes", self.name()),
            TRIANGLES,
            "triangles",
        )
        .map_err(|error| error.help(mend))
    }

    /// Each of its `params.*`, with its value.
    pub fn params(&self) -> impl Iterator<Item = (&str, f64)> {
        self.0.scope.iter().filter(|(name, _)| name.starts_with("params."))
    }

    /// What is odd about it without being wrong, such as a mesh with holes.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// The typed form of its file. The settings that it was loaded with are not in it.
    pub fn spec(&self) -> &CourseSpec {
        &self.0.origin.spec
    }

    /// The settings that it was loaded with.
    pub fn settings(&self) -> &Settings {
        &self.0.settings
    }

    /// What the player presses on each tick, without a pilot's steering.
    pub fn inputs(&self) -> &[Input] {
        &self.0.script
    }

    /// The time from which a pilot steers for the checkpoints, s.
    pub fn pilot_from(&self) -> Option<f64> {
        self.0.pilot_from
    }

    /// The index of the body that a run must end on.
    pub fn end_on(&self) -> Option<usize> {
        self.0.end_on
    }

    /// The start, on the planet that carries it.
    pub fn start_anchor(&self) -> Anchor {
        self.0.start
    }

    /// From its file's coordinates to the world's, at `time`.
    pub fn world_at(&self, time: f64) -> Place {
        self.0.world.at(time)
    }

    /// The other characters.
    pub fn npcs(&self) -> &[Npc] {
        &self.0.npcs
    }

    /// The camera that follows the character, if there is one.
    pub fn camera(&self) -> Option<gravlab_camera::Settings> {
        self.0.camera
    }

    /// The indices of its loose props and NPCs, in the order in which a trace has their poses.
    pub fn tracked(&self) -> impl Iterator<Item = usize> {
        (0..self.bodies().len()).filter(|&index| self.bodies()[index].is_tracked())
    }

    /// Which of the [`tracked`](Self::tracked) bodies this one is, if it is one.
    pub fn tracked_number(&self, body: usize) -> Option<usize> {
        self.tracked().position(|tracked| tracked == body)
    }

    /// In the order of their ticks.
    pub fn events(&self) -> &[Event] {
        &self.0.events
    }

    /// The planets that are there at `time`, with their indices among the bodies.
    pub fn planets_at(&self, time: f64) -> impl Iterator<Item = (usize, &Body)> {
        body::planets_at(self.bodies(), time)
    }

    /// The velocity that keeps `point` at rest on the nearest planet during a tick.
    pub fn resting_velocity(&self, point: DVec3, tick: usize) -> DVec3 {
        let (now, next) = (self.time_of(tick), self.time_of(tick + 1));
        let planet = &self.bodies()[body::nearest_planet(self.bodies(), point, now)];
        (planet.place_at(next).to_world(planet.place_at(now).to_local(point)) - point) * self.tick_rate()
    }

    /// The linear and angular velocity that take a body from where an engine has it, `now`, to its place
    /// at the end of a tick. Aiming from there, and not from where it should be, keeps error from adding up.
    pub fn velocities(&self, body: &Body, now: Pose, tick: usize) -> (Vec3, Vec3) {
        let target = body.place_at(self.time_of(tick + 1));
        let linear = (target.position - now.position.as_dvec3()) * self.tick_rate();
        let turn = target.rotation * now.rotation.as_dquat().inverse();
        let shortest = if turn.w < 0.0 { -turn } else { turn };
        (linear.as_vec3(), shortest.to_scaled_axis().as_vec3() * self.tick_rate() as f32)
    }

    /// Whether its inputs ever ask for this.
    pub fn demands(&self, ability: Ability) -> bool {
        let mut inputs = self.inputs().iter().chain(self.npcs().iter().map(|npc| &npc.input));
        match ability {
            Ability::Strafe => inputs.any(|input| input.walk.x != 0.0 || input.stick != DVec2::ZERO),
            Ability::Turn => inputs.any(|input| input.turn != 0.0),
            Ability::Jump => {
                inputs.any(|input| input.jump) || self.checkpoints().iter().any(|each| each.jump)
            }
            _ => false,
        }
    }
}
