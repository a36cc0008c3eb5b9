//! Telling a level from the scenery far round it.

use gravlab_core::glam::{BVec3, DVec3};

use super::Course;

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
            pieces.extend(body.surface().pieces().map(|((least, greatest), triangles)| {
                let corner = |index: u8| {
                    DVec3::select(BVec3::new(index & 1 > 0, index & 2 > 0, index & 4 > 0), least, greatest)
                };
                let corners = (0..8).map(|index| body.place_at(0.0).to_world(corner(index)));
                let bounds = corners.fold((DVec3::MAX, DVec3::MIN), |(least, greatest), at| {
                    (least.min(at), greatest.max(at))
                });
                (bounds, size(bounds) / (triangles as f64).sqrt())
            }));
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
