//! Triangles for the shapes that a course can name.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use gravlab_core::glam::{DVec2, DVec3};

use super::{Mesh, Primitive};

/// How far the triangles of a curved shape may lie from it, m: a tenth of what counts as ground.
pub(super) const SAG: f64 = 0.005;
/// Bounds the triangles of a very large shape, at the cost of more sag.
const MOST_SEGMENTS: f64 = 512.0;
const MOST_SUBDIVISIONS: u32 = 7;

type Triangle = [DVec3; 3];

pub(crate) fn primitive(shape: Primitive) -> Mesh {
    match shape {
        Primitive::Sphere { radius } => {
            // An icosahedron's edge spans 1.1 radians, and a face sags by a sixth of its square.
            let sag = |subdivisions: u32| radius * (1.32 / f64::from(1 << subdivisions)).powi(2) / 6.0;
            let fine_enough = (3..MOST_SUBDIVISIONS).find(|&subdivisions| sag(subdivisions) <= SAG);
            faceted(fine_enough.unwrap_or(MOST_SUBDIVISIONS), |_| radius)
        }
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
    }
}

/// A sphere with a ridge round its equator, over which the surface turns by `angle` radians.
pub(crate) fn ridged(radius: f64, angle: f64) -> Mesh {
    let mut profile = arc(DVec2::ZERO, radius, -FRAC_PI_2, -angle / 2.0);
    profile[0].x = 0.0;
    let north: Vec<_> = profile.iter().rev().map(|point| point.with_y(-point.y)).collect();
    profile.push(DVec2::X * radius / (angle / 2.0).cos());
    lathe(&[profile, north].concat())
}

/// Chords enough for `angle` radians of a circle. Two directions of curvature share the sag.
fn segments(radius: f64, angle: f64) -> u32 {
    let per_turn = (PI * (radius / SAG).sqrt()).clamp(16.0, MOST_SEGMENTS);
    (per_turn * angle / TAU / 4.0).ceil() as u32 * 4
}

fn arc(centre: DVec2, radius: f64, from: f64, to: f64) -> Vec<DVec2> {
    let count = segments(radius, to - from);
    (0..=count)
        .map(|index| {
            centre + DVec2::from_angle(from + (to - from) * f64::from(index) / f64::from(count)) * radius
        })
        .collect()
}

fn quad([a, b, c, d]: [DVec3; 4]) -> [Triangle; 2] {
    [[a, b, c], [a, c, d]]
}

/// Turns a profile of (radius, height), which runs upward on its outer side, about the Y axis.
fn lathe(profile: &[DVec2]) -> Mesh {
    let count = segments(profile.iter().map(|point| point.x).fold(0.0, f64::max), TAU);
    let at = |point: DVec2, index: u32| {
        let (sin, cos) = (TAU * f64::from(index % count) / f64::from(count)).sin_cos();
        DVec3::new(point.x * cos, point.y, point.x * sin)
    };
    Mesh::weld(profile.windows(2).flat_map(|edge| {
        (0..count).flat_map(|index| {
            quad([at(edge[0], index), at(edge[1], index), at(edge[1], index + 1), at(edge[0], index + 1)])
        })
    }))
}

/// A box whose faces are cut into squares of at most `tile` metres, each of two triangles.
pub(crate) fn tiled_box(half_size: DVec3, tile: f64) -> Mesh {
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

/// A rectangle of no thickness in its own XY plane, facing +Z.
pub(crate) fn sheet(size: DVec2) -> Mesh {
    Mesh::weld(quad(
        [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
            .map(|corner| (DVec2::from(corner) * size).extend(0.0)),
    ))
}

/// An icosahedron with each face split into 4^`subdivisions`, whose vertex in each unit direction
/// is at `radius_toward` it.
pub(crate) fn faceted(subdivisions: u32, radius_toward: impl Fn(DVec3) -> f64) -> Mesh {
    // A vertex at each pole, and two rings of five between them.
    let ring = |index: u32| {
        let (sin, cos) = (TAU * f64::from(index % 10) / 10.0).sin_cos();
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

/// Rolling hills between -1 and 1, as a function of a unit direction. A seed fixes them for good.
pub(crate) fn hills(seed: u32) -> impl Fn(DVec3) -> f64 {
    const WAVES: u32 = 4;
    // Golden-ratio steps rather than a random generator, whose numbers may change between versions.
    let scatter = move |index: u32| {
        (f64::from(index) + 31.0 * f64::from(seed)).powi(2).mul_add(0.618_033_988_749_895, 0.3).fract()
    };
    move |direction| {
        let wave = |wave: u32| {
            let [x, y, z, phase] = [0, 1, 2, 3].map(|part| scatter(4 * wave + part));
            let across = (DVec3::new(x, y, z) - 0.5).normalize_or(DVec3::X);
            (f64::from(5 + 2 * wave) * across.dot(direction) + TAU * phase).sin()
        };
        (0..WAVES).map(wave).sum::<f64>() / f64::from(WAVES)
    }
}

/// A solid that rises from its origin toward -Z through these points of (distance, height), stays
/// level for `landing` metres, and drops back to height zero.
pub(crate) fn climb(mut profile: Vec<DVec2>, landing: f64, width: f64) -> Mesh {
    let top = profile.last().copied().unwrap_or_default();
    let heel = DVec2::new(top.x + landing, 0.0);
    profile.extend([heel.with_y(top.y), heel]);
    let at = |point: DVec2, side: f64| DVec3::new(side * width / 2.0, point.y, -point.x);
    let edges = std::iter::once(&DVec2::ZERO).chain(&profile).zip(profile.iter().chain([&DVec2::ZERO]));
    Mesh::weld(edges.flat_map(|(&from, &to)| {
        let [first, second] = quad([at(from, -1.0), at(from, 1.0), at(to, 1.0), at(to, -1.0)]);
        // Every point of the profile can be seen from the heel, so the sides are fans from it.
        [
            first,
            second,
            [at(heel, 1.0), at(to, 1.0), at(from, 1.0)],
            [at(heel, -1.0), at(from, -1.0), at(to, -1.0)],
        ]
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_solid(mesh: &Mesh, volume: f64) {
        assert!(mesh.is_closed());
        assert!((mesh.volume() / volume - 1.0).abs() < 0.005, "{} against {volume}", mesh.volume());
    }

    #[test]
    fn every_primitive_is_closed_has_its_volume_and_lies_on_its_surface() {
        for (shape, volume) in [
            (Primitive::Sphere { radius: 10.0 }, 4.0 / 3.0 * PI * 1000.0),
            (Primitive::Box { half_size: DVec3::new(1.0, 2.0, 3.0) }, 48.0),
            (Primitive::Torus { radius: 10.0, tube: 3.0 }, 2.0 * PI * PI * 90.0),
            (Primitive::Cylinder { radius: 4.0, half_height: 3.0 }, PI * 96.0),
            (Primitive::Capsule { radius: 3.0, half_segment: 2.0 }, PI * 72.0),
        ] {
            let mesh = primitive(shape);
            assert_solid(&mesh, volume);
            for [a, b, c] in mesh.corners() {
                let nearest = shape.nearest((a + b + c) / 3.0);
                assert!(nearest.distance.abs() <= SAG, "{shape:?} sags by {}", nearest.distance);
                assert!(nearest.away.dot((b - a).cross(c - a).normalize()) > 0.99);
            }
        }
    }

    #[test]
    fn stairs_ramps_and_tiles_are_closed_and_have_their_volumes() {
        assert_solid(&climb(vec![DVec2::new(4.0, 3.0)], 2.0, 5.0), (6.0 + 6.0) * 5.0);
        assert_solid(&climb(vec![DVec2::new(4.0, 3.0)], 0.0, 5.0), 30.0);
        let two_steps = [(0.0, 1.0), (1.0, 1.0), (1.0, 2.0), (2.0, 2.0)].map(DVec2::from);
        assert_solid(&climb(two_steps.to_vec(), 0.0, 2.0), 6.0);
        let tiles = tiled_box(DVec3::new(2.0, 0.5, 1.0), 1.0);
        assert_solid(&tiles, 8.0);
        assert_eq!(tiles.triangles.len(), 2 * 2 * (8 + 4 + 2));
    }

    #[test]
    fn faceted_spheres_have_the_usual_face_counts() {
        assert_eq!(
            [1, 2, 4].map(|subdivisions| faceted(subdivisions, |_| 1.0).triangles.len()),
            [80, 320, 5120]
        );
    }
}
