//! Hanging from a ledge.

use gravlab_core::actor::{Control, SpecialMove};
use gravlab_core::glam::Vec3;
use gravlab_core::{BodyFilter, Hit, Pose, Ray, Surroundings, Touch};

use crate::upward::up_at;

/// How far above and below its crown its hands find a ledge, in heights.
const REACH: f32 = 0.2;
/// How far from its axis they may land, in radii. On a small planet, its head leans away from a wall.
const ARMS: [f32; 2] = [1.5, 2.5];
/// How long it lets ledges be after dropping from one, s.
const REST: f32 = 0.3;

gravlab_core::saved_struct! {
    /// Catches the top of a wall that it falls past while the player pushes toward it, if there is room to stand there.
    ///
    /// It hangs with its crown at the ledge. Sideways moves along it, away lets go, and a jump climbs up.
    #[derive(Clone, Copy, Debug)]
    pub struct LedgeGrab {
        /// Of climbing up, m/s. It moves along the ledge at half of this.
        pub speed: f32 = 4.0 => with_speed,
        /// The level direction from the wall that it holds.
        away: Option<Vec3> = None,
        /// Once it is climbing up, how far in it has yet to go, m.
        inward: Option<f32> = None,
        /// Until it may take hold again, s.
        rest: f32 = 0.0,
    }
}

impl LedgeGrab {
    /// Whether it hangs, or is climbing up.
    pub fn is_active(&self) -> bool {
        self.away.is_some()
    }

    /// Drops from the ledge on the next tick.
    pub fn let_go(&mut self) {
        (self.away, self.rest) = (None, REST);
    }
}

/// The top of the wall that is against a capsule at `centre`, down to `depth` metres below its crown.
fn ledge(control: &Control, centre: Vec3, away: Vec3, depth: f32, world: &dyn Surroundings) -> Option<Hit> {
    let (capsule, up) = (control.capsule, control.status.up);
    let over = centre + up * capsule.height * (0.5 + REACH);
    let cast = |from, way, reach| world.cast_ray(Ray::new(from, way, reach), BodyFilter::Everything);
    let arms =
        ARMS.into_iter().map(|arm| arm * capsule.radius).take_while(|&arm| cast(over, -away, arm).is_none());
    let mut hands = arms.filter_map(|arm| cast(over - away * arm, -up, REACH * capsule.height + depth));
    let top = hands.find(|top| Touch::is_ground(top.normal, up))?;
    let standing =
        Pose { position: top.point + up * (capsule.half_height() + capsule.radius / 2.0), ..control.pose };
    let mut has_room = !world.is_dynamic(top.body);
    world.overlaps(capsule, standing, 0.0, &mut |_| has_room = false);
    has_room.then_some(top)
}

impl SpecialMove for LedgeGrab {
    fn update(&mut self, control: &mut Control, world: &dyn Surroundings) {
        let (status, capsule, centre, dt) =
            (control.status, control.capsule, control.pose.position, control.dt);
        let (stick, up) = (control.walk() / control.character.speed.max(f32::EPSILON), status.up);
        self.rest = (self.rest - dt).max(0.0);
        let mut walls = status.walls().map(|wall| wall.normal.reject_from_normalized(up).normalize_or_zero());
        let is_falling = status.ground().is_none() && status.rise() <= 0.0 && self.rest == 0.0;
        let (held, inward) = (self.away.take(), self.inward.take());
        let away = match held {
            Some(held) => walls.find(|wall| wall.dot(held) > 0.7).or(Some(held)),
            None => walls.find(|wall| is_falling && wall.dot(stick) < -0.5),
        };
        let Some(away) = away.filter(|_| control.disturbance.is_none()) else { return };
        let mut inward = inward.filter(|_| held.is_some());
        let depth =
            inward.map_or(REACH * capsule.height - status.rise().min(0.0) * dt, |_| 1.5 * capsule.height);
        let Some(top) = ledge(control, centre, away, depth, world) else { return };
        if inward.is_none() && stick.dot(away) > 0.5 {
            return self.let_go();
        }
        if held.is_some() && control.take_jump() {
            inward.get_or_insert((centre - top.point).dot(away));
        }

        let (height, stride) = ((top.point - centre).dot(up), self.speed * dt);
        let shift = match &mut inward {
            Some(left) if *left <= 0.0 => return control.set_walk(Vec3::ZERO),
            Some(_) if height + capsule.half_height() > 0.0 => {
                up * stride.min(height + 0.51 * capsule.height)
            }
            Some(left) => {
                *left -= stride;
                -away * stride
            }
            None => {
                let along = stick.reject_from_normalized(away).reject_from_normalized(up) * stride / 2.0;
                let goes_on =
                    || ledge(control, centre + along.normalize() * capsule.radius / 2.0, away, depth, world);
                let along = if along != Vec3::ZERO && goes_on().is_some() { along } else { Vec3::ZERO };
                along + up * (height - capsule.half_height()).min(stride).max(-stride)
            }
        };
        control.fly(world.carrying(top.body, centre, dt) + shift / dt, up_at(control, world));
        control.face(-away);
        (self.away, self.inward) = (Some(away), inward);
    }
}
