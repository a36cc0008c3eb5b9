//! The controllers that a Rust developer would otherwise pick, entered as contestants.
//!
//! None of them chooses a planet or turns the body. This module gives all three what
//! `gravity-field` has: the same fields, heading, speed and rules for jumps. Moving is their own.

mod avian_slide;
mod rapier_kcc;
#[cfg(feature = "tnua")]
pub(crate) mod tnua;

use gravlab_core::glam::Vec3;
use gravlab_core::jump::{Jumper, TakeOff};
use gravlab_core::settings::Setting;
use gravlab_core::{BodyId, Pose, Step, Surroundings, Tick, Touch, Upset, heading};
use gravlab_gravity_field::{Bend, Settings, Upright};

use crate::Engine;
use crate::engine::Native;

/// A rival, with the state that we keep for it.
#[derive(Clone)]
pub(crate) struct Rival {
    pub(crate) mover: Mover,
    /// `gravity-field`'s own, so that slopes, steps and snapping start out equal.
    settings: Settings,
    upright: Upright,
    jumper: Jumper,
    touch: Touch,
    /// Upward speed, m/s.
    rise: f32,
}

#[derive(Clone)]
pub(crate) enum Mover {
    RapierKcc,
    AvianSlide,
    #[cfg(feature = "tnua")]
    Tnua(Box<tnua::Tnua>),
}

/// What a kinematic rival is asked to do in a tick.
struct Request<'a> {
    tick: &'a Tick,
    settings: &'a Settings,
    pose: Pose,
    up: Vec3,
    velocity: Vec3,
    /// What it stood on, unless it has just jumped.
    ground: Option<BodyId>,
}

/// What it did.
struct Moved {
    position: Vec3,
    touch: Touch,
    hit_ceiling: bool,
}

/// The gap that both kinematic rivals keep around the capsule, as their docs advise, m.
const SKIN: f32 = 0.01;

impl Rival {
    pub(crate) fn new(mover: Mover) -> Self {
        Self {
            mover,
            settings: Settings::default(),
            upright: Upright::default(),
            jumper: Jumper::default(),
            touch: Touch::default(),
            rise: 0.0,
        }
    }

    pub(crate) fn engine(&self) -> Engine {
        if matches!(self.mover, Mover::RapierKcc) { Engine::Rapier } else { Engine::Avian }
    }

    pub(crate) fn ride_height(&self) -> f32 {
        match &self.mover {
            Mover::RapierKcc | Mover::AvianSlide => SKIN,
            #[cfg(feature = "tnua")]
            Mover::Tnua(tnua) => tnua.ride_height,
        }
    }

    pub(crate) fn settings(&mut self) -> Vec<Setting<'_>> {
        let Settings { max_slope, step_height, min_tread, snap, .. } = &mut self.settings;
        let mut settings = vec![
            Setting::angle("max_slope", 1.0..=85.0, max_slope).about("The steepest ground that it climbs"),
            Setting::number("snap", "m", 0.0..=5.0, snap).about("The deepest drop that it follows down"),
        ];
        match &mut self.mover {
            Mover::RapierKcc => settings.extend([
                Setting::number("step_height", "m", 0.0..=2.0, step_height)
                    .about("Its autostep's max_height; 0 turns that off"),
                Setting::number("min_tread", "m", 0.01..=1.0, min_tread).about("Its autostep's min_width"),
            ]),
            Mover::AvianSlide => {}
            #[cfg(feature = "tnua")]
            Mover::Tnua(tnua) => settings.extend(tnua.settings()),
        }
        settings
    }

    pub(crate) fn step(&mut self, tick: &Tick, world: &dyn Surroundings, native: Native) -> Step {
        let character = &tick.character;
        if tick.upset == Some(Upset::Teleported) {
            self.upright = Upright::default();
        }
        let mut pose = tick.pose;
        let before = self.upright.up();
        let bend = self.upright.look(world, pose, character.capsule.radius, character.speed * tick.dt);
        let up = self.upright.up();
        if let Bend::Abrupt(_) = bend {
            self.rise *= before.dot(up);
        }
        let mut with_ride = *character;
        with_ride.capsule.height += 2.0 * self.ride_height();
        let falling = self.touch.ground.is_none().then_some(-self.rise);
        pose.rotation = heading::turn(
            self.upright.turn(world, &with_ride, pose, bend, falling, self.settings.righting, tick.dt),
            tick,
        );

        #[cfg(feature = "tnua")]
        if let Mover::Tnua(tnua) = &self.mover {
            self.touch = tnua.touch(tick, world, up);
            self.rise = (tick.velocity - self.jumper.ground_velocity()).dot(up);
        }
        if let Some(rise) = self.jumper.upset_rise(tick, up) {
            (self.rise, self.touch) = (rise, Touch::default());
        }
        (self.jumper.coyote_time, self.jumper.buffer_time) =
            (self.settings.coyote_time, self.settings.buffer_time);
        let velocity = self.jumper.ground_velocity() + up * self.rise;
        let jump = self.jumper.update(tick, world, &mut self.touch, up, velocity);
        if jump.is_some() {
            self.rise = TakeOff::Solved.speed(character, tick.dt);
        }
        self.rise -= character.gravity * tick.dt;
        let walk = self.jumper.steer(tick.intent.direction(heading::align(pose.rotation, up)), up);

        let ground = self.touch.ground_body();
        let request = Request {
            tick,
            settings: &self.settings,
            pose,
            up,
            velocity: walk * character.speed + up * self.rise,
            ground,
        };
        let ground_velocity = self.jumper.ground_velocity();
        let mut step = match (&mut self.mover, native) {
            // On the ground it carries itself along with a moving body.
            (Mover::RapierKcc, Native::Rapier(queries)) => {
                // Pressed into a slope it slides, and it only clears an overlap when asked not to move.
                let at_rest = ground.is_some() && walk == Vec3::ZERO && ground_velocity == Vec3::ZERO;
                let velocity = if at_rest { Vec3::ZERO } else { request.velocity };
                let moved = rapier_kcc::advance(&Request { velocity, ..request }, queries);
                self.finish(
                    pose,
                    &moved,
                    if moved.touch.ground.is_some() { Vec3::ZERO } else { ground_velocity },
                )
            }
            (Mover::AvianSlide, Native::Avian(mover)) => {
                let moved = avian_slide::advance(&request, mover);
                let carried =
                    moved.touch.ground_body().map(|body| world.carrying(body, moved.position, tick.dt));
                self.finish(pose, &moved, carried.unwrap_or(ground_velocity))
            }
            #[cfg(feature = "tnua")]
            (Mover::Tnua(tnua), _) => {
                let carried = if ground.is_none() {
                    tnua.unseen_ground(&request, world, ground_velocity)
                } else {
                    Vec3::ZERO
                };
                tnua.command(&request, walk * character.speed + carried, jump.is_some())
            }
            _ => Step::kinematic(tick.pose, Vec3::ZERO),
        };
        if let Some(motion) =
            ground.and_then(|body| world.motion(body)).filter(|motion| motion.angular != Vec3::ZERO)
        {
            step.pose.rotation = motion.turn(tick.dt) * step.pose.rotation;
            self.upright.carry(motion.turn(tick.dt));
        }
        step.standing_on(self.touch.ground_body()).with_up(up)
    }

    fn finish(&mut self, pose: Pose, moved: &Moved, velocity: Vec3) -> Step {
        self.touch = moved.touch;
        if self.rise > 0.0 {
            self.touch.ground = None;
        }
        if self.touch.ground.is_some() || (moved.hit_ceiling && self.rise > 0.0) {
            self.rise = 0.0;
        }
        Step::kinematic(Pose { position: moved.position, ..pose }, velocity)
    }
}

impl Moved {
    fn at(position: Vec3) -> Self {
        Self { position, touch: Touch::default(), hit_ceiling: false }
    }

    /// Notes a surface that the mover reported. Returns whether it is ground.
    fn note(&mut self, request: &Request, body: BodyId, point: Vec3, normal: Vec3) -> bool {
        let (contact, facing) =
            (Some(gravlab_core::Contact::new(body, point, normal, 0.0)), normal.dot(request.up));
        let is_ground = facing >= request.settings.max_slope.cos();
        if is_ground {
            self.touch.ground = contact;
        } else if Touch::is_ground(normal, -request.up) {
            self.hit_ceiling = true;
        } else {
            self.touch.wall = contact;
        }
        is_ground
    }
}
