//! A program's level: the user's own file, or one world of each kind that they stated.

use std::f32::consts::FRAC_PI_2;
use std::path::{Path, absolute};

use gravlab_core::field::Aim;
use gravlab_core::glam::{Quat, Vec3};
use gravlab_core::{Character, Pose};
use gravlab_course::{Course, Given, Settings};
use gravlab_study::Game;
use serde::Serialize;

/// What the template needs to know. Its text is Rust.
#[derive(Default, Serialize)]
pub(super) struct Level {
    /// The expression that reads the user's file.
    load: Option<String>,
    /// The one mark for every planet, if each may not have its own.
    mark: Option<&'static str>,
    has_moving: bool,
    has_loose: bool,
    has_fields: bool,
    is_gltf: bool,
    worlds: Vec<World>,
    /// Where the hero can begin, each with what is there.
    starts: Vec<(String, &'static str)>,
}

#[derive(Serialize)]
struct World {
    kind: &'static str,
    mark: String,
    solid: String,
    position: String,
    /// The size of a box in which it has a down of its own.
    room: Option<String>,
}

fn one_mark(given: Given) -> Option<&'static str> {
    (given != Given::Fields).then(|| mark(given.mark(Aim::Surface)))
}

fn mark(down: Aim) -> &'static str {
    match down {
        Aim::Centre => "Planet::CENTRE",
        Aim::Flat => "Planet::FLAT",
        _ => "Planet::SURFACE",
    }
}

/// To a tenth of a millimetre, and with no sign on a zero.
fn numbers<const N: usize>(values: [f32; N]) -> String {
    values.map(|value| format!("{:?}", (value * 1e4).round() / 1e4 + 0.0)).join(", ")
}

fn transform(Pose { position, rotation }: Pose) -> String {
    let placed = format!("Transform::from_xyz({})", numbers(position.to_array()));
    if rotation.is_near_identity() {
        return placed;
    }
    format!("{placed}.with_rotation(Quat::from_array({:?}))", rotation.to_array())
}

/// The program will run in another folder.
fn literal(path: &Path) -> String {
    format!("{:?}", absolute(path).unwrap_or(path.into()).to_string_lossy())
}

impl Level {
    /// `course` is the game's first own one, or else its first walk over a level.
    pub(super) fn own(game: &Game, course: &Course, given: Given) -> Self {
        let model = game.levels.first().filter(|_| game.courses.is_empty());
        let load = if let Some(model) = model {
            let (scale, down) = (game.scale.unwrap_or(1.0), game.down.unwrap_or_default());
            format!("Course::from_model({}, {scale:?}, gravlab_course::spec::Down::{down:?})", literal(model))
        } else {
            let (name, noticed) = (&game.courses[0], course.settings().noticed_by(course));
            let name = if Course::is_built_in(name) { format!("{name:?}") } else { literal(name.as_ref()) };
            format!("Course::load({name}, &gravlab_course::{})", settings(&noticed))
        };
        Self {
            load: Some(load),
            mark: one_mark(given),
            has_moving: course.level().iter().any(|body| !body.is_still() && body.mass().is_none()),
            has_loose: course.level().iter().any(|body| body.mass().is_some()),
            has_fields: given == Given::Fields && course.fields().iter().any(|field| !field.is_implied()),
            is_gltf: model
                .is_some_and(|model| model.extension().is_some_and(|end| !end.eq_ignore_ascii_case("obj"))),
            starts: vec![(transform(course.start().to_pose()), "")],
            ..Self::default()
        }
    }

    /// The worlds stand in a row along X. In a game with hops, a jump from the side of one reaches the next.
    pub(super) fn stated(game: &Game, hero: Character, given: Given) -> Self {
        let (height, radius) =
            (hero.capsule.height, game.radius.last().map_or(10.0, |&radius| radius as f32));
        let (mut level, mut last) = (Self::default(), None::<(f32, bool)>);
        for (kind, radius) in kinds(game, radius) {
            let (edge, headroom) = ((2.0 * radius).max(6.0), height + 2.0 * hero.jump_height + 4.0);
            let room = Vec3::new(20.0, headroom, 20.0);
            let cuboid = |size: Vec3| format!("Solid::cuboid(Vec3::new({}))", numbers(size.to_array()));
            let sphere = format!("Solid::sphere({radius:?})");
            // Its shape, its down, half its width, and the height of its ground.
            let (solid, down, half, ground) = match kind {
                "cubes" => (cuboid(Vec3::splat(edge)), Aim::Surface, edge / 2.0, edge / 2.0),
                "meshes" => (format!("hills({radius:?})?"), Aim::Centre, radius, radius),
                "interiors" => (sphere + ".hollow()", Aim::Surface, radius, -radius),
                "flat" => (cuboid(Vec3::new(60.0, 1.0, 60.0)), Aim::Flat, 30.0, 0.5),
                "decks" => (cuboid(room) + ".hollow()", Aim::Surface, room.x / 2.0, -room.y / 2.0),
                _ => (sphere, Aim::Surface, radius, radius),
            };
            let can_hop = game.needs("hops") && !["interiors", "flat", "decks"].contains(&kind);
            let x = last.map_or(0.0, |(end, could_hop)| {
                end + half
                    + if can_hop && could_hop { height + 1.4 * hero.jump_height } else { 4.0 * radius + 20.0 }
            });
            last = Some((x + half, can_hop));
            let strength = if kind == "fields" { ".with_strength(0.3)" } else { "" };
            level.worlds.push(World {
                kind,
                mark: format!("{}{strength}", mark(given.mark(down))),
                solid,
                position: numbers([x, 0.0, 0.0]),
                room: (kind == "decks" && given == Given::Fields)
                    .then(|| numbers((room / 2.0 + 1.0).to_array())),
            });
            // A side-on hero faces along the row.
            let facing =
                if game.needs("side-on") { Quat::from_rotation_y(-FRAC_PI_2) } else { Quat::IDENTITY };
            let start = Pose::new(Vec3::new(x, ground + height / 2.0, 0.0), facing);
            level.starts.push((transform(start), kind));
        }
        level
    }
}

/// Each kind of world that has a shape, with its radius. Spheres come in every stated size.
fn kinds(game: &Game, largest: f32) -> Vec<(&'static str, f32)> {
    const SHAPED: [&str; 8] =
        ["cubes", "meshes", "spinning", "moving", "fields", "interiors", "flat", "decks"];
    let is_stated = |kind: &&str| game.worlds.iter().any(|world| world == kind);
    let mut kinds: Vec<_> = SHAPED.into_iter().filter(is_stated).map(|kind| (kind, largest)).collect();
    if is_stated(&"spheres") || kinds.is_empty() {
        let smaller = game.radius.iter().rev().skip(1).map(|&radius| radius as f32);
        kinds.splice(..0, [largest].into_iter().chain(smaller).map(|radius| ("spheres", radius)));
    }
    if game.needs("hops") && kinds.len() == 1 {
        kinds.push(kinds[0]);
    }
    kinds
}

/// Those that shape the level.
fn settings(settings: &Settings) -> String {
    let for_contestants = |key: &str| settings.for_contestants().any(|change| change.key == key);
    let own = settings.iter().filter(|&(key, _)| key != "given" && !for_contestants(key));
    let changes: Vec<_> = own.map(|(key, value)| format!("{key}={value}")).collect();
    if changes.is_empty() { "Settings::new()".into() } else { format!("Settings::parse({changes:?})?") }
}
