//! A blot under each walker, where gravity would put it down. It is how a player judges a jump.

use std::f32::consts::TAU;

use bevy::prelude::*;
use gravlab_avian::prelude::*;

use super::kit::{Kit, triangles};

/// The walker whose shadow this is.
#[derive(Component)]
#[relationship(relationship_target = Shadows)]
struct ShadowOf(Entity);

#[derive(Component)]
#[relationship_target(relationship = ShadowOf, linked_spawn)]
struct Shadows(Vec<Entity>);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(add).add_systems(PostUpdate, cast.before(TransformSystems::Propagate));
}

fn add(added: On<Add, Walker>, mut kit: Kit, mut commands: Commands) {
    const SIDES: u32 = 20;
    let rim = |index: u32| Quat::from_rotation_y(TAU * index as f32 / SIDES as f32) * Vec3::X;
    let corners: Vec<_> = (0..SIDES).flat_map(|index| [Vec3::ZERO, rim(index), rim(index + 1)]).collect();
    // Above 1 in the middle, so that only the edge is soft.
    let colours: Vec<_> = corners.iter().map(|corner| Vec4::W * 1.3 * (1.0 - corner.length())).collect();
    let mesh = kit.meshes.add(triangles(corners).with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours));
    let ink = kit.materials.add(StandardMaterial { unlit: true, alpha_mode: AlphaMode::Blend, ..default() });
    commands.spawn((ShadowOf(added.entity), Mesh3d(mesh), MeshMaterial3d(ink)));
}

fn cast(
    gravity: GravityQuery,
    walkers: Query<(&Walker, &Transform)>,
    mut shadows: Query<(&ShadowOf, &mut Transform), Without<Walker>>,
) -> Result {
    /// m.
    const REACH: f32 = 14.0;
    for (&ShadowOf(walker), mut transform) in &mut shadows {
        let (walker, place) = walkers.get(walker)?;
        *transform =
            gravity.ground_below(place.translation, REACH).map_or(place.with_scale(Vec3::ZERO), |hit| {
                Transform {
                    translation: hit.point + hit.normal * 0.06,
                    rotation: Quat::from_rotation_arc(Vec3::Y, hit.normal),
                    scale: Vec3::splat(2.0 * walker.capsule().radius * (1.0 - 0.6 * hit.distance / REACH)),
                }
            });
    }
    Ok(())
}
