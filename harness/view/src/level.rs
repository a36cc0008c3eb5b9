//! The user's own level: a course file, or a model to walk on.

use std::path::{Path, PathBuf};

use fastrand::Rng;
use gravlab_core::Ray;
use gravlab_core::field::Aim;
use gravlab_core::glam::{DVec2, DVec3};
use gravlab_core::solid::Side;
use gravlab_course::spec::{CourseSpec, Down, Start};
use gravlab_course::{Course, Error, Input, Metric, ModelOptions, Result, Settings, is_model};
use gravlab_judge::{Sampler, Spot};

/// A course, and the model that it was made of, if it was.
#[derive(Clone)]
pub(crate) struct Level {
    pub(crate) course: Course,
    /// Its options have the scale and the down that were used.
    pub(crate) model: Option<(PathBuf, ModelOptions)>,
}

impl Level {
    /// A built-in course, a course file or a model. With no scale, a model of an unlikely size is made to fit the character.
    pub(crate) fn open(path: &Path, options: ModelOptions, settings: &Settings) -> Result<Self> {
        /// The least and the most that a level is likely to measure, and what any other is made, in character heights.
        const LIKELY: std::ops::Range<f64> = 5.0..500.0;
        const FITTED: f64 = 14.0;
        if !is_model(path) {
            options.check_for_a_course()?;
            let course = Course::load(&path.to_string_lossy(), settings)?;
            return course.check_drawable(|_| true).map(|()| Self { course, model: None });
        }
        let read =
            |options: ModelOptions| Ok::<_, Error>(Course::of_model(path, options.unmarked()?, settings)?.0);
        let (mut course, mut fitted) = (read(options)?, options);
        let (least, greatest) = course.bounds();
        let heights = (greatest - least).max_element() / f64::from(course.character().capsule.height);
        if options.scale.is_none() && !LIKELY.contains(&heights) {
            fitted.scale = Some((FITTED / heights).clamp(1e-6, 1e6));
        }
        // A wide, low sheet is an ordinary level, and not a planet with two sides.
        let (size, is_a_sheet) = (
            greatest - least,
            course.bodies().iter().any(|body| body.is_planet() && body.solid().side() == Side::Both),
        );
        if options.down.is_none() && is_a_sheet && 2.0 * size.y < size.x.min(size.z) {
            fitted.down = Some(Down::Flat);
        }
        if fitted != options {
            course = read(fitted)?;
        }
        let start = open_ground(&course).ok_or_else(|| {
            Error::file("walk on", path, "there is nowhere with room for the character to stand")
                .help("check its scale, its down and whether it is hollow")
        })?;
        let course = course.edited(|spec| {
            (spec.name, spec.start) = (path.file_name().map(|name| name.to_string_lossy().into()), start);
            stroll(spec, &course);
        })?;
        Ok(Self {
            course,
            model: Some((path.into(), ModelOptions { scale: fitted.scale.or(Some(1.0)), ..fitted })),
        })
    }
}

/// Gives a model something to watch: two circles from the start, with two jumps.
fn stroll(spec: &mut CourseSpec, level: &Course) {
    const SECONDS: f64 = 12.0;
    let input = |tick: usize| {
        let time = level.time_of(tick);
        Input::new(
            DVec2::Y,
            if time < SECONDS / 3.0 { 90.0 } else { 45.0 },
            (3.0..3.3).contains(&(time % (SECONDS / 2.0))),
        )
    };
    spec.play(&(0..(SECONDS * level.tick_rate()) as usize).map(input).collect::<Vec<_>>(), level.tick_rate());
    spec.about =
        "Walk two circles from the start, with two jumps. `gravlab explore` tries the whole level.".into();
    // As `recommend` has them for a level.
    spec.expect.min.set(Metric::Distance, &*format!("character.speed * {SECONDS} / 4"));
    let is_flat = level.planets_at(0.0).all(|(_, planet)| planet.down() == Some(Aim::Flat));
    spec.expect.max.set(Metric::UpError, if is_flat { 5.0 } else { 30.0 });
    spec.expect.max.set(Metric::ShakePeak, 0.03);
}

/// The spot with the most room above it and ground round it, and for choice on top. Nobody wants to start on a fence.
/// It faces the rest of that ground, and not the edge.
fn open_ground(course: &Course) -> Option<Start> {
    const TRIES: usize = 20_000;
    const SPOTS: usize = 1_000;
    let (sampler, mut random) = (Sampler::new(course), Rng::with_seed(0));
    let spots: Vec<_> = (0..TRIES).filter_map(|_| sampler.sample(&mut random)).take(SPOTS).collect();
    let capsule = course.character().capsule;
    let reach = f64::from(capsule.height).max((sampler.area() / 100.0).sqrt());
    let openness = |spot: &Spot| {
        let is_beside = |other: &&Spot| {
            let way = other.point - spot.point;
            way.length() < reach && way.dot(spot.up).abs() < reach / 4.0
        };
        (spots.iter().filter(is_beside).count() as f64 * (20.0 + 10.0 * spot.up.y)) as u64
    };
    // A floor runs on under whatever stands on it, and such a thing may have no inside to be buried in.
    let headroom = |spot: &Spot| {
        let (across, along) = spot.up.any_orthonormal_pair();
        let is_clear = |side: DVec3| {
            let ray =
                Ray::new(spot.centre.as_vec3(), (spot.up + side).normalize().as_vec3(), 4.0 * capsule.height);
            course.sweep(0.0, ray, capsule.radius / 2.0, |_| true).is_none()
        };
        [across, along, -across, -along].into_iter().filter(|&side| is_clear(side)).count()
    };
    let best = spots.iter().max_by_key(|spot| (headroom(spot), openness(spot)))?;
    let ways = spots.iter().map(|other| other.point - best.point);
    let inland: DVec3 = ways.filter(|way| way.dot(best.up).abs() < f64::from(capsule.height)).sum();
    let facing = inland.reject_from(best.up).try_normalize().filter(|_| course.character().plane.is_none());
    Some(facing.map_or(best.start(course), |facing| Start::centred(course, best.centre, best.up, facing)))
}
