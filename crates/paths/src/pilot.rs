//! Steering along one leg of a route. A trial uses it too, so a walker does what was tried.

use gravlab_core::actor::{Actor, Status};
use gravlab_core::glam::{Quat, Vec2, Vec3};
use gravlab_core::{Intent, Portable, Surroundings, Tick};

use crate::site::cast;

/// How a leg is travelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Gait {
    #[default]
    Walk,
    /// It walks off an edge.
    Drop,
    /// It runs to an edge or a wall, and jumps there.
    Leap,
    /// It jumps straight up, and then steers across.
    Hop,
    /// It falls through a one-way platform.
    Through,
}

/// The end of a leg.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aim {
    /// Of the capsule, when it stands there.
    pub(crate) centre: Vec3,
    pub(crate) gait: Gait,
    /// Whether it must be able to stop there.
    pub(crate) is_stop: bool,
}

/// What it remembers within a leg.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pilot {
    /// Whether it has begun its jump or its drop.
    has_taken_off: bool,
    /// The nearest that it has been, m, and how long it has stood since, s.
    nearest: Option<f32>,
    pub(crate) stalled: f32,
}

/// How long its walk lags behind what it asks for, s.
fn lag(tick: &Tick, status: &Status) -> f32 {
    let feel = tick.character.feel;
    if status.ground().is_some() {
        0.6 * feel.stop_time
    } else {
        (-0.25 / (1.0 - feel.air_control).portable_ln()).clamp(0.0, 2.0)
    }
}

impl Aim {
    pub(crate) fn is_reached(&self, tick: &Tick, status: &Status) -> bool {
        let (radius, offset) = (tick.character.capsule.radius, self.centre - tick.pose.position);
        let (level, walk) = (offset.reject_from_normalized(status.up), status.walk());
        let is_there = if self.is_stop {
            level.length() < radius / 4.0 && walk.length() * lag(tick, status) < radius / 4.0
        } else {
            level.length() < (radius / 2.0).max(walk.length() * tick.dt)
                || level.length() < 2.0 * radius && level.dot(walk) < 0.0
        };
        is_there && status.ground().is_some() && offset.dot(status.up).abs() < 1.25 * radius
    }
}

impl Pilot {
    /// Whether it has got no nearer for this many seconds, beyond what its feel explains.
    pub(crate) fn is_stalled(&self, seconds: f32, tick: &Tick) -> bool {
        self.stalled > seconds + tick.character.feel.longest_change()
    }

    /// The intent for one tick. It turns toward its walk if it `can_turn`.
    pub(crate) fn steer(
        &mut self,
        aim: Aim,
        actor: &mut Actor,
        can_turn: bool,
        tick: &Tick,
        world: &dyn Surroundings,
    ) -> Intent {
        /// How fast it faces its walk, 1/s.
        const TURNING: f32 = 12.0;
        let (status, character, position) = (actor.status(), &tick.character, tick.pose.position);
        let (up, offset, is_grounded) = (status.up, aim.centre - position, status.ground().is_some());
        let level = offset.reject_from_normalized(up);
        let way = level.normalize_or_zero();
        if self.nearest.is_none_or(|nearest| offset.length() < nearest - 0.02 * character.speed) {
            (self.nearest, self.stalled) = (Some(offset.length()), 0.0);
        } else if is_grounded {
            self.stalled += tick.dt;
        }

        let is_at_the_brink = || {
            let (ahead, capsule) = (position + way * status.walk().length() * tick.dt, character.capsule);
            status.walls().any(|wall| wall.normal.dot(way) < -0.3)
                || cast(world, ahead, -up, capsule.half_height() + 1.25 * capsule.radius).is_none()
        };
        let takes_off =
            || matches!(aim.gait, Gait::Hop | Gait::Through) || aim.gait == Gait::Leap && is_at_the_brink();
        let is_starting = !self.has_taken_off && takes_off();
        self.has_taken_off |= is_starting;
        let is_rising = is_starting || self.has_taken_off && !is_grounded && status.rise() > 0.0;

        let lag = lag(tick, status);
        let walk = if aim.gait == Gait::Hop && is_rising && offset.dot(up) > 0.0 {
            Vec3::ZERO
        } else if aim.is_stop || !is_grounded {
            // It aims where it would come to rest.
            ((level - status.walk() * lag) / (character.speed * (lag / 2.0).max(tick.dt)))
                .clamp_length_max(1.0)
        } else {
            way
        };
        let own = tick.pose.rotation.inverse() * level;
        let faces = can_turn && level.length() > character.capsule.radius / 2.0;
        let most = character.feel.turn_speed;
        let wanted = (-own.x).portable_atan2(-own.z) * TURNING.min(1.0 / tick.dt);
        let turn = if faces { wanted.min(most).max(-most) } else { 0.0 };
        let walk = (tick.pose.rotation * Quat::from_rotation_y(turn * tick.dt)).inverse() * walk;
        if aim.gait == Gait::Through && is_starting {
            actor.drop_through();
        }
        let walk = Some(Vec2::new(walk.x, -walk.z)).filter(|walk| walk.is_finite()).unwrap_or_default();
        Intent::new(walk, turn, is_rising && aim.gait != Gait::Through)
    }
}
