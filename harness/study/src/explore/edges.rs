//! A mesh's sharp edges, and the rims of its holes.

use std::sync::Arc;

use gravlab_core::glam::DVec3;
use gravlab_core::solid::{Mesh, Solid};
use gravlab_course::{Body, angle_between};
use itertools::Itertools;

/// The least turn that is an edge and not a curve, degrees.
const SHARP: f64 = 35.0;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    ends: [DVec3; 2],
    pub(super) kind: EdgeKind,
}

#[derive(Clone, Copy)]
pub(super) enum EdgeKind {
    /// Two faces meet, and the surface turns by this many degrees.
    Crease(f64),
    /// One face ends. It is part of a loop with this middle and this width, m. `outward` is 1 if the faces lie
    /// round the loop, as at a hole in a floor, -1 if they lie within it, as in a sheet, and 0 at the end of a tube.
    Rim { middle: DVec3, width: f64, outward: f64 },
}

impl Edge {
    pub(super) fn closest_to(&self, point: DVec3) -> DVec3 {
        let [from, to] = self.ends;
        from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0))
    }
}

/// In the body's own frame. They are found once for each shape.
pub(super) fn edges(body: &Body) -> Arc<[Edge]> {
    body.surface().derived(|solid: &Solid| find(solid.mesh()))
}

fn find(mesh: &Mesh) -> Arc<[Edge]> {
    let sides = mesh.triangles.iter().enumerate().flat_map(|(face, &[a, b, c])| {
        [(a, b), (b, c), (c, a)].map(|(from, to)| ([from.min(to), from.max(to)], face, from < to))
    });
    let sides: Vec<_> = sides.sorted_unstable().collect();
    let point = |vertex: u32| mesh.vertices[vertex as usize].as_dvec3();
    let normal = |face: usize| {
        let [a, b, c] = mesh.triangles[face].map(point);
        (b - a).cross(c - a).normalize()
    };
    let (mut edges, mut rims) = (Vec::new(), Vec::new());
    for shared in sides.chunk_by(|a, b| a.0 == b.0) {
        match *shared {
            [(ends, face, _)] => rims.push((ends, face)),
            [(ends, one, way), (_, other, other_way)] => {
                // Neighbours that are wound alike go along their edge in opposite ways.
                let angle =
                    angle_between(normal(one), normal(other) * if way == other_way { -1.0 } else { 1.0 });
                if angle >= SHARP {
                    edges.push(Edge { ends: ends.map(point), kind: EdgeKind::Crease(angle) });
                }
            }
            _ => {}
        }
    }
    for joined in loops(&rims) {
        let points = || joined.iter().flat_map(|(ends, _)| ends.map(point));
        let middle = points().sum::<DVec3>() / (2 * joined.len()) as f64;
        let width =
            2.0 * points().map(|point| point.distance(middle)).sum::<f64>() / (2 * joined.len()) as f64;
        let outward = |&(ends, face): &Rim| {
            let ([from, to], corners) = (ends.map(point), mesh.triangles[face].map(point));
            let [into_the_face, out] = [corners.iter().sum::<DVec3>() / 3.0 - from, from - middle]
                .map(|way| way.reject_from(to - from).normalize_or_zero());
            into_the_face.dot(out)
        };
        let outward = joined.iter().map(outward).sum::<f64>() / joined.len() as f64;
        let kind = EdgeKind::Rim { middle, width, outward };
        edges.extend(joined.iter().map(|(ends, _)| Edge { ends: ends.map(point), kind }));
    }
    edges.into()
}

/// The two vertices of an edge that has one face, and that face.
type Rim = ([u32; 2], usize);

/// The rims that join each other.
fn loops(rims: &[Rim]) -> Vec<Vec<Rim>> {
    let ends = rims.iter().enumerate().flat_map(|(index, (ends, _))| ends.map(|end| (end, index)));
    let mut touching = ends.into_group_map();
    let mut is_taken = vec![false; rims.len()];
    let follow = |first: usize| {
        let (mut joined, mut waiting) = (Vec::new(), vec![first]);
        while let Some(index) = waiting.pop() {
            if !std::mem::replace(&mut is_taken[index], true) {
                joined.push(rims[index]);
                waiting.extend(rims[index].0.iter().filter_map(|end| touching.remove(end)).flatten());
            }
        }
        (!joined.is_empty()).then_some(joined)
    };
    (0..rims.len()).filter_map(follow).collect()
}
