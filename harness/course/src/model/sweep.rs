//! Finding what is in a camera's way, with no engine.

use gravlab_core::Ray;

use super::body::Body;
use super::course::Course;

impl Course {
    /// How far a ball of `radius` can go along a ray at `time`, if not all the way, among the bodies
    /// that `blocks` picks. For a camera.
    pub fn sweep(&self, time: f64, ray: Ray, radius: f32, blocks: impl Fn(&Body) -> bool) -> Option<f32> {
        /// A hop shorter than this has reached the surface, m.
        const REACHED: f64 = 0.005;
        const MAX_HOPS: usize = 200;
        let (origin, direction) = (ray.origin.as_dvec3(), ray.direction.as_dvec3());
        let stop = |body: &Body| {
            let (place, mut along) = (body.place_at(time), 0.0);
            let clear =
                |along| body.surface.nearest(place.to_local(origin + direction * along)).distance.abs();
            // From nearer than the radius already, it may go on if it comes no nearer.
            let radius = f64::from(radius).min(clear(0.0) / 2.0);
            for _ in 0..MAX_HOPS {
                let hop = clear(along) - radius;
                along += hop.max(0.0);
                if hop < REACHED || along > f64::from(ray.reach) {
                    break;
                }
            }
            along as f32
        };
        self.bodies()
            .iter()
            .filter(|body| body.exists_at(time) && blocks(body))
            .map(stop)
            .reduce(f32::min)
            .filter(|&along| along < ray.reach)
    }
}
