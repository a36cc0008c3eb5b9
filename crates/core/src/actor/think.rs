//! One tick of a character, from the game's wishes to its status.

use std::any::Any;

use glam::{Vec2, Vec3};

use super::anchor::GroundAnchor;
use super::bodiless::{self, Immovable};
use super::crowd::{Crowd, Member, Neighbour, Pressure};
use super::flight::{self, Flight};
use super::handling::Handling;
use super::jostle::{Crowded, jostle};
use super::one_way::Platforms;
use super::plane::{CrossSection, Plane};
use super::resize::resize;
use super::sleep::Conditions;
use super::special::{Control, Press, SpecialMove};
use super::status::Status;
use crate::axis::Axis;
use crate::{
    BodyId, Capsule, Character, CharacterController, ColliderId, Disturbance, Pose, Pusher, Screened, Step,
    Surroundings, Tick, heading,
};

/// A character in a game, less its technique. See the [module's page](super).
///
/// A clone holds its whole state, for rollback. Reflection and serde leave out its moves, which a Bevy
/// `Walker` saves beside it.
#[derive(Clone, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
// Kept in this order, so that what every tick reads lies together in the cache.
#[repr(C)]
pub struct Actor {
    #[cfg_attr(feature = "reflect", reflect(ignore, clone))]
    #[cfg_attr(feature = "serde", serde(skip))]
    moves: Vec<Box<dyn SpecialMove>>,
    teleports: u32,
    has_just_teleported: bool,
    /// Where its planet is, by which a load finds that again.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) planet_centre: Option<Vec3>,
    #[cfg_attr(feature = "serde", serde(skip, default = "loaded"))]
    pub(super) is_loaded: bool,
    /// The turn that its feel and moves let it make in the last tick, rad/s.
    #[cfg_attr(feature = "serde", serde(skip))]
    turn: f32,
    /// The walk that its technique was asked for in the last tick.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) walk: Vec2,
    #[cfg_attr(feature = "serde", serde(default))]
    handling: Handling,
    #[cfg_attr(feature = "reflect", reflect(ignore, clone))]
    #[cfg_attr(feature = "serde", serde(skip))]
    neighbours: Vec<Neighbour>,
    #[cfg_attr(feature = "serde", serde(default))]
    pressure: Pressure,
    #[cfg_attr(feature = "serde", serde(default))]
    is_dropping: bool,
    #[cfg_attr(feature = "serde", serde(default))]
    press: Press,
    #[cfg_attr(feature = "serde", serde(skip))]
    held: Option<(BodyId, Vec3)>,
    launch: Option<Vec3>,
    pub(super) capsule: Option<Capsule>,
    plane: Option<Plane>,
    teleport: Option<Pose>,
    pub(super) foothold: Option<GroundAnchor>,
    pub(super) status: Status,
    pub(super) pusher: Pusher,
    pub(super) step: Option<Step>,
    /// Those of the last tick, if the controller was at rest, and whether the tick before had the same and the same step.
    #[cfg_attr(feature = "reflect", reflect(ignore, clone))]
    #[cfg_attr(feature = "serde", serde(skip))]
    sleep: Option<(Conditions, bool)>,
}

#[cfg(feature = "serde")]
fn loaded() -> bool {
    true
}

/// What a controller says of itself before a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demands {
    /// See [`CharacterController::wants_pusher`].
    pub wants_pusher: bool,
    /// See [`CharacterController::is_at_rest`].
    pub is_at_rest: bool,
}

/// What keeps a dynamic step out of the level.
#[derive(Clone, Copy, PartialEq)]
enum Solver {
    Engine,
    Own,
}

impl Actor {
    /// Gives it a move. They run in the order in which they were added, so a later one has the last word.
    pub fn add_move(&mut self, special: impl SpecialMove) {
        self.moves.push(Box::new(special));
    }

    /// Its moves, in order.
    pub fn moves_mut(&mut self) -> &mut Vec<Box<dyn SpecialMove>> {
        &mut self.moves
    }

    /// How much of the turn that was asked for its feel and moves let it make in the last tick, rad/s.
    #[inline]
    pub fn turn(&self) -> f32 {
        self.turn
    }

    /// Its move of this type, if it has one.
    pub fn special<M: SpecialMove>(&self) -> Option<&M> {
        self.moves.iter().find_map(|each| (&**each as &dyn Any).downcast_ref())
    }

    /// Its move of this type, to start it or to change it.
    pub fn special_mut<M: SpecialMove>(&mut self) -> Option<&mut M> {
        self.moves.iter_mut().find_map(|each| (&mut **each as &mut dyn Any).downcast_mut())
    }

    /// Puts it somewhere else on the next tick, at rest.
    pub fn teleport(&mut self, to: Pose) {
        self.teleport = Some(to);
    }

    /// Whether its next tick begins with a teleport.
    #[inline]
    pub fn is_teleporting(&self) -> bool {
        self.teleport.is_some()
    }

    /// How many teleports it has made. When that changes, a camera should cut.
    pub fn teleports(&self) -> u32 {
        self.teleports
    }

    /// Whether its last tick began with a teleport, and so should not be drawn as travel.
    #[inline]
    pub fn has_just_teleported(&self) -> bool {
        self.has_just_teleported
    }

    /// Sets its velocity in world space on the next tick, m/s.
    pub fn launch(&mut self, velocity: Vec3) {
        self.launch = Some(velocity);
    }

    /// What it last asked of the engine, without the contacts. `None` before its first tick.
    #[inline]
    pub fn step(&self) -> Option<&Step> {
        self.step.as_ref()
    }

    /// How it moves, what it touches and what happened, as of its last tick.
    #[inline]
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The size that its collider must have. It lags the character's own while there is no room to grow.
    /// `None` before its first tick.
    pub fn capsule(&self) -> Option<Capsule> {
        self.capsule
    }

    /// Lets it fall through the one-way platform that it stands on, if it stands on one.
    pub fn drop_through(&mut self) {
        self.is_dropping = true;
    }

    /// The dynamic body that a move [holds](Control::hold), and the velocity that the engine must give it, m/s.
    #[inline]
    pub fn held(&self) -> Option<(BodyId, Vec3)> {
        self.held
    }

    /// Itself as one of a [`Crowd`], where it has these names and this pose.
    pub fn as_member(&self, body: BodyId, collider: ColliderId, pose: Pose, character: &Character) -> Member {
        let (capsule, velocity) = (self.capsule.unwrap_or(character.capsule), self.status.velocity);
        let top_speed = character.speed.max((velocity - self.status.ground_velocity).length());
        let (axis, mass, pressure) = (Axis::of(capsule, pose), character.mass, self.pressure);
        Member { body, collider, capsule, pose, axis, velocity, top_speed, mass, pressure }
    }

    /// Makes the others of a crowd block it in its next tick, which takes `dt` seconds. `own` is itself.
    pub fn meet(&mut self, crowd: &Crowd, own: Member, dt: f32) {
        crowd.near(own, dt, &mut self.neighbours);
    }

    /// Steps `controller`. A step that is not finite is dropped, and it stands still.
    pub fn think(
        &mut self,
        controller: &mut dyn CharacterController,
        tick: Tick,
        world: &dyn Surroundings,
    ) -> Step {
        self.think_with(controller, Solver::Engine, tick, world)
    }

    /// As [`think`](Self::think), for a character that has no body in the engine. Returns its pose after the tick.
    ///
    /// Dynamic bodies stop it and shove it, and it never moves them. For a dynamic controller, a slide stands in
    /// for the engine's solver. Give the next tick its last [`step`](Self::step)'s velocity.
    #[doc(alias = "crowd mode")]
    pub fn think_bodiless(
        &mut self,
        controller: &mut dyn CharacterController,
        tick: Tick,
        world: &dyn Surroundings,
    ) -> Pose {
        let immovable = Immovable(world);
        let world = if world.overview().has_dynamic_bodies { &immovable } else { world };
        let Step { pose, velocity, .. } = self.think_with(controller, Solver::Own, tick, world);
        Pose::new(pose.position + velocity * tick.dt, pose.rotation.normalize())
    }

    /// As [`think`](Self::think), for a way of walking that borrows more than a controller can.
    #[inline]
    pub fn think_by(
        &mut self,
        walk: impl FnOnce(&Tick, &dyn Surroundings) -> Step,
        demands: Demands,
        tick: Tick,
        world: &dyn Surroundings,
    ) -> Step {
        self.think_among(walk, (demands, Solver::Engine), tick, world)
    }

    fn think_with(
        &mut self,
        controller: &mut dyn CharacterController,
        solver: Solver,
        tick: Tick,
        world: &dyn Surroundings,
    ) -> Step {
        if self.is_loaded {
            self.find_bodies_again(controller, &tick, world);
        }
        let demands =
            Demands { wants_pusher: controller.wants_pusher(), is_at_rest: controller.is_at_rest() };
        self.think_among(|tick, world| controller.step(tick, world), (demands, solver), tick, world)
    }

    #[inline]
    fn think_among(
        &mut self,
        walk: impl FnOnce(&Tick, &dyn Surroundings) -> Step,
        how: (Demands, Solver),
        tick: Tick,
        world: &dyn Surroundings,
    ) -> Step {
        let mut others = std::mem::take(&mut self.neighbours);
        let crowded = (!others.is_empty()).then(|| Crowded::new(world, &others, &tick, &self.status));
        let step = self.tick(walk, how, tick, crowded.as_ref(), world);
        others.clear();
        self.neighbours = others;
        step
    }

    #[inline]
    fn tick(
        &mut self,
        walk: impl FnOnce(&Tick, &dyn Surroundings) -> Step,
        (demands, solver): (Demands, Solver),
        mut tick: Tick,
        crowded: Option<&Crowded>,
        world: &dyn Surroundings,
    ) -> Step {
        let (stay, marks) = (Step::kinematic(tick.pose, Vec3::ZERO), world.marks());
        let world = crowded.map_or(world, |crowded| crowded as &dyn Surroundings);
        self.take_in_disturbance(&mut tick, world);
        let platforms = Platforms::near(&tick, &self.status, &mut self.is_dropping, world);
        let held = self.held.map(|(body, _)| body);
        let screened = Screened::new(world, |body| held == Some(body) || platforms.hides(body, marks));
        let world = if marks.has_one_way() || held.is_some() { &screened } else { world };

        let is_placed = self.step.is_none() || tick.disturbance == Some(Disturbance::Teleported);
        let ride = if is_placed { Vec3::ZERO } else { (tick.pose.position - stay.pose.position) / tick.dt };
        let kept = self.plane.filter(|_| !is_placed);
        self.plane = tick.character.plane.and_then(|normal| Plane::new(normal, tick.pose.position, kept));
        let section = self.plane.map(|plane| CrossSection { world, normal: plane.normal });
        let world = section.as_ref().map_or(world, |section| section as &dyn Surroundings);

        tick.character.gravity *= marks.fields().strength_at(tick.pose.position, Some(world));
        let (most, wish) = (tick.character.feel.turn_speed, tick.intent);
        tick.set_turn(wish.turn.min(most).max(-most));
        let (flight, belt) = self.make_moves(&mut tick, world);
        (self.turn, self.is_loaded) = (tick.intent.turn, false);
        if let Some(now) = self.capsule.filter(|_| !is_placed) {
            resize(now, &mut tick, world);
        }
        self.capsule = Some(tick.character.capsule);
        self.plane.inspect(|plane| plane.confine_tick(&mut tick));
        self.handling.shape(&mut tick, &self.status, world);
        if belt != Vec3::ZERO {
            tick.set_walk(tick.walk() + heading::as_walk(belt, &tick));
            tick.is_forced = true;
        }
        self.pressure = match crowded {
            Some(crowded) => jostle(&mut tick, &self.status, self.pressure, crowded.others),
            None => Pressure { velocity: self.status.velocity - self.status.ground_velocity, backing: 0.0 },
        };
        (self.walk, self.status.belt) = (tick.walk(), belt);
        self.status.wish = wish.direction(tick.pose.rotation);

        let may_sleep = demands.is_at_rest && flight.is_none() && crowded.is_none();
        let conditions = may_sleep.then(|| Conditions::of(&tick, world)).flatten();
        let is_unchanged =
            conditions.is_some() && conditions.as_ref() == self.sleep.as_ref().map(|(before, _)| before);
        if is_unchanged && let (Some((_, true)), Some(step)) = (&self.sleep, self.step) {
            self.status.visits.follow(tick.character.capsule, step.pose.position, step.pose, tick.dt, world);
            return step;
        }

        let mut step = match flight {
            Some(flight) => flight.step(&tick, world),
            None if demands.wants_pusher => self.pusher.around(&tick, world, walk),
            None => walk(&tick, world),
        };
        self.plane.inspect(|plane| plane.confine_step(&mut step));
        if !step.is_finite() {
            step = stay;
        }
        crowded.inspect(|crowded| crowded.touch(&mut step, &tick, world));
        let ground = step.ground.and_then(|body| world.motion(body));
        self.status.observe(&tick, &step, ground.unwrap_or_default(), ride, flight.is_some(), world);
        self.moves.iter_mut().for_each(|special| special.observe(&self.status));
        self.planet_centre =
            self.status.planet.and_then(|body| world.planet(body)).map(|planet| planet.centre);
        let firm = step.ground.filter(|&body| !world.is_dynamic(body));
        self.foothold = firm.zip(ground).map(|(body, motion)| GroundAnchor::on(body, motion, tick.dt));
        // The engine would not let it through a platform.
        if solver == Solver::Own || platforms.is_passing {
            bodiless::solve(&mut step, self.status.ground_velocity, &tick, world);
        }
        // The status has the contacts, and a crowd is quicker without a second copy.
        let before = self.step.replace(Step { contacts: None, ..step });
        self.sleep = conditions.map(|conditions| (conditions, is_unchanged && before == self.step));
        step
    }

    /// The place nearest to `position` that is in its plane. The engine's solver may have pushed it out.
    pub fn confine(&self, position: Vec3) -> Vec3 {
        self.plane.map_or(position, |plane| plane.confine(position))
    }

    fn take_in_disturbance(&mut self, tick: &mut Tick, world: &dyn Surroundings) {
        self.has_just_teleported = self.teleport.is_some();
        if let Some(pose) = self.teleport.take() {
            (tick.pose, tick.disturbance) = (pose, Some(Disturbance::Teleported));
            (*tick, self.teleports) = (tick.at_rest(world), self.teleports.wrapping_add(1));
            return;
        }
        if let Some(foothold) = self.foothold {
            tick.pose = foothold.carry(tick.pose, world);
        }
        if let Some(velocity) = self.launch.take() {
            (tick.velocity, tick.disturbance) = (velocity, Some(Disturbance::Launched));
        } else if self.step.is_none() && tick.velocity == Vec3::ZERO {
            *tick = tick.at_rest(world);
        }
    }

    /// Returns the flight that they ask for, and the velocity of the belt that they find underfoot.
    fn make_moves(&mut self, tick: &mut Tick, world: &dyn Surroundings) -> (Option<Flight>, Vec3) {
        if self.moves.is_empty() {
            return (None, Vec3::ZERO);
        }
        let mut control = Control::new(tick, self.capsule.unwrap_or(tick.character.capsule), &self.status);
        (control.is_loaded, control.press) = (self.is_loaded, self.press.follow(&mut control.intent.jump));
        self.moves.iter_mut().for_each(|special| special.update(&mut control, world));
        (self.press, self.held) = (control.press, control.held);
        let (belt, flight) = (control.belt, control.finish(tick));
        if flight.is_none() {
            self.launch = flight::hand_back(&self.status, tick, world);
        }
        (flight, belt)
    }
}
