//! One character of a simulation.

use std::any::Any;
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use gravlab_camera::{FollowCamera, Settings, Subject};
use gravlab_core::actor::{Actor, Crowd, Demands, DrawnPose, Member};
use gravlab_core::glam::Vec3;
use gravlab_core::settings::Setting;
use gravlab_core::{Ability, BodyId, Character, ColliderId, Pose, Step, Surroundings, Tick};
use gravlab_course::{Breakdown, Course, EventKind, Input, Place, Player};
use gravlab_moves::Jetpack;

use crate::backend::Backend;
use crate::contestant::Contestant;
use crate::driver::{Driver, NativeWorld};
use crate::level::Level;
use crate::probe::{Probe, Recorder};
use crate::rounding::tick_length;

/// One character of a [`Simulation`](crate::Simulation).
pub struct Runner {
    driver: Box<dyn Driver>,
    /// Its number among the engine's bodies.
    pub(crate) slot: usize,
    body: BodyId,
    /// It is stepped as the plugins step a `Blocking` walker.
    is_blocking: bool,
    /// What a plugin's `Walker` puts round a technique.
    actor: Actor,
    /// What follows it, as the plugins' `Follow` does, and where that is.
    camera: Option<(FollowCamera, Pose)>,
    pose: Pose,
    /// What smooths its pose, and its last answer. It runs only while something watches.
    drawn: (DrawnPose, Pose),
    /// `None` at the start, when it is at rest on the nearest planet.
    velocity: Option<Vec3>,
    pub(crate) input: Input,
    step: Step,
    pub(crate) player: Player,
    probes: Option<Vec<Probe>>,
    pub(crate) breakdown: Option<Breakdown>,
}

impl Runner {
    /// A copy of a contestant that stands at `place`, with a body in `level`.
    pub(crate) fn enter(
        contestant: &Contestant,
        course: &Course,
        place: Place,
        is_blocking: bool,
        level: &mut Level,
    ) -> Self {
        let (mut driver, pose) = (contestant.driver.clone(), standing_at(contestant.driver.as_ref(), place));
        let slot = level.world.add_character(&course.character(), pose, is_blocking);
        if let Some(systems) = driver.systems() {
            level.world.install(systems);
        }
        Self {
            player: if driver.can(Ability::Turn) { Player::default() } else { Player::strafing() },
            driver,
            slot,
            body: level.world.id(slot),
            is_blocking,
            actor: Actor::default(),
            camera: None,
            pose,
            drawn: Default::default(),
            velocity: None,
            input: Input::default(),
            step: Step::kinematic(pose, Vec3::ZERO),
            probes: None,
            breakdown: None,
        }
    }

    /// Where its camera is, if the course has one. It looks along its own -Z.
    pub fn camera(&self) -> Option<Pose> {
        self.camera.map(|(_, pose)| pose)
    }

    /// The camera shows where it will start, but like a game's it starts only after the first tick.
    pub(crate) fn add_camera(&mut self, settings: Settings, character: &Character, world: &dyn Surroundings) {
        let (camera, subject) =
            (FollowCamera::new(settings), Subject::of(&self.actor, character, self.drawn()));
        self.camera = Some((camera, { camera }.follow_in(&subject, 0.0, world)));
    }

    pub(crate) fn move_camera(&mut self, dt: f32, character: &Character, world: &dyn Surroundings) {
        let subject = Subject::of(&self.actor, character, self.drawn());
        if let Some((camera, pose)) = &mut self.camera {
            *pose = camera.follow_in(&subject, dt, world);
        }
    }

    /// Takes in what it is asked for in the next tick, with the stick worked out.
    pub(crate) fn ask(&mut self, input: Input, course: &Course) {
        self.input = self.camera().map_or(input, |camera| {
            let dt = tick_length(course).as_secs_f32();
            self.player.steer(course, input, [camera.rotation, self.pose.rotation], dt)
        });
    }

    /// Where it is.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Where a game would draw it, if it has a camera or its [probes](Self::record_probes) are recorded.
    pub fn drawn(&self) -> Pose {
        self.pose * self.drawn.1
    }

    /// What it is to a crowd, if it blocks.
    pub(crate) fn member(&self, character: &Character) -> Option<Member> {
        self.is_blocking
            .then(|| self.actor.as_member(self.body, ColliderId(self.body.0), self.pose, character))
    }

    /// What its controller last asked of the engine.
    pub fn last_step(&self) -> Step {
        self.step
    }

    /// Whether it has panicked or gone non-finite. It then stays where it last was.
    pub fn has_broken_down(&self) -> bool {
        self.breakdown.is_some()
    }

    /// Its settings, which can be changed between ticks.
    pub fn settings(&mut self) -> Vec<Setting<'_>> {
        self.driver.settings()
    }

    /// How far above the ground it means to float, m.
    pub fn ride_height(&self) -> f64 {
        self.driver.ride_height().into()
    }

    /// From now on, keeps the questions of each tick for [`probes`](Self::probes).
    pub fn record_probes(&mut self) {
        self.probes.get_or_insert_default();
    }

    /// The questions that it asked in the last tick, if they are being recorded.
    pub fn probes(&self) -> &[Probe] {
        self.probes.as_deref().unwrap_or_default()
    }

    /// Takes in an event at the start of `tick`.
    pub(crate) fn undergo(&mut self, event: EventKind, course: &Course, tick: usize) {
        match event {
            EventKind::Removal => {}
            EventKind::Launch(velocity) => {
                let resting = course.resting_velocity(self.pose.position.as_dvec3(), tick).as_vec3();
                self.actor.launch(resting + self.pose.rotation * velocity.as_vec3());
            }
            EventKind::Teleport(anchor) => {
                self.pose =
                    standing_at(self.driver.as_ref(), anchor.at(course.bodies(), course.time_of(tick)));
                self.actor.teleport(self.pose);
                self.camera.iter_mut().for_each(|(camera, _)| camera.cut());
            }
        }
    }

    pub(crate) fn think(
        &mut self,
        (dt, character, crowd): (f32, Character, &Crowd),
        world: &dyn Surroundings,
        native: NativeWorld,
    ) {
        if let Some(own) = self.member(&character) {
            self.actor.meet(crowd, own, dt);
        }
        if self.breakdown.is_none() {
            let velocity = self.velocity.unwrap_or_default();
            let mut tick = Tick::new(dt, self.pose, velocity, character, self.input.to_intent());
            if self.velocity.is_none() {
                // One that floats reaches the ground by its ride height.
                let mut reaching = tick;
                reaching.character.capsule.height += 2.0 * self.driver.ride_height();
                tick.velocity = reaching.at_rest(world).velocity;
            }
            match catch_unwind(AssertUnwindSafe(|| self.decide(tick, world, native))) {
                Ok(Some(step)) if step.is_finite() && within_range(step.pose, step.velocity) => {
                    self.step = step
                }
                Ok(_) => self.breakdown = Some(Breakdown::NonFinite),
                Err(payload) => self.breakdown = Some(Breakdown::Panic(panic_message(&*payload))),
            }
        }
        if self.breakdown.is_some() {
            self.step = Step::kinematic(self.pose, Vec3::ZERO);
        }
    }

    /// `None` for a step that is not finite, which an actor would hide by standing still.
    fn decide(&mut self, tick: Tick, world: &dyn Surroundings, native: NativeWorld) -> Option<Step> {
        let demands =
            Demands { wants_pusher: self.driver.wants_pusher(), is_at_rest: self.driver.is_at_rest() };
        self.probes.iter_mut().for_each(Vec::clear);
        let mut is_finite = true;
        let walk = |tick: &Tick, world: &dyn Surroundings| {
            let step = match &mut self.probes {
                None => self.driver.step(tick, world, native),
                Some(probes) => {
                    self.driver.step(tick, &Recorder { world, probes: RefCell::new(probes) }, native)
                }
            };
            is_finite = step.is_finite();
            step
        };
        if self.input.thrust > 0.0 && self.actor.special::<Jetpack>().is_none() {
            self.actor.add_move(Jetpack::default().with_top_speed(f32::INFINITY));
        }
        if let Some(jetpack) = self.actor.special_mut::<Jetpack>() {
            (jetpack.is_on, jetpack.thrust) = (self.input.thrust > 0.0, self.input.thrust as f32);
        }
        Some(self.actor.think_by(walk, demands, tick, world)).filter(|_| is_finite)
    }

    /// Hands its step to the engine.
    pub(crate) fn act(&mut self, level: &mut Level) {
        let world = &mut level.world;
        world.apply(self.slot, &self.step);
        if level.has_anything_to_push && self.breakdown.is_none() {
            self.driver.push(world.native());
        }
        if let Some(systems) = self.driver.systems()
            && let Some(body) = world.entity(self.slot)
        {
            systems.before_physics(body);
        }
    }

    /// Takes in where the engine left it.
    pub(crate) fn settle(&mut self, world: &mut dyn Backend, dt: f32) {
        let (mut pose, velocity) = (world.pose(self.slot), world.velocity(self.slot));
        if within_range(pose, velocity) {
            let confined = self.actor.confine(pose.position);
            if std::mem::replace(&mut pose.position, confined) != confined {
                world.shift(self.slot, confined);
            }
            (self.pose, self.velocity) = (pose, Some(velocity));
            if self.camera.is_some() || self.probes.is_some() {
                self.drawn.1 = self.drawn.0.follow(&self.actor, pose, dt);
            }
        } else {
            self.breakdown.get_or_insert(Breakdown::NonFinite);
        }
        if let Some(systems) = self.driver.systems()
            && let Some(body) = world.entity(self.slot)
        {
            systems.after_physics(body.as_readonly());
        }
    }
}

/// Where a character is put so that it stands, or floats, at `place`.
fn standing_at(driver: &dyn Driver, place: Place) -> Pose {
    Place { position: place.position + place.up() * f64::from(driver.ride_height()), ..place }.to_pose()
}

/// Whether an engine can square and multiply these without overflowing.
fn within_range(pose: Pose, velocity: Vec3) -> bool {
    const LARGEST: f32 = 1e12;
    pose.rotation.is_finite() && pose.position.length() < LARGEST && velocity.length() < LARGEST
}

pub(crate) fn panic_message(payload: &(dyn Any + Send)) -> String {
    let text =
        payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
    text.unwrap_or("no message").to_owned()
}
