//! The lines that put a recommended technique in a Bevy game, just as it was tested.

use gravlab_core::field::Aim;
use gravlab_core::{Character, Needs};
use gravlab_course::{Given, printable};
use gravlab_sim::{Contestant, Engine};
use gravlab_study::{Advice, Candidate, Game, SettingChange, SettingValue};
use serde::Serialize;

/// What to paste.
#[derive(Serialize)]
pub struct Snippet {
    /// For `Cargo.toml`.
    pub dependencies: String,
    /// For the game's set-up.
    pub code: String,
}

/// What a snippet sets up, besides the technique.
struct Setup<'a> {
    game: &'a Game,
    engine: Engine,
    character: Character,
    tick_rate: f64,
    given: Given,
    notes: Vec<String>,
}

impl Snippet {
    /// `default` is the candidate before any setting was changed. `None` for one that has no crate here.
    pub fn new(game: &Game, advice: &Advice, candidate: &Candidate, default: &Contestant) -> Option<Self> {
        let (&Advice { character, tick_rate, .. }, given) = (advice, candidate.given);
        let notes = notes_on_the_level(game, advice, given);
        let setup = Setup { game, engine: *advice.engines.last()?, character, tick_rate, given, notes };
        Self::of(&candidate.tuning.contestant, default, setup)
    }

    /// For the default character on one sphere.
    pub(crate) fn plain(contestant: &Contestant, default: &Contestant, engine: Engine) -> Option<Self> {
        let given = if contestant.needs() == Needs::Centre { Given::Centres } else { Given::Colliders };
        let (game, character) = (&Game::default(), Character::default());
        Self::of(
            contestant,
            default,
            Setup { game, engine, character, tick_rate: 60.0, given, notes: Vec::new() },
        )
    }

    fn of(contestant: &Contestant, default: &Contestant, setup: Setup) -> Option<Self> {
        let Setup { game, engine, character: hero, tick_rate, given, notes } = setup;
        let (name, package) = (default.name(), default.package()?);
        let (features, engine_crate, physics, [body, ball, slab]) = match engine {
            Engine::Rapier => (
                ", features = [\"bevy\"]",
                "bevy_rapier3d",
                "RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule()",
                ["RigidBody::Fixed", "ball", "cuboid(50.0, 0.5, 50.0)"],
            ),
            _ => (
                "",
                "avian3d",
                "PhysicsPlugins::default()",
                ["RigidBody::Static", "sphere", "cuboid(100.0, 1.0, 100.0)"],
            ),
        };
        let dependency = |name: &str, features| {
            format!("gravlab-{name} = {{ path = \"../gravlab/crates/{name}\"{features} }}")
        };
        let mut dependencies = vec![dependency(name, ""), dependency(engine.name(), features)];
        let mut code = vec![format!("use gravlab_{engine}::{{{engine_crate}::prelude::*, prelude::*}};")];

        let settings: Vec<_> = SettingChange::between(default, contestant).iter().map(assignment).collect();
        if settings.iter().any(|line| line.contains(".select(")) {
            dependencies.push(dependency("core", ""));
            code.push("use gravlab_core::settings::Choice;".into());
        }
        let radius = game.radius.last().copied().unwrap_or(10.0);
        let (shape, top) =
            if game.is_round() { (format!("{ball}({radius:?})"), radius) } else { (slab.into(), 0.5) };
        let mark = match given {
            Given::Centres => "CENTRE",
            Given::Fields if !game.is_round() => "FLAT",
            _ => "SURFACE",
        };
        code.extend([
            String::new(),
            format!("app.add_plugins(({physics}, WalkerPlugin::default()));"),
            format!("app.insert_resource(Time::<Fixed>::from_hz({tick_rate:?}));"),
        ]);
        code.extend(notes);
        code.push(format!("commands.spawn((Planet::{mark}, {body}, Collider::{shape}));"));
        code.extend(binding("technique", package.controller, settings));
        code.extend(binding("hero", "Character", character(game, hero)));
        code.extend([
            format!("let start = Transform::from_xyz(0.0, {:?}, 0.0);", top as f32 + hero.capsule.height),
            "commands.spawn((Walker::new(technique).with_character(hero), start));".into(),
            "// Each frame, on the walker's Steering:".into(),
            "steering.set(Intent::new(walk, turn, jump_held));".into(),
        ]);
        Some(Self { dependencies: dependencies.join("\n"), code: code.join("\n") })
    }
}

/// A variable that starts as its type's default, and the changes to it.
fn binding(variable: &str, kind: &str, changes: Vec<String>) -> Vec<String> {
    let first =
        format!("let {}{variable} = {kind}::default();", if changes.is_empty() { "" } else { "mut " });
    std::iter::once(first).chain(changes.iter().map(|change| format!("{variable}.{change};"))).collect()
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

fn character(game: &Game, mut hero: Character) -> Vec<String> {
    hero.air_jumps = hero.air_jumps.max(game.needs("double-jumps").into());
    hero.wall_jumps |= game.needs("wall-jumps");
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
    let plane = game.needs("side-on").then(|| "plane = Some(Vec3::Z)".into());
    lines(hero).into_iter().filter(|line| !usual.contains(line)).chain(plane).collect()
}

/// Comments for whatever else the tested levels provided.
fn notes_on_the_level(game: &Game, advice: &Advice, given: Given) -> Vec<String> {
    let courses = || advice.courses.iter().map(|each| &each.course).filter(|_| given == Given::Fields);
    let centred =
        courses().filter(|course| course.bodies().iter().any(|body| body.down() == Some(Aim::Centre)));
    // A sphere's surface and its centre give the same down.
    let hilly = centred
        .clone()
        .find(|course| course.bodies()[0].solid().primitive().is_none())
        .or(centred.clone().next());
    let authored = courses().find(|course| course.fields().iter().any(|field| !field.is_implied()));
    let notes = [
        hilly.map(|course| {
            format!("Mark a round world with hills Planet::CENTRE instead, as in {}.", course.name())
        }),
        authored.map(|course| {
            format!("Give a planet a FieldSource where a course authors one, as in {}.", course.name())
        }),
        game.needs("wall-jumps").then(|| "Mark each wall that can be jumped off with JumpWall.".into()),
        (game.is_round() && game.needs("flat") && given == Given::Fields)
            .then(|| "Mark level ground Planet::FLAT.".into()),
        game.needs("props").then(|| "Mark each loose prop Pulled.".into()),
        game.needs("npcs").then(|| "Mark each walker that others cannot pass through Blocking.".into()),
        game.needs("thrust").then(|| "Give the walker a Jetpack, from gravlab-moves.".into()),
        game.needs("camera").then(|| "Give the camera a Follow, and steer with Steering::set_stick.".into()),
    ];
    notes.into_iter().flatten().map(|note| format!("// {}", printable(&note))).collect()
}
