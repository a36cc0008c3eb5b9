//! A tick in which a move flies the body, and the technique rests.

use glam::Vec3;

use super::status::{Stance, Status};
use crate::mover::{Move, Mover, Rules};
use crate::{Disturbance, Motion, Step, Surroundings, Tick, heading};

/// How fast it turns to a new up, rad/s.
const RIGHTING: f32 = 2.0 * std::f32::consts::TAU;

#[derive(Clone, Copy)]
pub(super) struct Flight {
    pub(super) velocity: Vec3,
    pub(super) up: Vec3,
}

impl Flight {
    pub(super) fn step(self, tick: &Tick, world: &dyn Surroundings) -> Step {
        let rotation =
            heading::approach(heading::turn(tick.pose.rotation, tick), self.up, RIGHTING * tick.dt);
        let mut mover = Mover::new(world, tick, Rules::default(), Motion::default());
        mover.advance(Move::new(self.velocity, rotation, self.up, None), tick.dt);
        mover.step()
    }
}

/// After a flight, tells the technique that the body is not where it left it.
///
/// A landing and a lift cannot be told at once, so it returns the launch that must then follow.
pub(super) fn hand_back(status: &Status, tick: &mut Tick, world: &dyn Surroundings) -> Option<Vec3> {
    if status.stance != Stance::Flown
        || matches!(tick.disturbance, Some(Disturbance::Teleported | Disturbance::Launched))
    {
        return None;
    }
    let lift = tick.disturbance.map(|_| (tick.velocity - status.ground_velocity).dot(status.up));
    if status.ground().is_some() {
        *tick = Tick { disturbance: Some(Disturbance::Teleported), ..tick.at_rest(world) };
        return lift.map(|rise| tick.velocity + status.up * rise);
    }
    tick.velocity = status.velocity + status.up * lift.map_or(0.0, |rise| rise - status.rise());
    tick.disturbance = Some(Disturbance::Launched);
    None
}
