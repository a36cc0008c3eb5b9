//! Triangles for exact shapes.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::{DVec2, DVec3};

use super::mesh::Mesh;
use super::primitive::Primitive;
use crate::Portable;

/// How far the triangles of a curved shape may lie from it, m: a tenth of what counts as ground.
pub const SAG: f64 = 0.005;
/// Bounds the triangles of a very large shape, at the cost of more sag.
const MAX_SEGMENTS: f64 = 512.0;
const MAX_SUBDIVISIONS: u32 = 7;

type Triangle = [DVec3; 3];

/// Triangles that lie within [`SAG`] of a shape.
pub fn primitive(shape: Primitive) -> Mesh {
    match shape {
        Primitive::Sphere { radius } => faceted(subdivisions(radius), |_| radius),
        Primitive::Box { half_size } => tiled_box(half_size, f64::INFINITY),
        Primitive::Torus { radius, tube } => {
            let mut profile = arc(DVec2::X * radius, tube, 0.0, TAU);
            profile.pop();
            profile.push(profile[0]);
            lathe(&profile)
        }
        Primitive::Cylinder { radius, half_height } => lathe(
            &[(0.0, -half_height), (radius, -half_height), (radius, half_height), (0.0, half_height)]
                .map(DVec2::from),
        ),
        Primitive::Capsule { radius, half_segment } => {
            let mut profile = arc(DVec2::NEG_Y * half_segment, radius, -FRAC_PI_2, 0.0);
            profile.extend(arc(DVec2::Y * half_segment, radius, 0.0, FRAC_PI_2));
            let last = profile.len() - 1;
            (profile[0].x, profile[last].x) = (0.0, 0.0);
            lathe(&profile)
        }
        Primitive::RoundedBox { half_size, round } => rounded_box(half_size - round, round),
    }
}

/// The most triangles that [`primitive`] makes of a shape, without making them.
pub fn count(shape: Primitive) -> usize {
    let (around, quarter) =
        (|radius| segments(radius, TAU) as usize, |radius| segments(radius, FRAC_PI_2) as usize);
    match shape {
        Primitive::Sphere { radius } => 20 << (2 * subdivisions(radius)),
        Primitive::Box { .. } => 12,
        Primitive::Torus { radius, tube } => 2 * around(radius + tube) * around(tube),
        Primitive::Cylinder { radius, .. } => 4 * around(radius),
        Primitive::Capsule { radius, .. } => 2 * around(radius) * (2 * quarter(radius) + 1),
        Primitive::RoundedBox { .. } => 16 * (quarter(1.0) + 1).pow(2),
    }
}

fn subdivisions(radius: f64) -> u32 {
    // An icosahedron's edge spans 1.1 radians, and a face sags by a sixth of its square.
    let sag = |subdivisions: u32| radius * (1.32 / f64::from(1 << subdivisions)).powi(2) / 6.0;
    (3..MAX_SUBDIVISIONS).find(|&subdivisions| sag(subdivisions) <= SAG).unwrap_or(MAX_SUBDIVISIONS)
}

/// Everything that is `round` from a box: a sphere that is cut into eighths, with each moved to a corner.
fn rounded_box(core: DVec3, round: f64) -> Mesh {
    let quarter = arc(DVec2::ZERO, 1.0, 0.0, FRAC_PI_2);
    let (last, quarter) = (quarter.len() - 1, quarter.into_iter().enumerate());
    // Exactly on the axis, so that the eighths weld at the poles.
    let quarter: Vec<_> =
        quarter.map(|(index, point)| if index == last { DVec2::Y } else { point }).collect();
    // Each unit direction in a plane, with the corner that it belongs to.
    let turned = |by: DVec2| quarter.iter().map(move |&point| (by.rotate(point), by.rotate(DVec2::ONE)));
    let around: Vec<_> =
        [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter().flat_map(turned).collect();
    let upward: Vec<_> = [DVec2::NEG_Y, DVec2::X].into_iter().flat_map(turned).collect();
    let at = |row: usize, column: usize| {
        let ((rise, tier), (out, side)) = (upward[row], around[column % around.len()]);
        DVec3::new(out.x * rise.x, rise.y, out.y * rise.x) * round + DVec3::new(side.x, tier.y, side.y) * core
    };
    let sides = (1..upward.len()).flat_map(|row| (0..around.len()).map(move |column| (row, column)));
    let sides = sides.map(|(row, column)| {
        [at(row - 1, column), at(row, column), at(row, column + 1), at(row - 1, column + 1)]
    });
    let face = |row, corners: [usize; 4]| corners.map(|corner| at(row, corner * quarter.len()));
    Mesh::weld(sides.chain([face(0, [0, 1, 2, 3]), face(upward.len() - 1, [3, 2, 1, 0])]).flat_map(quad))
}

/// Chords enough for `angle` radians of a circle. Two directions of curvature share the sag.
fn segments(radius: f64, angle: f64) -> u32 {
    let per_turn = (PI * (radius / SAG).sqrt()).clamp(16.0, MAX_SEGMENTS);
    (per_turn * angle / TAU / 4.0).ceil() as u32 * 4
}

/// Points along part of a circle, between two angles in radians.
pub fn arc(centre: DVec2, radius: f64, from: f64, to: f64) -> Vec<DVec2> {
    let count = segments(radius, to - from);
    (0..=count)
        .map(|index| {
            centre + DVec2::from_angle(from + (to - from) * f64::from(index) / f64::from(count)) * radius
        })
        .collect()
}

/// Two triangles that fill four corners.
pub fn quad([a, b, c, d]: [DVec3; 4]) -> [Triangle; 2] {
    [[a, b, c], [a, c, d]]
}

/// Turns a profile of (radius, height), which runs upward on its outer side, about the Y axis.
pub fn lathe(profile: &[DVec2]) -> Mesh {
    let count = segments(profile.iter().map(|point| point.x).fold(0.0, f64::max), TAU);
    let at = |point: DVec2, index: u32| {
        let (sin, cos) = (TAU * f64::from(index % count) / f64::from(count)).portable_sin_cos();
        DVec3::new(point.x * cos, point.y, point.x * sin)
    };
    Mesh::weld(profile.windows(2).flat_map(|edge| {
        (0..count).flat_map(|index| {
            quad([at(edge[0], index), at(edge[1], index), at(edge[1], index + 1), at(edge[0], index + 1)])
        })
    }))
}

/// A box whose faces are cut into squares of at most `tile` metres, each of two triangles.
pub fn tiled_box(half_size: DVec3, tile: f64) -> Mesh {
    let counts = (2.0 * half_size / tile).ceil().max(DVec3::ONE);
    let mut triangles = Vec::new();
    for axis in 0..3 {
        for (side, across, along) in
            [(counts[axis], (axis + 1) % 3, (axis + 2) % 3), (0.0, (axis + 2) % 3, (axis + 1) % 3)]
        {
            let at = |column: u32, row: u32| {
                let mut grid = DVec3::splat(side);
                (grid[across], grid[along]) = (column.into(), row.into());
                (grid / counts * 2.0 - 1.0) * half_size
            };
            for column in 0..counts[across] as u32 {
                for row in 0..counts[along] as u32 {
                    triangles.extend(quad([
                        at(column, row),
                        at(column + 1, row),
                        at(column + 1, row + 1),
                        at(column, row + 1),
                    ]));
                }
            }
        }
    }
    Mesh::weld(triangles)
}

/// An icosahedron with each face split into 4^`subdivisions`, whose vertex in each unit direction
/// is at `radius_toward` it.
pub fn faceted(subdivisions: u32, radius_toward: impl Fn(DVec3) -> f64) -> Mesh {
    // A vertex at each pole, and two rings of five between them.
    let ring = |index: u32| {
        let (sin, cos) = (TAU * f64::from(index % 10) / 10.0).portable_sin_cos();
        DVec3::new(2.0 * cos, if index.is_multiple_of(2) { 1.0 } else { -1.0 }, -2.0 * sin).normalize()
    };
    let mut triangles: Vec<Triangle> = (0..10)
        .step_by(2)
        .flat_map(|index| {
            let [a, b, c, d] = [0, 1, 2, 3].map(|next| ring(index + next));
            [[DVec3::Y, a, c], [a, b, c], [c, b, d], [DVec3::NEG_Y, d, b]]
        })
        .collect();
    for _ in 0..subdivisions {
        let split = |[a, b, c]: Triangle| {
            let [ab, bc, ca] = [a + b, b + c, c + a].map(DVec3::normalize);
            [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
        };
        triangles = triangles.into_iter().flat_map(split).collect();
    }
    Mesh::weld(
        triangles.into_iter().map(|corners| corners.map(|direction| direction * radius_toward(direction))),
    )
}

#[cfg(test)]
mod tests;
