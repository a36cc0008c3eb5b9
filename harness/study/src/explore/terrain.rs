//! The level that is explored.

use std::path::Path;

use gravlab_core::field::Aim;
use gravlab_core::glam::DVec3;
use gravlab_course::spec::{Down, Expect, Prop, Start};
use gravlab_course::{Body, Course, Error, Result, Role, Settings, Unmarked, figure};
use gravlab_judge::{Grade, Spot, Verdict};
use gravlab_sim::Contestant;

use super::ground::Ground;
use super::probe::Probe;

/// A level with nothing to do in it yet.
pub struct Terrain {
    pub(super) course: Course,
    pub(super) ground: Ground,
    /// Where walkers start, if the user has said.
    pub(super) starts: Vec<Spot>,
    /// Where the first of those that take turns does, if the level is a course.
    pub(super) first_start: Option<Start>,
    /// The least and greatest corners of a box that holds it at the start, less any backdrop.
    pub bounds: (DVec3, DVec3),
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
        let reach = 3.0 * self.height() + 2.0 * self.ground.spot_area().sqrt();
        let nearest = |&point: &DVec3| {
            let distance = |spot: &Spot| spot.point.distance(point);
            let spot = self.spots().iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            spot.filter(|spot| distance(spot) <= reach).copied().ok_or_else(|| {
                let DVec3 { x, y, z } = point;
                let hint =
                    spot.map(|spot| format!("; the nearest is at {:.1}", spot.point)).unwrap_or_default();
                Error::new(format!("there is no ground with room to stand near --start {x},{y},{z}"))
                    .help(format!("give the place of the feet in metres, after --scale, with Y up{hint}"))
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
        let backdrop = foreground.map(|near| {
            let [near, whole] = [near, course.bounds()].map(longest_side).map(figure);
            format!(
                "the level is taken to be {near} m across, and the rest of its {whole} m to be a backdrop, which is \
                 not explored; if that is only seen, end its name with `-decor`"
            )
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
        let (size, height) = (self.size(), self.height());
        let mend = if !LIKELY.contains(&(size / 100.0 / height)) {
            format!("try --scale {}", figure(scale * 10.0 * height / size))
        } else {
            format!("if it is in centimetres, try --scale {}", figure(scale / 100.0))
        };
        (!LIKELY.contains(&(size / height))).then(|| {
            let [size, height] = [size, height].map(figure);
            format!("the model is {size} m across and the character is {height} m tall: {mend}")
        })
    }

    /// Whether a contestant is meant for a level of this kind: it can walk the plainest one, flat or round.
    pub fn suits(&self, contestant: &Contestant) -> Result<bool> {
        let is_flat = self.course.planets_at(0.0).all(|(_, planet)| planet.down() == Some(Aim::Flat));
        let plain = Course::load(if is_flat { "flat-square" } else { "equator-lap" }, &Settings::new())?;
        Ok(Verdict::run(contestant, &plain, contestant.home_engine()).grade < Some(Grade::Broken))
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

    /// The length of the longest side of its bounds, m.
    pub fn size(&self) -> f64 {
        longest_side(self.bounds)
    }

    /// The character's, m.
    pub(super) fn height(&self) -> f64 {
        self.course.character().capsule.height.into()
    }

    pub(super) fn probe(&self) -> Probe<'_> {
        Probe { course: &self.course, time: 0.0 }
    }
}

fn longest_side((least, greatest): (DVec3, DVec3)) -> f64 {
    (greatest - least).max_element()
}

/// The course less any vast prop that is all round its `middle`, which would otherwise bury it.
fn without_its_sky(course: &Course, middle: DVec3) -> Option<Course> {
    let is_sky = |body: &&Body| {
        longest_side(body.solid().bounds()) > longest_side(course.bounds()) / 4.0
            && body.surface().encloses(body.place_at(0.0).to_local(middle))
    };
    let skies: Vec<_> = course.bodies().iter().filter(is_sky).map(Body::name).collect();
    let is_kept = |prop: &Prop| prop.name.as_deref().is_none_or(|name| !skies.contains(&name));
    course.edited(|spec| spec.props.retain(is_kept)).ok()
}

pub(super) fn holds_its_centre(planet: &Body) -> bool {
    planet.surface().encloses(DVec3::ZERO)
}
