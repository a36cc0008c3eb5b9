//! A game, as its developer states it.

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use serde::Serialize;

use crate::limits::TEXT_MEGABYTES;
use crate::read::{Bounds, Field, Node, Scope, Source, choose};
use crate::settings::TICK_RATE;
use crate::{Engine, Result, Settings};

/// The newest format of game file that this release reads.
const VERSION: u32 = 1;
const MOST_SIZES: usize = 8;
const CROWD: Bounds = Bounds::count(1, 100_000);
const RADIUS: Bounds = Bounds::new(0.5, 10_000.0, "m");
const BUDGET: Bounds = Bounds::new(0.001, 1000.0, "ms");

/// These are the tags of the built-in courses.
const WORLDS: [&str; 6] = ["spheres", "cubes", "meshes", "interiors", "spinning", "moving"];
const MOVES: [&str; 6] = ["hops", "stairs", "walls", "double-jumps", "wall-jumps", "teleports"];

#[derive(Args, Clone, Debug, Default, Serialize)]
pub(crate) struct Game {
    /// A TOML file with any of these options as its keys. Options override it
    #[arg(value_name = "GAME")]
    #[serde(skip)]
    file: Option<PathBuf>,
    /// Kinds of world: spheres, cubes, meshes, interiors, spinning, moving [default: spheres]
    #[arg(long, alias = "world", value_delimiter = ',', value_name = "KINDS")]
    pub(crate) worlds: Vec<String>,
    /// Beyond walking and jumping: hops, stairs, walls, double-jumps, wall-jumps, teleports
    #[arg(long, alias = "move", value_delimiter = ',', value_name = "MOVES")]
    pub(crate) moves: Vec<String>,
    /// The radii of its planets, m: give the smallest and the largest [default: 10]
    #[arg(long, value_delimiter = ',', value_name = "METRES", allow_negative_numbers = true)]
    pub(crate) radius: Vec<f64>,
    /// Top walking speed, m/s [default: 5]
    #[arg(long, allow_negative_numbers = true)]
    speed: Option<f64>,
    /// Jump height, m; 0 for a game with no jump [default: 2]
    #[arg(long, value_name = "METRES", allow_negative_numbers = true)]
    jump_height: Option<f64>,
    /// Gravity, m/s^2 [default: 20]
    #[arg(long, allow_negative_numbers = true)]
    gravity: Option<f64>,
    /// Physics ticks a second [default: 60]
    #[arg(long, value_name = "HZ", allow_negative_numbers = true)]
    tick_rate: Option<f64>,
    /// Characters at once [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    pub(crate) crowd: Option<u32>,
    /// The most that a tick of the crowd may take on one thread [default: half a tick]
    #[arg(long, value_name = "MS", allow_negative_numbers = true)]
    pub(crate) budget: Option<f64>,
    /// rapier or avian [default: it must work on both]
    #[arg(long)]
    pub(crate) engine: Option<String>,
}

fn tag(what: &str, name: &str, known: [&'static str; 6]) -> Result<String> {
    // "hop" and "planet-hops" mean "hops".
    let spellings = known.into_iter().flat_map(|tag| {
        [
            tag.into(),
            tag.trim_end_matches('s').into(),
            tag.trim_end_matches("es").into(),
            format!("planet-{tag}"),
        ]
        .map(|spelling: String| (spelling, tag))
    });
    choose(what, name, spellings)
        .or_else(|_| choose(what, name, known.map(|tag| (tag, tag))))
        .map(str::to_owned)
}

impl Game {
    /// The game with its file read, its names made regular and its defaults filled in.
    pub(crate) fn complete(self) -> Result<Self> {
        let file = self.file.as_deref().map(Self::load).transpose()?.unwrap_or_default();
        fn either<T>(own: Vec<T>, file: Vec<T>) -> Vec<T> {
            if own.is_empty() { file } else { own }
        }
        let tags = |what, names: Vec<String>, known| {
            names.iter().map(|name| tag(what, name, known)).collect::<Result<Vec<_>>>()
        };
        let radius = either(either(self.radius, file.radius), vec![10.0]);
        if radius.len() > MOST_SIZES {
            return Err(crate::Error::new(format!("at most {MOST_SIZES} radii can be tried"))
                .help("give the smallest and the largest"));
        }
        Ok(Self {
            file: None,
            worlds: tags(
                "kind of world",
                either(either(self.worlds, file.worlds), vec![WORLDS[0].into()]),
                WORLDS,
            )?,
            moves: tags("move", either(self.moves, file.moves), MOVES)?,
            radius: radius.into_iter().map(|radius| RADIUS.check("radius", radius)).collect::<Result<_>>()?,
            speed: self
                .speed
                .or(file.speed)
                .map(|speed| Bounds::new(0.1, 1000.0, "m/s").check("speed", speed))
                .transpose()?,
            jump_height: self.jump_height.or(file.jump_height),
            gravity: self.gravity.or(file.gravity),
            tick_rate: self.tick_rate.or(file.tick_rate),
            crowd: self.crowd.or(file.crowd),
            budget: self.budget.or(file.budget).map(|budget| BUDGET.check("budget", budget)).transpose()?,
            engine: self.engine.or(file.engine),
        })
    }

    fn load(path: &Path) -> Result<Self> {
        let source = Source::read(path, TEXT_MEGABYTES)?;
        let (tree, scope) = (Node::parse(&source)?, Scope::default());
        let read = || {
            let root = Field::new("the game", &tree, &scope).open_table()?;
            root.check_version(VERSION)?;
            root.only(&[
                "version",
                "worlds",
                "moves",
                "radius",
                "speed",
                "jump_height",
                "gravity",
                "tick_rate",
                "crowd",
                "budget",
                "engine",
            ])?;
            let each = |key| root.get(key).into_iter().flat_map(Field::list);
            let tags = |key, what, known| {
                each(key)
                    .map(|field| tag(what, field.text()?, known).map_err(|error| error.at(field.span())))
                    .collect::<Result<_>>()
            };
            let number = |key, bounds| root.maybe(key, |field| field.number(bounds));
            Ok(Self {
                file: None,
                worlds: tags("worlds", "kind of world", WORLDS)?,
                moves: tags("moves", "move", MOVES)?,
                radius: each("radius").map(|field| field.number(RADIUS)).collect::<Result<_>>()?,
                speed: number("speed", Bounds::new(0.1, 1000.0, "m/s"))?,
                jump_height: number("jump_height", Bounds::new(0.0, 1000.0, "m"))?,
                gravity: number("gravity", Bounds::new(0.001, 10_000.0, "m/s^2"))?,
                tick_rate: number("tick_rate", TICK_RATE)?,
                crowd: number("crowd", CROWD)?.map(|crowd| crowd as u32),
                budget: number("budget", BUDGET)?,
                engine: root.maybe("engine", |field| {
                    field.choice(
                        "engine",
                        Engine::ALL.iter().map(|engine| (engine.name(), engine.to_string())),
                    )
                })?,
            })
        };
        read().map_err(|error: crate::Error| error.within(&source))
    }

    pub(crate) fn jumps(&self) -> bool {
        self.jump_height != Some(0.0)
    }

    /// Whether a course with this tag can matter to it. Every game walks on something round.
    pub(crate) fn needs(&self, tag: &str) -> bool {
        tag == WORLDS[0]
            || (tag == "jumps" && self.jumps())
            || self.worlds.iter().chain(&self.moves).any(|own| own == tag)
    }

    /// Its numbers, as settings for a course. Courses time themselves by the jump, so one of zero is left out.
    pub(crate) fn settings(&self) -> Result<Settings> {
        let numbers = [
            ("character.speed", self.speed),
            ("character.jump_height", self.jump_height.filter(|_| self.jumps())),
            ("character.gravity", self.gravity),
            ("tick_rate", self.tick_rate),
        ];
        numbers.into_iter().try_fold(Settings::new(), |settings, (key, value)| {
            value.map_or(Ok(settings.clone()), |value| settings.set(key, value))
        })
    }
}
