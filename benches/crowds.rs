//! What it costs to find paths and to block, over plain walkers, through each engine's plugin.
//!
//! Name `preparing`, `chasing` or `blocking` to run only that.

use std::time::Instant;

use bevy::prelude::*;
use gravlab::{Engine, Settings};
use gravlab_bevy::prelude::*;
use gravlab_gravity_field::GravityField;
use gravlab_paths::{Paths, Profile};
use gravlab_sim::Simulation;
use gravlab_study::bench::{Game, Scene, Setting};

/// The radius of the `sphere` scene, m.
const RADIUS: f32 = 100.0;

/// A crowd that walks straight on, and its walkers.
fn crowd(scene: Scene, size: usize, engine: Engine) -> (Game, Vec<Entity>) {
    let setting = Setting::new(scene, size, &Settings::new()).expect("the scenes are valid");
    let mut game = Game::unscripted(&setting, &GravityField::default(), engine);
    let world = game.app_mut().world_mut();
    let set_off = |(walker, mut steering): (Entity, Mut<Steering>)| {
        steering.set(Intent::new(Vec2::Y, 0.0, false));
        walker
    };
    let walkers = world.query::<(Entity, &mut Steering)>().iter_mut(world).map(set_off).collect();
    (game, walkers)
}

/// The mean time of each one's tick, s. They take turns, so that a slow spell of the machine falls on all alike.
fn ticks<const N: usize>(mut games: [&mut Game; N], rounds: u32) -> [f64; N] {
    const ROUND: usize = 30;
    let mut totals = [0.0; N];
    for _ in 0..rounds {
        for (game, total) in games.iter_mut().zip(&mut totals) {
            *total += game.run(ROUND).whole.as_secs_f64();
        }
    }
    totals.map(|total| total / f64::from(rounds) / ROUND as f64)
}

fn preparing(engine: Engine) {
    let prepare = |times: f64| {
        let (course, mut paths, mut places) =
            (Scene::wider_mesh(times).expect("it is valid"), Paths::default(), 0);
        let (mut level, from) = (Simulation::new(&course, engine), course.start().position.as_vec3());
        let began = Instant::now();
        level.survey(|world| {
            paths.limit = usize::MAX;
            paths.update(world);
            places = paths.reach(Profile::new(&course.character(), None, from), from, world).places.len();
        });
        (began.elapsed().as_secs_f64(), places)
    };
    let [tick] = ticks([&mut crowd(Scene::Mesh, 1000, engine).0], 8);
    let [(small, places), (large, more)] = [1.0, 4.0].map(prepare);
    println!(
        "{engine}: preparing {places} places takes {small:.2} s, as {:.0} ticks of 1,000 walkers do",
        small / tick
    );
    println!("{engine}: 16 times the area, with {more} places, takes {:.1} times as long", large / small);
}

fn chasing(engine: Engine) {
    let scene = Scene::Mesh;
    let [(mut plain, _), (mut chasing, walkers)] = [(); 2].map(|()| crowd(scene, 1000, engine));
    let world = chasing.app_mut().world_mut();
    walkers[1..].iter().for_each(|&each| _ = world.entity_mut(each).insert(Destination::entity(walkers[0])));
    let first = chasing.run(2).whole.as_secs_f64();
    let [straight, chase] = ticks([&mut plain, &mut chasing], 40);
    let world = chasing.app_mut().world_mut();
    let going = world
        .query::<&Destination>()
        .iter(world)
        .filter(|each| matches!(each.progress(), Progress::Going | Progress::Arrived))
        .count();
    println!(
        "{engine}, {scene}: chasers cost {:.2} times as much as walkers, after a first search of {first:.2} s; {going} have a way",
        chase / straight
    );
}

/// Packs the walkers round the pole, and keeps them walking toward it.
fn converge(game: &mut Game) {
    let pole = Vec3::Y * RADIUS;
    let world = game.app_mut().world_mut();
    for (index, mut walker) in world.query::<&mut Walker>().iter_mut(world).enumerate() {
        let turn = Quat::from_rotation_y(index as f32 * 2.399_963)
            * Quat::from_rotation_x(0.6 * (index as f32).sqrt() / RADIUS);
        walker.teleport(Transform::from_translation(turn * Vec3::Y * (RADIUS + 0.9)).with_rotation(turn));
    }
    game.app_mut().add_systems(Update, move |mut walkers: Query<(&Transform, &mut Steering)>| {
        for (place, mut steering) in &mut walkers {
            let way = place.rotation.inverse() * (pole - place.translation);
            steering.set(Intent::new(Vec2::new(way.x, -way.z).normalize_or_zero(), 0.0, false));
        }
    });
    game.run(240);
}

fn blocking(engine: Engine) {
    for (what, prepare) in [("spread out", (|_| ()) as fn(&mut Game)), ("converging", converge)] {
        let mut games = [(1000, false), (1000, true), (10_000, true)].map(|(size, blocks)| {
            let (mut game, walkers) = crowd(Scene::Sphere, size, engine);
            if blocks {
                game.app_mut().world_mut().insert_batch(walkers.into_iter().map(|each| (each, Blocking)));
                prepare(&mut game);
            }
            game
        });
        let [plain, few, many] = ticks(games.each_mut(), 5);
        println!(
            "{engine}, {what}: 1,000 that block cost {:.2} times as much as plain ones, and each of 10,000 costs {:.2} times as much again",
            few / plain,
            many / few / 10.0
        );
    }
}

fn main() {
    let all: [(_, fn(Engine)); 3] = [("preparing", preparing), ("chasing", chasing), ("blocking", blocking)];
    let named = |name: &str| std::env::args().any(|argument| argument == name);
    for (_, measure) in
        all.iter().filter(|(name, _)| named(name) || !all.iter().any(|(other, _)| named(other)))
    {
        Engine::ALL.iter().copied().for_each(measure);
    }
}
