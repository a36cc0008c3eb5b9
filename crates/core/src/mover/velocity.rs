//! The character's own velocity.

use glam::Vec3;

use crate::upright::Bend;

/// Kept in parts, because each changes by a rule of its own. In m/s.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Velocity {
    /// Sideways, as the player steers it.
    pub(crate) walk: Vec3,
    /// Sideways, from a launch or from the ground that it left.
    pub(crate) drift: Vec3,
    /// Sideways, left from a launch after landing. Friction wears it away.
    pub(crate) skid: Vec3,
    pub(crate) rise: f32,
    /// The rise of the ground that it left, from which a jump in the air is counted too.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) lift: f32,
    /// Whether it flies as a thrown ball does, and not round the planet as a jump does.
    pub(crate) is_launched: bool,
}

impl Velocity {
    #[inline]
    pub(crate) fn sideways(&self) -> Vec3 {
        self.walk + self.drift + self.skid
    }

    /// Takes up to `speed` off its skid.
    #[inline]
    pub(crate) fn brake(&mut self, speed: f32) {
        self.skid = self.skid.move_towards(Vec3::ZERO, speed);
    }

    /// Comes down on ground over which its frame moves at `passing`.
    #[inline]
    pub(crate) fn land(&mut self, passing: Vec3, up: Vec3, friction: f32) {
        let slip = (self.drift + passing).reject_from_normalized(up);
        if std::mem::take(&mut self.is_launched) {
            // The blow of landing has friction too, so a steep arc ends where it lands.
            self.skid = slip;
            self.brake(friction * (self.rise + passing.dot(up)).abs());
        } else {
            self.walk += slip;
        }
    }

    /// Adds a velocity that is not the player's doing.
    #[inline]
    pub(crate) fn throw(&mut self, velocity: Vec3, up: Vec3) {
        self.rise += velocity.dot(up);
        self.drift += velocity.reject_from_normalized(up);
    }

    /// Follows a change of up from `before` to `after`.
    #[inline]
    pub(crate) fn follow(&mut self, bend: Bend, before: Vec3, after: Vec3) {
        let (Bend::Gradual(turn) | Bend::Abrupt(turn)) = bend;
        (self.walk, self.skid) = (turn * self.walk, turn * self.skid);
        if self.is_launched || matches!(bend, Bend::Abrupt(_)) {
            let thrown = std::mem::take(&mut self.drift) + before * std::mem::take(&mut self.rise);
            self.throw(thrown, after);
        } else {
            // Turning with the ground is what keeps any walk from becoming an orbit.
            self.drift = turn * self.drift;
        }
    }

    /// Loses the sideways velocity that a wall has `stopped`. `spin` is that of the wall itself, as the drift has it.
    #[inline]
    pub(crate) fn meet_wall(&mut self, stopped: Vec3, spin: Vec3) {
        if stopped == Vec3::ZERO {
            return;
        }
        let (into, mut lost) = stopped.normalize_and_length();
        for (part, wall) in
            [(&mut self.drift, spin), (&mut self.skid, Vec3::ZERO), (&mut self.walk, Vec3::ZERO)]
        {
            let share = (*part - wall).dot(into).min(lost).max(0.0);
            (*part, lost) = (*part - into * share, lost - share);
        }
    }
}
