//! Every planet pulls at once, and forces alone move the body.
//!
//! Each tick:
//!
//! 1. Add up every planet's pull, each falling off with the square of the distance.
//! 2. Turn the body's up against the sum, and add the sum to the velocity.
//! 3. Push the sideways velocity toward the walk, and leave the contacts to the engine.
//!
//! Flights curve as they would in space. Do not use it for running on small planets: at
//! `sqrt(gravity × radius)` the walker is in orbit. Nearby planets also tilt its down.
//!
//! The technique is from "How I do planet gravitation and orbits", which gives no code. The
//! inverse square, the walking force and every number are ours.

mod down;

use gravlab_core::glam::Vec3;
use gravlab_core::jump::{Jumper, TakeOff};
use gravlab_core::settings::Setting;
use gravlab_core::{CharacterController, DownRule, Planet, Step, Surroundings, Tick, Touch, heading};

gravlab_core::settings! {
    /// How [`SummedGravity`] behaves. The default is the repaired form.
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub struct Settings {
        /// The most that walking can accelerate the body.
        ///
        /// Too low, and it slides down slopes.
        acceleration: f32 = 100.0 => number("m/s^2", 0.1..=10_000.0),
        /// How fast the body turns to a new up.
        righting: f32 = 720_f32.to_radians() => turn_rate(1.0..=20_000.0),
        /// Solve for the set height, or use sqrt(2 g h).
        ///
        /// The textbook speed is for constant gravity, and overshoots as the pull fades.
        take_off: TakeOff = TakeOff::Solved => choice(),
        /// Coefficient of friction against the level.
        ///
        /// Friction works against the walking force, and so costs speed.
        friction: f32 = 0.0 => number("", 0.0..=2.0),
        /// Whether it turns with spinning ground.
        ///
        /// Otherwise the planet turns under its feet, and it seems to veer.
        turn_with_ground: bool = true => choice(),
    }
}

impl Settings {
    /// What the article describes, with Unity's default friction.
    pub fn published() -> Self {
        Self { turn_with_ground: false, take_off: TakeOff::Textbook, friction: 0.6, ..Self::default() }
    }
}

/// The controller. See the [crate's page](crate) for its steps.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SummedGravity {
    /// How it behaves. May be changed between ticks.
    pub settings: Settings,
    jumper: Jumper,
}

impl SummedGravity {
    /// A controller with these settings.
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    fn take_off_speed(&self, tick: &Tick, planets: &[Planet], up: Vec3) -> f32 {
        /// Slices of the jump's height over which the work against gravity is added up.
        const SLICES: u16 = 32;
        let character = &tick.character;
        if self.settings.take_off == TakeOff::Textbook {
            return TakeOff::Textbook.speed(character, tick.dt);
        }
        let weight = |height: f32| -Self::pull(planets, character, tick.pose.position + up * height).dot(up);
        let slice = character.jump_height / f32::from(SLICES);
        let (mut work, mut most_work) = (0.0, 0_f32);
        for index in 0..SLICES {
            work += weight((f32::from(index) + 0.5) * slice) * slice;
            // Another planet may help toward the top, but the hump before it must still be cleared.
            most_work = most_work.max(work);
        }
        (2.0 * most_work).sqrt() + weight(0.0) * tick.dt / 2.0
    }
}

impl CharacterController for SummedGravity {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step {
        let Tick { mut pose, mut velocity, character, dt, .. } = *tick;
        let gravity = Self::pull(world.planets(), &character, pose.position);
        let up = (-gravity).normalize_or(pose.up());
        pose.rotation =
            heading::turn(heading::approach(pose.rotation, up, self.settings.righting * dt), tick);

        let mut touch = Touch::detect(world, character.capsule, pose, up);
        let jump = self.jumper.update(tick, world, &mut touch, up, velocity);
        if jump.is_some() {
            velocity = self.jumper.launch(velocity, up, self.take_off_speed(tick, world.planets(), up));
        }
        velocity += gravity * dt;

        // With no walk it brakes on the ground, and coasts in the air.
        let walk = self.jumper.steer(tick.intent.direction(heading::align(pose.rotation, up)), up);
        if touch.ground.is_some() || walk != Vec3::ZERO || tick.is_forced {
            let sideways = (velocity - self.jumper.ground_velocity()).reject_from_normalized(up);
            let most = if tick.is_forced { f32::INFINITY } else { self.settings.acceleration * dt };
            velocity += (walk * character.speed - sideways).clamp_length_max(most);
        }
        let step = Step::dynamic(pose, velocity, self.settings.friction)
            .standing_on(touch.ground_body())
            .with_up(up)
            .jumping(jump);
        if self.settings.turn_with_ground { step.turning_with_ground(world, dt) } else { step }
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        self.settings.describe()
    }

    fn down_rule(&self) -> Option<&dyn DownRule> {
        Some(self)
    }
}

/// The source of its rule for down, for counting how much code a port takes.
pub const RULE_SOURCE: &[&str] = &[include_str!("down.rs")];

/// The rest of its source.
pub const SOURCE: &[&str] = &[include_str!("lib.rs")];
