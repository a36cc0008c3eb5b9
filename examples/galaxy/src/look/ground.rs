//! The solid parts of the level, each painted triangle by triangle.

use bevy::prelude::*;
use gravlab_avian::prelude::Solid;
use gravlab_galaxy_rules::{Paint, Piece};

use super::kit::{Finish, Kit, rgb, triangles};

pub(super) fn paint(
    added: On<Add, Piece>,
    pieces: Query<&Piece>,
    mut kit: Kit,
    mut commands: Commands,
) -> Result {
    let Piece { solid, paint } = pieces.get(added.entity)?;
    let (faces, mut random) = (faces(solid), fastrand::Rng::with_seed(1));
    let colours: Vec<_> = faces
        .iter()
        .flat_map(|&[a, b, c]| {
            let shade = 0.94 + 0.06 * random.f32();
            // The two halves of a tile share this middle.
            let middle = a.min(b).min(c).midpoint(a.max(b).max(c));
            [(colour(*paint, middle).to_linear().to_vec3() * shade).extend(1.0); 3]
        })
        .collect();
    let mesh = triangles(faces.into_flattened()).with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours);
    commands
        .entity(added.entity)
        .insert((Mesh3d(kit.meshes.add(mesh)), kit.material(Finish::Matt(0xffffff))));
    Ok(())
}

/// A box is cut into tiles of about a metre, so that it can have a pattern.
fn faces(solid: &Solid) -> Vec<[Vec3; 3]> {
    const BOX_FACES: usize = 12;
    let own: Vec<_> = solid.mesh().corners().map(|corners| corners.map(|corner| corner.as_vec3())).collect();
    if own.len() != BOX_FACES {
        return own;
    }
    let (half, mut tiles) = (solid.bounds().1.as_vec3(), Vec::new());
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let [out, across, along] = [0, 1, 2].map(|next| Vec3::AXES[(axis + next) % 3] * half);
        let counts = (Vec2::new(across.length(), along.length()) * 2.0).round().max(Vec2::ONE);
        let corner = |cell: Vec2| {
            let share = 2.0 * cell / counts - 1.0;
            (out + across * share.x) * sign + along * share.y
        };
        for index in 0..counts.element_product() as u32 {
            let cell = Vec2::new(index as f32 % counts.x, (index as f32 / counts.x).floor());
            let [a, b, c, d] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|step| corner(cell + step));
            tiles.extend([[a, b, c], [a, c, d]]);
        }
    }
    tiles
}

/// `point` is in the piece's own frame.
fn colour(paint: Paint, point: Vec3) -> Color {
    let patches = |size: f32| {
        let Vec3 { x, y, z } = point / size;
        (x + 1.7 * y.sin()).sin() + (y + 1.3 * z.sin() + 2.0).sin() + (z + 1.5 * x.sin() + 4.0).sin()
    };
    // Nudged, so that a face which lies on a boundary is all on one side of it.
    let is_even = |size: Vec3| (point * 0.999 / size + 0.5).floor().element_sum().rem_euclid(2.0) == 0.0;
    let bands = |value: f32, steps: &[(f32, u32)], last: u32| {
        steps.iter().find(|&&(below, _)| value < below).map_or(last, |&(_, colour)| colour)
    };
    rgb(match paint {
        Paint::Grass => {
            bands(patches(2.6), &[(-1.9, 0x4fb6e8), (-1.55, 0xeedd99), (0.6, 0x62c64a)], 0x49ad45)
        }
        Paint::Moon => bands(patches(0.9), &[(1.3, 0xe6e0f2)], 0xb3aad0),
        Paint::Tiles => {
            let face = [[0x4aa3f0, 0x86c5fa], [0xf5b73c, 0xfbd888], [0x9a78ea, 0xc0a9f7]]
                [point.abs().max_position()];
            face[usize::from(is_even(Vec3::splat(2.0)))]
        }
        Paint::Icing if point.y + 0.4 * patches(1.1) < -0.6 => 0xe0a35c,
        Paint::Icing => bands(patches(0.13), &[(-2.45, 0x7fe3ff), (2.45, 0xff8fc2)], 0xfff6a8),
        Paint::Cavern => bands(patches(2.2), &[(-1.0, 0x4b3a9e), (0.9, 0x6a50c4)], 0x3fb5b0),
        Paint::Stripes => [0xf2564d, 0xfff3df, 0x3f9bf0, 0xfff3df]
            [(point.y.atan2(point.x).to_degrees() + 180.0) as usize / 30 % 4],
        Paint::Ice => bands(patches(1.2), &[(-0.8, 0x6fc7f2), (0.9, 0xb5e8fb)], 0xf4fcff),
        Paint::Hills => {
            bands(point.length(), &[(14.0, 0xe5d08c), (15.3, 0x6cc551), (16.4, 0x3f9e4d)], 0xf1f5ee)
        }
        Paint::Sand => bands(patches(1.6), &[(1.2, 0xf2dc9b)], 0xe0be78),
        Paint::Vines => bands(patches(0.35), &[(0.0, 0x1f8a4c)], 0x62c64a),
        Paint::Cloud => 0xffffff,
        Paint::Wood => 0xb9763c,
        Paint::Stone => [0xb9b4d2, 0x9d97bd][usize::from(is_even(Vec3::new(2.0, 1.0, 100.0)))],
        Paint::Brick => [0xd96a4f, 0xbf5540][usize::from(is_even(Vec3::new(2.0, 1.0, 100.0)))],
        Paint::Iron if point.y < -0.5 => {
            [0x26262e, 0xffcf33][usize::from(is_even(Vec3::new(1.0, 100.0, 1.0)))]
        }
        Paint::Iron => 0x6f7896,
    })
}
