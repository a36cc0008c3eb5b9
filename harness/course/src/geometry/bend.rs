//! Wrapping flat designs around a spherical planet.

use gravlab_core::glam::{DQuat, DVec3};
use gravlab_core::solid::Mesh;
use gravlab_core::solid::tessellate::SAG;

use super::place::Place;

/// A flat map laid on a sphere. Its origin is the sphere's own +Y pole, Y is height above the
/// surface, and distances from the origin are kept.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FlatMap {
    pub(crate) radius: f64,
}

impl FlatMap {
    /// Where a point of the map lies in the sphere's frame, standing upright there.
    pub(crate) fn wrap(self, point: DVec3) -> Place {
        let rotation = DQuat::from_scaled_axis(DVec3::Y.cross(point) / self.radius);
        Place::new(rotation * DVec3::Y * (self.radius + point.y), rotation)
    }

    /// Bends a mesh that stands at `place` on the map, and returns it in the sphere's frame.
    /// `None` if that would take more than `most` triangles.
    pub(crate) fn bend(self, mesh: &Mesh, place: Place, most: usize) -> Option<Mesh> {
        let longest = (4.0 * self.radius * SAG).sqrt();
        let mut waiting: Vec<_> =
            mesh.corners().map(|corners| corners.map(|corner| place.to_world(corner))).collect();
        let mut done = Vec::new();
        while let Some([a, b, c]) = waiting.pop() {
            let first = |&[from, to, _]: &[DVec3; 3]| span(from, to);
            let [a, b, c] =
                [[a, b, c], [b, c, a], [c, a, b]].into_iter().max_by(|x, y| first(x).total_cmp(&first(y)))?;
            let is_wide = (b - a).cross(c - a).y.abs() > longest * span(a, b);
            if is_wide {
                let middle = (a + b) / 2.0;
                waiting.extend([[a, middle, c], [middle, b, c]]);
            } else if done.len() as f64 + span(a, b) / longest < most as f64 {
                let pieces = strip([a, b, c], longest).into_iter();
                done.extend(pieces.map(|piece| piece.map(|corner| self.wrap(corner).position)));
            } else {
                return None;
            }
        }
        Some(Mesh::weld(done))
    }
}

/// The length of an edge on the map. Only that is bent.
fn span(from: DVec3, to: DVec3) -> f64 {
    (to - from).with_y(0.0).length()
}

/// The points at which an edge is cut. They depend on that edge alone, so neighbours stay joined.
fn cuts(from: DVec3, to: DVec3, longest: f64) -> Vec<DVec3> {
    let middle = (from + to) / 2.0;
    if span(from, to) <= longest {
        return Vec::new();
    }
    [cuts(from, middle, longest), vec![middle], cuts(middle, to, longest)].concat()
}

/// A narrow triangle, whose first edge is its longest, as one row of short ones.
fn strip([a, b, c]: [DVec3; 3], longest: f64) -> Vec<[DVec3; 3]> {
    let near = cuts(a, b, longest);
    if near.is_empty() {
        return vec![[a, b, c]];
    }
    let far = [cuts(a, c, longest), vec![c], cuts(c, b, longest)].concat();
    let along = |point: &DVec3| point.dot((b - a).with_y(0.0));
    let (mut i, mut j, mut pieces) = (0, 0, vec![[a, near[0], far[0]]]);
    loop {
        let next = match (near.get(i + 1), far.get(j + 1)) {
            (Some(own), other) if other.is_none_or(|other| along(own) <= along(other)) => (i + 1, j),
            (_, Some(_)) => (i, j + 1),
            _ => break,
        };
        pieces.push([near[i], if next.0 > i { near[next.0] } else { far[next.1] }, far[j]]);
        (i, j) = next;
    }
    pieces.push([near[i], b, far[j]]);
    pieces
}

#[cfg(test)]
mod tests;
