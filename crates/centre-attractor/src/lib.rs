//! Gravity toward the centre of the planet last touched.
//!
//! Each tick:
//!
//! 1. If the body has begun to touch a planet, that planet becomes the attractor.
//! 2. Add gravity toward its centre, and turn the body's up part of the way away from it.
//! 3. Step the position by the walk, and leave the contacts to the engine.
//!
//! It is the simplest technique that works on a sphere. Do not use it on any other shape, or where
//! a jump must be caught by another planet before touching it.
//!
//! The technique is from "Spherical Gravity in Unity". The jump and the turn are ours.

mod down;

use gravlab_core::clock::{FrameClock, Pace};
use gravlab_core::jump::{Jumper, TakeOff};
use gravlab_core::settings::Setting;
use gravlab_core::{
    Ability, Bearing, BodyId, CharacterController, DownRule, Step, Surroundings, Tick, Touch, heading,
};

/// How many planets it can tell apart while touching them all at once.
const MAX_TOUCHED: usize = 4;

gravlab_core::settings! {
    /// How [`CentreAttractor`] behaves. The default is the repaired form.
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub struct Settings {
        /// How quickly the body rights itself.
        ///
        /// Too low, and it leans back as it walks.
        righting: f32 = 50.0 => number("1/s", 0.1..=200.0),
        /// When gravity is added and the body righted.
        ///
        /// Per frame, gravity is added once for each frame, so it grows with the frame rate.
        pace: Pace = Pace::PerTick => choice(),
        /// Rendered frames a second to imitate; read only at the per-frame pace.
        frame_rate: f32 = 60.0 => number("Hz", 1.0..=1000.0),
        /// Whether it jumps.
        jump: bool = true => choice(),
        /// Whether it turns.
        turn: bool = true => choice(),
        /// Whether a step stops at a wall that the body touches.
        ///
        /// Otherwise a fast walker outruns the solver and sinks in.
        stop_at_walls: bool = true => choice(),
        /// Coefficient of friction against the level.
        ///
        /// Without friction, a walker that steps its position gathers speed.
        friction: f32 = 0.6 => number("", 0.0..=2.0),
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
    /// What the article's code does, quirks included.
    pub fn published() -> Self {
        Self {
            max_turn_rate: heading::AT_ONCE.to_radians(),
            turn_with_ground: false,
            pace: Pace::PerFrame,
            jump: false,
            turn: false,
            stop_at_walls: false,
            ..Self::default()
        }
    }
}

/// The controller. See the [crate's page](crate) for its steps.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CentreAttractor {
    /// How it behaves. May be changed between ticks.
    pub settings: Settings,
    attractor: Option<BodyId>,
    touched: [Option<BodyId>; MAX_TOUCHED],
    frames: FrameClock,
    jumper: Jumper,
}

impl CentreAttractor {
    /// A controller with these settings.
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }
}

impl CharacterController for CentreAttractor {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step {
        let (settings, character) = (self.settings, &tick.character);
        let (mut pose, mut velocity) = (tick.pose, tick.velocity);
        let Some(down) = self.find_down(tick, &Bearing::of(pose), world) else {
            return Step::dynamic(pose, velocity, settings.friction);
        };
        let up = -down.direction;

        let (attractions, seconds_each) = match settings.pace {
            Pace::PerTick => (1, tick.dt),
            Pace::PerFrame => (self.frames.frames(settings.frame_rate, tick.dt), settings.frame_rate.recip()),
        };
        for _ in 0..attractions {
            let most = settings.max_turn_rate / pose.up().angle_between(up).max(f32::EPSILON);
            let share = settings.righting.min(most) * seconds_each;
            pose.rotation = heading::ease(pose.rotation, up, share.min(1.0));
        }
        if settings.turn {
            pose.rotation = heading::turn(pose.rotation, tick);
        }

        let mut touch = Touch::detect(world, character.capsule, pose, up);
        let jump = settings.jump.then(|| self.jumper.update(tick, world, &mut touch, up, velocity)).flatten();
        if jump.is_some() {
            velocity = self.jumper.launch(velocity, up, TakeOff::Solved.speed(character, tick.dt));
        }
        // A force lasts for the whole tick, however many times it was added.
        velocity -= up * character.gravity * attractions as f32 * tick.dt;

        let mut walk = self.jumper.steer(tick.intent.direction(pose.rotation), up);
        if settings.stop_at_walls {
            walk = touch.along_wall(walk, up);
        }
        pose.position += walk * character.speed * tick.dt;
        let step =
            Step::dynamic(pose, velocity, settings.friction).standing_on(touch.ground_body()).with_up(up);
        let step = step.jumping(jump).pulled_by(self.attractor);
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

    fn can(&self, ability: Ability) -> bool {
        match ability {
            Ability::Jump => self.settings.jump,
            Ability::Turn => self.settings.turn,
            _ => true,
        }
    }
}

/// The source of its rule for down, for counting how much code a port takes.
pub const RULE_SOURCE: &[&str] = &[include_str!("down.rs")];

/// The rest of its source.
pub const SOURCE: &[&str] = &[include_str!("lib.rs")];
