//! Gravity along the normal of whatever is under the feet.
//!
//! Each tick:
//!
//! 1. Cast a ray along the body's own down. If it hits, its normal is the new up.
//! 2. Stand the body along that up, with no smoothing, and add gravity against it.
//! 3. Step the position by the walk, and leave the contacts to the engine.
//!
//! It needs only colliders and one ray, and is smooth on smooth shapes. Do not use it on coarse
//! meshes, where it jerks at every edge, or with sharp edges, which the ray cannot see round.
//!
//! Both "How I do planet gravitation and orbits" and "Mario Galaxy style physics in Godot" try this
//! and drop it, without giving code. The walk, the jump and every number are ours.

mod down;

use gravlab_core::jump::{Jumper, TakeOff};
use gravlab_core::settings::Setting;
use gravlab_core::{
    Bearing, CharacterController, DownRule, GroundMask, Step, Surroundings, Tick, Touch, heading,
};

gravlab_core::settings! {
    /// How [`DownRay`] behaves. The default is the repaired form.
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub struct Settings {
        /// The ray's length.
        ///
        /// Too short, and a high jump keeps its old down.
        range: f32 = 50.0 => number("m", 0.1..=1000.0),
        /// Solve for the set height, or use sqrt(2 g h).
        take_off: TakeOff = TakeOff::Solved => choice(),
        /// Whether a step stops at a wall that the body touches.
        ///
        /// Otherwise a fast walker outruns the solver and sinks in.
        stop_at_walls: bool = true => choice(),
        /// Coefficient of friction against the level.
        ///
        /// Without friction, a walker that steps its position gathers speed.
        friction: f32 = 0.6 => number("", 0.0..=2.0),
        /// What the ray can hit.
        ///
        /// With planets alone, it stays upright on ramps and stairs.
        ground_mask: GroundMask = GroundMask::Everything => choice(),
        /// The fastest that the body turns to a new up.
        ///
        /// Too high, and it flips in one tick.
        max_turn_rate: f32 = 1440_f32.to_radians() => turn_rate(1.0..=heading::AT_ONCE),
        /// Whether it turns with spinning ground.
        ///
        /// Otherwise the planet turns under its feet, and it seems to veer.
        turn_with_ground: bool = true => choice(),
    }
}

impl Settings {
    /// What the articles describe, with nothing added.
    pub fn published() -> Self {
        Self {
            max_turn_rate: heading::AT_ONCE.to_radians(),
            turn_with_ground: false,
            take_off: TakeOff::Textbook,
            stop_at_walls: false,
            ..Self::default()
        }
    }
}

/// The controller. See the [crate's page](crate) for its steps.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DownRay {
    /// How it behaves. May be changed between ticks.
    pub settings: Settings,
    jumper: Jumper,
}

impl DownRay {
    /// A controller with these settings.
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }
}

impl CharacterController for DownRay {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step {
        let Tick { mut pose, mut velocity, character, dt, .. } = *tick;
        let up = self.find_down(tick, &Bearing::of(pose), world).map_or(pose.up(), |down| -down.direction);
        pose.rotation =
            heading::turn(heading::approach(pose.rotation, up, self.settings.max_turn_rate * dt), tick);

        let mut touch = Touch::detect(world, character.capsule, pose, up);
        let jump = self.jumper.update(tick, world, &mut touch, up, velocity);
        if jump.is_some() {
            velocity = self.jumper.launch(velocity, up, self.settings.take_off.speed(&character, dt));
        }
        velocity -= up * character.gravity * dt;

        let mut walk = self.jumper.steer(tick.intent.direction(pose.rotation), up);
        if self.settings.stop_at_walls {
            walk = touch.along_wall(walk, up);
        }
        pose.position += walk * character.speed * dt;
        let step = Step::dynamic(pose, velocity, self.settings.friction)
            .standing_on(touch.ground_body())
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
