//! The level that is explored.

use std::path::Path;

use gravlab_core::glam::DVec3;
use gravlab_course::spec::{Down, Expect, Start};
use gravlab_course::{Body, Course, Error, Result, Role, Settings, Unmarked, figure};
use gravlab_judge::Spot;

use super::ground::Ground;

/// A level with nothing to do in it yet.
pub struct Terrain {
    pub(super) course: Course,
    pub(super) ground: Ground,
    /// Where walkers start, if the user has said.
    pub(super) starts: Vec<Spot>,
    /// Where the first does, if the level is a course.
    pub(super) first_start: Option<Start>,
    bounds: (DVec3, DVec3),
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
        Ok(Self { first_start: Some(course.spec().start.clone()), ..Self::new(bare?) })
    }

    /// Makes walkers start on the ground that is nearest to each of these points, in turn.
    pub fn start_at(&mut self, points: &[DVec3]) -> Result<()> {
        let height = f64::from(self.course.character().capsule.height);
        let reach = 3.0 * height + 2.0 * (self.ground_area() / self.spots().len() as f64).sqrt();
        let nearest = |&point: &DVec3| {
            let spot = self
                .spots()
                .iter()
                .min_by(|a, b| a.point.distance(point).total_cmp(&b.point.distance(point)));
            spot.filter(|spot| spot.point.distance(point) <= reach).copied().ok_or_else(|| {
                let error = Error::new(format!(
                    "there is no ground with room to stand near --start {},{},{}",
                    point.x, point.y, point.z
                ));
                let hint =
                    spot.map(|spot| format!("; the nearest is at {:.1}", spot.point)).unwrap_or_default();
                error.help(format!("give the place of the feet in metres, after --scale, with Y up{hint}"))
            })
        };
        self.starts = points.iter().map(nearest).collect::<Result<_>>()?;
        Ok(())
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
        let foreground = course.foreground();
        let backdrop = foreground.map(|(least, greatest)| {
let [near, whole] = [(least, greatest), course.bounds()].map(|(least, greatest)| figure((greatest - least).max_element()));
format!("the level is taken to be {near} m across, and the rest of its {whole} m to be a backdrop, which is not explored; if that is only seen, end its name with `-decor`")
});
        let warnings = course.warnings().iter().cloned().chain(astray).chain(backdrop).collect();
        let bounds = foreground.unwrap_or_else(|| course.bounds());
        let course = foreground
            .and_then(|(least, greatest)| without_its_sky(&course, least.midpoint(greatest)))
            .unwrap_or(course);
        Self { ground: Ground::of(&course), starts: Vec::new(), first_start: None, bounds, warnings, course }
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
    pub(super) fn ground_area(&self) -> f64 {
        self.ground.standing_area
    }

    /// The least and greatest corners of a box that holds it at the start, less any backdrop.
    pub fn bounds(&self) -> (DVec3, DVec3) {
        self.bounds
    }

    /// The length of that box's longest side, m.
    pub fn size(&self) -> f64 {
        let (least, greatest) = self.bounds();
        (greatest - least).max_element()
    }
}

/// The course less any vast prop that is all round its `middle`, which would otherwise bury it.
fn without_its_sky(course: &Course, middle: DVec3) -> Option<Course> {
    let size = |(least, greatest): (DVec3, DVec3)| (greatest - least).max_element();
    let is_sky = |body: &&Body| {
        size(body.solid().bounds()) > size(course.bounds()) / 4.0
            && body.surface().encloses(body.place_at(0.0).to_local(middle))
    };
    let skies: Vec<_> = course.bodies().iter().filter(is_sky).map(Body::name).collect();
    course
        .edited(|spec| {
            spec.props.retain(|prop| prop.name.as_deref().is_none_or(|name| !skies.contains(&name)))
        })
        .ok()
}

pub(super) fn holds_its_centre(planet: &Body) -> bool {
    planet.surface().encloses(DVec3::ZERO)
}
