//! When a press becomes a jump, and how fast it must start. The rules hold along any up.

use glam::Vec3;

pub use crate::contract::controller::Jump;
use crate::{BodyFilter, Character, Contact, Disturbance, Ray, Surroundings, Tick, Touch};

crate::choice! {
    /// How the take-off speed is found.
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub enum TakeOff {
        /// So that the jump reaches the set height, at this tick rate and under this gravity.
        Solved = "solved",
        /// `sqrt(2 × gravity × height)`, which falls short by half a tick of travel.
        Textbook = "textbook",
    }
}

impl TakeOff {
    /// The upward speed to set under constant gravity, before this tick's gravity is applied.
    pub fn speed(self, character: &Character, dt: f32) -> f32 {
        let textbook = (2.0 * character.gravity * character.jump_height).sqrt();
        match self {
            Self::Solved => textbook + character.gravity * dt / 2.0,
            Self::Textbook => textbook,
        }
    }
}

/// Turns a held button into single presses.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Button {
    held: bool,
}

impl Button {
    /// Whether the button went down since the last call.
    pub fn pressed(&mut self, held: bool) -> bool {
        !std::mem::replace(&mut self.held, held) && held
    }
}

/// The rules for jumps from the ground, in the air and off walls.
///
/// - A press on the ground jumps, and the ground restores the air jumps.
/// - A press in the air while touching a marked wall jumps off it, if the character has
///   [`wall_jumps`](Character::wall_jumps). The character then moves straight away from the wall at
///   walking speed, whatever the player asks, for as long as a jump takes to rise.
/// - Any other press in the air spends an air jump, if one is left.
///
/// Every jump *sets* the upward speed over that of the last ground, so its height does not depend on its timing.
/// One from a hill adds to the climb.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Jumper {
    /// How long after walking off the ground a press still jumps from it, s.
    pub coyote_time: f32,
    /// How long a press that cannot jump yet waits for the chance, s.
    #[doc(alias = "jump buffer")]
    pub buffer_time: f32,
    coyote_left: f32,
    buffer_left: f32,
    button: Button,
    air_jumps_spent: u32,
    /// It has jumped, but may still be within touching distance of the ground.
    taking_off: bool,
    kick: Option<Kick>,
    ground_velocity: Vec3,
    /// Where it was a tick ago, if it was on the ground.
    #[cfg_attr(feature = "serde", serde(default))]
    stood_at: Option<Vec3>,
    #[cfg_attr(feature = "serde", serde(default))]
    climb: f32,
}

/// The push away from a wall.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Kick {
    direction: Vec3,
    seconds_left: f32,
}

impl Jumper {
    /// Reads the button, once a tick, and says whether a jump starts.
    ///
    /// `velocity` is the character's, in world space. Ground that it is just leaving is removed
    /// from `touch`.
    pub fn update(
        &mut self,
        tick: &Tick,
        world: &dyn Surroundings,
        touch: &mut Touch,
        up: Vec3,
        velocity: Vec3,
    ) -> Option<Jump> {
        if let Some(disturbance) = tick.disturbance {
            (self.kick, self.coyote_left, self.taking_off) =
                (None, 0.0, disturbance != Disturbance::Teleported);
            if disturbance == Disturbance::Teleported {
                self.ground_velocity = tick.velocity;
            }
        }
        self.coyote_left -= tick.dt;
        self.buffer_left -= tick.dt;
        self.taking_off &= touch.ground.is_some() && (velocity - self.ground_velocity).dot(up) > 0.0;
        if self.taking_off {
            touch.ground = None;
        }
        let came_from = self.stood_at.filter(|_| tick.disturbance.is_none());
        (self.stood_at, self.climb) = (touch.ground.map(|_| tick.pose.position), 0.0);
        if let Some(ground) = touch.ground {
            self.air_jumps_spent = 0;
            self.coyote_left = self.coyote_time;
            self.kick = None;
            self.ground_velocity = world.carrying(ground.body, tick.pose.position, tick.dt);
        }
        self.kick = self.kick.take().and_then(|kick| {
            let seconds_left = kick.seconds_left - tick.dt;
            (seconds_left > 0.0).then_some(Kick { seconds_left, ..kick })
        });
        if self.button.pressed(tick.intent.jump) {
            self.buffer_left = self.buffer_time;
        } else if self.buffer_left <= 0.0 {
            return None;
        }

        let character = &tick.character;
        let wall_allows =
            character.wall_jumps && touch.wall.is_some_and(|wall| world.marks().allows_wall_jump(wall.body));
        if let Some((ground, from)) = touch.ground.zip(came_from) {
            let walk = (tick.pose.position - from) / tick.dt - self.ground_velocity;
            self.climb = climb_on(ground, walk.clamp_length_max(character.speed), up, world);
        }
        let jump = if touch.ground.take().is_some() || self.coyote_left > 0.0 {
            Jump::Ground
        } else if let Some(direction) = touch.off_wall(up).filter(|_| wall_allows) {
            let seconds_left = (2.0 * character.jump_height / character.gravity).sqrt();
            self.kick = Some(Kick { direction, seconds_left });
            Jump::Wall
        } else if self.air_jumps_spent < character.air_jumps {
            self.air_jumps_spent += 1;
            self.kick = None;
            Jump::Air
        } else {
            return None;
        };
        (self.taking_off, self.coyote_left, self.buffer_left) = (true, 0.0, 0.0);
        Some(jump)
    }

    /// The direction to walk in: `wish`, unless a wall jump is carrying the character away.
    #[inline]
    pub fn steer(&self, wish: Vec3, up: Vec3) -> Vec3 {
        self.kick.map_or(wish, |kick| kick.direction.reject_from_normalized(up).normalize_or_zero())
    }

    /// How fast it was climbing a hill, if it has jumped off one in this tick, m/s. A jump adds to that.
    pub fn climb(&self) -> f32 {
        self.climb
    }

    /// The velocity of the ground when it was last underfoot, m/s.
    pub fn ground_velocity(&self) -> Vec3 {
        self.ground_velocity
    }

    /// The upward speed, over the ground's, that a disturbance has left the body with. For a controller
    /// that keeps its own velocity.
    pub fn upset_rise(&self, tick: &Tick, up: Vec3) -> Option<f32> {
        tick.disturbance.map(|disturbance| match disturbance {
            Disturbance::Teleported => 0.0,
            Disturbance::Launched | Disturbance::Lifted => (tick.velocity - self.ground_velocity).dot(up),
        })
    }

    /// `velocity`, with its upward part set to `speed` more than the ground's and its [`climb`](Self::climb).
    pub fn launch(&self, velocity: Vec3, up: Vec3, speed: f32) -> Vec3 {
        velocity + up * (speed + self.climb - (velocity - self.ground_velocity).dot(up))
    }
}

/// How fast `ground` rises under a `walk`, m/s. The edge of a stair leans as a hill does, but has no face that leans.
fn climb_on(ground: Contact, walk: Vec3, up: Vec3, world: &dyn Surroundings) -> f32 {
    /// The cosine of a slope that is only a curve or a facet of level ground: 10 degrees.
    const LEVEL: f32 = 0.985;
    /// How far above the contact to look for its face, m.
    const ABOVE: f32 = 0.01;
    // In the air, its whole speed is level.
    let level = walk.reject_from_normalized(up).normalize_or_zero() * walk.length();
    let climb = -level.dot(ground.normal) / ground.normal.dot(up);
    let is_a_hill = || {
        let ray = Ray::new(ground.point + ground.normal * ABOVE, -up, 3.0 * ABOVE + ground.gap.abs());
        world.cast_ray(ray, BodyFilter::Everything).is_some_and(|face| face.normal.dot(ground.normal) > LEVEL)
    };
    if climb > 0.0 && walk.dot(up) > 0.0 && ground.normal.dot(up) < LEVEL && is_a_hill() {
        climb
    } else {
        0.0
    }
}
