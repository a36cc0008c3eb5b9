//! Giving any technique the character's feel, by changing what it is asked.

use glam::Vec3;

use super::status::{Stance, Status};
use crate::jump::{Button, Jump};
use crate::{Disturbance, Feel, Momentum, Pose, Surroundings, Tick, heading};

/// The longest press that is a tap, s.
const TAP: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Handling {
    momentum: Momentum,
    button: Button,
    leap: Option<Leap>,
    was_pressed_standing: bool,
}

/// A jump on its way up.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Leap {
    /// Since it began, and from then to its top if it is held, s.
    seconds: f32,
    rise_time: f32,
    /// What multiplies gravity now that the button is let go.
    cut: Option<f32>,
    is_off_a_wall: bool,
}

impl Handling {
    /// Changes a tick, given the `status` of the one before.
    #[inline]
    pub(super) fn shape(&mut self, tick: &mut Tick, status: &Status, world: &dyn Surroundings) {
        let is_pressed = self.button.pressed(tick.intent.jump);
        if tick.character.feel == Feel::INSTANT {
            (self.momentum.walk, self.leap) = (tick.walk(), None);
            return;
        }
        let is_in_the_air = status.has_started && status.ground().is_none();
        let is_ballistic = is_in_the_air && tick.disturbance.is_none() && status.stance != Stance::Flown;
        self.follow_leap(tick, status, is_ballistic);
        self.was_pressed_standing = is_pressed && !is_in_the_air;
        self.walk(tick, status, is_in_the_air);
        if is_ballistic && status.rise() > 0.0 && tick.character.feel.corner_nudge > 0.0 {
            tick.pose.position += round_a_corner(tick, status, world).unwrap_or_default();
        }
        if is_ballistic && !is_pressed {
            let scale = self.gravity_scale(tick, status.rise());
            tick.character.gravity *= scale;
            // An early press may start a jump in this tick, which must leave at its usual speed.
            tick.character.jump_height /= scale;
        }
    }

    fn follow_leap(&mut self, tick: &Tick, status: &Status, is_ballistic: bool) {
        // Not every controller says that it has jumped.
        if let Some(jump) = status.jump.or(self.was_pressed_standing.then_some(Jump::Ground)) {
            let rise_time = status.rise() / tick.character.gravity + tick.dt / 2.0;
            self.leap = Some(Leap { seconds: 0.0, rise_time, cut: None, is_off_a_wall: jump == Jump::Wall });
        }
        let later = self.leap.map(|leap| Leap { seconds: leap.seconds + tick.dt, ..leap });
        self.leap = later.filter(|leap| is_ballistic && leap.seconds < leap.rise_time);
    }

    fn walk(&mut self, tick: &mut Tick, status: &Status, is_in_the_air: bool) {
        let (wish, momentum) = (tick.walk(), &mut self.momentum);
        if tick.disturbance == Some(Disturbance::Teleported) {
            *momentum = Momentum::default();
        }
        if tick.is_forced {
            momentum.walk = wish;
            return;
        }
        if self.leap.is_some_and(|leap| leap.is_off_a_wall) {
            momentum.walk = heading::as_walk(status.walk(), tick);
        } else {
            // A wall has taken its speed. While it pushes on, that is still what climbs a step or moves a crate.
            for wall in status.walls() {
                let away = heading::as_walk(wall.normal, tick).normalize_or_zero();
                if wish.dot(away) >= 0.0 {
                    momentum.walk -= away * momentum.walk.dot(away).min(0.0);
                }
            }
            momentum.steer(&tick.character, &tick.intent, !is_in_the_air, tick.dt);
        }
        if momentum.walk != wish {
            tick.set_walk(momentum.walk);
        }
    }

    /// What multiplies gravity in a tick that begins with this upward speed.
    fn gravity_scale(&mut self, tick: &Tick, rise: f32) -> f32 {
        /// Techniques divide by gravity.
        const FAINTEST: f32 = 1e-5;
        let (feel, pull) = (tick.character.feel, tick.character.gravity * tick.dt);
        if rise <= 0.0 {
            let room = feel.fastest_fall * tick.character.capsule.height + rise;
            return (room / pull).min(feel.fall_gravity).max(FAINTEST);
        }
        let Some(leap) = self.leap.as_mut().filter(|leap| leap.cut.is_some() || !tick.intent.jump) else {
            return 1.0;
        };
        // The share of its height that is still to come. Every tap loses the same, and a later release less.
        let to_come = (1.0 - leap.seconds.min(TAP) / leap.rise_time).powi(2);
        let kept = (1.0 - (1.0 - feel.tap_ratio) / to_come).max(0.0);
        leap.cut.get_or_insert((kept + (1.0 - kept) * pull / rise).recip()).min(rise / pull).max(1.0)
    }
}

/// This tick's part of the shift that takes a rising capsule past an edge overhead, if a small one does.
fn round_a_corner(tick: &Tick, status: &Status, world: &dyn Surroundings) -> Option<Vec3> {
    let (capsule, pose, up, rise) = (tick.character.capsule, tick.pose, status.up, status.rise());
    let (stride, to_its_top) = (rise * tick.dt, rise * rise / (2.0 * tick.character.gravity));
    let hit = world.cast_capsule(capsule, pose, up, (2.0 * capsule.radius).max(stride).min(to_its_top))?;
    let (away, off_centre) = (pose.position - hit.point).reject_from_normalized(up).normalize_and_length();
    let (overlap, margin) = (capsule.radius - off_centre, capsule.radius / 20.0);
    let beside = Pose { position: pose.position + away * (overlap + margin), ..pose };
    let is_a_corner = off_centre > 0.0
        && hit.normal.dot(up) < -0.1
        && overlap <= tick.character.feel.corner_nudge * 2.0 * capsule.radius
        && world.cast_capsule(capsule, pose, away, overlap + margin).is_none()
        && world.cast_capsule(capsule, beside, up, hit.distance + capsule.radius).is_none();
    // At this slant it is clear in time, and the last part takes the margin with it.
    let part = 0.6 * stride;
    is_a_corner.then(|| away * if overlap <= part { overlap + margin } else { part })
}
