//! What a camera needs to know of a course, with no engine: what to look at, and what is in its way.

use gravlab_core::Ray;
use gravlab_core::glam::DVec3;

use super::body::Body;
use super::course::Course;

type Bounds = (DVec3, DVec3);

fn size((least, greatest): Bounds) -> f64 {
    (greatest - least).max_element()
}

impl Course {
    /// The corners of the part where a player would be, if the rest is a backdrop: vast, coarse, and far larger than it.
    pub fn foreground(&self) -> Option<Bounds> {
        /// In character heights: the least backdrop, the least level, and the least of a backdrop's triangles.
        const VAST: f64 = 150.0;
        const ROOMY: f64 = 5.0;
        const COARSE: f64 = 2.5;
        const TIMES_LARGER: f64 = 10.0;
        let (height, whole) = (f64::from(self.character().capsule.height), size(self.bounds()));
        if whole < VAST * height {
            return None;
        }
        let mut pieces = Vec::new();
        for body in self.level() {
            for (own, triangles) in body.surface().pieces() {
                let bounds = body.place_at(0.0).bounds_of(own);
                pieces.push((bounds, size(bounds) / (triangles as f64).sqrt()));
            }
        }
        pieces.sort_by(|a, b| size(a.0).total_cmp(&size(b.0)));
        let grown = pieces.iter().scan(pieces.first()?.0, |all, (own, _)| {
            *all = (all.0.min(own.0), all.1.max(own.1));
            Some(*all)
        });
        let (last, near) =
            grown.enumerate().take_while(|&(_, all)| TIMES_LARGER * size(all) < whole).last()?;
        // Planets that are far apart are no backdrop to each other.
        let is_backdrop = |&(bounds, triangle): &(Bounds, f64)| {
            triangle > COARSE * height && size(bounds) > 2.0 * size(near)
        };
        (size(near) > ROOMY * height && pieces[last + 1..].iter().all(is_backdrop)).then_some(near)
    }
}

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
