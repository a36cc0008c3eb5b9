//! Gravity along the smoothed normal of the nearest collider.
//!
//! Each tick:
//!
//! 1. Find the closest point on any ground in range, and cast a ray at it.
//! 2. Blend the current up toward the normal that the ray found.
//! 3. Stand the body along that up, and add gravity against it.
//! 4. Step the position by the walk, and leave the contacts to the engine.
//!
//! It needs only colliders, and goes round edges and inside hollow worlds. Whatever is in its ground
//! mask is a floor, however steep, so do not use it where a planet's own cliffs must be walls.
//!
//! The technique is from the Unity tutorial that opens "Super Mario Galaxy has a unique character
//! control system". The tutorial gives no `range` or `blend`, so those numbers are ours.

mod down;

use gravlab_core::clock::{FrameClock, Pace};
use gravlab_core::glam::{Quat, Vec3};
use gravlab_core::jump::{Button, Jump, Jumper, TakeOff};
use gravlab_core::settings::Setting;
use gravlab_core::{
    Ability, Bearing, CharacterController, DownRule, GroundMask, Step, Surroundings, Tick, Touch, choice,
    heading,
};

choice! {
    /// How often gravity is multiplied by the length of the tick.
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub enum GravityScaling {
        /// Once, as an acceleration should be.
        Once = "once",
        /// Twice, which leaves a fiftieth of it at 50 Hz.
        Twice = "twice",
    }
}

choice! {
    /// Where the body's facing comes from.
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub enum Heading {
        /// From the last tick's, by the shortest turn.
        Carried = "carried",
        /// From world up, every tick. Walking straight then curves into the south pole.
        FromWorldUp = "from-world-up",
    }
}

choice! {
    /// When a press jumps.
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub enum Jumping {
        /// By the shared rules, which ask for ground.
        ByTheRules = "by-the-rules",
        /// Always, adding to the speed that the body has.
        Anywhere = "anywhere",
    }
}

gravlab_core::settings! {
    /// How [`RaycastNormal`] behaves. The default is the repaired form.
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub struct Settings {
        /// How far to look for a collider.
        ///
        /// Too short, and a high jump keeps its old down.
        range: f32 = 50.0 => number("m", 0.1..=1000.0),
        /// Share of the way to the new normal covered in each frame, or each 1/60 s.
        ///
        /// Too low, and the body leans back as it walks; too high, and it jerks at edges.
        blend: f32 = 0.2 => number("", 0.001..=1.0),
        /// How far the ray's aim is shifted toward the present up.
        ///
        /// At zero, a ray at an edge finds either face, or neither, as rounding decides.
        edge_bias: f32 = 0.01 => number("m", 0.0..=0.1),
        /// When the normal is blended.
        ///
        /// Per frame, the blended normal is also left short, which weakens gravity across an edge.
        pace: Pace = Pace::PerTick => choice(),
        /// Rendered frames a second to imitate; read only at the per-frame pace.
        frame_rate: f32 = 60.0 => number("Hz", 1.0..=1000.0),
        /// How often gravity is multiplied by the tick's length.
        gravity_scaling: GravityScaling = GravityScaling::Once => choice(),
        /// Where the facing comes from.
        heading: Heading = Heading::Carried => choice(),
        /// When a press jumps.
        jumping: Jumping = Jumping::ByTheRules => choice(),
        /// Solve for the set height, or use sqrt(2 g h).
        take_off: TakeOff = TakeOff::Solved => choice(),
        /// Whether it walks sideways.
        strafe: bool = true => choice(),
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
        /// With everything, it walks up walls.
        ground_mask: GroundMask = GroundMask::Planets => choice(),
        /// Where the closest point is looked for.
        ///
        /// With everything, a prop nearby draws the ray away from the ground, and down goes stale.
        search_mask: GroundMask = GroundMask::Planets => choice(),
        /// The fastest that the body turns to a new up; read only at the per-tick pace.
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
    /// What the tutorial's code does, quirks included.
    pub fn published() -> Self {
        Self {
            search_mask: GroundMask::Everything,
            max_turn_rate: heading::AT_ONCE.to_radians(),
            turn_with_ground: false,
            edge_bias: 0.0,
            pace: Pace::PerFrame,
            gravity_scaling: GravityScaling::Twice,
            heading: Heading::FromWorldUp,
            jumping: Jumping::Anywhere,
            take_off: TakeOff::Textbook,
            strafe: false,
            stop_at_walls: false,
            ..Self::default()
        }
    }
}

/// The controller. See the [crate's page](crate) for its steps.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RaycastNormal {
    /// How it behaves. May be changed between ticks.
    pub settings: Settings,
    normals: Option<Normals>,
    frames: FrameClock,
    jumper: Jumper,
    button: Button,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Normals {
    /// The last one that the ray found. It stays while nothing is in range.
    found: Vec3,
    blended: Vec3,
}

impl RaycastNormal {
    /// A controller with these settings.
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    fn stand(&self, rotation: Quat, up: Vec3) -> Quat {
        match self.settings.heading {
            Heading::Carried => heading::align(rotation, up),
            Heading::FromWorldUp => {
                let tilt = |up| heading::align(Quat::IDENTITY, up);
                let yaw = tilt(rotation * Vec3::Y).inverse() * rotation;
                heading::align(tilt(up) * yaw, up)
            }
        }
    }
}

impl CharacterController for RaycastNormal {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step {
        let (settings, character) = (self.settings, &tick.character);
        let (mut pose, mut velocity) = (tick.pose, tick.velocity);

        let normal =
            self.find_down(tick, &Bearing::of(pose), world).map_or(pose.up(), |down| -down.direction);
        let up = normal.normalize_or(pose.up());
        pose.rotation = heading::turn(self.stand(pose.rotation, up), tick);

        let mut touch = Touch::detect(world, character.capsule, pose, up);
        let take_off = settings.take_off.speed(character, tick.dt);
        let jump = match settings.jumping {
            Jumping::ByTheRules => self.jumper.update(tick, world, &mut touch, up, velocity),
            Jumping::Anywhere => self
                .button
                .pressed(tick.intent.jump)
                .then(|| touch.ground.map_or(Jump::Air, |_| Jump::Ground)),
        };
        velocity = match (jump, settings.jumping) {
            (None, _) => velocity,
            (_, Jumping::ByTheRules) => self.jumper.launch(velocity, up, take_off),
            (_, Jumping::Anywhere) => velocity + normal * take_off,
        };
        let scale = match settings.gravity_scaling {
            GravityScaling::Once => tick.dt,
            GravityScaling::Twice => tick.dt * tick.dt,
        };
        velocity -= normal * character.gravity * scale;

        let mut intent = tick.intent;
        if !settings.strafe {
            intent.walk.x = 0.0;
        }
        let mut walk = self.jumper.steer(intent.direction(pose.rotation), up);
        if settings.stop_at_walls {
            walk = touch.along_wall(walk, up);
        }
        pose.position += walk * character.speed * tick.dt;
        let step =
            Step::dynamic(pose, velocity, settings.friction).standing_on(touch.ground_body()).jumping(jump);
        if settings.turn_with_ground { step.turning_with_ground(world, tick.dt) } else { step }
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        self.settings.describe()
    }

    fn down_rule(&self) -> Option<&dyn DownRule> {
        Some(self)
    }

    fn can(&self, ability: Ability) -> bool {
        ability != Ability::Strafe || self.settings.strafe
    }
}

/// The source of its rule for down, for counting how much code a port takes.
pub const RULE_SOURCE: &[&str] = &[include_str!("down.rs")];

/// The rest of its source.
pub const SOURCE: &[&str] = &[include_str!("lib.rs")];
