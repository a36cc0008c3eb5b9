//! Carrying and throwing.

use gravlab_core::actor::{Control, SpecialMove};
use gravlab_core::glam::Vec3;
use gravlab_core::{BodyFilter, BodyId, Disturbance, Portable, Surroundings};

gravlab_core::saved_struct! {
    /// Picks up the nearest dynamic body in front, holds it overhead, and throws it or lets it go.
    ///
    /// The load stays a body of the engine, so walls stop it. If one holds it back, it is dropped. A character with no
    /// body moves nothing, so it cannot carry.
    #[derive(Clone, Copy, Debug)]
    #[doc(alias("pick up", "grab", "lift"))]
    pub struct Carry {
        /// How far from its skin it picks up, m.
        pub reach: f32 = 0.8 => with_reach,
        /// How fast it lifts, m/s.
        pub lift_speed: f32 = 8.0 => with_lift_speed,
        /// Of a throw, over its own velocity, m/s.
        pub throw_speed: f32 = 9.0 => with_throw_speed,
        /// How far above level it throws, rad.
        pub throw_angle: f32 = 25_f32.to_radians() => with_throw_angle,
        order: Option<Order> = None,
        load: Option<Load> = None,
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Order {
    PickUp,
    /// At this share of a throw's speed.
    Release(f32),
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Load {
    body: BodyId,
    /// Where it last was, by which a saved game finds it again.
    position: Vec3,
    /// How far it reaches from there, m.
    radius: f32,
}

impl Carry {
    /// Picks up on the next tick, if its hands are free and there is something in reach.
    pub fn pick_up(&mut self) {
        self.order = Some(Order::PickUp);
    }

    /// Throws its load the way that it faces, on the next tick.
    pub fn throw(&mut self) {
        self.order = Some(Order::Release(1.0));
    }

    /// Tosses its load down just in front, on the next tick.
    pub fn put_down(&mut self) {
        self.order = Some(Order::Release(0.35));
    }

    /// What it carries.
    pub fn load(&self) -> Option<BodyId> {
        self.load.map(|load| load.body)
    }

    fn find(&self, control: &Control, world: &dyn Surroundings) -> Option<Load> {
        let (ground, mut nearest) = (control.status.ground().map(|ground| ground.body), None);
        world.overlaps(control.capsule, control.pose, self.reach, &mut |contact| {
            let is_loose = world.is_dynamic(contact.body) && world.planet(contact.body).is_none();
            if is_loose && ground != Some(contact.body) && contact.normal.dot(control.pose.forward()) < 0.0 {
                contact.keep_if_closer(&mut nearest);
            }
        });
        let (body, position) =
            nearest.and_then(|near| Some((near.body, world.motion(near.body)?.pose.position)))?;
        // From afar, the closest point is the one that sticks out most that way.
        let (right, forward) = control.status.up.any_orthonormal_pair();
        let extent = |way: Vec3| {
            let outmost = world.closest_point(position + way * 100.0, f32::INFINITY, BodyFilter::Body(body));
            outmost.map_or(0.0, |hit| (hit.point - position).dot(way))
        };
        let ways = [right, forward, control.status.up].into_iter().flat_map(|way| [way, -way]);
        Some(Load { body, position, radius: ways.map(extent).fold(0.0, f32::max) })
    }
}

impl SpecialMove for Carry {
    fn update(&mut self, control: &mut Control, world: &dyn Surroundings) {
        let (order, mut load) = (self.order.take(), self.load.take());
        if let Some(load) = load.as_mut().filter(|_| control.is_loaded) {
            let found = world.closest_point(load.position, load.radius + self.reach, BodyFilter::Everything);
            load.body = found.map_or(BodyId::NONE, |hit| hit.body);
        }
        let load =
            load.or_else(|| matches!(order, Some(Order::PickUp)).then(|| self.find(control, world))?);
        let Some(load) = load.filter(|load| world.is_dynamic(load.body)) else { return };
        let Some(position) = world.motion(load.body).map(|motion| motion.pose.position) else { return };

        let (capsule, up, own) = (control.capsule, control.pose.up(), control.status.velocity);
        let offset = position - control.pose.position;
        let overhead = capsule.half_height() + load.radius + capsule.radius / 2.0;
        if offset.length() > overhead + self.reach + load.radius
            || control.disturbance == Some(Disturbance::Teleported)
        {
            return;
        }
        if let Some(Order::Release(share)) = order {
            let way = control.pose.forward() * self.throw_angle.portable_cos()
                + up * self.throw_angle.portable_sin();
            return control.hold(load.body, own + way * self.throw_speed * share);
        }
        // Straight up first, so that it clears the head.
        let is_clear = offset.dot(up) > overhead - capsule.radius / 2.0;
        let error = if is_clear { up * overhead - offset } else { up * (overhead - offset.dot(up)) };
        control.hold(load.body, own + (error / control.dt).clamp_length_max(self.lift_speed));
        self.load = Some(Load { position, ..load });
    }
}
