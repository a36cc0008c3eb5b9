//! A game, as its developer states it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use gravlab_course::spec::Down;
use gravlab_course::{
    Bounds, Error, Given, Result, Scope, Settings, TICK_RATE, canonical, choose, feel_named,
};
use serde::Serialize;

use super::relevance::Condition;

const MAX_SIZES: usize = 8;
/// Of a game that states none, m.
pub(super) const USUAL_RADIUS: f64 = 10.0;
pub(super) const HERO: Bounds = Bounds::new(0.01, 500.0, "m");
pub(super) const HERO_MASS: Bounds = Bounds::new(0.001, 1e6, "kg");
pub(super) const TOLERANCE: Bounds = Bounds::new(1.0, 1000.0, "");
pub(super) const RADIUS: Bounds = Bounds::new(0.5, 10_000.0, "m");
pub(super) const SPEED: Bounds = Bounds::new(0.1, 1000.0, "m/s");
pub(super) const JUMP_HEIGHT: Bounds = Bounds::new(0.0, 1000.0, "m");
pub(super) const GRAVITY: Bounds = Bounds::new(0.001, 10_000.0, "m/s^2");
pub(super) const BUDGET: Bounds = Bounds::new(0.001, 1000.0, "ms");

/// These are the tags of the built-in courses.
pub(super) const WORLDS: &[&str] =
    &["spheres", "cubes", "meshes", "interiors", "spinning", "moving", "flat", "side-on", "decks", "fields"];
pub(super) const MOVES: &[&str] = &[
    "hops",
    "stairs",
    "walls",
    "double-jumps",
    "wall-jumps",
    "teleports",
    "props",
    "npcs",
    "camera",
    "thrust",
];
/// Other words for some of them.
const SYNONYMS: [(&str, &str); 6] = [
    ("2d", "side-on"),
    ("2.5d", "side-on"),
    ("ships", "decks"),
    ("loose-props", "props"),
    ("stick", "camera"),
    ("jetpack", "thrust"),
];

/// A game, as its developer states it. What is empty has not been stated.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
pub struct Game {
    /// Kinds of world: spheres, cubes, meshes, interiors, spinning, moving, flat, side-on, decks, fields [default: spheres]
    #[cfg_attr(feature = "clap", arg(long, alias = "world", value_delimiter = ',', value_name = "KINDS"))]
    pub worlds: Vec<String>,
    /// Beyond walking and jumping: hops, stairs, walls, double-jumps, wall-jumps, teleports, props, npcs, camera, thrust
    #[cfg_attr(feature = "clap", arg(long, alias = "move", value_delimiter = ',', value_name = "MOVES"))]
    pub moves: Vec<String>,
    /// The radii of its planets, m: give the smallest and the largest [default: 10]
    #[cfg_attr(
        feature = "clap",
        arg(long, value_delimiter = ',', value_name = "METRES", allow_negative_numbers = true)
    )]
    pub radius: Vec<f64>,
    /// Top walking speed, m/s [default: 5]
    #[cfg_attr(feature = "clap", arg(long, allow_negative_numbers = true))]
    pub speed: Option<f64>,
    /// Jump height, m; 0 for a game with no jump [default: 2]
    #[cfg_attr(feature = "clap", arg(long, value_name = "METRES", allow_negative_numbers = true))]
    pub jump_height: Option<f64>,
    /// Gravity, m/s^2 [default: 20]
    #[cfg_attr(feature = "clap", arg(long, allow_negative_numbers = true))]
    pub gravity: Option<f64>,
    /// Physics ticks a second [default: 60]
    #[cfg_attr(feature = "clap", arg(long, value_name = "HZ", allow_negative_numbers = true))]
    pub tick_rate: Option<f64>,
    /// Characters at once [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000)))]
    pub crowd: Option<u32>,
    /// The most that a tick of the crowd may take on one thread [default: half a tick]
    #[cfg_attr(feature = "clap", arg(long, value_name = "MS", allow_negative_numbers = true))]
    pub budget: Option<f64>,
    /// rapier or avian [default: it must work on both]
    #[cfg_attr(feature = "clap", arg(long))]
    pub engine: Option<String>,
    /// The height of the character's capsule, m [default: 1.8]
    #[cfg_attr(
        feature = "clap",
        arg(long, alias = "height", value_name = "METRES", allow_negative_numbers = true)
    )]
    pub hero_height: Option<f64>,
    /// Its radius, m [default: 0.4]
    #[cfg_attr(feature = "clap", arg(long, value_name = "METRES", allow_negative_numbers = true))]
    pub hero_radius: Option<f64>,
    /// Its mass, kg [default: 70]
    #[cfg_attr(feature = "clap", arg(long, value_name = "KG", allow_negative_numbers = true))]
    pub hero_mass: Option<f64>,
    /// How it starts, stops and jumps: instant, galaxy or precise [default: instant]
    #[cfg_attr(feature = "clap", arg(long, value_name = "PRESET"))]
    pub feel: Option<String>,
    /// What it changes of that preset, by the keys of `--set`.
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub feel_changes: BTreeMap<String, f64>,
    /// The most that its developer is willing to author.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub given: Option<Given>,
    /// How rough is good enough, as a multiple of each limit on quality [default: 1, which is clean]
    #[cfg_attr(feature = "clap", arg(long, value_name = "TIMES", allow_negative_numbers = true))]
    pub tolerance: Option<f64>,
    /// A course of your own; repeat for more. The built-in ones then run only with --worlds, --moves or --radius
    #[cfg_attr(feature = "clap", arg(long = "course", value_name = "COURSE"))]
    pub courses: Vec<String>,
    /// A .glb, .gltf or .obj of a planet of your own, to be walked over; repeat for more
    #[cfg_attr(feature = "clap", arg(long = "level", value_name = "MODEL"))]
    pub levels: Vec<PathBuf>,
    /// Metres for each of a level's units [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", allow_negative_numbers = true))]
    pub scale: Option<f64>,
    /// Where a level's gravity points [default: surface]
    #[cfg_attr(feature = "clap", arg(long, value_enum, ignore_case = true))]
    pub down: Option<Down>,
}

pub(super) fn tag(what: &str, name: &str, known: &[&'static str]) -> Result<String> {
    // "hop" and "planet-hops" mean "hops".
    let spellings = known.iter().flat_map(|&tag| {
        [
            tag.into(),
            tag.trim_end_matches('s').into(),
            tag.trim_end_matches("es").into(),
            format!("planet-{tag}"),
        ]
        .map(|spelling: String| (spelling, tag))
    });
    let synonyms = SYNONYMS.into_iter().filter(|(_, tag)| known.contains(tag));
    choose(what, name, spellings.chain(synonyms.map(|(word, tag)| (word.into(), tag))))
        .or_else(|_| choose(what, name, known.iter().map(|&tag| (tag, tag))))
        .map(str::to_owned)
}

impl Game {
    /// The game with what it leaves out taken from `settings`, `file` or the defaults, in that order.
    pub fn complete(mut self, settings: &Settings, file: Self) -> Result<Self> {
        fn either<T>(own: Vec<T>, file: Vec<T>) -> Vec<T> {
            if own.is_empty() { file } else { own }
        }
        let bounds = [SPEED, JUMP_HEIGHT, GRAVITY, TICK_RATE, HERO, HERO, HERO_MASS];
        for ((flag, _, value), bounds) in self.numbers().into_iter().zip(bounds) {
            value.map(|value| bounds.check(&format!("--{flag}"), value)).transpose()?;
        }
        self.take_numbers_from(settings)?;
        let tags = |what, names: Vec<String>, known| {
            names.iter().map(|name| tag(what, name, known)).collect::<Result<Vec<_>>>()
        };
        let check =
            |bounds: Bounds, key, value: Option<f64>| value.map(|value| bounds.check(key, value)).transpose();
        let mut game = Self {
            worlds: tags("kind of world", either(self.worlds, file.worlds), WORLDS)?,
            moves: tags("move", either(self.moves, file.moves), MOVES)?,
            radius: either(self.radius, file.radius),
            speed: check(SPEED, "speed", self.speed.or(file.speed))?,
            jump_height: self.jump_height.or(file.jump_height),
            gravity: self.gravity.or(file.gravity),
            tick_rate: self.tick_rate.or(file.tick_rate),
            crowd: self.crowd.or(file.crowd),
            budget: check(BUDGET, "budget", self.budget.or(file.budget))?,
            engine: self.engine.or(file.engine),
            hero_height: self.hero_height.or(file.hero_height),
            hero_radius: self.hero_radius.or(file.hero_radius),
            hero_mass: self.hero_mass.or(file.hero_mass),
            feel: self.feel.or(file.feel),
            feel_changes: file.feel_changes,
            given: settings.given().or(file.given),
            tolerance: check(TOLERANCE, "tolerance", self.tolerance.or(file.tolerance))?,
            courses: either(self.courses, file.courses),
            levels: either(self.levels, file.levels),
            scale: check(Bounds::SCALE, "scale", self.scale.or(file.scale))?,
            down: self.down.or(file.down),
        };
        if !(game.has_own() && game.worlds.is_empty() && game.moves.is_empty() && game.radius.is_empty()) {
            game.worlds = either(game.worlds, vec![WORLDS[0].into()]);
            if game.is_round() {
                game.radius = either(game.radius, vec![USUAL_RADIUS]);
            }
        }
        game.check().map(|()| game)
    }

    fn check(&self) -> Result<()> {
        if self.radius.len() > MAX_SIZES {
            return Err(Error::new(format!("at most {MAX_SIZES} radii can be tried"))
                .help("give the smallest and the largest"));
        }
        if self.levels.is_empty() && (self.scale.is_some() || self.down.is_some()) {
            return Err(Error::new("`scale` and `down` describe a level, and there is none")
                .help("give a model with --level, or leave them out"));
        }
        if !self.is_round() && !self.radius.is_empty() {
            return Err(Error::new("`radius` is that of a planet, and this game's worlds are all flat")
                .help("add `spheres` to its worlds, or leave the radius out"));
        }
        self.radius.iter().try_for_each(|&radius| RADIUS.check("radius", radius).map(drop))
    }

    /// Takes in the numbers that a setting gives too, and refuses two that disagree.
    fn take_numbers_from(&mut self, settings: &Settings) -> Result<()> {
        let number = |key| settings.get(key).and_then(|value| Scope::default().evaluate(value).ok());
        let clash = |flag, key| {
            Error::new(format!("--{flag} and the setting `{key}` give different values"))
                .help("keep one of them")
        };
        for (flag, key, own) in self.numbers() {
            match (*own, settings.get(key)) {
                (Some(value), Some(_)) if number(key) != Some(value) => return Err(clash(flag, key)),
                _ => *own = own.or(number(key)),
            }
        }
        let named = self.feel.as_deref().map(feel_named).transpose()?;
        match settings.get("character.feel") {
            Some(set) if named.is_some() && named != feel_named(set).ok() => {
                return Err(clash("feel", "character.feel"));
            }
            set => self.feel = set.or(self.feel.as_deref()).map(canonical),
        }
        match number("params.radius") {
            Some(radius) if self.radius.iter().any(|&own| own != radius) => {
                return Err(clash("radius", "params.radius"));
            }
            Some(radius) => self.radius = vec![radius],
            None => {}
        }
        Ok(())
    }

    /// Each number that is also a setting: its flag, its key and its value.
    pub(super) fn numbers(&mut self) -> [(&'static str, &'static str, &mut Option<f64>); 7] {
        [
            ("speed", "character.speed", &mut self.speed),
            ("jump-height", "character.jump_height", &mut self.jump_height),
            ("gravity", "character.gravity", &mut self.gravity),
            ("tick-rate", "tick_rate", &mut self.tick_rate),
            ("hero-height", "character.height", &mut self.hero_height),
            ("hero-radius", "character.radius", &mut self.hero_radius),
            ("hero-mass", "character.mass", &mut self.hero_mass),
        ]
    }

    /// Whether it has courses or levels of its own.
    pub fn has_own(&self) -> bool {
        !(self.courses.is_empty() && self.levels.is_empty())
    }

    /// Whether it has so many characters that cost comes before code in the pick.
    pub fn has_crowd(&self) -> bool {
        const FEWEST: u32 = 100;
        self.crowd.is_some_and(|crowd| crowd >= FEWEST)
    }

    /// Whether its characters jump.
    pub fn jumps(&self) -> bool {
        self.jump_height != Some(0.0)
    }

    pub(super) fn states(&self, tag: &str) -> bool {
        (tag == "jumps" && self.jumps()) || self.worlds.iter().chain(&self.moves).any(|own| own == tag)
    }

    /// Whether it has planets to walk round. It does unless it names only level ground.
    pub fn is_round(&self) -> bool {
        self.needs("spheres")
    }

    /// Whether a course with this tag can matter to it.
    pub fn needs(&self, tag: &str) -> bool {
        Condition::of(tag).holds(|tag| self.states(tag))
    }

    /// Its numbers, as settings for a course. Courses time themselves by the jump, so one of zero is left out.
    pub(crate) fn settings(&self) -> Result<Settings> {
        let mut game = Self { jump_height: self.jump_height.filter(|_| self.jumps()), ..self.clone() };
        let preset = self.feel.iter().map(|name| ("character.feel", name.clone()));
        let mut feel =
            preset.chain(self.feel_changes.iter().map(|(key, value)| (key.as_str(), value.to_string())));
        let feel = feel.try_fold(Settings::new(), |settings, (key, value)| {
            settings.set_from(key, value, "the game's feel")
        })?;
        game.numbers().into_iter().try_fold(feel, |settings, (flag, key, value)| {
            value.map_or(Ok(settings.clone()), |value| {
                settings.set_from(key, value, &format!("the game's {}", flag.replace('-', " ")))
            })
        })
    }
}
