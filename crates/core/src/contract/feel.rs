//! How a character answers the player.

/// How a character starts, stops, turns and jumps. An [`Actor`](crate::actor::Actor) gives it to any technique.
///
/// ```
/// use gravlab_core::{Character, Feel};
///
/// let hero = Character::default().with_feel(Feel::GALAXY.with_stop_time(0.4));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Feel {
    /// From rest to nine tenths of the speed asked for, s.
    pub start_time: f32,
    /// From a walk to a tenth of its speed, s.
    pub stop_time: f32,
    /// From a walk, through a skid, to nine tenths of the opposite one, s. `None` is a stop and then a start.
    pub reverse_time: Option<f32>,
    /// The fastest that its body turns, and its walk on the ground, rad/s.
    pub turn_speed: f32,
    /// The share of a change of walk that it makes in a quarter second in the air, from 0 to 1.
    pub air_control: f32,
    /// The height of a jump that is tapped for up to 0.1 s, over that of a held one, from 0 to 1.
    pub tap_ratio: f32,
    /// Multiplies gravity on the way down. At least 1.
    pub fall_gravity: f32,
    /// The speed at which a fall stops gaining, in its own heights a second.
    pub fastest_fall: f32,
    /// How far a jump is shifted to get round a corner overhead, as a share of its width, from 0 to 0.5.
    pub corner_nudge: f32,
}

impl Feel {
    /// It does all that is asked within a tick, and every jump is a full one.
    pub const INSTANT: Self = Self {
        start_time: 0.0,
        stop_time: 0.0,
        reverse_time: None,
        turn_speed: 180_000_f32.to_radians(),
        air_control: 1.0,
        tap_ratio: 1.0,
        fall_gravity: 1.0,
        fastest_fall: 1e6,
        corner_nudge: 0.0,
    };

    /// After Super Mario Galaxy: it gathers speed, skids, and is committed to its jumps.
    pub const GALAXY: Self = Self {
        start_time: 0.5,
        stop_time: 0.25,
        reverse_time: Some(0.45),
        turn_speed: 516_f32.to_radians(),
        air_control: 0.38,
        tap_ratio: 0.73,
        fastest_fall: 13.0,
        corner_nudge: 0.5,
        ..Self::INSTANT
    };

    /// After Celeste: it answers within a few frames, on the ground and in the air.
    pub const PRECISE: Self = Self {
        start_time: 0.08,
        stop_time: 0.08,
        reverse_time: Some(0.16),
        air_control: 0.9,
        tap_ratio: 0.55,
        fastest_fall: 14.5,
        corner_nudge: 0.5,
        ..Self::INSTANT
    };

    /// Each preset, with its name.
    pub const PRESETS: [(&str, Self); 3] =
        [("instant", Self::INSTANT), ("galaxy", Self::GALAXY), ("precise", Self::PRECISE)];

    /// The share of a change of speed that its times are to.
    pub const MOSTLY: f32 = 0.9;

    /// Its name, if it is a preset.
    pub fn name(self) -> Option<&'static str> {
        Self::PRESETS.into_iter().find(|&(_, preset)| preset == self).map(|(name, _)| name)
    }

    /// The preset after this one, with its name, for a key that steps through them.
    pub fn next_preset(self) -> (&'static str, Self) {
        let own = Self::PRESETS.iter().position(|&(_, preset)| preset == self);
        Self::PRESETS[own.map_or(0, |own| (own + 1) % Self::PRESETS.len())]
    }

    /// Its [`reverse_time`](Self::reverse_time), or that of a stop and a start, s.
    pub fn reversal(self) -> f32 {
        self.reverse_time.unwrap_or(self.stop_time / Self::MOSTLY + self.start_time)
    }

    /// The longest that it takes to make all of any change of walk on the ground, s.
    pub fn longest_change(self) -> f32 {
        // A turn at once is not worth counting.
        let turn =
            Some(std::f32::consts::PI / self.turn_speed).filter(|&seconds| seconds > 2e-3).unwrap_or(0.0);
        (self.reversal().max(self.start_time).max(self.stop_time) / Self::MOSTLY).max(turn)
    }
}

impl Default for Feel {
    fn default() -> Self {
        Self::INSTANT
    }
}

crate::builders!(Feel {
    with_start_time => start_time: f32,
    with_stop_time => stop_time: f32,
    with_reverse_time => reverse_time: Option<f32>,
    with_turn_speed => turn_speed: f32,
    with_air_control => air_control: f32,
    with_tap_ratio => tap_ratio: f32,
    with_fall_gravity => fall_gravity: f32,
    with_fastest_fall => fastest_fall: f32,
    with_corner_nudge => corner_nudge: f32,
});
