//! Gravity toward the nearest centre, reconsidered only during a jump.
//!
//! Each tick:
//!
//! 1. During a jump, look for a nearer centre. Finding one ends the jump and dives toward it.
//! 2. Point the feet at the centre, set the sideways speed, and add gravity to the upward speed.
//! 3. Slide through the level; then, if it was on the floor and has not jumped, snap down to it.
//!
//! The upward speed is kept in the body's own frame, so it bends round the planet with the body,
//! and no speed can throw it into orbit. Do not use it on shapes that are far from round, or with
//! planets of very different sizes, where the nearest centre is not the nearest ground.
//!
//! The technique is from "Mario Galaxy style physics in Godot", which is in 2D. In a plane this
//! does the same; walking and turning out of the plane are ours.

mod down;

use gravlab_core::clock::Timer;
use gravlab_core::glam::Vec3;
use gravlab_core::jump::{Jump, Jumper, TakeOff};
use gravlab_core::settings::Setting;
use gravlab_core::slide::Slide;
use gravlab_core::{BodyId, CharacterController, DownRule, Step, Surroundings, Tick, Touch, choice, heading};

choice! {
    /// When in the tick the jump button is read.
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub enum JumpTiming {
        /// Before moving, so that the jump starts at once.
        BeforeMoving = "before-moving",
        /// After moving, so that it starts a tick late.
        AfterMoving = "after-moving",
    }
}

gravlab_core::settings! {
    /// How [`NearestPlanet`] behaves. The default is the repaired form.
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub struct Settings {
        /// Time between looks for a nearer centre.
        ///
        /// Too long, and a brief crossing is missed.
        refresh_interval: f32 = 0.0 => number("s", 0.0..=5.0),
        /// The speed of the dive toward a new planet.
        dive_speed: f32 = 12.0 => number("m/s", 0.0..=100.0),
        /// The deepest drop that it snaps down.
        ///
        /// Too low, and it hops down slopes.
        snap: f32 = 1.28 => number("m", 0.0..=10.0),
        /// How fast the body turns to a new up.
        ///
        /// Too high, and it flips in one tick.
        righting: f32 = 1440_f32.to_radians() => turn_rate(1.0..=heading::AT_ONCE),
        /// When the jump button is read.
        jump_timing: JumpTiming = JumpTiming::BeforeMoving => choice(),
        /// Solve for the set height, or use sqrt(2 g h).
        take_off: TakeOff = TakeOff::Solved => choice(),
        /// Whether it turns with spinning ground.
        ///
        /// Otherwise the planet turns under its feet, and it seems to veer.
        turn_with_ground: bool = true => choice(),
    }
}

impl Settings {
    /// What the article's program does, at 100 pixels to the metre.
    pub fn published() -> Self {
        Self {
            turn_with_ground: false,
            refresh_interval: 0.1,
            righting: heading::AT_ONCE.to_radians(),
            jump_timing: JumpTiming::AfterMoving,
            take_off: TakeOff::Textbook,
            ..Self::default()
        }
    }
}

/// The controller. See the [crate's page](crate) for its steps.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct NearestPlanet {
    /// How it behaves. May be changed between ticks.
    pub settings: Settings,
    planet: Option<BodyId>,
    /// Speed along its own up, m/s.
    rise: f32,
    jumping: bool,
    refresh: Timer,
    jumper: Jumper,
}

impl NearestPlanet {
    /// A controller with these settings.
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    fn read_jump(
        &mut self,
        tick: &Tick,
        world: &dyn Surroundings,
        touch: &mut Touch,
        up: Vec3,
    ) -> Option<Jump> {
        let velocity = self.jumper.ground_velocity() + up * self.rise;
        let jump = self.jumper.update(tick, world, touch, up, velocity)?;
        (self.rise, self.jumping) =
            (self.settings.take_off.speed(&tick.character, tick.dt) + self.jumper.climb(), true);
        Some(jump)
    }
}

impl CharacterController for NearestPlanet {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step {
        let (settings, character, mut pose) = (self.settings, &tick.character, tick.pose);
        let Some(planet) = self.choose_planet(tick, world) else {
            return Step::kinematic(pose, Vec3::ZERO);
        };
        let up = planet.up_at(pose);
        pose.rotation =
            heading::turn(heading::approach(pose.rotation, up, settings.righting * tick.dt), tick);
        if let Some(rise) = self.jumper.upset_rise(tick, up) {
            (self.rise, self.jumping) = (rise, rise > 0.0);
        }

        let (mut before, mut jump) = (Touch::detect(world, character.capsule, pose, up), None);
        if settings.jump_timing == JumpTiming::BeforeMoving {
            jump = self.read_jump(tick, world, &mut before, up);
        }
        let walk = self.jumper.steer(tick.intent.direction(heading::align(pose.rotation, up)), up);
        self.rise -= character.gravity * tick.dt;

        let velocity = walk * character.speed + up * self.rise;
        let mut slide = Slide::new(character.capsule, pose, velocity, up).advance(world, tick.dt);
        if before.ground.is_some() && !self.jumping {
            slide = slide.snap(world, settings.snap);
        }
        self.rise = slide.velocity.dot(up);
        self.jumping &= slide.touch.ground.is_none() || self.rise > 0.0;

        if settings.jump_timing == JumpTiming::AfterMoving {
            jump = self.read_jump(tick, world, &mut slide.touch, up);
        }
        let ground = slide.touch.ground_body();
        let carried = ground.map(|body| world.carrying(body, slide.pose.position, tick.dt));
        let step = Step::kinematic(slide.pose, carried.unwrap_or(self.jumper.ground_velocity()))
            .standing_on(ground)
            .with_up(up)
            .jumping(jump)
            .pulled_by(self.planet);
        if settings.turn_with_ground { step.turning_with_ground(world, tick.dt) } else { step }
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        self.settings.describe()
    }

    fn rename_bodies(&mut self, rename: &mut dyn FnMut(&mut BodyId)) {
        self.rename_planets(rename);
    }

    fn down_rule(&self) -> Option<&dyn DownRule> {
        Some(self)
    }
}

/// The source of its rule for down, for counting how much code a port takes.
pub const RULE_SOURCE: &[&str] = &[include_str!("down.rs")];

/// The rest of its source.
pub const SOURCE: &[&str] = &[include_str!("lib.rs")];
