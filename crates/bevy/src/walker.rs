//! A character.

use bevy::prelude::*;
#[cfg(feature = "reflect")]
use bevy::reflect::ReflectFromReflect;
use gravlab_core::actor::{Actor, SpecialMove, Stance};
use gravlab_core::{
    Ability, BodyFilter, BodyKind, Capsule, Character, CharacterController, Pose, Ray, Surroundings, Tick,
};
use gravlab_moves::Footing;

use crate::Steering;

/// A character that a technique moves. The plugin gives it a body and a collider.
///
/// Its `Transform` is the centre of its capsule. A parent decides only where it starts, and a scale only how it is drawn.
/// Unless it is spawned with a velocity, it starts at rest on the nearest planet. A clone holds its whole state, for
/// rollback. It dereferences to its [`Actor`], which has its [`status`](Actor::status) and its moves.
#[derive(Component, Clone, Deref, DerefMut)]
#[cfg_attr(
    feature = "reflect",
    derive(Reflect),
    reflect(Component, Clone, FromReflect, from_reflect = false)
)]
#[cfg_attr(all(feature = "reflect", feature = "serde"), reflect(Serialize, Deserialize))]
#[require(Transform, Steering)]
// What every tick reads comes first, for the cache.
#[repr(C)]
pub struct Walker {
    /// Its size, speed and jump. May be changed at any time.
    pub character: Character,
    /// The technique. [`swap`](Self::swap) it at any time, or `downcast_mut` it to change its settings.
    #[cfg_attr(feature = "reflect", reflect(ignore, clone))]
    pub controller: Box<dyn CharacterController>,
    #[deref]
    pub(crate) actor: Actor,
    /// For how long it has waited for its level, s.
    waited: f32,
    /// The plane that it took from the engine's locked axes.
    locked: Option<Vec3>,
}

/// Its fields would not do, since reflection cannot make its technique.
#[cfg(feature = "reflect")]
impl FromReflect for Walker {
    fn from_reflect(reflect: &dyn PartialReflect) -> Option<Self> {
        reflect.try_downcast_ref::<Self>().cloned()
    }
}

/// Makes a [`Walker`] block the others that have this too, shove them gently by mass, and stand on them.
#[derive(Component, Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Blocking;

/// Keeps a [`Walker`] out of the engine, so that a crowd costs less. Add it and remove it at any time.
///
/// It walks, rides, makes its moves and sends its events as any walker does. But the engine's own queries and
/// events never find it, and it never moves a dynamic body.
#[derive(Component, Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("crowd", "npc"))]
pub struct Bodiless;

impl Walker {
    /// A default character that moves by this technique.
    pub fn new(technique: impl CharacterController) -> Self {
        Self::boxed(Box::new(technique))
    }

    /// Likewise, for a technique that is chosen at run time.
    pub fn boxed(technique: Box<dyn CharacterController>) -> Self {
        Self {
            character: Character::default(),
            controller: technique,
            actor: Actor::default(),
            waited: 0.0,
            locked: None,
        }
    }

    /// The same with another size, speed or jump.
    #[must_use]
    pub fn with_character(self, character: Character) -> Self {
        Self { character, ..self }
    }

    /// The same with one more move. On a walker that has just been loaded, it replaces the saved one of its type.
    #[must_use]
    pub fn with_move<M: SpecialMove>(mut self, special: M) -> Self {
        let is_loaded = self.is_loaded();
        match self.special_mut::<M>().filter(|_| is_loaded) {
            Some(saved) => *saved = special,
            None => self.add_move(special),
        }
        self
    }

    /// Moves by another technique from the next tick. In the air, it keeps its velocity.
    pub fn swap(&mut self, technique: impl CharacterController) {
        self.controller = Box::new(technique);
        if matches!(self.status().stance, Stance::Rising | Stance::Falling) {
            self.launch(self.status().velocity);
        }
    }

    /// Puts it somewhere else in the world on the next tick, at rest.
    pub fn teleport(&mut self, to: Transform) {
        self.actor.teleport(crate::pose_of(&to));
    }

    /// Sets its velocity in world space on the next tick, m/s.
    pub fn launch(&mut self, velocity: Vec3) {
        self.actor.launch(velocity);
    }

    /// Whether it is on the ground.
    pub fn is_grounded(&self) -> bool {
        self.actor.status().ground().is_some()
    }

    /// The size that it has. It lags the character's own while there is no room to grow.
    pub fn capsule(&self) -> Capsule {
        self.actor.capsule().unwrap_or(self.character.capsule)
    }

    /// For an engine: keeps to the plane across the one axis that the game has locked, if it has locked just one.
    pub fn lock(&mut self, axes: [bool; 3]) {
        let normal = Some(Vec3::from_array(axes.map(f32::from))).filter(|normal| normal.element_sum() == 1.0);
        let before = std::mem::replace(&mut self.locked, normal);
        self.character.plane = self.character.plane.filter(|&own| Some(own) != before).or(normal);
    }

    /// Whether `seconds` of its last step's velocity cannot explain its being at `pose`.
    pub(crate) fn is_far_from(&self, pose: Pose, seconds: f32) -> bool {
        self.step().is_some_and(|step| {
            pose.position.distance_squared(step.pose.position + step.velocity * seconds)
                > self.character.capsule.height.powi(2)
        })
    }

    /// Whether it has no level yet, and so must stay where it is. A controller with no rule for down may need none.
    pub(crate) fn waits(&mut self, pose: Pose, dt: f32, is_loading: bool, world: &dyn Surroundings) -> bool {
        /// s.
        const PATIENCE: f32 = 10.0;
        let (is_new, marks) = (self.step().is_none() || self.is_loaded(), world.marks());
        let has_gravity = !marks.planets().is_empty() || marks.fields().iter().next().is_some();
        let has_ground = || {
            if is_new {
                let below =
                    world.cast_ray(Ray::new(pose.position, -pose.up(), f32::MAX), BodyFilter::Everything);
                below.is_some_and(|hit| !world.is_dynamic(hit.body))
            } else {
                world.closest_point(pose.position, f32::INFINITY, BodyFilter::Everything).is_some()
            }
        };
        let waits =
            (is_new && is_loading) || !(has_gravity || self.controller.down_rule().is_none() || has_ground());
        if waits {
            self.waited += dt;
            if self.waited > PATIENCE {
                warn_once!(
                    "a walker is still waiting for its level: mark the ground with `Planet`, or add a `FieldSource`"
                );
            }
        }
        waits
    }

    /// Steps the controller. A step that is not finite is dropped, and it stands still.
    ///
    /// With no body, and so no `body_velocity`, it moves itself and returns its pose after the tick.
    pub(crate) fn think(
        &mut self,
        steering: &mut Steering,
        dt: f32,
        mut pose: Pose,
        body_velocity: Option<Vec3>,
        world: &dyn Surroundings,
    ) -> Option<Pose> {
        let mut velocity = body_velocity.or_else(|| Some(self.step()?.velocity)).unwrap_or_default();
        if self.is_loaded() {
            (pose, velocity) = self.last_state(dt).unwrap_or((pose, velocity));
        } else if self.step().is_some_and(|step| step.kind == BodyKind::Kinematic)
            && self.is_far_from(pose, dt)
            && !self.is_teleporting()
        {
            // The game has written its `Transform`.
            self.actor.teleport(pose);
        }
        if world.marks().has_surfaces() && self.special::<Footing>().is_none() {
            self.add_move(Footing::default());
        }
        let intent = steering.next_tick_of(pose.rotation, || self.controller.can(Ability::Turn), dt);
        let mut tick = Tick::new(dt, pose, velocity, self.character, intent);
        tick.holds_course = steering.has_stick();
        let moved = if body_velocity.is_some() {
            self.actor.think(&mut *self.controller, tick, world);
            None
        } else {
            Some(self.actor.think_bodiless(&mut *self.controller, tick, world))
        };
        if self.turn() != tick.intent.turn {
            steering.stick.fell_short((tick.intent.turn - self.turn()) * tick.dt);
        }
        moved
    }
}
