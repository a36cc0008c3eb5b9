//! A whole walker, from any rule for down.

use glam::{Quat, Vec3};

use super::advance::{Move, Moved, Mover};
use super::settings::Settings;
use super::velocity::Velocity;
use crate::contract::rules::Rules;
use crate::jump::{Jump, Jumper, TakeOff};
use crate::settings::Setting;
use crate::upright::{Bend, Upright, is_near};
use crate::{
    BodyId, CharacterController, Contact, Disturbance, DownRule, Motion, Portable, Pose, Step, Surroundings,
    Tick, Touch, heading,
};

/// The longest move between two questions to the rule, in capsule radii.
const LONGEST_MOVE: f32 = 0.5;

/// A smaller turn is rounding, rad.
const STILL: f32 = 1e-5;

/// Bounds those questions in one tick.
const MAX_MOVES: f32 = 256.0;

/// A kinematic walker that takes down from the rule `D`, and moves by the shared [`mover`](super).
///
/// Each tick:
///
/// 1. Apply the rules for jumps, and steer toward the walk.
/// 2. Ask the rule for down at the place it is heading for, and turn the body toward it.
/// 3. Hand that move to the mover, which takes it over slopes and steps, along walls, and out of the way of whatever moves.
/// 4. Hand the engine the ground's own motion, so that it rides along.
///
/// ```
/// use gravlab_core::{Bearing, Down, DownRule, OnMover, Surroundings, Tick};
///
/// /// Down is away from the world's Z axis, as inside a spinning station.
/// #[derive(Clone)]
/// struct Drum;
///
/// impl DownRule for Drum {
///     fn find_down(&mut self, tick: &Tick, _: &Bearing, _: &dyn Surroundings) -> Option<Down> {
///         Some(Down::new(tick.pose.position.with_z(0.0), None))
///     }
/// }
///
/// let mut walker = OnMover::from(Drum);
/// walker.settings.step_height = 0.3;
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OnMover<D> {
    /// How it moves. May be changed between ticks.
    pub settings: Settings,
    upright: Upright<D>,
    jumper: Jumper,
    touch: Touch,
    velocity: Velocity,
    /// The velocity of what `velocity` is measured against: the ground, or else the planet.
    frame: Vec3,
    /// What the engine will add to this tick's moves: the velocity of the surroundings, spin and all.
    /// Moving against that, and not against `frame`, makes a spinning planet's props stand still.
    carried: Vec3,
    /// It is rising in a jump that letting go of the button would cut short.
    may_cut: bool,
    started: bool,
    #[cfg_attr(feature = "serde", serde(default))]
    crush: Option<Contact>,
}

impl<D: DownRule> From<D> for OnMover<D> {
    fn from(rule: D) -> Self {
        let (settings, jumper, touch, velocity, frame, carried, may_cut, started) = Default::default();
        Self {
            settings,
            upright: Upright::new(rule),
            jumper,
            touch,
            velocity,
            frame,
            carried,
            may_cut,
            started,
            crush: None,
        }
    }
}

impl<D: DownRule> OnMover<D> {
    /// A controller with these settings, and its rule's defaults.
    pub fn new(settings: Settings) -> Self
    where
        D: Default,
    {
        Self { settings, ..Self::default() }
    }

    /// Its rule for down, to change that rule's own settings.
    pub fn rule_mut(&mut self) -> &mut D {
        &mut self.upright.rule
    }

    /// Takes in the start, a teleport or a launch.
    fn restart(&mut self, tick: &Tick, world: &dyn Surroundings) {
        if tick.disturbance != Some(Disturbance::Launched) || !self.started {
            self.upright.forget();
            self.crush = None;
        }
        self.upright.follow(&Tick { dt: 0.0, ..*tick }, world, Vec3::ZERO, 0.0, None);
        (self.started, self.touch, self.may_cut) = (true, Touch::default(), false);
        (self.velocity, self.frame) = (Velocity::default(), self.planet_velocity(world));
        self.velocity.throw(tick.velocity - self.frame, self.upright.up());
        self.velocity.is_launched = tick.disturbance == Some(Disturbance::Launched);
        if !self.velocity.is_launched {
            self.touch =
                Mover::new(world, tick, self.settings.rules(), Motion::default()).detect(self.upright.up());
        }
        if self.touch.ground.is_some() {
            self.velocity = Velocity::default();
        }
    }

    /// Takes in a new upward speed.
    fn lift(&mut self, tick: &Tick, world: &dyn Surroundings) {
        if self.touch.ground.is_some() {
            self.leave_ground(world);
        }
        let up = self.upright.up();
        (self.velocity.rise, self.may_cut) = ((tick.velocity - self.frame).dot(up), false);
        self.velocity.is_launched = false;
    }

    fn planet_velocity(&self, world: &dyn Surroundings) -> Vec3 {
        self.upright.body().and_then(|body| world.motion(body)).map_or(Vec3::ZERO, |motion| motion.linear)
    }

    /// Stops measuring its velocity against the ground, and keeps what the ground gave it.
    fn leave_ground(&mut self, world: &dyn Surroundings) {
        let planet = self.planet_velocity(world);
        self.velocity.throw(self.frame - planet, self.upright.up());
        self.velocity.lift = self.touch.ground.map_or(0.0, |_| (self.frame - planet).dot(self.upright.up()));
        (self.frame, self.touch.ground) = (planet, None);
    }

    /// Settles what it moves with in this tick, and returns that body's motion.
    fn ride(&mut self, tick: &Tick, world: &dyn Surroundings) -> Motion {
        /// Far from a spinning planet, keeping up with it would take more moves than this, in vain.
        const MAX_MOVES_FOR_SPIN: f32 = 8.0;
        let planet = self.upright.body().and_then(|body| world.motion(body));
        let motion_of = |body| if self.upright.body() == Some(body) { planet } else { world.motion(body) };
        let mut motion = planet.unwrap_or_default();
        if let Some(mut ground) = self.touch.ground_body().and_then(motion_of) {
            let (up, against_planet) = (self.upright.up(), ground.angular - motion.angular);
            if against_planet != Vec3::ZERO {
                // Ground that tilts carries its feet, and does not tilt the body.
                let foot = tick.pose.position - up * tick.character.capsule.half_segment();
                let angular = motion.angular + against_planet.project_onto_normalized(up);
                ground = Motion {
                    pose: Pose { position: foot, ..tick.pose },
                    linear: ground.carrying(foot, tick.dt),
                    angular,
                };
            }
            self.frame = ground.carrying(tick.pose.position, tick.dt);
            self.carried = self.frame;
            return ground;
        }
        if self.touch.ground.is_some() {
            self.leave_ground(world);
        }
        (self.frame, self.carried) = (motion.linear, motion.carrying(tick.pose.position, tick.dt));
        if self.carried.distance(self.frame) * tick.dt
            > MAX_MOVES_FOR_SPIN * LONGEST_MOVE * tick.character.capsule.radius
        {
            (self.carried, motion.angular) = (self.frame, Vec3::ZERO);
        }
        motion
    }

    /// The sideways and whole velocity that its own moves must supply.
    fn own_velocity(&self) -> (Vec3, Vec3) {
        let sideways = self.velocity.sideways() + self.frame - self.carried;
        (sideways, sideways + self.upright.up() * self.velocity.rise)
    }

    fn jump_and_steer(&mut self, tick: &Tick, world: &dyn Surroundings, rotation: Quat) -> Option<Jump> {
        let (settings, character, up) = (self.settings, &tick.character, self.upright.up());
        (self.jumper.coyote_time, self.jumper.buffer_time) = (settings.coyote_time, settings.buffer_time);
        let (mut touch, was_grounded) = (self.touch, self.touch.ground.is_some());
        // It knows for itself when it has left the ground, so the rules need not guess from its speed.
        let jump = self.jumper.update(tick, world, &mut touch, up, self.jumper.ground_velocity());
        if jump.is_some() {
            let lift = if was_grounded { 0.0 } else { self.velocity.lift };
            self.velocity.rise = TakeOff::Solved.speed(character, tick.dt) + self.jumper.climb() + lift;
            (self.may_cut, self.velocity.is_launched) = (true, false);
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
        self.velocity.walk = if jump == Some(Jump::Wall) || tick.is_forced {
            wish
        } else {
            self.velocity.walk.move_towards(wish, grip * tick.dt)
        };
        if self.touch.ground.is_none() {
            self.velocity.rise -= character.gravity * tick.dt;
        } else {
            self.velocity.brake(grip.min(settings.skid_friction * character.gravity) * tick.dt);
        }
        jump
    }

    /// One move of `seconds`, short enough to follow a curve.
    fn advance(
        &mut self,
        tick: &Tick,
        world: &dyn Surroundings,
        mover: &mut Mover,
        pose: Pose,
        seconds: f32,
    ) {
        let (before, body) = (self.upright.up(), self.upright.body());
        let (sideways, mut velocity) = self.own_velocity();
        let ahead = Pose { position: pose.position + velocity * seconds, ..pose };
        let there = Tick { pose: ahead, dt: seconds, disturbance: None, ..*tick };
        let bend = self.upright.follow(&there, world, sideways, self.velocity.rise, self.touch.ground_body());
        let up = self.upright.up();
        self.velocity.follow(bend, before, up);
        if self.touch.ground.is_none() && self.upright.body() != body {
            self.leave_ground(world);
        }
        let falling = self.touch.ground.is_none().then_some(-self.velocity.rise);
        let rotation =
            self.upright.turn(world, &tick.character, pose, bend, falling, self.settings.righting, seconds);

        let lean = self.lean(world, pose, rotation, bend);
        velocity += lean * tick.character.capsule.half_segment() / seconds;
        // Until it has turned to a new down, the ground there is not under its feet.
        let ground =
            self.touch.ground.filter(|_| lean != Vec3::ZERO || is_near(Pose { rotation, ..pose }, up));
        let moved = mover.advance(Move::new(velocity, rotation, up, ground), seconds);
        self.take_in(tick, world, &moved, mover);
    }

    /// The part of its up's turn to `rotation` that it makes about its feet, and not about its centre.
    ///
    /// That is all of it at rest on a deck that tilts, and otherwise a lean away from the ground's normal. Any
    /// other would move the centre, and so change a down that comes from the nearest ground.
    fn lean(&self, world: &dyn Surroundings, pose: Pose, rotation: Quat, bend: Bend) -> Vec3 {
        let to = rotation * Vec3::Y;
        let from = if let Bend::Gradual(turn) = bend { turn * pose.up() } else { pose.up() };
        let Some(ground) = self.touch.ground else { return Vec3::ZERO };
        let is_riding = self.velocity.sideways() == Vec3::ZERO
            && self.upright.body() != Some(ground.body)
            && world.motion(ground.body).is_some_and(|motion| motion.angular != Vec3::ZERO);
        let leans_away = (to - from).dot(ground.normal) < 0.0;
        let lean = if is_riding {
            to - pose.up()
        } else if leans_away {
            to - from
        } else {
            Vec3::ZERO
        };
        if lean.length_squared() > STILL * STILL && self.can_stand_on(ground) { lean } else { Vec3::ZERO }
    }

    fn can_stand_on(&self, ground: Contact) -> bool {
        ground.normal.dot(self.upright.up()) >= self.settings.max_slope.portable_cos()
    }

    /// Changes its velocity by what a move met.
    fn take_in(&mut self, tick: &Tick, world: &dyn Surroundings, moved: &Moved, mover: &Mover) {
        let (up, position) = (self.upright.up(), mover.pose().position);
        self.velocity.meet_wall(moved.stopped.reject_from_normalized(up), self.carried - self.frame);
        if self.touch.ground.is_some() && moved.touch.ground.is_none() {
            self.leave_ground(world);
        }
        if let Some(ground) = moved.touch.ground.filter(|_| self.touch.ground.is_none()) {
            let ground = world.carrying(ground.body, position, tick.dt);
            self.velocity.land(self.frame - ground, up, self.settings.skid_friction);
        }
        self.touch = moved.touch;
        if moved.touch.ground.is_some() {
            (self.velocity.drift, self.velocity.rise, self.frame) = (Vec3::ZERO, 0.0, self.carried);
        } else {
            // The walk is left out, so that pushing on a slope neither lifts it nor presses it down.
            let flight = self.velocity.drift + self.frame - self.carried + up * self.velocity.rise;
            self.velocity.throw(mover.glance(flight) - flight, up);
            if self.velocity.rise > 0.0 && moved.stopped.dot(up) > 0.9 * flight.dot(up) {
                self.velocity.rise = 0.0;
            }
        }
    }
}

impl<D: DownRule + Clone> CharacterController for OnMover<D> {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step {
        if self.started && tick.disturbance == Some(Disturbance::Lifted) {
            self.lift(tick, world);
        } else if !self.started || tick.disturbance.is_some() {
            self.restart(tick, world);
        }
        let carrier = self.ride(tick, world);
        let mut pose = Pose { rotation: heading::turn(tick.pose.rotation, tick), ..tick.pose };
        let jump = self.jump_and_steer(tick, world, pose.rotation);

        let length = self.own_velocity().1.length() * tick.dt;
        let moves = (length / (LONGEST_MOVE * tick.character.capsule.radius)).ceil().clamp(1.0, MAX_MOVES);
        let (mut mover, was_standing) =
            (Mover::new(world, tick, self.settings.rules(), carrier), self.touch.ground.is_some());
        *mover.crush() = self.crush;
        for _ in 0..moves as u32 {
            self.advance(tick, world, &mut mover, pose, tick.dt / moves);
            pose = mover.pose();
        }

        self.crush = *mover.crush();
        let mut step = mover.step();
        if carrier.angular != Vec3::ZERO {
            let (mut turn, up) = (carrier.turn(tick.dt), self.upright.up());
            if !was_standing || self.touch.ground.is_none() {
                // In the air, up goes round with the planet but the heading does not.
                step.pose.rotation = heading::align(pose.rotation, step.pose.up());
                turn = heading::between(up, turn * up, pose.forward());
            }
            self.velocity.follow(Bend::Gradual(turn), up, turn * up);
            self.upright.carry(turn);
            self.carried = step.velocity;
        }
        // Rounding alone must not keep a standing body turning, or it would never sleep.
        if self.is_at_rest() && step.pose.rotation.abs_diff_eq(tick.pose.rotation, 1e-6) {
            step.pose.rotation = tick.pose.rotation;
        }
        step.jumping(jump).pulled_by(self.upright.body())
    }

    fn is_at_rest(&self) -> bool {
        self.upright.rule.is_local()
            && self.velocity.sideways() == Vec3::ZERO
            && self.carried == Vec3::ZERO
            && self.touch.ground.is_some_and(|ground| self.can_stand_on(ground))
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        self.settings.describe().into_iter().chain(self.upright.rule.down_settings()).collect()
    }

    fn rename_bodies(&mut self, rename: &mut dyn FnMut(&mut BodyId)) {
        self.upright.rename_bodies(rename);
        self.touch
            .ground
            .iter_mut()
            .chain(&mut self.touch.wall)
            .chain(&mut self.crush)
            .for_each(|contact| rename(&mut contact.body));
    }

    fn rules(&self) -> Option<Rules> {
        Some(self.settings.rules())
    }

    fn down_rule(&self) -> Option<&dyn DownRule> {
        Some(&self.upright.rule)
    }
}
