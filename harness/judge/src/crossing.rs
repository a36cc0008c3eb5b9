//! Whether a straight line meets a surface.

use gravlab_core::glam::DVec3;
use gravlab_course::Surface;

/// A centre this near a surface has reached it, m.
pub(crate) const TOUCHING: f64 = 1e-3;

/// Whether a straight move meets a surface. It walks the line by distances known to be clear.
pub(crate) fn crosses(surface: &Surface, from: DVec3, to: DVec3) -> bool {
    const MAX_HOPS: usize = 1000;
    let (direction, length) = (to - from).normalize_and_length();
    if surface.distance_at_least(from) > length {
        return false;
    }
    // Only an exact shape's distance has a sign.
    if surface.solid().primitive().is_some()
        && (surface.nearest(from).distance < 0.0) != (surface.nearest(to).distance < 0.0)
    {
        return true;
    }
    let mut along = 0.0;
    for _ in 0..MAX_HOPS {
        let clear = surface.nearest(from + direction * along).distance.abs();
        along += clear;
        if clear < TOUCHING || along > length {
            return clear < TOUCHING;
        }
    }
    false
}
