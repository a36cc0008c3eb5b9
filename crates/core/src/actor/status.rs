//! How a character moves and what it touches, worked out in the same way for every technique.

use glam::Vec3;

use super::sensors::Visits;
use crate::contract::controller::MAX_CONTACTS;
use crate::jump::Jump;
use crate::kit::momentum::REVERSAL;
use crate::{
    BodyId, BodyKind, ColliderId, Contact, Contacts, Disturbance, Motion, Pose, Step, Surroundings, Tick,
    Touch,
};

/// What a character is doing, for its animation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Stance {
    /// On the ground, and slower than 0.1 m/s over it.
    #[default]
    Standing,
    /// On the ground, and moving over it.
    Walking,
    /// In the air, and going up.
    Rising,
    /// In the air, and going down.
    Falling,
    /// A special move [flies](super::Control::fly) it.
    Flown,
}

/// A way of sliding, for its animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Slip {
    /// On the ground, against the way that the player asks for.
    Skid,
    /// Down a wall.
    Wall,
    /// Down a slope that is too steep to stand on.
    Slope,
}

/// What a surface is to the character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum TouchingKind {
    /// It stands on it.
    Ground,
    /// A wall, or a slope that is too steep to stand on.
    Wall,
    /// It is overhead.
    Ceiling,
}

/// A surface that a character touched in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Touching {
    /// Whose surface it is.
    pub body: BodyId,
    /// Which of that body's colliders.
    pub collider: ColliderId,
    /// The place on it.
    pub point: Vec3,
    /// The unit direction from it to the character.
    pub normal: Vec3,
    /// How fast the two were closing before this tick, m/s.
    pub speed: f32,
    /// Whether it is ground, a wall or a ceiling.
    pub kind: TouchingKind,
    /// Whether it was not touched in the tick before.
    pub is_new: bool,
}

crate::saved_struct! {
    /// A character as of its last tick.
    #[derive(Clone, Debug, PartialEq)]
    // In order of how often a tick reads them, for the cache.
    #[repr(C)]
    pub struct Status {
        /// Its true velocity in world space, m/s. The engine's own is only the ground's, for a kinematic technique.
        pub velocity: Vec3 = Vec3::ZERO,
        /// The velocity of the ground when it was last underfoot, m/s.
        pub ground_velocity: Vec3 = Vec3::ZERO,
        /// The unit direction that it has chosen as up.
        pub up: Vec3 = Vec3::Y,
        /// What it is doing.
        pub stance: Stance = Stance::Standing,
        /// The planet that its technique has chosen, or else the last that it stood on.
        pub planet: Option<BodyId> = None,
        /// The body that is [crushing](crate::mover#a-crush) it.
        pub crushed_by: Option<BodyId> = None,
        /// The jump that began in this tick.
        pub jump: Option<Jump> = None,
        pub(super) left_planet: Option<BodyId> = None,
        pub(super) was_crushed: bool = false,
        /// The velocity of the belt that carries it, m/s.
        #[cfg_attr(feature = "serde", serde(default))]
        pub(super) belt: Vec3 = Vec3::ZERO,
        /// The way that the player asks for.
        #[cfg_attr(feature = "serde", serde(default))]
        pub(super) wish: Vec3 = Vec3::ZERO,
        pub(super) has_started: bool = false,
        has_landed: bool = false,
        pub(super) contacts: [Option<Touching>; MAX_CONTACTS] = [None; MAX_CONTACTS],
        #[cfg_attr(feature = "reflect", reflect(ignore, clone))]
        #[cfg_attr(feature = "serde", serde(skip))]
        pub(super) visits: Visits = Visits::default(),
    }
}

impl Status {
    /// Every surface that it touched, up to six.
    #[inline]
    pub fn contacts(&self) -> impl Iterator<Item = &Touching> {
        self.contacts.iter().map_while(Option::as_ref)
    }

    /// The walls that it touched, and the slopes that are too steep to stand on.
    #[inline]
    pub fn walls(&self) -> impl Iterator<Item = &Touching> {
        self.contacts().filter(|contact| contact.kind == TouchingKind::Wall)
    }

    /// What it stands on.
    #[inline]
    pub fn ground(&self) -> Option<&Touching> {
        self.contacts[0].as_ref().filter(|first| first.kind == TouchingKind::Ground)
    }

    /// What it stands on, if it came down on it in this tick.
    #[inline]
    pub fn landing(&self) -> Option<&Touching> {
        self.ground().filter(|_| self.has_landed)
    }

    /// The sensors that it was in at any time in the tick.
    pub fn sensors(&self) -> impl Iterator<Item = ColliderId> {
        self.visits.0.iter().map(|visit| visit.sensor)
    }

    /// Its sideways velocity over the ground, or over the belt that carries it, m/s.
    pub fn walk(&self) -> Vec3 {
        (self.velocity - self.ground_velocity - self.belt).reject_from_normalized(self.up)
    }

    /// How it is sliding, if it is. Its [`stance`](Self::stance) is then `Walking` or `Falling`.
    #[doc(alias("skid", "wall slide"))]
    pub fn slip(&self) -> Option<Slip> {
        /// The sine of the most that a wall leans back: 10 degrees.
        const SHEER: f32 = 0.17;
        let lean = self.walls().map(|wall| wall.normal.dot(self.up)).reduce(f32::max);
        let agreement = self.walk().normalize_or_zero().dot(self.wish.normalize_or_zero());
        match self.stance {
            Stance::Walking => (agreement < REVERSAL).then_some(Slip::Skid),
            Stance::Falling => lean.map(|lean| if lean > SHEER { Slip::Slope } else { Slip::Wall }),
            _ => None,
        }
    }

    /// Its upward speed over the ground's, m/s.
    pub fn rise(&self) -> f32 {
        (self.velocity - self.ground_velocity).dot(self.up)
    }

    /// Takes in a tick. `motion` is that of its ground, as the engine has it, and `ride` the velocity with which
    /// animated ground had carried the body before the tick, m/s.
    pub(super) fn observe(
        &mut self,
        tick: &Tick,
        step: &Step,
        motion: Motion,
        ride: Vec3,
        is_flown: bool,
        world: &dyn Surroundings,
    ) {
        /// m/s.
        const STANDING: f32 = 0.1;
        let is_placed = !self.has_started || tick.disturbance == Some(Disturbance::Teleported);
        let was_grounded = self.ground().is_some();
        if is_placed {
            self.ground_velocity = tick.velocity;
        }
        let before = if is_placed || tick.disturbance == Some(Disturbance::Launched) {
            tick.velocity
        } else {
            self.velocity
        };
        self.velocity = (step.pose.position - tick.pose.position) / tick.dt + step.velocity;
        match &step.contacts {
            Some(found) => self.touch(tick, step, found, motion, before, world),
            None => self.touch(tick, step, &detect(tick, step, world), motion, before, world),
        }
        self.velocity += ride;
        self.has_landed = !was_grounded && !is_placed;
        self.has_started = true;

        let planet = step.planet.or(step.ground.filter(|&body| world.planet(body).is_some())).or(self.planet);
        self.left_planet = self.planet.filter(|&left| planet != Some(left));
        self.was_crushed = self.crushed_by.is_some();
        (self.planet, self.crushed_by, self.jump, self.up) = (planet, step.crushed_by, step.jump, step.up);
        if step.ground.is_some() {
            self.ground_velocity = motion.carrying(step.pose.position, tick.dt) + ride;
        }
        self.stance = match step.ground {
            _ if is_flown => Stance::Flown,
            Some(_) if self.walk().length() < STANDING => Stance::Standing,
            Some(_) => Stance::Walking,
            None if self.rise() > 0.0 => Stance::Rising,
            None => Stance::Falling,
        };
        let end = Pose { position: step.pose.position + step.velocity * tick.dt, ..step.pose };
        self.visits.follow(tick.character.capsule, tick.pose.position, end, tick.dt, world);
    }

    /// Replaces its contacts, with the ground first. It met them at the velocity that it had `before`.
    fn touch(
        &mut self,
        tick: &Tick,
        step: &Step,
        found: &Contacts,
        underfoot: Motion,
        before: Vec3,
        world: &dyn Surroundings,
    ) {
        /// The cosine of the most that one surface turns between two ticks: 45 degrees.
        const SAME_SURFACE: f32 = 0.707;
        let (capsule, up) = (tick.character.capsule, step.up);
        let ground = step.ground.map(|body| {
            let under = found.iter().filter(|contact| contact.body == body && contact.normal.dot(up) > 0.0);
            let levelest = under.max_by(|a, b| a.normal.dot(up).total_cmp(&b.normal.dot(up)));
            let soles = step.pose.position - up * capsule.half_height();
            levelest.copied().unwrap_or(Contact::new(body, soles, up, 0.0))
        });

        let (mut earlier, mut count) = ([None; MAX_CONTACTS], 0);
        for (kept, old) in earlier.iter_mut().zip(self.contacts.iter_mut().map_while(Option::take)) {
            *kept = Some((old.collider, old.kind, old.normal));
        }
        let others = found.iter().copied().filter(|&contact| Some(contact) != ground);
        for Contact { body, point, normal, .. } in ground.into_iter().chain(others).take(MAX_CONTACTS) {
            let surface = if step.ground == Some(body) {
                underfoot.carrying(point, tick.dt)
            } else {
                world.carrying(body, point, tick.dt)
            };
            let parting = (self.velocity - surface).dot(normal);
            let kind = match (normal.dot(up) >= found.level_enough, ground) {
                (_, Some(_)) if count == 0 => TouchingKind::Ground,
                (true, Some(_)) => TouchingKind::Ground,
                // It is taking off.
                (true, None) if parting > 0.0 => continue,
                _ if Touch::is_ground(normal, -up) => TouchingKind::Ceiling,
                _ => TouchingKind::Wall,
            };
            // The solver is about to take this from a dynamic body.
            if step.kind != BodyKind::Kinematic {
                // A dynamic body can stop it. Whether it is heavy enough to shove it too shows in the next tick.
                let own = (self.velocity - self.ground_velocity).dot(normal);
                let may_yield = world.is_dynamic(body) && step.ground != Some(body);
                self.velocity -= normal * if may_yield { parting.max(own) } else { parting }.min(0.0);
            }
            let (collider, speed) = (world.collider_at(body, point), (surface - before).dot(normal).max(0.0));
            let is_new = !earlier.iter().flatten().any(|&(touched, was, facing)| {
                touched == collider && (was == kind || facing.dot(normal) > SAME_SURFACE)
            });
            self.contacts[count] = Some(Touching { body, collider, point, normal, speed, kind, is_new });
            count += 1;
        }
    }
}

/// The contacts of a controller that does not report its own, sorted as its [`Touch`] sorts them.
pub(super) fn detect(tick: &Tick, step: &Step, world: &dyn Surroundings) -> Contacts {
    let mut found = Contacts::new(Touch::LEVEL_ENOUGH);
    world.overlaps(tick.character.capsule, step.pose, Touch::MARGIN, &mut |contact| found.add(contact));
    found
}
