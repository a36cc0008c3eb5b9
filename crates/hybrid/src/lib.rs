//! Physics in the air, and attachment to the planet on the ground.
//!
//! In the air, each tick:
//!
//! 1. Now and then, cast a ray at every planet's centre. The nearest hit picks the planet.
//! 2. Add gravity toward it, multiplied by the time spent flying.
//! 3. On touching any planet, attach to it.
//!
//! On the ground, the body is fixed in the planet's frame and orbits its centre. A jump lets go.
//!
//! It is exact on spheres, however they move or spin, and hops between them. Do not use it on any
//! other shape or among walls: attached, it keeps its distance from the centre whatever is there.
//!
//! The technique is from "How I do planet gravitation and orbits". The article spins the planet
//! under the player; this turns the body about the planet instead, which gives the same orbit and
//! leaves the level alone. The rule of the nearest hit is a reconstruction, and steering and
//! righting in the air are ours.

mod anchor;
mod down;
mod flight;

use gravlab_core::clock::Timer;
use gravlab_core::glam::Vec3;
use gravlab_core::jump::{Jumper, TakeOff};
use gravlab_core::settings::Setting;
use gravlab_core::{
    Bearing, BodyId, CharacterController, Contact, Disturbance, DownRule, Pose, Step, Surroundings, Tick,
    Touch, choice, heading,
};

use crate::anchor::Anchor;

choice! {
    /// When the direction of gravity is worked out.
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub enum Aim {
        /// Every tick, toward the planet last chosen.
        EveryTick = "every-tick",
        /// Only when the planet is chosen, so that a running jump falls the wrong way.
        OnRefresh = "on-refresh",
    }
}

gravlab_core::settings! {
    /// How [`Hybrid`] behaves. The default is the repaired form.
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub struct Settings {
        /// Time between choices of planet.
        ///
        /// Too long, and a short hop is over before it is noticed.
        refresh_interval: f32 = 0.5 => number("s", 0.0..=5.0),
        /// When the direction of gravity is worked out.
        aim: Aim = Aim::EveryTick => choice(),
        /// Solve for the set height, or use sqrt(2 g h).
        ///
        /// The textbook speed is for constant gravity, and overshoots under this one.
        take_off: TakeOff = TakeOff::Solved => choice(),
        /// How fast the body rights itself in the air.
        ///
        /// Too low, and it jerks upright on landing.
        righting: f32 = 720_f32.to_radians() => turn_rate(1.0..=20_000.0),
    }
}

impl Settings {
    /// What the article describes.
    pub fn published() -> Self {
        Self { aim: Aim::OnRefresh, take_off: TakeOff::Textbook, ..Self::default() }
    }
}

/// The controller. See the [crate's page](crate) for its steps.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Hybrid {
    /// How it behaves. May be changed between ticks.
    pub settings: Settings,
    anchor: Option<Anchor>,
    pull: Option<Pull>,
    /// Seconds since it last jumped or stood.
    flying_time: f32,
    refresh: Timer,
    jumper: Jumper,
}

/// The planet last chosen, and which way was up at that moment.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Pull {
    planet: BodyId,
    up: Vec3,
}

impl Hybrid {
    /// A controller with these settings.
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    /// Attaches to a planet that the body has run into.
    fn land(&mut self, tick: &Tick, world: &dyn Surroundings) {
        /// A body this fresh from its jump is still leaving the planet that it touches, s.
        const LEAVING: f32 = 0.1;
        let mut impact: Option<Contact> = None;
        world.overlaps(tick.character.capsule, tick.pose, Touch::MARGIN, &mut |contact| {
            let ground = world.carrying(contact.body, tick.pose.position, tick.dt);
            let rising = (tick.velocity - ground).dot(contact.normal) > 0.0;
            let leaving = rising && self.flying_time > 0.0 && self.flying_time < LEAVING;
            if !leaving && world.planet(contact.body).is_some() {
                contact.keep_if_closer(&mut impact);
            }
        });
        self.anchor = impact.and_then(|impact| Anchor::attach(tick, world, impact));
        if let (Some(anchor), Some(impact)) = (self.anchor, impact) {
            let up = world.planet(anchor.planet).map_or(impact.normal, |planet| planet.up_at(tick.pose));
            self.pull = Some(Pull { planet: anchor.planet, up });
        }
    }

    fn fly(&mut self, tick: &Tick, mut pose: Pose, mut velocity: Vec3, up: Vec3, touch: Touch) -> Step {
        /// A prop cannot be attached to, so there it takes the pull of this much flying to stay down, s.
        const ON_A_PROP: f32 = 1.0;
        self.flying_time = if touch.ground.is_some() { 0.0 } else { self.flying_time + tick.dt };
        if self.pull.is_some() {
            let time = if touch.ground.is_some() { ON_A_PROP } else { self.flying_time };
            velocity -= up * tick.character.gravity * time * tick.dt;
        }
        pose.rotation = heading::approach(pose.rotation, up, self.settings.righting * tick.dt);
        pose.rotation = heading::turn(pose.rotation, tick);

        let walk = self.jumper.steer(tick.intent.direction(heading::align(pose.rotation, up)), up);
        let ground = self.jumper.ground_velocity();
        velocity = ground + walk * tick.character.speed + (velocity - ground).project_onto_normalized(up);
        Step::dynamic(pose, velocity, 0.0).standing_on(touch.ground_body()).with_up(up)
    }
}

impl CharacterController for Hybrid {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step {
        self.anchor = self.anchor.filter(|anchor| anchor.capsule == tick.character.capsule);
        if tick.disturbance == Some(Disturbance::Lifted) {
            self.anchor = None;
        } else if tick.disturbance.is_some() {
            (self.anchor, self.flying_time) = (None, 0.0);
        } else if self.anchor.is_none() {
            self.land(tick, world);
        }
        let standing = self.anchor.and_then(|anchor| anchor.stand(tick, world));
        if standing.is_none() {
            self.anchor = None;
        }
        let (pose, mut velocity) =
            standing.map_or((tick.pose, tick.velocity), |step| (step.pose, step.velocity));
        let (mut here, mut bearing) = (*tick, Bearing::of(pose));
        (here.pose, bearing.ground) = (pose, self.anchor.map(|anchor| anchor.planet));
        let up = self.find_down(&here, &bearing, world).map_or(pose.up(), |down| -down.direction);

        let mut touch = Touch::default();
        match self.anchor {
            Some(anchor) => touch.ground = Some(Contact::new(anchor.planet, pose.position, pose.up(), 0.0)),
            None => touch = Touch::detect(world, tick.character.capsule, pose, up),
        }
        let jump_up = if self.anchor.is_some() { pose.up() } else { up };
        let jump = self.jumper.update(tick, world, &mut touch, jump_up, velocity);
        if jump.is_some() {
            let speed = flight::take_off_speed(self.settings.take_off, &tick.character, tick.dt);
            velocity = self.jumper.launch(velocity, jump_up, speed);
            self.flying_time = 0.0;
            self.anchor = None;
        }

        let walked = self.anchor.as_mut().and_then(|anchor| anchor.walk(tick).stand(tick, world));
        let step = walked.unwrap_or_else(|| self.fly(tick, pose, velocity, up, touch));
        step.jumping(jump).pulled_by(self.pull.map(|pull| pull.planet))
    }

    fn wants_pusher(&self) -> bool {
        false
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        self.settings.describe()
    }

    fn rename_bodies(&mut self, rename: &mut dyn FnMut(&mut BodyId)) {
        self.rename_planets(rename);
        self.anchor.iter_mut().for_each(|anchor| rename(&mut anchor.planet));
    }

    fn down_rule(&self) -> Option<&dyn DownRule> {
        Some(self)
    }
}

/// The source of its rule for down, for counting how much code a port takes.
pub const RULE_SOURCE: &[&str] = &[include_str!("down.rs")];

/// The rest of its source.
pub const SOURCE: &[&str] = &[include_str!("anchor.rs"), include_str!("flight.rs"), include_str!("lib.rs")];
