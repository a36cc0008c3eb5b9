//! Laws that hold between runs, or of one kind of obstacle. Each run has its own size, up, tick rate and speed.

use fastrand::Rng;
use gravlab::gravlab_core::glam::DVec3;
use rayon::prelude::*;

use super::dice::Dice;
use super::scenario::parse;
use super::{engine_for, seeds};
use crate::fixture::contestant;

const GRAVITY: f64 = 20.0;
const RADIUS: f64 = 0.4;

/// A scene on level ground, in the lengths of a hero of 1.8 m.
#[derive(Clone)]
struct Scene {
    seed: u64,
    /// Multiplies every length. Gravity stays, so times and speeds grow by its root.
    scale: f64,
    rotation: [f64; 3],
    /// Of the whole world, m/s.
    velocity: [f64; 3],
    tick_rate: f64,
    speed: f64,
    /// s.
    duration: f64,
    feet: DVec3,
    /// Right and forward.
    walk: [f64; 2],
    presses: Vec<f64>,
    /// Each one's size, centre, and turn about X in degrees.
    boxes: Vec<(DVec3, DVec3, f64)>,
}

impl Scene {
    fn new(seed: u64, dice: &mut Dice) -> Self {
        Self {
            seed,
            scale: [0.25, 1.0, 4.0][dice.0.usize(..3)],
            rotation: dice.triple(-180.0, 180.0),
            velocity: [0.0; 3],
            tick_rate: [40.0, 60.0, 120.0][dice.0.usize(..3)],
            speed: dice.within(2.0, 10.0),
            duration: 1.5,
            feet: DVec3::ZERO,
            walk: [0.0, 1.0],
            presses: Vec::new(),
            boxes: Vec::new(),
        }
    }

    /// A block that stands on the ground, with its front this far ahead.
    fn add_block(&mut self, ahead: f64, height: f64, depth: f64) {
        self.boxes.push((
            DVec3::new(30.0, height, depth),
            DVec3::new(0.0, height / 2.0, -ahead - depth / 2.0),
            0.0,
        ));
    }

    /// A slab that is `length` long, whose top rises ahead at `angle` degrees from `foot`.
    fn add_slope(&mut self, foot: DVec3, angle: f64, length: f64) {
        let (sin, cos) = angle.to_radians().sin_cos();
        let centre = foot + DVec3::new(0.0, sin, -cos) * length / 2.0 - DVec3::new(0.0, cos, sin) * 0.25;
        self.boxes.push((DVec3::new(30.0, 0.5, length), centre, angle));
    }

    /// Returns their height.
    fn add_stairs(&mut self, dice: &mut Dice) -> f64 {
        let (rise, tread) = (dice.within(0.1, 0.35), dice.within(0.35, 0.6));
        (0..4).map(f64::from).for_each(|step| self.add_block(1.0 + step * tread, rise * (step + 1.0), 25.0));
        4.0 * rise
    }

    fn text(&self) -> String {
        let Self { scale, rotation, velocity, walk, .. } = *self;
        let (long, time) = (|lengths: DVec3| (lengths * scale).to_array(), scale.sqrt());
        let mut text = format!(
            "duration = {}\ntick_rate = {}\nstart = {{ feet = {:?}, up = [0, 1, 0], facing = [0, 0, -1] }}\n\
             [character]\nheight = {}\nradius = {}\nspeed = {}\njump_height = {}\nair_jumps = 1\n\
             [world]\nrotation = {rotation:?}\nvelocity = {velocity:?}\n\
             [[planet]]\nshape = {{ kind = 'box', size = {:?} }}\nposition = {:?}\ndown = 'flat'\n[[input]]\nwalk = {walk:?}\n",
            self.duration * time,
            self.tick_rate / time,
            long(self.feet),
            1.8 * scale,
            RADIUS * scale,
            self.speed * time,
            2.0 * scale,
            long(DVec3::new(60.0, 2.0, 60.0)),
            long(DVec3::NEG_Y),
        );
        for &(size, centre, angle) in &self.boxes {
            text += &format!(
                "[[prop]]\nshape = {{ kind = 'box', size = {:?} }}\nposition = {:?}\nrotation = [{angle}, 0, 0]\n",
                long(size),
                long(centre)
            );
        }
        for press in &self.presses {
            text +=
                &format!("[[input]]\nfrom = {}\nto = {}\njump = true\n", press * time, (press + 0.1) * time);
        }
        text
    }

    /// Where its centre is after each tick, over the ground and in the scene's own lengths.
    fn play(&self) -> Vec<DVec3> {
        let (course, scale) = (parse(&self.text()).unwrap(), self.scale);
        let rows = contestant("gravity-field").record(&course, engine_for(self.seed / 5)).rows;
        rows.iter()
            .map(|row| course.bodies()[0].place_at(row.time).to_local(row.place.position) / scale - DVec3::Y)
            .collect()
    }

    fn stride(&self) -> f64 {
        self.speed / self.tick_rate
    }
}

type Law = fn(&mut Scene, &mut Dice) -> Result<(), String>;

fn require(holds: bool, otherwise: String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// It takes stairs, jumps twice, and meets a block that is too high. `change` must leave that path as it is.
fn keeps_its_path(
    scene: &mut Scene,
    dice: &mut Dice,
    change: impl FnOnce(&mut Scene, &mut Dice),
) -> Result<(), String> {
    let top = scene.add_stairs(dice);
    scene.add_block(4.0, top + dice.within(0.45, 0.6), 20.0);
    let arrival = 5.0 / scene.speed;
    (scene.presses, scene.duration) = (vec![arrival + 0.101, arrival + 0.401], arrival + 1.0);
    let mut changed = scene.clone();
    change(&mut changed, dice);
    let apart =
        scene.play().iter().zip(changed.play()).map(|(one, other)| one.distance(other)).fold(0.0, f64::max);
    // Rounding may move an event by a tick.
    require(apart < 2.0 * (scene.speed + 9.0) / scene.tick_rate, format!("the paths are {apart} m apart"))
}

fn scaling_the_scene_scales_the_path(scene: &mut Scene, dice: &mut Dice) -> Result<(), String> {
    keeps_its_path(scene, dice, |scene, _| {
        scene.scale = if scene.scale == 4.0 { 0.25 } else { scene.scale * 4.0 }
    })
}

fn steady_motion_changes_nothing(scene: &mut Scene, dice: &mut Dice) -> Result<(), String> {
    keeps_its_path(scene, dice, |scene, dice| scene.velocity = dice.triple(-8.0, 8.0))
}

fn sliding_gains_no_energy(scene: &mut Scene, dice: &mut Dice) -> Result<(), String> {
    let (angle, length) = (dice.within(52.0, 85.0), dice.within(2.0, 8.0));
    let (sin, cos) = angle.to_radians().sin_cos();
    scene.add_slope(DVec3::Y * 3.0, angle, length);
    let (along, off) = (DVec3::new(0.0, sin, -cos), DVec3::new(0.0, cos, sin));
    scene.feet = DVec3::Y * (3.0 - RADIUS) + along * length * 0.8 + off * (RADIUS + dice.within(0.01, 0.2));
    (scene.walk, scene.duration) = ([0.0; 2], 2.0);
    let path = scene.play();
    // The speed of each tick, over that of a free fall to where it ends.
    let excess = |pair: &[DVec3]| {
        pair[0].distance(pair[1]) * scene.tick_rate
            - (2.0 * GRAVITY * (path[0].y - pair[1].y)).max(0.0).sqrt()
    };
    let most = path.windows(2).map(excess).fold(0.0, f64::max);
    require(
        most < 0.1 && path[path.len() - 1].y < 1.0,
        format!("it is {most} m/s too fast, and ends at {}", path[path.len() - 1]),
    )
}

fn a_blocked_walker_comes_to_rest(scene: &mut Scene, dice: &mut Dice) -> Result<(), String> {
    let kerb = dice.within(0.05, 0.4);
    scene.add_block(1.0, kerb, 2.0);
    let rail = DVec3::new(0.0, kerb + dice.within(0.45, 1.7), -1.04 - dice.within(-0.1, 0.5));
    scene.boxes.push((DVec3::new(30.0, 0.08, 0.08), rail, 0.0));
    let path = scene.play();
    let late: f64 = path[path.len() * 3 / 4..].windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    require(late < RADIUS / 20.0, format!("it still moves by {late} m"))
}

fn it_climbs_at_an_angle_beside_a_wall_and_on_a_slope(
    scene: &mut Scene,
    dice: &mut Dice,
) -> Result<(), String> {
    let (sin, cos) = dice.within(0.0, 65.0).to_radians().sin_cos();
    (scene.walk, scene.duration) = ([sin, cos], 5.0 / (scene.speed * cos));
    if dice.0.bool() {
        scene.boxes.push((DVec3::new(1.0, 20.0, 30.0), DVec3::new(0.5 + RADIUS, 0.0, 0.0), 0.0));
    }
    if dice.0.bool() {
        scene.add_stairs(dice);
    } else {
        let angle = dice.within(0.0, 40.0);
        scene.add_slope(DVec3::NEG_Z * 0.5, angle, 20.0);
        scene.add_block(2.0, 1.5 * angle.to_radians().tan() + dice.within(0.05, 0.38), 20.0);
    }
    let ahead = -scene.play().last().unwrap().z;
    require(ahead > 3.0 - scene.stride(), format!("it gets only {ahead} m"))
}

#[test]
fn gravity_field_keeps_every_law() {
    macro_rules! named { ($($law:ident),+) => { [$((stringify!($law), $law as Law)),+] }; }
    let laws = named!(
        scaling_the_scene_scales_the_path,
        steady_motion_changes_nothing,
        sliding_gains_no_energy,
        a_blocked_walker_comes_to_rest,
        it_climbs_at_an_angle_beside_a_wall_and_on_a_slope
    );
    let failure = |seed: u64| {
        let ((name, law), mut dice) = (laws[seed as usize % laws.len()], Dice(Rng::with_seed(seed)));
        let mut scene = Scene::new(seed, &mut dice);
        let why = law(&mut scene, &mut dice).err()?;
        let path = format!("{}/law-{seed}.toml", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&path, scene.text()).unwrap();
        Some(format!("seed {seed} breaks {name}: {why}: gravlab run gravity-field {path}"))
    };
    let failures: Vec<_> = seeds().into_par_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{} runs failed:\n{}", failures.len(), failures.join("\n"));
}
