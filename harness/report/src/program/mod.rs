//! A whole Bevy program that plays a user's game with a technique, just as that was tested.

mod level;

use gravlab_core::{Character, Feel, Needs};
use gravlab_course::{Course, FEEL_NUMBERS, Given};
use gravlab_sim::{Contestant, Engine};
use gravlab_study::{Advice, Candidate, Game, SettingChange, SettingValue};
use minijinja::{Environment, context};
use serde::Serialize;

use self::level::Level;

/// The part that needs no window, and the rest, which is the same for every game.
const GAME: &str = include_str!("../../templates/game.rs.jinja");
const WINDOW: &str = include_str!("../../templates/window.rs");

/// What to paste.
#[derive(Serialize)]
pub struct Program {
    /// For `Cargo.toml`.
    pub dependencies: String,
    /// All of `main.rs`.
    pub code: String,
}

/// What a program sets up, besides the technique.
struct Setup<'a> {
    game: &'a Game,
    /// The first of the user's own courses, or else of the walks over their levels.
    own: Option<&'a Course>,
    engine: Engine,
    character: Character,
    tick_rate: f64,
    given: Given,
}

impl Program {
    /// `default` is the candidate before any setting was changed. `None` for one that has no crate here.
    pub fn new(game: &Game, advice: &Advice, candidate: &Candidate, default: &Contestant) -> Option<Self> {
        let own = advice.courses.iter().find(|each| each.is_own).map(|each| &each.course);
        let (character, tick_rate) =
            own.map_or((advice.character, advice.tick_rate), |own| (own.character(), own.tick_rate()));
        let (engine, given) = (*advice.engines.last()?, candidate.given);
        let setup = Setup { game, own, engine, character, tick_rate, given };
        Self::of(&candidate.tuning.contestant, default, setup)
    }

    /// For the default character on one sphere.
    pub(crate) fn plain(contestant: &Contestant, default: &Contestant, engine: Engine) -> Option<Self> {
        let given = if contestant.needs() == Needs::Centre { Given::Centres } else { Given::Colliders };
        let (game, character) = (&Game::default(), Character::default());
        Self::of(contestant, default, Setup { game, own: None, engine, character, tick_rate: 60.0, given })
    }

    /// The code, under a comment that gives its dependencies.
    pub fn to_file(&self) -> String {
        let dependencies: String = self.dependencies.lines().map(|line| format!("//     {line}\n")).collect();
        format!(
            "// Under [dependencies] in Cargo.toml, with the paths of your copy of gravlab:\n{dependencies}\n{}",
            self.code
        )
    }

    fn of(contestant: &Contestant, default: &Contestant, setup: Setup) -> Option<Self> {
        let Setup { game, own, engine, character: hero, tick_rate, given } = setup;
        let level = own.map_or_else(|| Level::stated(game, hero, given), |own| Level::own(game, own, given));
        let statement = |change: &SettingChange| {
            let key = format!("{}.{}", default.technique(), change.key);
            let is_of_the_rule = default.is_pairing() && default.own_key(&key).is_some();
            format!("{}{}", if is_of_the_rule { "rule_mut()." } else { "" }, assignment(change))
        };
        let settings: Vec<_> = SettingChange::between(default, contestant).iter().map(statement).collect();
        let controller = default.package()?.controller;
        let is_wrapped = default.is_pairing() && default.needs() != Needs::Fields;
        let values = context! {
            engine, level, settings,
            technique => if is_wrapped { format!("OnMover::<{controller}>") } else { controller.into() },
            hero => character(game, own, hero),
            tick_rate => format!("{tick_rate:?}"),
            notes => notes(game),
        };
        let mut templates = Environment::new();
        templates.set_trim_blocks(true);
        let code = templates.render_str(GAME, values).expect("the template is tested") + "\n\n" + WINDOW;

        let on = |folder: &str, name: &str, features: &str| {
            format!("gravlab-{name} = {{ path = \"../gravlab/{folder}/{name}\"{features} }}")
        };
        let features = if engine == Engine::Rapier { ", features = [\"bevy\"]" } else { "" };
        let dependencies = [
            Some("bevy = \"0.19\"".into()),
            Some(on("crates", default.technique(), "")),
            Some(on("crates", engine.name(), features)),
            code.contains("gravlab_core::").then(|| on("crates", "core", "")),
            own.map(|_| on("harness", "course", "")),
        ];
        Some(Self { dependencies: dependencies.into_iter().flatten().collect::<Vec<_>>().join("\n"), code })
    }
}

fn assignment(SettingChange { key, unit, to, .. }: &SettingChange) -> String {
    match *to {
        SettingValue::Number(number) if unit.starts_with("degrees") => {
            format!("settings.{key} = {number}_f32.to_radians()")
        }
        SettingValue::Number(number) => format!("settings.{key} = {number:?}"),
        SettingValue::Option(option @ ("true" | "false")) => format!("settings.{key} = {option}"),
        SettingValue::Option(option) => format!("settings.{key}.select({option:?})"),
    }
}

fn character(game: &Game, own: Option<&Course>, mut hero: Character) -> Vec<String> {
    hero.air_jumps = hero.air_jumps.max(game.needs("double-jumps").into());
    // With no wall marked for it, the default makes no difference.
    hero.wall_jumps |= game.needs("wall-jumps")
        || own.is_none_or(|own| !own.level().iter().any(|body| body.allows_wall_jump()));
    hero.jump_height *= f32::from(game.jumps());
    let lines = |Character { capsule, speed, jump_height, gravity, air_jumps, wall_jumps, mass, .. }| {
        [
            format!("capsule.height = {:?}", capsule.height),
            format!("capsule.radius = {:?}", capsule.radius),
            format!("speed = {speed:?}"),
            format!("jump_height = {jump_height:?}"),
            format!("gravity = {gravity:?}"),
            format!("air_jumps = {air_jumps}"),
            format!("wall_jumps = {wall_jumps}"),
            format!("mass = {mass:?}"),
        ]
    };
    let usual = lines(Character::default());
    let plane = hero.plane.map(|normal| format!("Vec3::from({:?})", normal.to_array()));
    let plane = plane.or(game.needs("side-on").then(|| "Vec3::Z".into()));
    let plane = plane.map(|normal| format!("plane = Some({normal})"));
    lines(hero).into_iter().filter(|line| !usual.contains(line)).chain(plane).chain(feel(hero)).collect()
}

/// The nearest preset, and what differs from it.
fn feel(hero: Character) -> Vec<String> {
    let from = |(name, preset): (&str, Feel)| {
        let differs = FEEL_NUMBERS.iter().filter(|number| match number.key {
            "reverse_time" => hero.feel.reverse_time != preset.reverse_time,
            _ => number.of(hero) != number.of(hero.with_feel(preset)),
        });
        let changes = differs.map(|number| match (number.key, number.of(hero)) {
            (key @ "reverse_time", value) => format!("feel.{key} = Some({value:?})"),
            (key, value) if number.is_angular() => format!("feel.{key} = {value}_f32.to_radians()"),
            (key, value) => format!("feel.{key} = {value:?}"),
        });
        let named = (preset != Feel::INSTANT).then(|| format!("feel = Feel::{}", name.to_uppercase()));
        named.into_iter().chain(changes).collect::<Vec<_>>()
    };
    Feel::PRESETS.map(from).into_iter().min_by_key(Vec::len).unwrap_or_default()
}

/// How to add what the game has besides its worlds.
fn notes(game: &Game) -> Vec<&'static str> {
    let notes = [
        ("stairs", "Give stairs and ramps a fixed body, a collider and LevelBody."),
        ("walls", "Give walls a fixed body, a collider and LevelBody."),
        ("wall-jumps", "Mark each wall that can be jumped off with JumpWall."),
        ("teleports", "Move the hero with Walker::teleport."),
        ("props", "Mark each loose prop Pulled."),
        ("npcs", "Mark each walker that others cannot pass through Blocking."),
        ("thrust", "Give the walker a Jetpack, with Walker::with_move."),
    ];
    notes.into_iter().filter(|(tag, _)| game.needs(tag)).map(|(_, note)| note).collect()
}
