//! Climbing walls and ladders.

use gravlab_core::Surroundings;
use gravlab_core::actor::{Control, SpecialMove};

use crate::upward::up_at;

/// A surface within this cosine of up is the top, on which it stands.
const TOP: f32 = 0.9;
/// How long it lets a wall be after jumping off it, s.
const REST: f32 = 0.3;

gravlab_core::saved_struct! {
    /// Takes hold of a wall that is marked as climbable, when the player walks into it.
    ///
    /// Toward the wall is then up, away is down, and sideways is sideways. It climbs over the top, and a jump lets go.
    #[derive(Clone, Copy, Debug)]
    #[doc(alias = "ladder")]
    pub struct Climb {
        /// m/s.
        pub speed: f32 = 2.5 => with_speed,
        is_active: bool = false,
        /// Until it may take hold again, s.
        rest: f32 = 0.0,
    }
}

impl Climb {
    /// Whether it holds a wall.
    pub fn is_active(&self) -> bool {
        self.is_active
    }

    /// Drops from the wall on the next tick.
    pub fn let_go(&mut self) {
        (self.is_active, self.rest) = (false, REST);
    }
}

impl SpecialMove for Climb {
    fn update(&mut self, control: &mut Control, world: &dyn Surroundings) {
        let (status, capsule, marks) = (control.status, control.capsule, world.marks());
        let stick = control.walk() / control.character.speed.max(f32::EPSILON);
        self.rest = (self.rest - control.dt).max(0.0);
        let is_pushing =
            status.walls().any(|wall| marks.is_climbable(wall.body) && wall.normal.dot(stick) < -0.5);
        let was_active = std::mem::take(&mut self.is_active);
        if control.disturbance.is_some() || !was_active && (!is_pushing || self.rest > 0.0) {
            return;
        }

        let mut nearest = None;
        world.overlaps(capsule, control.pose, capsule.radius, &mut |contact| {
            if marks.is_climbable(contact.body) && contact.normal.dot(status.up) < TOP {
                contact.keep_if_closer(&mut nearest);
            }
        });
        let Some(wall) = nearest else { return };
        let up = up_at(control, world);
        let Some(away) = wall.normal.reject_from_normalized(up).try_normalize() else { return };
        let climb = -stick.dot(away);
        if status.ground().is_some() && climb <= 0.0 {
            return;
        }
        if was_active && control.take_jump() {
            control.set_rise((control.character.gravity * control.character.jump_height).sqrt());
            return self.let_go();
        }

        let along = up.reject_from_normalized(wall.normal).normalize_or_zero() * climb;
        let own = (along + stick.reject_from_normalized(away).reject_from_normalized(up)) * self.speed;
        let closing = -wall.normal * (wall.gap.max(0.0) / control.dt).min(self.speed);
        control.fly(world.carrying(wall.body, control.pose.position, control.dt) + own + closing, up);
        control.face(-away);
        self.is_active = true;
    }
}
