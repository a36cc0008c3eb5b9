//! The hands on the controls: a course's inputs, its stick and its pilot, as one input.

use gravlab_core::glam::{DVec2, DVec3, Quat, Vec2};
use gravlab_core::{Portable, Stick};

use super::course::Course;
use super::route::Checkpoint;
use super::script::Input;
use crate::geometry::Place;

/// Works out what one character is asked on each tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Player {
    progress: Progress,
    stick: Stick,
    /// The pilot holds jump until this time, s.
    holds_until: f64,
    /// It has passed a checkpoint that asks for a jump, and has yet to press.
    owes_jump: bool,
}

impl Player {
    /// Degrees a second of the pilot's turn for each degree that the checkpoint is off to the side.
    pub const GAIN: f64 = 3.0;

    /// How long the pilot holds jump, s: as long as a jump rises where gravity is weakest.
    pub fn jump_hold(course: &Course) -> f64 {
        (2.0 * f64::from(course.character().jump_height) / course.weakest_gravity()).sqrt()
    }

    /// One whose stick only strafes, for a controller that cannot turn.
    pub fn strafing() -> Self {
        Self { stick: Stick::default().with_turn_gain(0.0), ..Self::default() }
    }

    /// `scripted`, plus the pilot's steering and jumps if the course has a pilot.
    pub fn pilot(&mut self, course: &Course, time: f64, body: Place, scripted: Input) -> Input {
        if course.pilot_from().is_none_or(|from| time < from) {
            return scripted;
        }
        let before = self.progress.passed;
        self.progress.advance(course, time, body.position, body.position);
        self.owes_jump |= course.checkpoints()[before..self.progress.passed].iter().any(|each| each.jump);
        let mut own = Input::new(DVec2::ZERO, 0.0, self.holds_jump(course, time));
        if let Some(checkpoint) = course.checkpoints().get(self.progress.passed) {
            let target = body.to_local(checkpoint.position_at(course, time));
            own.walk = DVec2::new(target.x, -target.z).normalize_or(DVec2::Y);
            // Seen from the side, a character only goes left and right.
            if course.character().plane.is_none() {
                own.turn = (-own.walk.x).portable_atan2(own.walk.y).to_degrees() * Self::GAIN;
            }
        }
        scripted.plus(own).clamped()
    }

    /// It lets go for a tick before pressing again.
    fn holds_jump(&mut self, course: &Course, time: f64) -> bool {
        if self.owes_jump && self.holds_until > 0.0 {
            self.holds_until = 0.0;
        } else if std::mem::take(&mut self.owes_jump) {
            self.holds_until = time + Self::jump_hold(course);
        } else if time >= self.holds_until {
            self.holds_until = 0.0;
        }
        self.holds_until > 0.0
    }

    /// `input`, plus the walk and turn that its stick means under a camera.
    pub fn steer(&mut self, course: &Course, input: Input, [camera, body]: [Quat; 2], dt: f32) -> Input {
        let mut steered = self.stick.intent(input.stick.as_vec2(), camera, body, dt);
        let most = course.character().feel.turn_speed;
        if steered.turn.abs() > most {
            let untaken = (steered.turn - most.copysign(steered.turn)) * dt;
            (steered.turn, steered.walk) =
                (most.copysign(steered.turn), Vec2::from_angle(untaken).rotate(steered.walk));
            self.stick.fell_short(untaken);
        }
        let sum = input.plus(steered.into());
        // A stick's walk is limited already, and doing it again would round it.
        if input.walk == DVec2::ZERO { sum } else { sum.clamped() }
    }
}

impl Checkpoint {
    /// Where it is on its course at `time`.
    pub fn position_at(&self, course: &Course, time: f64) -> DVec3 {
        self.anchor.at(course.bodies(), time).position
    }
}

/// How far along the checkpoints a character is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// How many it has passed.
    pub passed: usize,
}

impl Progress {
    /// Takes in a straight move that ends at `time`. Returns how far it missed the next checkpoint by.
    pub fn advance(&mut self, course: &Course, time: f64, from: DVec3, to: DVec3) -> Option<f64> {
        while let Some(checkpoint) = course.checkpoints().get(self.passed) {
            let (target, line) = (checkpoint.position_at(course, time) - from, to - from);
            let along = (target.dot(line) / line.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            let miss = target.distance(line * along);
            if miss > checkpoint.within {
                return Some(miss);
            }
            self.passed += 1;
        }
        None
    }
}
