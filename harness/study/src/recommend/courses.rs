//! The courses that matter to a game.

use std::path::Path;

use gravlab_core::field::Aim;
use gravlab_core::solid::Side;
use gravlab_course::{Course, Error, Metric, Result, Settings, Unmarked, figure};

use super::game::Game;
use super::relevance::Relevance;
use crate::explore::Terrain;

/// The built-in obstacles are laid out for a planet of at least this radius, m.
const ROOM_FOR_PROPS: f64 = 20.0;
/// Walks over each level, and the length of each in seconds.
const WALKS: (u64, f64) = (4, 15.0);

/// One of a game's courses, under a name that tells it from the others.
pub struct GameCourse {
    /// With the game's numbers.
    pub course: Course,
    /// What names it on a command line. A walk over a level has nothing, until it is saved.
    pub argument: Option<String>,
    /// The words that send a contestant over its level.
    exploring: Vec<String>,
}

impl GameCourse {
    fn new(course: &Course, name: String) -> Result<Self> {
        let renamed = course.edited(|spec| spec.name = Some(name))?;
        Ok(Self { course: renamed, argument: Some(course.argument()), exploring: Vec::new() })
    }

    /// The words of a command that shows how a contestant does on it.
    pub(super) fn words<'a>(&'a self, contestant: &'a str) -> Vec<&'a str> {
        match &self.argument {
            Some(argument) => vec!["gravlab", "run", contestant, argument],
            None => self.exploring.iter().map(String::as_str).chain(["--controller", contestant]).collect(),
        }
    }
}

/// The built-in courses that matter to a game, its own courses, and walks over its levels.
pub(super) fn courses(game: &Game, settings: &Settings) -> Result<Vec<GameCourse>> {
    let mut courses = if game.worlds.is_empty() { Vec::new() } else { built_in(game, settings)? };
    for name in &game.courses {
        let course = Course::load(name, settings)?;
        let is_taken = courses.iter().any(|known| known.course.name() == course.name());
        courses.push(GameCourse::new(&course, if is_taken { name.clone() } else { course.name().into() })?);
    }
    for model in &game.levels {
        courses.extend(walks(model, game, settings)?);
    }
    Ok(courses)
}

/// The built-in courses that are wanted, each at every planet size, with a run at top speed.
pub(super) fn sized(
    radii: &[f64],
    settings: &Settings,
    is_wanted: impl Fn(&Course) -> bool,
) -> Result<Vec<GameCourse>> {
    let mut courses = Vec::new();
    for name in Course::built_in_names().chain(["top-speed"]) {
        let course = Course::load(name, &Settings::new())?;
        if !is_wanted(&course) {
            continue;
        }
        let mut sizes: Vec<_> = radii.iter().map(|&radius| size(&course, radius)).collect();
        sizes.iter_mut().for_each(|size| *size = size.filter(|(key, _)| settings.get(key).is_none()));
        sizes.resize(sizes.len().max(1), None);
        sizes.dedup();
        for size in sizes {
            let noticed = settings.noticed_by(&course);
            let sized = size.into_iter().try_fold(noticed, |settings, (key, value)| {
                settings.set_from(key, value, "the game's radius")
            })?;
            let name = size.map_or(name.into(), |(key, metres)| {
                format!("{name} ({} {} m)", key.trim_start_matches("params."), figure(metres))
            });
            courses.push(GameCourse::new(&course.with(&sized)?, name)?);
        }
    }
    Ok(courses)
}

fn built_in(game: &Game, settings: &Settings) -> Result<Vec<GameCourse>> {
    let courses = sized(&game.radius, settings, |course| Relevance::of(course).holds_for(game))?;
    let is_tried = |tag: &&String| courses.iter().any(|each| each.course.tags().contains(tag));
    match game.moves.iter().find(|tag| !is_tried(tag)) {
        Some(tag) if game.jumps() => {
            Err(Error::new(format!("no course for `{tag}` is in this game's worlds"))
                .help("add `spheres` to its worlds, give a course of your own, or leave that move out"))
        }
        Some(tag) => {
            Err(Error::new(format!("every course for `{tag}` needs a jump, and this game has none"))
                .help("give a --jump-height above 0, or leave that move out"))
        }
        None => Ok(courses),
    }
}

/// The parameter that gives a course a planet of this radius, and its value.
fn size(course: &Course, radius: f64) -> Option<(&'static str, f64)> {
    let has_props = course.bodies().iter().any(|body| !body.is_planet());
    if course.params().any(|(name, _)| name == "params.radius") {
        Some(("params.radius", if has_props { radius.max(ROOM_FOR_PROPS) } else { radius }))
    } else {
        course.tags().iter().any(|tag| tag == "cubes").then_some(("params.size", (2.0 * radius).max(6.0)))
    }
}

/// The first of the walks that `gravlab explore` takes.
fn walks(model: &Path, game: &Game, settings: &Settings) -> Result<Vec<GameCourse>> {
    /// As on the built-in flat courses, degrees.
    const LEAN_ON_A_FLOOR: f64 = 5.0;
    let (scale, down, (count, seconds)) = (game.scale.unwrap_or(1.0), game.down.unwrap_or_default(), WALKS);
    let terrain = Terrain::of_model(model, Unmarked { scale, down, side: Side::Outside }, settings)?;
    let down = down.name();
    let flags = format!("--scale {scale} --down {down} --walkers {count} --seconds {seconds}");
    let (path, stem) = (model.display().to_string(), model.file_stem().unwrap_or_default().display());
    let exploring: Vec<_> =
        ["gravlab", "explore", &path].into_iter().chain(flags.split(' ')).map(Into::into).collect();
    let walk = |seed| {
        let mut course = terrain.walk(seed, seconds)?;
        // Otherwise a technique that treats a floor as a planet would seem to do best, by never falling off it.
        if course.planets_at(0.0).any(|(_, planet)| planet.down() == Some(Aim::Flat)) {
            course = course.edited(|spec| spec.expect.max.set(Metric::UpError, LEAN_ON_A_FLOOR))?;
        }
        let named = GameCourse::new(&course, format!("walk {seed} on {stem}"))?;
        Ok(GameCourse { argument: None, exploring: exploring.clone(), ..named })
    };
    (0..count).map(walk).collect()
}
