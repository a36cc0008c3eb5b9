//! Triangles for the shapes that only courses have.

use std::f64::consts::{FRAC_PI_2, TAU};

use gravlab_core::Portable;
use gravlab_core::glam::{DVec2, DVec3};
use gravlab_core::solid::Mesh;
use gravlab_core::solid::tessellate::{arc, lathe, quad};

/// A sphere with a ridge round its equator, over which the surface turns by `angle` radians.
pub(crate) fn ridged(radius: f64, angle: f64) -> Mesh {
    let mut profile = arc(DVec2::ZERO, radius, -FRAC_PI_2, -angle / 2.0);
    profile[0].x = 0.0;
    let north: Vec<_> = profile.iter().rev().map(|point| point.with_y(-point.y)).collect();
    profile.push(DVec2::X * radius / (angle / 2.0).portable_cos());
    lathe(&[profile, north].concat())
}

/// A rectangle of no thickness in its own XY plane, facing +Z.
pub(crate) fn sheet(size: DVec2) -> Mesh {
    Mesh::weld(quad(
        [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
            .map(|corner| (DVec2::from(corner) * size).extend(0.0)),
    ))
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
            (f64::from(5 + 2 * wave) * across.dot(direction) + TAU * phase).portable_sin()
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
    let across = |from, to| quad([at(from, -1.0), at(from, 1.0), at(to, 1.0), at(to, -1.0)]);
    let sides = |a, b, c| [[at(a, 1.0), at(c, 1.0), at(b, 1.0)], [at(a, -1.0), at(b, -1.0), at(c, -1.0)]];
    // The sides are cut into columns, since long slivers would take many triangles to bend.
    let (mut triangles, mut from, mut foot) = (Vec::new(), DVec2::ZERO, DVec2::ZERO);
    for (index, &to) in profile.iter().enumerate() {
        let next = profile[index..].iter().find(|point| point.x > from.x).map(|point| point.with_y(0.0));
        if let Some(next) = next.filter(|&next| next != foot) {
            triangles.extend([across(next, foot), sides(next, foot, from)]);
            foot = next;
        }
        triangles.extend([across(from, to), sides(foot, from, to)]);
        from = to;
    }
    Mesh::weld(triangles.into_iter().flatten())
}

#[cfg(test)]
mod tests;
