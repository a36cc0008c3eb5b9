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
mod tests {
    use super::*;

    #[test]
    fn a_second_holds_as_many_frames_as_the_frame_rate() {
        for frame_rate in [30, 60, 144] {
            let mut clock = FrameClock::default();
            let frames: u32 = (0..50).map(|_| clock.frames(frame_rate as f32, 0.02)).sum();
            assert_eq!(frames, frame_rate);
        }
    }

    #[test]
    fn a_tenth_of_a_second_is_always_six_ticks_at_sixty_hertz() {
        let mut timer = Timer::default();
        for tick in 0..100_000 {
            assert_eq!(timer.fires(0.1, 1.0 / 60.0), tick > 0 && tick % 6 == 0, "tick {tick}");
        }
    }
}
