//! The level that is explored.

use std::path::Path;

use gravlab_core::glam::DVec3;
use gravlab_course::spec::{Down, Expect};
use gravlab_course::{Body, Course, Result, Role, Settings, Unmarked, figure};
use gravlab_judge::Spot;

use super::ground::Ground;

/// A level with nothing to do in it yet.
pub struct Terrain {
    pub(super) course: Course,
    pub(super) ground: Ground,
    warnings: Vec<String>,
}

impl Terrain {
    /// A model, by the marks on its nodes.
    pub fn of_model(model: &Path, usual: Unmarked, settings: &Settings) -> Result<Self> {
        let (course, doubtful) = Course::of_model(model, usual, settings)?;
        let mut terrain = Self::new(course);
        let mend = "a mark must end the name, as in `Floor-planet-flat` or `Crate-loose`";
        terrain.warnings.extend(doubtful.map(|name| format!("`{name}` is read as having no mark: {mend}")));
        terrain.warnings.extend(terrain.odd_scale(usual.scale));
        Ok(terrain)
    }

    /// A course's planets, props, fields and character.
    pub fn of_course(course: &Course) -> Result<Self> {
        course.check_drawable(|_| true)?;
        let bare = course.edited(|spec| {
            (spec.inputs, spec.events, spec.checkpoints, spec.npcs, spec.tags) = Default::default();
            (spec.pilot, spec.camera, spec.expect) = (None, None, Expect::new());
        });
        bare.map(Self::new)
    }

    fn new(course: Course) -> Self {
        let aims_at_nothing = |planet: &&Body| {
            matches!(planet.role(), Role::Planet { down: Down::Centre, .. }) && !holds_its_centre(planet)
        };
        let astray = course.bodies().iter().filter(aims_at_nothing).map(|planet| {
            let (least, greatest) = planet.solid().bounds();
            format!(
                "the origin of `{}` is outside it, so down to its centre points at empty space: move the origin to \
                 its middle, which is at {:.1}, or make its down `surface`",
                planet.name(),
                least.midpoint(greatest)
            )
        });
        let warnings = course.warnings().iter().cloned().chain(astray).collect();
        Self { ground: Ground::of(&course), warnings, course }
    }

    fn odd_scale(&self, scale: f64) -> Option<String> {
        /// The least and the most that a level is likely to measure, in character heights.
        const LIKELY: std::ops::Range<f64> = 2.0..500.0;
        let (size, height) = (self.size(), f64::from(self.course.character().capsule.height));
        let mend = if !LIKELY.contains(&(size / 100.0 / height)) {
            format!("try --scale {}", figure(scale * 10.0 * height / size))
        } else {
            format!("if it is in centimetres, try --scale {}", figure(scale / 100.0))
        };
        (!LIKELY.contains(&(size / height))).then(|| {
            format!(
                "the model is {} m across and the character is {} m tall: {mend}",
                figure(size),
                figure(height)
            )
        })
    }

    /// The level as a course.
    pub fn course(&self) -> &Course {
        &self.course
    }

    /// What looks wrong with it before anyone has walked.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Even samples of the places where the character has room to stand.
    pub(crate) fn spots(&self) -> &[Spot] {
        &self.ground.spots
    }

    /// How many its bodies have.
    pub fn triangles(&self) -> usize {
        self.course.bodies().iter().map(|body| body.mesh().triangles.len()).sum()
    }

    /// Of its whole surface, m².
    pub fn area(&self) -> f64 {
        self.ground.surface_area
    }

    /// Of the part that the character has room to stand on, m². It is estimated from samples.
    pub fn ground_area(&self) -> f64 {
        self.ground.standing_area
    }

    /// The least and greatest corners of a box that holds it at the start.
    pub fn bounds(&self) -> (DVec3, DVec3) {
        self.course.bounds()
    }

    /// The length of that box's longest side, m.
    pub fn size(&self) -> f64 {
        let (least, greatest) = self.bounds();
        (greatest - least).max_element()
    }
}

pub(super) fn holds_its_centre(planet: &Body) -> bool {
    planet.surface().encloses(DVec3::ZERO)
}
