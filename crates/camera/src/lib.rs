//! A third-person camera for worlds with no fixed up.
//!
//! It keeps a frame of its own and turns that toward the character's up by the shortest arc. No
//! world axis is involved, so there is no pole at which it spins or flips, and its right is always
//! level in that frame, so it adds no roll. It comes in at once when something is in the way, and
//! eases back out.
//!
//! ```
//! use gravlab_camera::FollowCamera;
//! use gravlab_core::Pose;
//!
//! let mut camera = FollowCamera::default();
//! let character = Pose::default();
//! // Each frame; `follow_in` takes the obstacles from an engine instead.
//! let view = camera.follow(character, character.up(), 1.0 / 60.0, |_, _| None);
//! assert!(view.position.z > 0.0 && view.position.y > 0.0);
//! ```

use gravlab_core::glam::{Quat, Vec2, Vec3};
use gravlab_core::{Capsule, Pose, Ray, Surroundings, heading};

/// Short of straight up or down, where the view would turn over, rad.
const STEEPEST_PITCH: f32 = 1.5;

/// How a [`FollowCamera`] behaves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Settings {
    /// From the character, when nothing is in the way, m.
    pub distance: f32,
    /// How far it looks down, rad.
    pub pitch: f32,
    /// How near it may come to a surface, m. Too low, and the near plane cuts into the ground.
    pub clearance: f32,
    /// How quickly it takes up a new up, 1/s. Too high, and a hop whirls the picture round.
    pub righting: f32,
    /// How quickly it swings round behind the character, 1/s. Leave it at zero when the stick is
    /// relative to the camera, or holding right walks in circles.
    pub trailing: f32,
    /// How far round from behind the character it trails, rad, positive to the character's right.
    pub bearing: f32,
    /// How quickly it backs out once the way is clear, 1/s.
    pub recovery: f32,
    /// The fastest that it turns to a new up, rad/s. Too low, and it falls behind on a tiny planet.
    pub top_turn: f32,
    /// A direction in the world to look along, however the character faces: for a side-on game, into its plane.
    #[cfg_attr(feature = "reflect", reflect(default))]
    #[cfg_attr(feature = "serde", serde(default))]
    pub facing: Option<Vec3>,
    /// A unit direction in the world to keep as up, in place of the character's: a ceiling then stays overhead.
    #[cfg_attr(feature = "reflect", reflect(default))]
    #[cfg_attr(feature = "serde", serde(default))]
    pub up: Option<Vec3>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            distance: 9.0,
            pitch: 0.45,
            clearance: 0.25,
            righting: 6.0,
            trailing: 0.0,
            bearing: 0.0,
            recovery: 4.0,
            top_turn: std::f32::consts::TAU,
            facing: None,
            up: None,
        }
    }
}

gravlab_core::builders!(Settings {
    with_distance => distance: f32,
    with_pitch => pitch: f32,
    with_clearance => clearance: f32,
    with_righting => righting: f32,
    with_trailing => trailing: f32,
    with_bearing => bearing: f32,
    with_recovery => recovery: f32,
    with_top_turn => top_turn: f32,
    with_facing => facing: Option<Vec3>,
    with_up => up: Option<Vec3>,
});

/// The camera. See the [crate's page](crate).
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FollowCamera {
    /// How it behaves. May be changed between frames.
    pub settings: Settings,
    /// Its level frame, and its present distance. `None` until it first follows something.
    state: Option<(Quat, f32)>,
}

impl FollowCamera {
    /// A camera with these settings.
    pub fn new(settings: Settings) -> Self {
        Self { settings, state: None }
    }

    /// Makes the next frame start afresh behind the character, as after a teleport.
    pub fn cut(&mut self) {
        self.state = None;
    }

    /// Swings it round the character: x turns the view to the right and y tips it down, rad.
    pub fn orbit(&mut self, by: Vec2) {
        self.settings.pitch = (self.settings.pitch + by.y).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
        self.settings.bearing -= by.x;
        if let Some((frame, _)) = &mut self.state {
            *frame *= Quat::from_rotation_y(-by.x);
        }
    }

    /// The camera's pose for a frame of `dt` seconds. It looks along its own -Z at `target`.
    ///
    /// `sweep` is given a ray and a radius, and says how far a ball can go along it, if not all the way.
    pub fn follow(
        &mut self,
        target: Pose,
        up: Vec3,
        dt: f32,
        sweep: impl FnOnce(Ray, f32) -> Option<f32>,
    ) -> Pose {
        let (settings, up) = (self.settings, self.settings.up.unwrap_or(up));
        let share = |rate: f32| 1.0 - (-rate * dt).exp();
        let behind = |up| {
            let level = heading::align(target.rotation, up);
            let aside = settings.facing.map(|facing| level.inverse() * -facing);
            level * Quat::from_rotation_y(settings.bearing + aside.map_or(0.0, |back| back.x.atan2(back.z)))
        };
        let (frame, distance) = self.state.get_or_insert_with(|| (behind(up), settings.distance));

        let most = settings.top_turn * dt / (*frame * Vec3::Y).angle_between(up);
        *frame = heading::ease(*frame, up, share(settings.righting).min(most));
        // Which way the character faces means little while it is far from the camera's up.
        let (trailing, agreement) = match settings.facing {
            Some(_) => (settings.righting, 1.0),
            None => (settings.trailing, target.up().dot(*frame * Vec3::Y).max(0.0)),
        };
        let facing = frame.inverse() * behind(*frame * Vec3::Y) * Vec3::Z;
        *frame *= Quat::from_rotation_y(facing.x.atan2(facing.z) * share(trailing) * agreement);

        let rotation = *frame * Quat::from_rotation_x(-settings.pitch.clamp(-STEEPEST_PITCH, STEEPEST_PITCH));
        let back = Ray::new(target.position, rotation * Vec3::Z, settings.distance);
        let free = sweep(back, settings.clearance).unwrap_or(settings.distance);
        *distance = free.min(*distance + (free - *distance) * share(settings.recovery));
        Pose::new(target.position + back.direction * *distance, rotation)
    }

    /// As [`follow`](Self::follow), kept out of an engine's level.
    pub fn follow_in(&mut self, target: Pose, up: Vec3, dt: f32, world: &dyn Surroundings) -> Pose {
        self.follow(target, up, dt, |ray, radius| {
            let ball = Capsule { height: 2.0 * radius, radius };
            world
                .cast_capsule(ball, Pose::new(ray.origin, Quat::IDENTITY), ray.direction, ray.reach)
                .map(|hit| hit.distance)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::{PI, TAU};

    use super::*;

    const DT: f32 = 1.0 / 60.0;

    fn free(_: Ray, _: f32) -> Option<f32> {
        None
    }

    #[test]
    fn a_lap_through_both_poles_turns_it_steadily_with_no_roll() {
        let mut camera = FollowCamera::new(Settings { trailing: 3.0, ..Settings::default() });
        let mut last: Option<Pose> = None;
        for frame in 0..=600 {
            let rotation = Quat::from_rotation_x(-TAU * frame as f32 / 600.0);
            let walker = Pose::new(rotation * Vec3::Y * 11.0, rotation);
            let view = camera.follow(walker, walker.up(), DT, free);
            // The lap is about X, so a camera with no roll or swing of its own keeps X as its right.
            assert!((view.rotation * Vec3::X).abs_diff_eq(Vec3::X, 1e-3), "frame {frame}");
            assert!(view.forward().abs_diff_eq((walker.position - view.position).normalize(), 1e-4));
            assert!(last.is_none_or(|last| last.forward().distance(view.forward()) < 1.01 * TAU / 600.0));
            last = Some(view);
        }
    }

    #[test]
    fn a_reversal_of_up_is_one_smooth_half_turn() {
        let mut camera = FollowCamera::default();
        let mut view = camera.follow(Pose::default(), Vec3::Y, DT, free);
        let (upside_down, mut turned) = (Pose::new(Vec3::ZERO, Quat::from_rotation_z(PI)), 0.0);
        for _ in 0..240 {
            let next = camera.follow(upside_down, Vec3::NEG_Y, DT, free);
            let step = 2.0 * (view.rotation.inverse() * next.rotation).xyz().length().asin();
            assert!(step <= 1.001 * TAU * DT);
            (view, turned) = (next, turned + step);
        }
        assert!((turned - PI).abs() < 0.01, "{turned}");
        assert!(view.position.y < 0.0 && view.position.z > 0.0);
    }

    #[test]
    fn from_the_side_it_looks_into_the_plane_however_the_character_turns_or_hangs() {
        let settings = Settings::default().with_pitch(0.0).with_facing(Some(Vec3::NEG_X));
        for (up, expected) in [(None, Vec3::NEG_Y), (Some(Vec3::Y), Vec3::Y)] {
            let mut camera = FollowCamera::new(settings.with_up(up));
            let first = camera.follow(Pose::default(), Vec3::Y, DT, free);
            let hanging = Pose::new(Vec3::ZERO, Quat::from_rotation_x(PI) * Quat::from_rotation_y(2.0));
            let views: Vec<_> = (0..300).map(|_| camera.follow(hanging, Vec3::NEG_Y, DT, free)).collect();
            assert!([first, views[299]].iter().all(|view| view.position.abs_diff_eq(Vec3::X * 9.0, 1e-2)));
            assert!(views[299].up().abs_diff_eq(expected, 1e-3));
        }
    }

    #[test]
    fn it_comes_in_at_once_and_backs_out_gently() {
        let (mut camera, walker) = (FollowCamera::default(), Pose::default());
        camera.follow(walker, Vec3::Y, DT, free);
        assert!((camera.follow(walker, Vec3::Y, DT, |_, _| Some(2.0)).position.length() - 2.0).abs() < 1e-5);
        let expected = 9.0 - 7.0 * (-4.0 * DT).exp();
        assert!((camera.follow(walker, Vec3::Y, DT, free).position.length() - expected).abs() < 1e-4);
    }
}
