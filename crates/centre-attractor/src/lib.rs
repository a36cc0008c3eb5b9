//! Gravity toward the centre of the planet last touched.
//!
//! Each tick:
//!
//! 1. If the body has begun to touch a planet, that planet becomes the attractor.
//! 2. Add gravity toward its centre, and turn the body's up part of the way away from it.
//! 3. Step the position by the walk, and leave the contacts to the engine.
//!
//! It is the simplest technique that works on a sphere. Do not use it on any other shape, or where
//! a jump must be caught by another planet before touching it.
//!
//! The technique is from "Spherical Gravity in Unity". The jump and the turn are ours.

use gravlab_core::clock::{FrameClock, Pace, frame_rate_setting};
use gravlab_core::jump::{Jumper, TakeOff};
use gravlab_core::settings::Setting;
use gravlab_core::{
    Ability, BodyId, CharacterController, Needs, Planet, Step, Surroundings, Tick, Touch, Upset, heading,
};

/// How many planets it can tell apart while touching them all at once.
const MOST_TOUCHED: usize = 4;

/// How [`CentreAttractor`] behaves. The default is the repaired form.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// How quickly the body rights itself, 1/s. Too low, and it leans back as it walks.
    pub righting: f32,
    /// Per frame, gravity is added once for each frame, so it grows with the frame rate.
    pub pace: Pace,
    /// Frames a second at the per-frame pace.
    pub frame_rate: f32,
    /// Whether it jumps.
    pub jump: bool,
    /// Whether it turns.
    pub turn: bool,
    /// Whether a step stops at a wall. Otherwise a fast walker outruns the solver and sinks in.
    pub stop_at_walls: bool,
    /// Without friction, a walker that steps its position gathers speed.
    pub friction: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            righting: 50.0,
            pace: Pace::PerTick,
            frame_rate: 60.0,
            jump: true,
            turn: true,
            stop_at_walls: true,
            friction: 0.6,
        }
    }
}

impl Settings {
    /// What the article's code does, quirks included.
    pub fn published() -> Self {
        Self { pace: Pace::PerFrame, jump: false, turn: false, stop_at_walls: false, ..Self::default() }
    }
}

/// The controller. See the [crate's page](crate) for its steps.
#[derive(Clone, Debug, Default)]
pub struct CentreAttractor {
    /// How it behaves. May be changed between ticks.
    pub settings: Settings,
    attractor: Option<BodyId>,
    touched: [Option<BodyId>; MOST_TOUCHED],
    frames: FrameClock,
    jumper: Jumper,
}

impl CentreAttractor {
    /// A controller with these settings.
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    fn choose_attractor(&mut self, tick: &Tick, world: &dyn Surroundings) -> Option<Planet> {
        if tick.upset == Some(Upset::Teleported) {
            self.attractor = None;
        }
        let before = std::mem::take(&mut self.touched);
        world.overlaps(tick.character.capsule, tick.pose, Touch::MARGIN, &mut |contact| {
            let body = Some(contact.body);
            if world.planet(contact.body).is_some()
                && !self.touched.contains(&body)
                && let Some(free) = self.touched.iter_mut().find(|slot| slot.is_none())
            {
                *free = body;
                if !before.contains(&body) {
                    self.attractor = body;
                }
            }
        });
        let planet = self.attractor.and_then(|body| world.planet(body));
        let planet = planet.or_else(|| Planet::underfoot(world, tick.pose.position));
        self.attractor = planet.map(|planet| planet.body);
        planet
    }
}

impl CharacterController for CentreAttractor {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step {
        let (settings, character) = (self.settings, &tick.character);
        let (mut pose, mut velocity) = (tick.pose, tick.velocity);
        let Some(attractor) = self.choose_attractor(tick, world) else {
            return Step::dynamic(pose, velocity, settings.friction);
        };
        let up = attractor.up_at(pose);

        let (attractions, seconds_each) = match settings.pace {
            Pace::PerTick => (1, tick.dt),
            Pace::PerFrame => (self.frames.frames(settings.frame_rate, tick.dt), settings.frame_rate.recip()),
        };
        for _ in 0..attractions {
            pose.rotation = heading::ease(pose.rotation, up, (settings.righting * seconds_each).min(1.0));
        }
        if settings.turn {
            pose.rotation = heading::turn(pose.rotation, tick);
        }

        let mut touch = Touch::feel(world, character.capsule, pose, up);
        if settings.jump && self.jumper.update(tick, world, &mut touch, up, velocity).is_some() {
            velocity = self.jumper.launch(velocity, up, TakeOff::Solved.speed(character, tick.dt));
        }
        // A force lasts for the whole tick, however many times it was added.
        velocity -= up * character.gravity * attractions as f32 * tick.dt;

        let mut walk = self.jumper.steer(tick.intent.direction(pose.rotation), up);
        if settings.stop_at_walls {
            walk = touch.along_wall(walk, up);
        }
        pose.position += walk * character.speed * tick.dt;
        Step::dynamic(pose, velocity, settings.friction).standing_on(touch.ground_body()).with_up(up)
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        let settings = &mut self.settings;
        vec![
            Setting::number("righting", "1/s", 0.1..=200.0, &mut settings.righting)
                .about("How quickly the body rights itself"),
            Setting::choice("pace", &mut settings.pace).about("When gravity is added and the body righted"),
            frame_rate_setting(&mut settings.frame_rate),
            Setting::choice("jump", &mut settings.jump).about("Whether it jumps"),
            Setting::choice("turn", &mut settings.turn).about("Whether it turns"),
            Setting::stop_at_walls(&mut settings.stop_at_walls),
            Setting::friction(&mut settings.friction),
        ]
    }

    fn can(&self, ability: Ability) -> bool {
        match ability {
            Ability::Jump => self.settings.jump,
            Ability::Turn => self.settings.turn,
            _ => true,
        }
    }

    fn needs(&self) -> Needs {
        Needs::Centre
    }
}
