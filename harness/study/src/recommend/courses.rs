//! The courses that matter to a game.

use std::path::Path;

use gravlab_course::{Course, Error, Result, Settings, figure};

use super::game::Game;
use super::level;
use super::relevance::Relevance;
use crate::feel;

/// The built-in obstacles are laid out for a planet of at least this radius, m.
const ROOM_FOR_PROPS: f64 = 20.0;

/// One of a game's courses, under a name that tells it from the others.
pub struct GameCourse {
    /// With the game's numbers.
    pub course: Course,
    /// What names it on a command line. A walk over a level has nothing, until it is saved.
    pub argument: Option<String>,
    /// Whether the user gave it, or its level.
    pub is_own: bool,
    /// What looks wrong with it, or with its level.
    pub warnings: Vec<String>,
    /// The words that try a contestant on its level again.
    repeating: Vec<String>,
}

impl GameCourse {
    fn new(course: &Course, name: &str) -> Result<Self> {
        Ok(Self {
            course: course.edited(|spec| spec.name = Some(name.into()))?,
            warnings: course.warnings().into(),
            argument: Some(course.argument()),
            is_own: false,
            repeating: Vec::new(),
        })
    }

    /// The words of a command that shows how a contestant does on it.
    pub(super) fn words<'a>(&'a self, contestant: &'a str) -> Vec<&'a str> {
        match &self.argument {
            Some(argument) => vec!["gravlab", "run", contestant, argument],
            None => self.repeating.iter().map(String::as_str).chain(["--controller", contestant]).collect(),
        }
    }
}

impl Game {
    /// The built-in courses that matter to it, its own courses, and walks over its levels.
    pub fn courses(&self, settings: &Settings) -> Result<Vec<GameCourse>> {
        let settings = &self.settings()?.and(settings);
        let mut courses = if self.worlds.is_empty() { Vec::new() } else { built_in(self, settings)? };
        for name in &self.courses {
            let course = Course::load(name, settings)?;
            let is_taken = courses.iter().any(|known| known.course.name() == course.name());
            let named = GameCourse::new(&course, if is_taken { name } else { course.name() })?;
            courses.push(GameCourse { is_own: true, ..named });
        }
        for model in &self.levels {
            let (walks, warnings) = level::courses(model, self, settings)?;
            for walk in walks {
                let (name, file) = (walk.name(), model.display());
                let is_taken = courses.iter().any(|known| known.course.name() == name);
                let name = if is_taken { format!("{name} ({file})") } else { name.into() };
                courses.push(GameCourse {
                    course: walk.edited(|spec| spec.name = Some(name))?,
                    argument: None,
                    is_own: true,
                    warnings: warnings.clone(),
                    repeating: words_for_a_level(model, self),
                });
            }
        }
        for trial in feel::trials(settings, self.jumps())? {
            courses.push(GameCourse::new(&trial, trial.name())?);
        }
        Ok(courses)
    }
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
        let unless_set = |&radius: &f64| size(&course, radius).filter(|(key, _)| settings.get(key).is_none());
        let mut sizes: Vec<_> = radii.iter().map(unless_set).collect();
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
            courses.push(GameCourse::new(&course.with(&sized)?, &name)?);
        }
    }
    Ok(courses)
}

fn built_in(game: &Game, settings: &Settings) -> Result<Vec<GameCourse>> {
    let courses =
        sized(&game.radius, settings, |course| Relevance::of(course).holds(|tag| game.states(tag)))?;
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

fn words_for_a_level(model: &Path, game: &Game) -> Vec<String> {
    let (scale, down) = (game.scale.unwrap_or(1.0), game.down.unwrap_or_default().name());
    let no_jump = if game.jumps() { "" } else { "--jump-height 0" };
    let flags = format!("--scale {scale} --down {down} {no_jump} --quick --why");
    let level = format!("--level={}", model.display());
    ["gravlab", "recommend", &level].into_iter().chain(flags.split_whitespace()).map(Into::into).collect()
}
