//! A launch that lands where it is aimed.

use gravlab_core::actor::{Control, SpecialMove};
use gravlab_core::glam::Vec3;
use gravlab_core::{BodyFilter, BodyId, Motion, Surroundings};

/// How far the curve swings aside, in bows, at an end that faces straight away from the other.
const DETOUR: f32 = 2.0;

/// A place to land.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Target {
    /// The body that it moves with. With `None`, the rest is in world space.
    pub body: Option<BodyId>,
    /// A point on the ground, in that body's frame, m.
    pub place: Vec3,
    /// The direction of up there, in that body's frame.
    pub up: Vec3,
}

impl Target {
    /// Its place and up in world space after `dt` seconds, or `None` if its body is gone.
    fn after(self, dt: f32, world: &dyn Surroundings) -> Option<(Vec3, Vec3)> {
        let motion = self.body.map_or(Some(Motion::default()), |body| world.motion(body))?;
        let later = motion.pose_after(dt);
        Some((later.to_world(self.place), later.rotation * self.up.normalize_or(Vec3::Y)))
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Flight {
    target: Target,
    /// s.
    duration: f32,
    elapsed: f32,
    /// Where its centre was, on the ground that it left.
    start: Option<Target>,
    /// The way round a planet that it must leave or reach from behind.
    side: Option<Vec3>,
    /// Where the start and the target last were, by which a load finds their bodies again.
    #[cfg_attr(feature = "serde", serde(default))]
    ends: Option<[Vec3; 2]>,
}

gravlab_core::saved_struct! {
    /// Flies it along a curve to a [`Target`], which may move, and sets it down there upright.
    ///
    /// The curve leaves along its own up and arrives along the target's. It slides round what is in the way if it can.
    #[derive(Clone, Copy, Debug)]
    pub struct LaunchStar {
        /// How far the curve bows out from the ground at each end, as a share of the distance.
        pub arc: f32 = 0.4 => with_arc,
        flight: Option<Flight> = None,
    }
}

impl LaunchStar {
    /// Starts on the next tick, and lands after `duration` seconds.
    pub fn start(&mut self, target: Target, duration: f32) {
        self.flight = Some(Flight { target, duration, elapsed: 0.0, start: None, side: None, ends: None });
    }

    /// Whether it is flying.
    pub fn is_active(&self) -> bool {
        self.flight.is_some()
    }
}

impl SpecialMove for LaunchStar {
    fn update(&mut self, control: &mut Control, world: &dyn Surroundings) {
        let Some(mut flight) =
            self.flight.take().filter(|flight| flight.start.is_none() || control.disturbance.is_none())
        else {
            return;
        };
        if let (true, Some(start), Some(ends)) = (control.is_loaded, &mut flight.start, flight.ends) {
            for (end, place) in [start, &mut flight.target].into_iter().zip(ends) {
                end.body = end
                    .body
                    .and_then(|_| world.closest_point(place, f32::INFINITY, BodyFilter::Everything))
                    .map(|hit| hit.body);
            }
        }
        let start = *flight.start.get_or_insert_with(|| {
            let body = control.status.ground().map(|ground| ground.body);
            let frame = body.and_then(|body| world.motion(body)).unwrap_or_default().pose;
            let up = frame.rotation.inverse() * control.pose.up();
            Target { body, place: frame.to_own(control.pose.position), up }
        });
        let Some((ground, to_up)) = flight.target.after(control.dt, world) else { return };
        let (from, from_up) =
            start.after(control.dt, world).unwrap_or((control.pose.position, control.pose.up()));
        // A little into the ground, so that it ends standing and not a hair above.
        let to = ground + to_up * (control.capsule.half_height() - 0.01 * control.capsule.radius);

        (flight.elapsed, flight.ends) = (flight.elapsed + control.dt, Some([from, to]));
        let (share, bow) = ((flight.elapsed / flight.duration).min(1.0), self.arc * from.distance(to));
        let along = (to - from).normalize_or(from_up);
        let side = *flight.side.get_or_insert_with(|| {
            let lean = (from_up + to_up + 0.01 * control.pose.forward()).reject_from_normalized(along);
            lean.normalize_or(along.any_orthonormal_vector())
        });
        let handle = |up: Vec3, toward: Vec3| {
            let detour = side.reject_from(up) * DETOUR * (-up.dot(toward)).max(0.0);
            (up + detour) * bow
        };
        let next = bezier([from, from + handle(from_up, along), to + handle(to_up, -along), to], share);
        control.fly((next - control.pose.position) / control.dt, if share < 0.5 { from_up } else { to_up });
        self.flight = (share < 1.0).then_some(flight);
    }
}

fn bezier([a, b, c, d]: [Vec3; 4], share: f32) -> Vec3 {
    let (a, b, c) = (a.lerp(b, share), b.lerp(c, share), c.lerp(d, share));
    a.lerp(b, share).lerp(b.lerp(c, share), share)
}
