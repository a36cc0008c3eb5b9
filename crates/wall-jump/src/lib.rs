//! A flat-world platformer with a double jump and a wall jump. Down is always world -Y.
//!
//! Each tick:
//!
//! 1. Feel for ground and walls, and apply the rules for jumps, air jumps and wall jumps.
//! 2. Add gravity to the upward speed, and take the sideways speed from the walk or the wall.
//! 3. Slide through the level.
//!
//! Do not use it on planets: it walks off their sides. That makes it the control which shows that a
//! planet course really needs planet gravity.
//!
//! The technique is from "2.5D Platformer: Wall Jumping", which gives no numbers and walks along
//! one axis. The second axis and the turn are ours.

mod down;
mod latched;
mod update;

use gravlab_core::clock::{FrameClock, Pace};
use gravlab_core::jump::{Button, Jump, Jumper, TakeOff};
use gravlab_core::settings::Setting;
use gravlab_core::slide::Slide;
use gravlab_core::{CharacterController, DownRule, Pose, Step, Surroundings, Tick, Touch, choice, heading};

use crate::latched::Latched;
use crate::update::{UP, Update};

/// At the per-frame pace, each frame takes this many seconds' worth of gravity, however long it is.
const GRAVITY_PER_FRAME: f32 = 1.0 / 60.0;

choice! {
    /// The rules for jumping and steering.
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub enum Rules {
        /// The rules that every technique shares, which look at what is touched now.
        Shared = "shared",
        /// The article's flags, which only landing clears. One touch of a wall gives endless jumps.
        Latched = "latched",
    }
}

gravlab_core::settings! {
    /// How [`WallJump`] behaves. The default is the repaired form.
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub struct Settings {
        /// When the body moves and gravity is added.
        ///
        /// Per frame, gravity is not scaled by time, so a faster machine jumps lower.
        pace: Pace = Pace::PerTick => choice(),
        /// Rendered frames a second to imitate; read only at the per-frame pace.
        frame_rate: f32 = 60.0 => number("Hz", 1.0..=1000.0),
        /// The rules for jumping and steering.
        rules: Rules = Rules::Shared => choice(),
        /// The deepest drop that it snaps down.
        ///
        /// At zero, it hops down slopes.
        snap: f32 = 0.3 => number("m", 0.0..=10.0),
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
            turn_with_ground: false,
            pace: Pace::PerFrame,
            rules: Rules::Latched,
            snap: 0.0,
            ..Self::default()
        }
    }
}

/// The controller. See the [crate's page](crate) for its steps.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WallJump {
    /// How it behaves. May be changed between ticks.
    pub settings: Settings,
    /// Upward speed under the shared rules, m/s.
    rise: f32,
    jumper: Jumper,
    latched: Latched,
    frames: FrameClock,
    button: Button,
    /// A press that no frame has seen yet.
    press_waiting: bool,
    touch: Touch,
}

impl WallJump {
    /// A controller with these settings.
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    fn move_by_shared_rules(
        &mut self,
        tick: &Tick,
        world: &dyn Surroundings,
        pose: Pose,
        update: Update,
    ) -> (Slide, Option<Jump>) {
        let character = &tick.character;
        let mut touch = Touch::detect(world, character.capsule, pose, UP);
        let mut now = *tick;
        (now.dt, now.pose) = (update.seconds, pose);
        now.intent.jump |= update.pressed;
        let velocity = self.jumper.ground_velocity() + UP * self.rise;
        let jump = self.jumper.update(&now, world, &mut touch, UP, velocity);
        if jump.is_some() {
            self.rise = TakeOff::Solved.speed(character, update.seconds) + self.jumper.climb();
        }
        let walk = self.jumper.steer(tick.intent.direction(pose.rotation), UP);
        let velocity = walk * character.speed + UP * (self.rise - update.fall);
        let slide = Slide::new(character.capsule, pose, velocity, UP).advance(world, update.seconds);
        // A leaning wall turns a walk upward, and must not be a way to gain height.
        self.rise = slide.velocity.dot(UP).min(velocity.dot(UP).max(0.0));
        (slide, jump)
    }
}

impl CharacterController for WallJump {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step {
        let (settings, mut pose) = (self.settings, tick.pose);
        pose.rotation = heading::turn(heading::align(pose.rotation, UP), tick);
        self.press_waiting |= self.button.pressed(tick.intent.jump);
        if let Some(rise) = self.jumper.upset_rise(tick, UP) {
            self.rise = rise;
            self.latched.throw(rise);
        }

        let (updates, seconds, gravity_seconds) = match settings.pace {
            Pace::PerTick => (1, tick.dt, tick.dt),
            Pace::PerFrame => (
                self.frames.frames(settings.frame_rate, tick.dt),
                settings.frame_rate.recip(),
                GRAVITY_PER_FRAME,
            ),
        };
        let mut jump = None;
        for _ in 0..updates {
            let pressed = std::mem::take(&mut self.press_waiting);
            let update = Update { seconds, fall: tick.character.gravity * gravity_seconds, pressed };
            let (mut slide, jumped) = match settings.rules {
                Rules::Shared => self.move_by_shared_rules(tick, world, pose, update),
                Rules::Latched => self.latched.advance(tick, world, pose, update),
            };
            if settings.snap > 0.0 && self.touch.ground.is_some() && slide.velocity.dot(UP) <= 0.0 {
                slide = slide.snap(world, settings.snap);
            }
            (pose, self.touch, jump) = (slide.pose, slide.touch, jumped.or(jump));
        }
        let step = Step::kinematic(pose, self.jumper.ground_velocity())
            .standing_on(self.touch.ground_body())
            .jumping(jump);
        if settings.turn_with_ground { step.turning_with_ground(world, tick.dt) } else { step }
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
pub const SOURCE: &[&str] = &[include_str!("latched.rs"), include_str!("lib.rs"), include_str!("update.rs")];
