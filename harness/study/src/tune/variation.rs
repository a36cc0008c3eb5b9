//! Courses that differ a little, in ways that good settings should not feel.

use fastrand::Rng;
use gravlab_course::{Course, Result, Settings};

/// Two of each course, which no search runs.
pub(crate) fn unseen_variations(courses: &[Course], seed: u64) -> Vec<Course> {
    [vary(courses, seed, 0), vary(courses, seed, 1)].concat()
}

/// One of each course, for a search to run.
pub(super) fn searched_variations(courses: &[Course], seed: u64) -> Vec<Course> {
    vary(courses, seed, 2)
}

/// Each course in a turned world, from a nudged start, and at a nearby speed and size.
fn vary(courses: &[Course], seed: u64, round: usize) -> Vec<Course> {
    let mut random = Rng::with_seed(seed);
    let seed = [(); 3].map(|()| random.u64(..))[round];
    // Seeded by its name, so that a course is varied alike whatever others are run with it.
    let mix = |seed: u64, byte: u8| Rng::with_seed(seed ^ u64::from(byte)).u64(..);
    let own = |course: &Course| Rng::with_seed(course.name().bytes().fold(seed, mix));
    let varied = |course: &Course| variation(course, &mut own(course)).unwrap_or_else(|_| course.clone());
    courses.iter().map(varied).collect()
}

fn variation(course: &Course, random: &mut Rng) -> Result<Course> {
    /// Along the ground, m.
    const NUDGE: f64 = 0.01;
    /// The share by which the speed and the planet's size may differ.
    const NEARBY: f64 = 0.1;
    let mut within = |most: f64| most * (2.0 * random.f64() - 1.0);
    let placed = Settings::new()
        .set("world.rotation", format!("{},{},{}", within(180.0), within(180.0), within(180.0)))?
        .set("start.nudge", format!("{},{},{}", within(NUDGE), NUDGE / 10.0, within(NUDGE)))?;
    let sizes = course.params().filter(|(key, _)| ["params.radius", "params.size"].contains(key));
    let resized = sizes
        .chain([("character.speed", course.character().speed.into())])
        .try_fold(placed.clone(), |settings, (key, value)| {
            settings.set(key, value * (1.0 + within(NEARBY)))
        })?;
    // A course that was written for one size may not hold together at another.
    course.with(&resized).or_else(|_| course.with(&placed))
}
