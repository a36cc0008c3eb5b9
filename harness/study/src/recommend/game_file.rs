//! A game as a TOML file.

use std::collections::BTreeMap;
use std::path::Path;

use gravlab_course::caps::{ENTRIES, TEXT_MEGABYTES};
use gravlab_course::document::{Document, Version, locate, read};
use gravlab_course::spec::Down;
use gravlab_course::{
    Bounds, Course, FEEL_NUMBERS, Given, Number, Result, Scope, Source, TICK_RATE, canonical, each_under,
    feel_named, under,
};
use gravlab_sim::Engine;
use serde::Deserialize;

use super::game::{
    BUDGET, GRAVITY, Game, HERO, HERO_MASS, JUMP_HEIGHT, MOVES, RADIUS, SPEED, TOLERANCE, WORLDS, tag,
};

const CROWD: Bounds = Bounds::count(1, 100_000);

/// A game as its file states it.
#[derive(Default, Deserialize)]
#[serde(default)]
struct GameFile {
    #[serde(rename = "version")]
    _version: Version,
    worlds: Vec<String>,
    moves: Vec<String>,
    radius: Vec<Number>,
    speed: Option<Number>,
    jump_height: Option<Number>,
    gravity: Option<Number>,
    tick_rate: Option<Number>,
    crowd: Option<Number>,
    budget: Option<Number>,
    engine: Option<String>,
    hero_height: Option<Number>,
    hero_radius: Option<Number>,
    hero_mass: Option<Number>,
    feel: Option<String>,
    start_time: Option<Number>,
    stop_time: Option<Number>,
    reverse_time: Option<Number>,
    turn_speed: Option<Number>,
    air_control: Option<Number>,
    tap_ratio: Option<Number>,
    fall_gravity: Option<Number>,
    fastest_fall: Option<Number>,
    corner_nudge: Option<Number>,
    given: Option<String>,
    tolerance: Option<Number>,
    courses: Vec<String>,
    levels: Vec<String>,
    scale: Option<Number>,
    down: Option<Down>,
}

impl Document for GameFile {
    const NAME: &'static str = "the game";
}

impl GameFile {
    /// Its paths are found from `folder`.
    fn check(&self, folder: &Path) -> Result<Game> {
        let scope = Scope::default();
        let tags =
            |key, names, what, known| each_under(key, names, ENTRIES, |name: &String| tag(what, name, known));
        let engine = self.engine.as_ref().map(|name| under("engine", || name.parse::<Engine>()));
        let given = self.given.as_ref().map(|name| under("given", || name.parse::<Given>()));
        let course = |name: &String| {
            if Course::is_built_in(name) { name.clone() } else { folder.join(name).display().to_string() }
        };
        let feel =
            self.feel.as_deref().map(|name| under("feel", || feel_named(name)).map(|_| canonical(name)));
        let mut feel_changes = BTreeMap::new();
        let numbers = [
            &self.start_time,
            &self.stop_time,
            &self.reverse_time,
            &self.turn_speed,
            &self.air_control,
            &self.tap_ratio,
            &self.fall_gravity,
            &self.fastest_fall,
            &self.corner_nudge,
        ];
        for (number, given) in FEEL_NUMBERS.iter().zip(numbers) {
            feel_changes.extend(
                scope.optional(number.key, given, number.bounds)?.map(|value| (number.name(), value)),
            );
        }
        Ok(Game {
            feel: feel.transpose()?,
            feel_changes,
            worlds: tags("worlds", &self.worlds, "kind of world", WORLDS)?,
            moves: tags("moves", &self.moves, "move", MOVES)?,
            radius: each_under("radius", &self.radius, ENTRIES, |radius| {
                scope.bounded("radius", radius, RADIUS)
            })?,
            speed: scope.optional("speed", &self.speed, SPEED)?,
            jump_height: scope.optional("jump_height", &self.jump_height, JUMP_HEIGHT)?,
            gravity: scope.optional("gravity", &self.gravity, GRAVITY)?,
            tick_rate: scope.optional("tick_rate", &self.tick_rate, TICK_RATE)?,
            crowd: scope.optional("crowd", &self.crowd, CROWD)?.map(|crowd| crowd as u32),
            budget: scope.optional("budget", &self.budget, BUDGET)?,
            engine: engine.transpose()?.map(|engine| engine.to_string()),
            hero_height: scope.optional("hero_height", &self.hero_height, HERO)?,
            hero_radius: scope.optional("hero_radius", &self.hero_radius, HERO)?,
            hero_mass: scope.optional("hero_mass", &self.hero_mass, HERO_MASS)?,
            given: given.transpose()?,
            tolerance: scope.optional("tolerance", &self.tolerance, TOLERANCE)?,
            courses: each_under("courses", &self.courses, ENTRIES, |name| Ok(course(name)))?,
            levels: each_under("levels", &self.levels, ENTRIES, |level| Ok(folder.join(level)))?,
            scale: scope.optional("scale", &self.scale, Bounds::SCALE)?,
            down: self.down,
        })
    }
}

impl Game {
    /// Reads a game file.
    pub fn load(path: &Path) -> Result<Self> {
        let source = Source::read(path, TEXT_MEGABYTES)?;
        read::<GameFile>(&source)?
            .check(path.parent().unwrap_or(path))
            .map_err(|error| locate(error, &source))
    }
}
