//! What the player presses on each tick.

use gravlab_core::Intent;
use gravlab_core::glam::DVec2;

/// An [`Intent`] in the units and precision of files.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// Right and forward, as shares of the walking speed.
    pub walk: DVec2,
    /// Degrees/s, positive to the left.
    pub turn: f64,
    /// Whether jump is held.
    pub jump: bool,
    /// Right and forward as the camera sees them. In a trace, `walk` and `turn` include what it asked for.
    pub stick: DVec2,
    /// The acceleration of a jetpack along the character's up, m/s².
    pub thrust: f64,
}

impl Input {
    /// An input from its parts.
    pub fn new(walk: DVec2, turn: f64, jump: bool) -> Self {
        Self { walk, turn, jump, ..Self::default() }
    }

    /// What a controller is given.
    pub fn to_intent(self) -> Intent {
        Intent::new(self.walk.as_vec2(), self.turn.to_radians() as f32, self.jump)
    }

    /// Either may hold jump, and the rest adds. The walk may come out too long.
    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            walk: self.walk + other.walk,
            turn: self.turn + other.turn,
            jump: self.jump || other.jump,
            stick: self.stick + other.stick,
            thrust: self.thrust + other.thrust,
        }
    }

    /// The same, with the walk and the stick limited to full speed.
    pub fn clamped(self) -> Self {
        Self { walk: self.walk.clamp_length_max(1.0), stick: self.stick.clamp_length_max(1.0), ..self }
    }
}

impl From<Intent> for Input {
    fn from(intent: Intent) -> Self {
        Self::new(intent.walk.as_dvec2(), f64::from(intent.turn).to_degrees(), intent.jump)
    }
}

/// The mean of a script's inputs between two times, for a trace at another rate than `tick_rate`.
pub(crate) fn mean_input(script: &[Input], tick_rate: f64, times: [f64; 2]) -> Input {
    /// A recorded time that is this near a tick's start, in ticks, is that start.
    const SAME: f64 = 0.01;
    let snap = |time: f64| if (time - time.round()).abs() < SAME { time.round() } else { time };
    let [from, to] = times.map(|time| snap(time * tick_rate));
    let covered = script.iter().enumerate().take(to.ceil() as usize).skip(from as usize);
    covered.filter(|_| to > from).fold(Input::default(), |sum, (tick, input)| {
        let share = (to.min(tick as f64 + 1.0) - from.max(tick as f64)) / (to - from);
        let Input { walk, turn, jump, stick, thrust } = *input;
        sum.plus(Input {
            walk: walk * share,
            turn: turn * share,
            jump,
            stick: stick * share,
            thrust: thrust * share,
        })
    })
}

/// The first tick that starts at or after `time`.
pub(crate) fn first_tick_from(time: f64, tick_rate: f64) -> usize {
    // The product may round either way, so settle it by the same division that times the ticks.
    let tick = (time * tick_rate).round();
    (if tick / tick_rate < time { tick + 1.0 } else { tick }) as usize
}
