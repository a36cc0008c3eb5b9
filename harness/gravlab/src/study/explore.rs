//! Seeded walkers that roam over a model and report where they come to grief.

use std::collections::HashSet;
use std::path::Path;

use fastrand::Rng;
use gravlab_core::glam::{DVec2, DVec3, I64Vec3};
use serde::Serialize;

use crate::comparison::Job;
use crate::geometry::Side;
use crate::judge::Run;
use crate::{Course, Error, Fault, Input, Mesh, Metric, Moment, Result, Row, Settings, Trace, Verdict};

/// What a walker must not do. The times scale with the character's own jump.
const EXPECT: &str = "\n[expect.max]\nair_time = \"1 + 8 * sqrt(2 * character.jump_height / character.gravity)\"\nstuck_time = 3.0\nshake_peak = 0.03\n";
/// Ground this near to a walker's soles counts as covered, m.
const COVERS: f64 = 1.0;

/// What happened to a walker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mishap {
    FellOff,
    Stuck,
    Shook,
    WentThrough,
    BrokeDown,
}

impl Mishap {
    pub(crate) const ALL: [Self; 5] =
        [Self::FellOff, Self::Stuck, Self::Shook, Self::WentThrough, Self::BrokeDown];

    pub(crate) fn words(self) -> &'static str {
        ["fell off", "stuck", "shook", "went through", "broke down"][self as usize]
    }

    fn of(fault: Fault) -> Self {
        match fault {
            Fault::OffIntoSpace | Fault::Limit(Metric::AirTime) => Self::FellOff,
            Fault::Limit(Metric::StuckTime) => Self::Stuck,
            Fault::Limit(_) => Self::Shook,
            Fault::ThroughTheGround => Self::WentThrough,
            _ => Self::BrokeDown,
        }
    }
}

/// A mishap, with where and when.
pub(crate) struct Find {
    pub(crate) mishap: Mishap,
    pub(crate) time: f64,
    pub(crate) position: DVec3,
    pub(crate) reason: String,
}

/// A model as a planet.
pub(crate) struct Terrain {
    /// The course's text, up to its start.
    level: String,
    side: Side,
    course: Course,
    /// The area up to and including each triangle, m².
    areas: Vec<f64>,
}

impl Terrain {
    /// `down` is as in a course file.
    pub(crate) fn load(
        model: &Path,
        scale: f64,
        down: &str,
        side: Side,
        settings: &Settings,
    ) -> Result<Self> {
        // The courses that replay the finds must work from any folder.
        let model = &std::path::absolute(model).map_err(|cause| Error::file("read", model, cause))?;
        let file = toml_edit::Value::from(model.display().to_string());
        let level = format!(
            "duration = 1\n\n[[planet]]\nname = \"model\"\nshape = {{ kind = \"mesh\", file = {file}, scale = {scale:?} }}\ndown = \"{down}\"\n"
        );
        let course = Course::around_model(model, scale, &level, settings)?;
        let area = |sum: &mut f64, [a, b, c]: [DVec3; 3]| {
            *sum += (b - a).cross(c - a).length() / 2.0;
            Some(*sum)
        };
        let level = if side == Side::Inside { level + "hollow = true\n" } else { level };
        Ok(Self { level, side, areas: course.bodies()[0].mesh().corners().scan(0.0, area).collect(), course })
    }

    pub(crate) fn course(&self) -> &Course {
        &self.course
    }

    pub(crate) fn mesh(&self) -> &Mesh {
        self.course.bodies()[0].mesh()
    }

    pub(crate) fn area(&self) -> f64 {
        self.areas.last().copied().unwrap_or_default()
    }

    /// The length of its bounding box's longest side, m.
    pub(crate) fn size(&self) -> f64 {
        self.course.bodies()[0].surface.size().max_element()
    }

    /// A point of the surface, with every square metre equally likely, and its normal.
    fn sample(&self, random: &mut Rng) -> (DVec3, DVec3) {
        let wanted = random.f64() * self.area();
        let triangle = self.mesh().triangles
            [self.areas.partition_point(|&area| area < wanted).min(self.areas.len() - 1)];
        let [a, b, c] = triangle.map(|index| self.mesh().vertices[index as usize].as_dvec3());
        (a.lerp(b.lerp(c, random.f64()), random.f64().sqrt()), (b - a).cross(c - a).normalize())
    }

    /// The text of one walker's course, and that course.
    pub(crate) fn walk(&self, seed: u64, seconds: f64) -> Result<(String, Course)> {
        const TRIES: usize = 200;
        let mut random = Rng::with_seed(seed);
        let standing = (0..TRIES).find_map(|_| {
            let (point, up) = self.sample(&mut random);
            let up = if self.side == Side::Inside { -up } else { up };
            let facing = up.any_orthonormal_vector();
            let start = format!(
                "{}\n[start]\nfeet = {:?}\nup = {:?}\nfacing = {:?}\n",
                self.level,
                point.to_array(),
                up.to_array(),
                facing.to_array()
            );
            let course = self.course.sibling(&start).ok()?;
            (Moment::of(&course, Row::new(0.0, course.start(), Input::default()), 0.0).clearance > -0.01)
                .then_some(course)
        });
        let standing = standing.ok_or_else(|| {
            Error::new("there is nowhere on the model with room for the character to stand")
                .help("give a larger --scale")
        })?;

        let ticks = (seconds * standing.tick_rate()).round() as usize;
        if ticks > crate::limits::TICKS {
            return Err(Error::new(format!(
                "{seconds} s is more than {} ticks, which is the limit",
                crate::limits::TICKS
            ))
            .help("give a shorter --seconds"));
        }
        let mut inputs = Vec::new();
        while inputs.len() < ticks {
            let turn = if random.bool() { f64::from(random.i32(-120..=120)) } else { 0.0 };
            let (jump, length) = (random.u8(..4) == 0, (0.4 + random.f64()) * standing.tick_rate());
            inputs.extend(
                (0..=length as usize)
                    .map(|tick| Input::new(DVec2::Y, turn, jump && (tick as f64) < length / 2.0)),
            );
        }
        inputs.truncate(ticks);
        let text = standing.with_inputs(
            &format!("walk-{seed}"),
            "A seeded walk over a model, from gravlab explore.",
            &inputs,
        )? + EXPECT;
        Ok((text.clone(), self.course.sibling(&text)?))
    }

    /// The share of the surface that is near any of these footprints.
    pub(crate) fn share_covered<'a>(&self, footprints: impl IntoIterator<Item = &'a DVec3>) -> f64 {
        const SAMPLES: usize = 5000;
        /// Footprints are kept by the cell that they are in. Cells are this many to the distance covered.
        const FINENESS: i64 = 3;
        let cell = |point: DVec3| (point / COVERS * FINENESS as f64).round().as_i64vec3();
        let trodden: HashSet<_> = footprints.into_iter().map(|&point| cell(point)).collect();
        let span = || -FINENESS..=FINENESS;
        let around =
            span().flat_map(|x| span().flat_map(move |y| span().map(move |z| I64Vec3::new(x, y, z))));
        let near: Vec<_> = around.filter(|offset| offset.length_squared() <= FINENESS * FINENESS).collect();
        let mut random = Rng::with_seed(0);
        let samples = (0..SAMPLES).map(|_| cell(self.sample(&mut random).0));
        samples.filter(|&sample| near.iter().any(|&offset| trodden.contains(&(sample + offset)))).count()
            as f64
            / SAMPLES as f64
    }
}

/// Runs one walker. Returns its mishaps, and its footprints.
pub(crate) fn roam(Job { contestant, course, engine }: Job) -> (Vec<Find>, Vec<DVec3>) {
    let trace = Trace::record(contestant, course, engine);
    let run = Run::new(course, &trace);
    let (mut finds, mut lost_at) = (Vec::<Find>::new(), f64::INFINITY);
    let Verdict { reasons, metrics, .. } = Verdict::of_run(&run, &trace);
    // One that never stayed on the ground has no shake to speak of, and has not shaken.
    for reason in reasons
        .into_iter()
        .filter(|reason| !matches!(reason.fault, Fault::Limit(metric) if metrics[metric].is_none()))
    {
        let mishap = Mishap::of(reason.fault);
        if reason.time > lost_at || finds.iter().any(|find| find.mishap == mishap) {
            continue;
        }
        // A fall is placed where it left the ground, and not where that became plain.
        let mut before = run.moments.iter().rev().filter(|moment| moment.row.time <= reason.time);
        let moment = before
            .find(|moment| mishap != Mishap::FellOff || moment.ground.is_some())
            .or(run.moments.first());
        let (time, position) = moment
            .map_or((0.0, course.start().position), |moment| (moment.row.time, moment.row.place.position));
        finds.push(Find { mishap, time, position, reason: reason.text });
        // Whatever it does inside the model is a consequence.
        if mishap == Mishap::WentThrough {
            lost_at = reason.time;
        }
    }
    let half_height = f64::from(course.character().capsule.half_height());
    let walking = run.moments.iter().filter(|moment| moment.ground.is_some() && moment.row.time <= lost_at);
    (finds, walking.map(|moment| moment.row.place.position - moment.up * half_height).collect())
}

/// Gives each position the number of its group. Groups are `radius` wide, and the largest is first.
pub(crate) fn group_by_place(positions: &[DVec3], radius: f64) -> Vec<usize> {
    let mut groups = vec![None; positions.len()];
    for group in 0.. {
        let free: Vec<_> = (0..positions.len()).filter(|&index| groups[index].is_none()).collect();
        let near = |&centre: &usize| {
            free.iter().copied().filter(move |&other| positions[other].distance(positions[centre]) <= radius)
        };
        let Some(centre) = free.iter().rev().max_by_key(|centre| near(centre).count()) else { break };
        near(centre).for_each(|index| groups[index] = Some(group));
    }
    groups.into_iter().flatten().collect()
}
