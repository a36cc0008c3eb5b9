//! Work that is done at some other rate than once a tick.

crate::choice! {
    /// When a technique does its recurring work.
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub enum Pace {
        /// Once a tick, scaled by the tick's length.
        PerTick = "per-tick",
        /// Once a rendered frame, so that the result depends on the player's machine.
        PerFrame = "per-frame",
    }
}

/// Counts the frames that a game would render during each tick.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FrameClock {
    owed: f32,
}

impl FrameClock {
    /// Advances by `dt` seconds and returns the whole frames that fell in them.
    pub fn frames(&mut self, frame_rate: f32, dt: f32) -> u32 {
        self.owed += frame_rate * dt;
        // Rounding to the nearest keeps equal rates at exactly one frame a tick.
        let frames = self.owed.round().max(0.0);
        self.owed -= frames;
        frames as u32
    }
}

/// A timer that fires at the first tick boundary after each interval.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Timer {
    elapsed: f32,
}

impl Timer {
    /// Whether it fired before this tick. An interval of zero fires every tick.
    pub fn fires(&mut self, interval: f32, dt: f32) -> bool {
        // Six ticks of 1/60 s must count as 0.1 s whichever way they round.
        let fired = self.elapsed >= interval - dt * 0.01;
        if fired {
            self.elapsed = (self.elapsed - interval).clamp(0.0, dt);
        }
        self.elapsed += dt;
        fired
    }
}

#[cfg(test)]
mod tests;
