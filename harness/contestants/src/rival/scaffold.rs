//! What we add to every rival.
//!
//! None of them chooses a planet or turns the body. This gives each a rule for down, a
//! heading, a speed and the shared rules for jumps. Moving is its own.

use gravlab_core::glam::Vec3;
use gravlab_core::jump::{Jump, Jumper, TakeOff};
use gravlab_core::settings::Setting;
use gravlab_core::upright::{Bend, Upright};
use gravlab_core::{
    BodyId, Contact, Disturbance, DownRule, Portable, Pose, Step, Surroundings, Tick, Touch, heading,
};
use gravlab_gravity_field::FieldRule;

/// The gap that both kinematic rivals keep around the capsule, as their docs advise, m.
pub(super) const SKIN: f32 = 0.01;
/// How long after walking off a ledge a press still jumps, s.
pub(super) const COYOTE_TIME: f32 = 0.1;
/// How long before landing a press still counts, s.
const JUMP_BUFFER: f32 = 0.1;
/// How fast the body turns to a new down, rad/s.
const RIGHTING: f32 = 720_f32.to_radians();

gravlab_core::choice! {
    /// How a rival meets loose props.
    pub(super) enum Push {
        /// As its own docs or examples do.
        Own = "own",
        /// By the `Pusher` that every technique is given.
        Shared = "shared",
    }
}

/// The state that we keep for a rival.
#[derive(Clone)]
pub(super) struct Scaffold {
    upright: Upright<Box<dyn DownRule>>,
    jumper: Jumper,
    touch: Touch,
    /// Upward speed, m/s.
    rise: f32,
}

/// What a rival is asked to do in a tick.
pub(super) struct Request {
    /// Where it is, turned to its new up and heading.
    pub(super) pose: Pose,
    pub(super) up: Vec3,
    /// The sideways part of `velocity`.
    pub(super) walk: Vec3,
    /// Over the ground, m/s.
    pub(super) velocity: Vec3,
    /// What it stood on, unless it has just jumped.
    pub(super) ground: Option<BodyId>,
    /// Of the ground when it was last underfoot, m/s.
    pub(super) ground_velocity: Vec3,
    pub(super) jump: Option<Jump>,
}

/// What a kinematic rival did.
pub(super) struct Moved {
    pub(super) position: Vec3,
    pub(super) touch: Touch,
    hit_ceiling: bool,
    up: Vec3,
    /// The steepest ground, rad.
    max_slope: f32,
}

impl Default for Scaffold {
    fn default() -> Self {
        Self::new(Box::new(FieldRule::default()))
    }
}

impl Scaffold {
    pub(super) fn new(rule: Box<dyn DownRule>) -> Self {
        Self { upright: Upright::new(rule), jumper: Jumper::default(), touch: Touch::default(), rise: 0.0 }
    }

    pub(super) fn rule(&self) -> &dyn DownRule {
        &*self.upright.rule
    }

    /// A rival's own settings, and then those of its rule for down.
    pub(super) fn settings<'a>(&'a mut self, own: Vec<Setting<'a>>) -> Vec<Setting<'a>> {
        own.into_iter().chain(self.upright.rule.down_settings()).collect()
    }

    /// Finds down, turns the body and applies the rules for jumps.
    ///
    /// A rival that keeps its own velocity and finds its own ground gives `feel`, which says what it
    /// touches along an up.
    pub(super) fn plan(
        &mut self,
        tick: &Tick,
        world: &dyn Surroundings,
        ride_height: f32,
        feel: Option<&dyn Fn(Vec3) -> Touch>,
    ) -> Request {
        let (character, pose) = (&tick.character, self.turn(tick, world, ride_height));
        let up = self.upright.up();
        if let Some(feel) = feel {
            (self.touch, self.rise) = (feel(up), (tick.velocity - self.jumper.ground_velocity()).dot(up));
        }
        if let Some(rise) = self.jumper.upset_rise(tick, up) {
            (self.rise, self.touch) = (rise, Touch::default());
        }
        (self.jumper.coyote_time, self.jumper.buffer_time) = (COYOTE_TIME, JUMP_BUFFER);
        let velocity = self.jumper.ground_velocity() + up * self.rise;
        let jump = self.jumper.update(tick, world, &mut self.touch, up, velocity);
        if jump.is_some() {
            self.rise = TakeOff::Solved.speed(character, tick.dt) + self.jumper.climb();
        }
        self.rise -= character.gravity * tick.dt;
        let walk =
            self.jumper.steer(tick.intent.direction(heading::align(pose.rotation, up)), up) * character.speed;
        Request {
            pose,
            up,
            walk,
            velocity: walk + up * self.rise,
            ground: self.touch.ground_body(),
            ground_velocity: self.jumper.ground_velocity(),
            jump,
        }
    }

    fn turn(&mut self, tick: &Tick, world: &dyn Surroundings, ride_height: f32) -> Pose {
        if tick.disturbance == Some(Disturbance::Teleported) {
            self.upright.forget();
        }
        let (mut character, pose, before) = (tick.character, tick.pose, self.upright.up());
        let walk = tick.intent.direction(pose.rotation) * character.speed;
        let bend = self.upright.follow(tick, world, walk, self.rise, self.touch.ground_body());
        if let Bend::Abrupt(_) = bend {
            self.rise *= before.dot(self.upright.up());
        }
        character.capsule.height += 2.0 * ride_height;
        let falling = self.touch.ground.is_none().then_some(-self.rise);
        let rotation = self.upright.turn(world, &character, pose, bend, falling, RIGHTING, tick.dt);
        Pose { rotation: heading::turn(rotation, tick), ..pose }
    }

    /// Takes in a kinematic move, and returns its step. `carried` is what the engine must add, m/s.
    pub(super) fn accept(&mut self, request: &Request, moved: &Moved, carried: Vec3) -> Step {
        self.touch = moved.touch;
        if self.rise > 0.0 {
            self.touch.ground = None;
        }
        if self.touch.ground.is_some() || (moved.hit_ceiling && self.rise > 0.0) {
            self.rise = 0.0;
        }
        Step::kinematic(Pose { position: moved.position, ..request.pose }, carried)
    }

    /// Turns the body with spinning ground, and reports its ground, up and jump.
    pub(super) fn finish(
        &mut self,
        mut step: Step,
        request: &Request,
        world: &dyn Surroundings,
        dt: f32,
    ) -> Step {
        let motion = request.ground.and_then(|body| world.motion(body));
        if let Some(motion) = motion.filter(|motion| motion.angular != Vec3::ZERO) {
            step.pose.rotation = motion.turn(dt) * step.pose.rotation;
            self.upright.carry(motion.turn(dt));
        }
        step.standing_on(self.touch.ground_body()).jumping(request.jump).with_up(request.up)
    }
}

impl Moved {
    /// A move that has not begun.
    pub(super) fn new(request: &Request, max_slope: f32) -> Self {
        let Request { pose, up, .. } = *request;
        Self { position: pose.position, touch: Touch::default(), hit_ceiling: false, up, max_slope }
    }

    /// Notes a surface that the mover reported. Returns whether it is ground.
    pub(super) fn note(&mut self, body: BodyId, point: Vec3, normal: Vec3) -> bool {
        let contact = Some(Contact::new(body, point, normal, 0.0));
        let is_ground = normal.dot(self.up) >= self.max_slope.portable_cos();
        if is_ground {
            self.touch.ground = contact;
        } else if Touch::is_ground(normal, -self.up) {
            self.hit_ceiling = true;
        } else {
            self.touch.wall = contact;
        }
        is_ground
    }
}
