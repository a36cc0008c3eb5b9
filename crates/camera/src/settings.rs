//! What can be tuned.

#[cfg(feature = "reflect")]
use bevy_reflect::std_traits::ReflectDefault;
use gravlab_core::Capsule;
use gravlab_core::glam::{Vec2, Vec3};

gravlab_core::saved_struct! {
    /// How a [`FollowCamera`](crate::FollowCamera) behaves.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[cfg_attr(feature = "reflect", reflect(Default))]
    #[cfg_attr(feature = "serde", serde(default))]
    pub struct Settings {
        /// From the character, when nothing is in the way, m. The default follows the character's size.
        pub distance: f32 = 9_f32.next_up() => with_distance,
        /// How far it looks down, rad.
        pub pitch: f32 = 0.45 => with_pitch,
        /// How near it may come to a surface, m. Too low, and the near plane cuts into the ground. The default follows the character's size.
        pub clearance: f32 = 0.25_f32.next_up() => with_clearance,
        /// How quickly it takes up a new up, 1/s. Too high, and a hop whirls the picture round.
        pub righting: f32 = 6.0 => with_righting,
        /// How quickly it swings round behind the character, 1/s. Leave it at zero when the stick is
        /// relative to the camera, or holding right walks in circles.
        pub trailing: f32 = 0.0 => with_trailing,
        /// How far round from behind the character it trails, rad, positive to the character's right.
        pub bearing: f32 = 0.0 => with_bearing,
        /// How quickly it backs out once the way is clear, 1/s.
        pub recovery: f32 = 4.0 => with_recovery,
        /// The fastest that it turns to a new up, rad/s. Too low, and it falls behind on a tiny planet.
        pub top_turn: f32 = std::f32::consts::TAU => with_top_turn,
        /// A direction in the world to look along, however the character faces: for a side-on game, into its plane.
        pub facing: Option<Vec3> = None => with_facing,
        /// A unit direction in the world to keep as up, in place of the character's: a ceiling then stays overhead.
        pub up: Option<Vec3> = None => with_up,
        /// How long it takes to catch up with the character, s. At zero it is rigid.
        pub damping: f32 = 0.12 => with_damping,
        /// How high a jump goes before the picture follows it, in the character's heights.
        pub dead_zone: f32 = 1.25 => with_dead_zone,
        /// How far ahead of the character it looks, in seconds of its walk.
        pub look_ahead: f32 = 0.25 => with_look_ahead,
        /// Where it aims, to the right of the character's centre and above it, in the character's heights.
        pub aim: Vec2 = Vec2::ZERO => with_aim,
        /// It swings round behind a character that has stood still for this long, unless the player is turning it, s.
        pub recentre_after: Option<f32> = None => with_recentre_after,
        /// How long it takes to change to these settings when it [enters](crate::FollowCamera::enter) their zone, s.
        pub blend_time: f32 = 0.8 => with_blend_time,
    }
}

impl Settings {
    /// The view from the character's eyes.
    pub fn first_person() -> Self {
        let [distance, pitch, damping, dead_zone, look_ahead] = [0.0; 5];
        let aim = Vec2::Y * 0.4;
        Self { distance, pitch, damping, dead_zone, look_ahead, aim, righting: 20.0, ..Self::default() }
    }

    /// The same, with each length that is still the default scaled to a capsule.
    #[must_use]
    pub fn sized_for(self, capsule: Capsule) -> Self {
        let usual = Self::default();
        Self {
            distance: capsule.sized(self.distance, usual.distance),
            clearance: capsule.sized(self.clearance, usual.clearance),
            ..self
        }
    }

    /// These, with a `share` of the framing of some others.
    pub(crate) fn toward(self, other: Self, share: f32) -> Self {
        let mix = |own: f32, other: f32| own + (other - own) * share;
        Self {
            distance: mix(self.distance, other.distance),
            pitch: mix(self.pitch, other.pitch),
            damping: mix(self.damping, other.damping),
            dead_zone: mix(self.dead_zone, other.dead_zone),
            look_ahead: mix(self.look_ahead, other.look_ahead),
            aim: self.aim.lerp(other.aim, share),
            ..self
        }
    }
}
