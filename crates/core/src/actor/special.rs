//! The one way of adding a move.

use std::any::Any;

use dyn_clone::DynClone;
use glam::{Quat, Vec3};

use super::flight::Flight;
use super::status::{Status, TouchingKind};
use crate::{Capsule, Character, Disturbance, Intent, Pose, Surroundings, Tick, heading};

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

    /// A vector that was level a tick ago, laid level again with its length kept. It follows the ground's curve.
    pub fn along_ground(&self, vector: Vec3) -> Vec3 {
        vector.reject_from_normalized(self.status.up).normalize_or_zero() * vector.length()
    }

    /// A level velocity, without the part that leads into the walls that it touches.
    pub fn along_walls(&self, velocity: Vec3) -> Vec3 {
        let walls = self.status.contacts().filter(|contact| contact.kind == TouchingKind::Wall);
        walls.fold(velocity, |velocity, wall| {
            let away = wall.normal.reject_from_normalized(self.status.up).normalize_or_zero();
            velocity - away * velocity.dot(away).min(0.0)
        })
    }

    /// Writes the changes into `tick`.
    pub(super) fn finish(self, tick: &mut Tick) -> Option<Flight> {
        (tick.character, tick.intent) = (self.character, Intent { turn: tick.intent.turn, ..self.intent });
        tick.set_turn(self.intent.turn);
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
