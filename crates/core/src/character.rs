//! The numbers that describe a character, whichever technique moves it.

/// The character's collider: a capsule along the body's own Y axis, centred on its position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// From the soles to the crown, m. At least twice the radius.
    pub height: f32,
    /// Half the width, m.
    pub radius: f32,
}

impl Capsule {
    /// From the centre to the soles, m.
    pub fn half_height(self) -> f32 {
        self.height / 2.0
    }

    /// From the centre to the centre of either rounded end, m.
    pub fn half_segment(self) -> f32 {
        (self.half_height() - self.radius).max(0.0)
    }
}

/// What a designer asks of a character. Every technique reads the same values.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Character {
    /// The collider.
    pub capsule: Capsule,
    /// Walking speed of the capsule's centre over the ground, m/s.
    pub speed: f32,
    /// Height of a standing jump, m.
    pub jump_height: f32,
    /// Strength of gravity, m/s².
    pub gravity: f32,
    /// Jumps allowed between leaving the ground and landing: 1 is a double jump.
    pub air_jumps: u32,
    /// Whether it may jump off the walls that are marked for it.
    pub wall_jumps: bool,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            capsule: Capsule { height: 1.8, radius: 0.4 },
            speed: 5.0,
            jump_height: 2.0,
            gravity: 20.0,
            air_jumps: 0,
            wall_jumps: false,
        }
    }
}
