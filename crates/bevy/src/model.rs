//! A glTF scene as the level, by the marks on its nodes.

use bevy::prelude::*;
use bevy_asset::Assets;
use bevy_gltf::GltfExtras;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_world_serialization::WorldInstanceReady;
use gravlab_core::field::Aim;
use gravlab_core::solid::{self, Solid};
use gravlab_core::{Character, glam};
use gravlab_model::Part;
use serde_json::Value;

use crate::backend::ModelBody;
use crate::level::{JumpWall, LevelCollider, Planet, Pulled};
use crate::mesh::triangles;

/// Put it beside the `WorldAssetRoot` of a glTF scene, and that scene becomes the level.
///
/// The nodes' names and custom properties say which are planets, props and loose, as they do for
/// `gravlab explore`. When the scene has loaded, each such node gets a rigid body with its `Name`, and
/// becomes that body's child. What has no mark is a prop, or the one planet if no node is marked as one.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LevelModel {
    /// The down of a planet whose mark does not say.
    pub down: Aim,
    /// What pulls the loose props, m/s².
    pub gravity: f32,
}

impl Default for LevelModel {
    fn default() -> Self {
        Self { down: Aim::Surface, gravity: Character::default().gravity }
    }
}

gravlab_core::builders!(LevelModel {
    with_down => down: Aim,
    with_gravity => gravity: f32,
});

/// The bodies are not the scene's children, which would give them its scale. They still go with it.
#[derive(Component)]
#[relationship(relationship_target = Bodies)]
pub(crate) struct BodyOf(Entity);

#[derive(Component)]
#[relationship_target(relationship = BodyOf, linked_spawn)]
pub(crate) struct Bodies(Vec<Entity>);

/// A marked node, or the scene's root, with the triangles that belong to it in world space.
struct Piece {
    node: Entity,
    name: Name,
    mark: Option<Part>,
    transform: GlobalTransform,
    triangles: Vec<[Vec3; 3]>,
}

type Node<'a> =
    (&'a Transform, Option<&'a Name>, Option<&'a GltfExtras>, Option<&'a Mesh3d>, Option<&'a Children>);

pub(crate) fn build(
    ready: On<WorldInstanceReady>,
    mut commands: Commands,
    models: Query<&LevelModel>,
    nodes: Query<Node>,
    meshes: Res<Assets<Mesh>>,
    transforms: TransformHelper,
) {
    let (Ok(model), Ok(transform)) =
        (models.get(ready.entity), transforms.compute_global_transform(ready.entity))
    else {
        return;
    };
    let pieces = gather(ready.entity, transform, &nodes, &meshes);
    let marks = pieces.iter().filter(|piece| !piece.triangles.is_empty()).filter_map(|piece| piece.mark);
    let rest = Part::unmarked(marks, false);
    // A scene that is reloaded is ready again.
    commands.entity(ready.entity).despawn_related::<Bodies>();
    for Piece { node, name, mark, transform, triangles } in
        pieces.into_iter().filter(|piece| piece.mark != Some(Part::Decor))
    {
        let place = GlobalTransform::from(transform.compute_transform().with_scale(Vec3::ONE));
        let into_body = place.affine().inverse();
        let corners = triangles
            .into_iter()
            .map(|corners| corners.map(|corner| glam::DVec3::from(into_body.transform_point3(corner))));
        let Ok(solid) = Solid::from_mesh(solid::Mesh::weld(corners)) else { continue };
        let mut body = commands.spawn((name, place, place.compute_transform(), BodyOf(ready.entity)));
        match mark.unwrap_or(rest) {
            Part::Planet { down, hollow, strength } => {
                let planet = Planet { down: down.unwrap_or(model.down), strength };
                body.insert((
                    ModelBody::Fixed,
                    planet,
                    LevelCollider(if hollow { solid.hollow() } else { solid }),
                ))
            }
            Part::Loose { mass } => {
                body.insert((ModelBody::Dynamic { mass }, Pulled(model.gravity), LevelCollider(solid)))
            }
            Part::Prop { wall_jump: true } => body.insert((ModelBody::Fixed, JumpWall, LevelCollider(solid))),
            _ => body.insert((ModelBody::Fixed, LevelCollider(solid))),
        };
        if mark.is_some() {
            // The body is seen or hidden as its node is.
            let body = body.insert(bevy_camera::visibility::Visibility::default()).id();
            commands.entity(node).insert((ChildOf(body), transform.reparented_to(&place)));
        }
    }
}

/// The root's piece is first.
fn gather(
    root: Entity,
    transform: GlobalTransform,
    nodes: &Query<Node>,
    meshes: &Assets<Mesh>,
) -> Vec<Piece> {
    let mut pieces =
        vec![Piece { node: root, name: "model".into(), mark: None, transform, triangles: Vec::new() }];
    let mut waiting = vec![(root, transform, 0)];
    while let Some((parent, transform, piece)) = waiting.pop() {
        for &node in nodes.get(parent).ok().and_then(|(.., children)| children).into_iter().flatten() {
            let Ok((&own, name, extras, mesh, _)) = nodes.get(node) else { continue };
            let (transform, name, mut piece) = (transform * own, name.cloned().unwrap_or_default(), piece);
            // A primitive is named after its mesh and its material, which mark nothing.
            if let Some(mesh) = mesh.and_then(|mesh| meshes.get(mesh)) {
                let is_mirrored = transform.affine().matrix3.determinant() < 0.0;
                let placed = triangles(mesh).into_iter().map(|[a, b, c]| {
                    if is_mirrored { [a, c, b] } else { [a, b, c] }
                        .map(|corner| transform.transform_point(corner))
                });
                pieces[piece].triangles.extend(placed);
            } else if let mark @ Some(_) = mark(&name, extras) {
                piece = pieces.len();
                pieces.push(Piece { node, name, mark, transform, triangles: Vec::new() });
            }
            waiting.push((node, transform, piece));
        }
    }
    pieces
}

fn mark(name: &str, extras: Option<&GltfExtras>) -> Option<Part> {
    let extras: Value =
        extras.and_then(|extras| serde_json::from_str(&extras.value).ok()).unwrap_or_default();
    Part::of(name, &extras).inspect_err(|mend| bevy::log::error!("{mend}")).ok()?
}
