//! The numbers that describe a character, whichever technique moves it.

use glam::Vec3;

use crate::Feel;

/// The character's collider: a capsule along the body's own Y axis, centred on its position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

    /// A length that is still its default, `usual`, scaled from a hero of 1.8 m to this one. Any other is kept, m.
    ///
    /// A default is one step of rounding above its number, which tells it from the same number when a game sets it.
    #[inline]
    pub fn sized(self, own: f32, usual: f32) -> f32 {
        // By its width too, so that a crouch changes nothing.
        if own == usual { own.next_down() * (self.height / 1.8).max(self.radius / 0.4) } else { own }
    }
}

crate::saved_struct! {
    /// What a designer asks of a character. Every technique reads the same values.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Character {
        /// The collider.
        pub capsule: Capsule = Capsule { height: 1.8, radius: 0.4 } => with_capsule,
        /// Walking speed of the capsule's centre over the ground, m/s.
        pub speed: f32 = 5.0 => with_speed,
        /// Height of a standing jump, m.
        pub jump_height: f32 = 2.0 => with_jump_height,
        /// Strength of gravity, m/s².
        pub gravity: f32 = 20.0 => with_gravity,
        /// Jumps allowed between leaving the ground and landing: 1 is a double jump.
        pub air_jumps: u32 = 0 => with_air_jumps,
        /// Whether it may jump off the walls that are marked for it.
        pub wall_jumps: bool = true => with_wall_jumps,
        /// What it weighs on dynamic bodies, and its share of a blow, kg. Above zero.
        pub mass: f32 = 70.0 => with_mass,
        /// The most that it pushes a dynamic body with, or holds one back with, N.
        pub push_force: f32 = 1000.0 => with_push_force,
        /// The normal of a plane to keep to, for a side-on game. The plane goes through its start, or its
        /// last teleport. An [`Actor`](crate::actor::Actor) holds it there.
        #[doc(alias("2.5D", "locked axis"))]
        pub plane: Option<Vec3> = None => with_plane,
        /// How it answers the player.
        #[cfg_attr(feature = "reflect", reflect(default))]
        #[cfg_attr(feature = "serde", serde(default))]
        pub feel: Feel = Feel::INSTANT => with_feel,
    }
}
