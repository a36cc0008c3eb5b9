//! The one way of adding a move.

use std::any::Any;

use dyn_clone::DynClone;
use glam::{Quat, Vec3};

use super::flight::Flight;
use super::status::Status;
use crate::{BodyId, Capsule, Character, Disturbance, Intent, Portable, Pose, Surroundings, Tick, heading};

/// Something that a character can do besides walking and jumping, such as a dash.
///
/// It runs before the technique on every tick, and changes what the technique is asked. So it works with
/// any technique, and walls still stop it. `gravlab-moves` has the usual ones.
///
/// ```
/// use gravlab_core::Surroundings;
/// use gravlab_core::actor::{Control, SpecialMove};
///
/// /// Floats down while jump is held.
/// #[derive(Clone)]
/// struct Glide {
///     /// m/s.
///     fall_speed: f32,
/// }
///
/// impl SpecialMove for Glide {
///     fn update(&mut self, control: &mut Control, _: &dyn Surroundings) {
///         if control.intent.jump && control.rise() < -self.fall_speed {
///             control.set_rise(-self.fall_speed);
///         }
///     }
/// }
/// ```
#[doc(alias("action", "ability"))]
pub trait SpecialMove: DynClone + Any + Send + Sync {
    /// Changes this tick, if it has anything to do. Should not allocate.
    fn update(&mut self, control: &mut Control, world: &dyn Surroundings);

    /// Takes in what came of the tick, before the game is told of it.
    fn observe(&mut self, _status: &Status) {}
}

dyn_clone::clone_trait_object!(SpecialMove);

/// What a [`SpecialMove`] can read and change. A change lasts for this tick alone.
#[non_exhaustive]
pub struct Control<'a> {
    /// Length of the tick, s.
    pub dt: f32,
    /// Where the body is.
    pub pose: Pose,
    /// The size that it has. The one in `character` is the size that it wants.
    pub capsule: Capsule,
    /// What the game has done to it since the last tick. A move should end on a teleport.
    pub disturbance: Option<Disturbance>,
    /// How it moved, and what it touched, in the last tick.
    pub status: &'a Status,
    /// Its size, speed, jump and gravity, to change.
    pub character: Character,
    /// What the player asks for, to change.
    pub intent: Intent,
    /// Whether this is its first tick since a load. The bodies that a move remembers may then have other names.
    pub is_loaded: bool,
    /// The velocity with which the surface underfoot carries it on top of its walk, to change, m/s.
    pub belt: Vec3,
    walk: Option<Vec3>,
    rise: Option<f32>,
    flight: Option<Flight>,
    facing: Option<Vec3>,
    pub(super) press: Press,
    pub(super) held: Option<(BodyId, Vec3)>,
}

/// How far a press of the jump button has got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Press {
    #[default]
    Up,
    New,
    Held,
    /// By a move. The technique must not see it, or it would jump too.
    Taken,
}

impl Press {
    pub(super) fn follow(self, is_down: &mut bool) -> Self {
        let next = match self {
            _ if !*is_down => Self::Up,
            Self::Up => Self::New,
            Self::New | Self::Held => Self::Held,
            Self::Taken => Self::Taken,
        };
        *is_down &= next != Self::Taken;
        next
    }
}

impl<'a> Control<'a> {
    pub(super) fn new(tick: &Tick, capsule: Capsule, status: &'a Status) -> Self {
        let Tick { dt, pose, disturbance, character, intent, .. } = *tick;
        Self {
            dt,
            pose,
            capsule,
            disturbance,
            status,
            character,
            intent,
            is_loaded: false,
            belt: Vec3::ZERO,
            walk: None,
            rise: None,
            flight: None,
            facing: None,
            press: Press::Up,
            held: None,
        }
    }

    /// The velocity over the ground that the player asks for, or that an earlier move has set, m/s.
    pub fn walk(&self) -> Vec3 {
        let turned = self.pose.rotation * Quat::from_rotation_y(self.intent.turn * self.dt);
        self.walk.unwrap_or(self.intent.direction(turned) * self.character.speed)
    }

    /// Makes it go at this velocity over the ground, at once and at any speed. The upward part is ignored.
    pub fn set_walk(&mut self, velocity: Vec3) {
        self.walk = Some(velocity);
    }

    /// Its upward speed over the ground's, or the one that an earlier move has set, m/s.
    pub fn rise(&self) -> f32 {
        self.rise.unwrap_or(self.status.rise())
    }

    /// Sets its upward speed, and takes it off the ground. The technique then adds this tick's gravity.
    pub fn set_rise(&mut self, speed: f32) {
        self.rise = Some(speed);
    }

    /// Moves it at this velocity in world space in place of the technique, and turns it toward the unit
    /// direction `up`. It slides along what it hits. The technique takes over when no move calls this.
    pub fn fly(&mut self, velocity: Vec3, up: Vec3) {
        self.flight = Some(Flight { velocity, up });
    }

    /// Turns the body about its own up toward `direction`, as fast as its feel allows, in place of the player's turn.
    #[doc(alias("turn", "look at"))]
    pub fn face(&mut self, direction: Vec3) {
        self.facing = Some(direction);
    }

    /// Whether jump was pressed in this tick. If it was, later moves and the technique never see that press.
    pub fn take_jump(&mut self) -> bool {
        let is_new = self.press == Press::New;
        if is_new {
            (self.press, self.intent.jump) = (Press::Taken, false);
        }
        is_new
    }

    /// Gives a dynamic body this velocity and no spin, m/s. Walls still stop it. The character does not meet it in the next tick.
    pub fn hold(&mut self, body: BodyId, velocity: Vec3) {
        self.held = Some((body, velocity));
    }

    /// A vector that was level a tick ago, laid level again with its length kept. It follows the ground's curve.
    pub fn along_ground(&self, vector: Vec3) -> Vec3 {
        vector.reject_from_normalized(self.status.up).normalize_or_zero() * vector.length()
    }

    /// A level velocity, without the part that leads into the walls that it touches.
    pub fn along_walls(&self, velocity: Vec3) -> Vec3 {
        self.status.walls().fold(velocity, |velocity, wall| {
            let away = wall.normal.reject_from_normalized(self.status.up).normalize_or_zero();
            velocity - away * velocity.dot(away).min(0.0)
        })
    }

    /// Writes the changes into `tick`.
    pub(super) fn finish(self, tick: &mut Tick) -> Option<Flight> {
        (tick.character, tick.intent) = (self.character, Intent { turn: tick.intent.turn, ..self.intent });
        let faced = self.facing.map(|direction| {
            let (own, most) = (self.pose.rotation.inverse() * direction, self.character.feel.turn_speed);
            let angle = if own.x == 0.0 && own.z == 0.0 { 0.0 } else { (-own.x).portable_atan2(-own.z) };
            (angle / self.dt).min(most).max(-most)
        });
        tick.set_turn(faced.unwrap_or(if self.flight.is_some() { 0.0 } else { self.intent.turn }));
        if let Some(walk) = self.walk {
            tick.set_walk(heading::as_walk(walk, tick));
            tick.is_forced = true;
        }
        if let Some(rise) = self.rise.filter(|_| tick.disturbance.is_none()) {
            let up = self.status.up;
            tick.velocity += up * (rise - (tick.velocity - self.status.ground_velocity).dot(up));
            tick.disturbance = Some(Disturbance::Lifted);
        }
        self.flight
    }
}
