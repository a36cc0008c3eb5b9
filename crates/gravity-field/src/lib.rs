//! A complete kinematic walker, whose down comes from authored [gravity fields](field).
//!
//! Each tick:
//!
//! 1. Apply the rules for jumps, and steer toward the walk.
//! 2. Ask the fields for down at the place it is heading for, and turn the body toward it.
//! 3. Move there, gather every surface that is near, and solve them together: ground lifts or
//!    lowers it, a step counts as ground, and anything steeper pushes it sideways.
//! 4. Hand the engine the ground's own motion, so that it rides along.
//!
//! It never sweeps its capsule. No move is longer than half the capsule's radius, so one look at
//! the end of it misses nothing, and on open ground a whole tick is one query.
//!
//! It works on any shape, still or moving. It is the most code here, and only as good as its
//! fields: where a plain sphere is all there is, a simpler technique will do.
//!
//! Its whole state is a plain value of fixed size, so a clone is a snapshot for rollback.

mod mover;
mod planes;
mod settings;
mod upright;

pub use gravlab_core::field;
use gravlab_core::glam::{Quat, Vec3};
use gravlab_core::jump::{Jump, Jumper, TakeOff};
use gravlab_core::settings::Setting;
use gravlab_core::{
    CharacterController, Motion, Needs, Pose, Step, Surroundings, Tick, Touch, Upset, heading,
};

use crate::mover::{Footing, Mover};
pub use crate::settings::Settings;
pub use crate::upright::{Bend, Upright};

/// The longest move between two looks at the level, in capsule radii.
const LONGEST_MOVE: f32 = 0.5;
/// Bounds the work in one tick. Any faster, and it is slowed rather than let through a wall.
const MOST_MOVES: f32 = 256.0;

/// The controller. See the [crate's page](crate) for its steps.
#[derive(Clone, Debug, Default)]
pub struct GravityField {
    /// How it behaves. May be changed between ticks.
    pub settings: Settings,
    upright: Upright,
    jumper: Jumper,
    touch: Touch,
    velocity: Velocity,
    /// The velocity of what `velocity` is measured against: the ground, or else the field's body.
    frame: Vec3,
    /// It is rising in a jump that letting go of the button would cut short.
    may_cut: bool,
    started: bool,
}

/// Kept in parts, because each changes by a rule of its own. In m/s.
#[derive(Clone, Copy, Debug, Default)]
struct Velocity {
    /// Sideways, as the player steers it.
    walk: Vec3,
    /// Sideways, from a launch or from the ground that it left. Landing ends it.
    drift: Vec3,
    rise: f32,
}

impl Velocity {
    /// Adds a velocity that is not the player's doing.
    fn throw(&mut self, velocity: Vec3, up: Vec3) {
        self.rise += velocity.dot(up);
        self.drift += velocity.reject_from_normalized(up);
    }

    /// Follows a change of up from `before` to `after`.
    fn follow(&mut self, bend: Bend, before: Vec3, after: Vec3) {
        match bend {
            // Turning with the ground is what keeps any speed from becoming an orbit.
            Bend::Gradual(turn) => (self.walk, self.drift) = (turn * self.walk, turn * self.drift),
            Bend::Abrupt(turn) => {
                let thrown = self.drift + before * self.rise;
                *self = Self { walk: turn * self.walk, ..Self::default() };
                self.throw(thrown, after);
            }
        }
    }
}

impl GravityField {
    /// A controller with these settings.
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    /// Takes in the start, a teleport or a launch.
    fn restart(&mut self, tick: &Tick, world: &dyn Surroundings) {
        if tick.upset != Some(Upset::Launched) || !self.started {
            self.upright = Upright::default();
        }
        self.upright.look(world, tick.pose, 0.0);
        (self.started, self.touch, self.may_cut) = (true, Touch::default(), false);
        (self.velocity, self.frame) = (Velocity::default(), self.field_velocity(world));
        self.velocity.throw(tick.velocity - self.frame, self.upright.up());
        if tick.upset != Some(Upset::Launched) {
            self.touch =
                Mover::new(world, tick, &self.settings, self.frame).feel(tick.pose, self.upright.up());
        }
    }

    fn field_velocity(&self, world: &dyn Surroundings) -> Vec3 {
        self.upright.body().and_then(|body| world.motion(body)).map_or(Vec3::ZERO, |motion| motion.linear)
    }

    /// Stops measuring its velocity against the ground, and keeps what the ground gave it.
    fn leave_ground(&mut self, world: &dyn Surroundings) {
        let field = self.field_velocity(world);
        self.velocity.throw(self.frame - field, self.upright.up());
        (self.frame, self.touch.ground) = (field, None);
    }

    /// Settles what it moves with in this tick, and returns the ground's motion if that is it.
    fn ride(&mut self, tick: &Tick, world: &dyn Surroundings) -> Option<Motion> {
        let ground = self.touch.ground_body().map(|body| world.motion(body));
        match ground {
            Some(Some(motion)) => {
                self.frame = motion.carrying(tick.pose.position, tick.dt);
                (self.velocity.drift, self.velocity.rise) = (Vec3::ZERO, 0.0);
            }
            Some(None) => self.leave_ground(world),
            None => self.frame = self.field_velocity(world),
        }
        ground.flatten()
    }

    fn jump_and_steer(&mut self, tick: &Tick, world: &dyn Surroundings, rotation: Quat) {
        let (settings, character, up) = (self.settings, &tick.character, self.upright.up());
        (self.jumper.coyote_time, self.jumper.buffer_time) = (settings.coyote_time, settings.buffer_time);
        let (mut touch, was_grounded) = (self.touch, self.touch.ground.is_some());
        // It knows for itself when it has left the ground, so the rules need not guess from its speed.
        let jump = self.jumper.update(tick, world, &mut touch, up, self.jumper.ground_velocity());
        if jump.is_some() {
            self.velocity.rise = TakeOff::Solved.speed(character, tick.dt);
            self.may_cut = true;
            if was_grounded {
                self.leave_ground(world);
            }
        } else if self.may_cut && (!tick.intent.jump || self.velocity.rise <= 0.0) {
            self.may_cut = false;
            self.velocity.rise = self.velocity.rise.min(self.velocity.rise * settings.release);
        }

        let wish =
            self.jumper.steer(tick.intent.direction(heading::align(rotation, up)), up) * character.speed;
        let grip =
            if self.touch.ground.is_some() { settings.acceleration } else { settings.air_acceleration };
        self.velocity.walk = if jump == Some(Jump::Wall) {
            wish
        } else {
            self.velocity.walk.move_towards(wish, grip * tick.dt)
        };
        if self.touch.ground.is_none() {
            self.velocity.rise -= character.gravity * tick.dt;
        }
    }

    /// One move of `seconds`, short enough to miss nothing.
    fn advance(&mut self, tick: &Tick, world: &dyn Surroundings, mut pose: Pose, seconds: f32) -> Pose {
        let (before, body) = (self.upright.up(), self.upright.body());
        let Velocity { walk, drift, rise } = self.velocity;
        let longest = LONGEST_MOVE * tick.character.capsule.radius;
        let shift = ((walk + drift + before * rise) * seconds).clamp_length_max(longest);

        let ahead = Pose { position: pose.position + shift, ..pose };
        let bend = self.upright.look(
            world,
            ahead,
            (walk + drift).length() * seconds / tick.character.capsule.radius,
        );
        let up = self.upright.up();
        self.velocity.follow(bend, before, up);
        if self.touch.ground.is_none() && self.upright.body() != body {
            self.leave_ground(world);
        }
        let falling = self.touch.ground.is_none().then_some(-self.velocity.rise);
        pose.rotation =
            self.upright.turn(world, &tick.character, pose, bend, falling, self.settings.righting, seconds);

        // Until it has turned to a new down, the ground there is not under its feet.
        let footing = match self.touch.ground {
            Some(ground) if Upright::is_near(pose, up) => Footing::Standing(ground.normal),
            _ if self.velocity.rise > 0.0 => Footing::Rising,
            _ => Footing::Falling,
        };
        let moved = Mover::new(world, tick, &self.settings, self.frame).advance(pose, shift, up, footing);
        if self.touch.ground.is_some() && moved.touch.ground.is_none() {
            self.leave_ground(world);
        }
        self.touch = moved.touch;
        self.velocity.drift = moved.touch.along_wall(self.velocity.drift, up);
        if moved.touch.ground.is_some() {
            (self.velocity.drift, self.velocity.rise) = (Vec3::ZERO, 0.0);
        } else if let Some(ceiling) = moved.ceiling {
            // A sloping ceiling only deflects it.
            self.velocity.rise = self.velocity.rise.min(self.velocity.rise * (1.0 + ceiling.dot(up)));
        }
        Pose { position: moved.position, ..pose }
    }
}

impl CharacterController for GravityField {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step {
        if !self.started || tick.upset.is_some() {
            self.restart(tick, world);
        }
        let ground = self.ride(tick, world);
        let mut pose = Pose { rotation: heading::turn(tick.pose.rotation, tick), ..tick.pose };
        self.jump_and_steer(tick, world, pose.rotation);

        let Velocity { walk, drift, rise } = self.velocity;
        let length = (walk + drift + self.upright.up() * rise).length() * tick.dt;
        let moves = (length / (LONGEST_MOVE * tick.character.capsule.radius)).ceil().clamp(1.0, MOST_MOVES);
        let stood_on = self.touch.ground_body();
        for _ in 0..moves as u32 {
            pose = self.advance(tick, world, pose, tick.dt / moves);
        }

        // The engine moves the body but never turns it, so it is given the rotation it ends with.
        if let Some(motion) = ground.filter(|_| stood_on.is_some() && stood_on == self.touch.ground_body())
            && motion.angular != Vec3::ZERO
        {
            let turn = motion.turn(tick.dt);
            self.frame = motion.carrying(pose.position, tick.dt);
            pose.rotation = turn * pose.rotation;
            self.velocity.walk = turn * self.velocity.walk;
            self.upright.carry(turn);
        }
        Step::kinematic(pose, self.frame).standing_on(self.touch.ground_body()).with_up(self.upright.up())
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        self.settings.describe()
    }

    fn needs(&self) -> Needs {
        Needs::Fields
    }
}
