//! A glTF scene as the level, by the marks on its nodes.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::*;
use bevy::tasks::{IoTaskPool, block_on};
use bevy_asset::io::Reader;
use bevy_asset::{AssetPath, AssetServer};
use bevy_gltf::GltfSceneName;
use bevy_mesh::Mesh3d;
use bevy_world_serialization::{WorldAssetRoot, WorldInstanceReady};
use gravlab_core::Character;
use gravlab_core::field::Aim;
use gravlab_core::solid::{Mesh, Solid};
use gravlab_model::{Gltf, Part, Piece, Soup};

use crate::backend::ModelBody;
use crate::level::{JumpWall, LevelBody, LevelCollider, Loading, Planet, Pulled};

/// Put it beside the `WorldAssetRoot` of a glTF scene, and that scene becomes the level.
///
/// The nodes' names and custom properties say which are planets, props and loose. The file is read by the
/// same code as `gravlab explore` uses. When the scene has loaded, each such node gets a rigid body with its `Name`, and
/// becomes that body's child. What has no mark is a prop, or the one planet if no node is marked as one.
#[derive(Component, Clone, Copy, Debug)]
#[require(Loading)]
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

/// The levels that have been read, each with the entity of its scene.
#[derive(Resource, Clone, Default)]
struct Arrivals(Arc<Mutex<Vec<(Entity, Soup)>>>);

pub(crate) fn install(app: &mut App) {
    app.init_resource::<Arrivals>()
        .add_observer(fetch)
        .add_systems(PostUpdate, build.before(TransformSystems::Propagate));
}

/// Bevy's meshes will not do, since they have no instances, and are not in the pose of their skins or morphs.
fn fetch(
    ready: On<WorldInstanceReady>,
    roots: Query<&WorldAssetRoot, With<LevelModel>>,
    server: Res<AssetServer>,
    arrivals: Res<Arrivals>,
) {
    let Ok(root) = roots.get(ready.entity) else { return };
    let Some(path) = root.0.path().cloned() else {
        return bevy::log::error!("a LevelModel needs a scene that was loaded from a glTF file");
    };
    let (entity, server, Arrivals(arrivals)) = (ready.entity, server.clone(), arrivals.clone());
    let job = async move {
        match read(&server, &path).await {
            Ok(soup) => arrivals.lock().unwrap_or_else(PoisonError::into_inner).push((entity, soup)),
            Err(cause) => bevy::log::error!("cannot make a level of {path}: {cause}"),
        }
    };
    // To wait puts the ground under a walker that is spawned now. A browser cannot wait.
    if cfg!(target_family = "wasm") { IoTaskPool::get().spawn(job).detach() } else { block_on(job) }
}

async fn read(server: &AssetServer, path: &AssetPath<'static>) -> Result<Soup> {
    let mut gltf = Gltf::parse(&bytes(server, path).await?)?;
    for (buffer, name) in gltf.beside() {
        gltf.supply(buffer, bytes(server, &path.resolve_embed_str(&name)?).await?.into());
    }
    Ok(gltf.level(path.label().and_then(|label| label.strip_prefix("Scene")?.parse().ok()))?)
}

async fn bytes(server: &AssetServer, path: &AssetPath<'static>) -> Result<Vec<u8>> {
    let (source, mut bytes) = (server.get_source(path.source())?, Vec::new());
    let reader = source.processed_reader().unwrap_or(source.reader());
    reader.read(path.path()).await?.read_to_end(&mut bytes).await?;
    Ok(bytes)
}

fn build(
    mut commands: Commands,
    arrivals: Res<Arrivals>,
    models: Query<&LevelModel>,
    children: Query<&Children>,
    nodes: Query<(Entity, &Name, Has<GltfSceneName>), Without<Mesh3d>>,
    transforms: TransformHelper,
) {
    for (root, Soup { pieces, .. }) in arrivals.0.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
        let Ok(model) = models.get(root) else { continue };
        let placed = |entity| transforms.compute_global_transform(entity).unwrap_or_default();
        let mut nodes: Vec<_> = nodes.iter_many(children.iter_descendants(root)).collect();
        let scene =
            placed(nodes.iter().find(|(.., is_scene)| *is_scene).map_or(root, |&(entity, ..)| entity));
        let rest = Part::unmarked(
            pieces.iter().filter(|piece| !piece.triangles.is_empty()).filter_map(|piece| piece.mark),
            false,
        );
        // A scene that is reloaded is ready again.
        commands.entity(root).despawn_related::<Bodies>().try_remove::<Loading>();
        for piece in pieces.iter().filter(|piece| piece.mark != Some(Part::Decor)) {
            let Some((place, solid)) = shape(piece, scene) else { continue };
            let name = Name::new(if piece.mark.is_some() { piece.name.clone() } else { "model".into() });
            let mut body = commands.spawn((name, place, place.compute_transform(), BodyOf(root)));
            model.fit(&mut body, piece.mark.unwrap_or(rest), solid);

            // Bevy's name for a node that has none differs from ours, and names need not be unique.
            let own = [piece.name.clone(), piece.name.replace("node ", "GltfNode")];
            let namesakes = (0..nodes.len()).filter(|&index| {
                piece.mark.is_some()
                    && !nodes[index].2
                    && own.iter().any(|own| own == nodes[index].1.as_str())
            });
            let distance =
                |&index: &usize| placed(nodes[index].0).translation().distance(place.translation());
            if let Some(index) = namesakes.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
                // The body is seen or hidden as its node is.
                let body = body.insert(bevy_camera::visibility::Visibility::default()).id();
                let (node, ..) = nodes.swap_remove(index);
                commands.entity(node).insert((ChildOf(body), placed(node).reparented_to(&place)));
            }
        }
    }
}

/// Where a piece's body is, with no scale, and its shape there.
fn shape(piece: &Piece, scene: GlobalTransform) -> Option<(GlobalTransform, Solid)> {
    let (origin, rotation) = piece.place.unwrap_or_default();
    let own = scene * Transform::from_translation(origin.as_vec3()).with_rotation(rotation.as_quat());
    let place = GlobalTransform::from(own.compute_transform().with_scale(Vec3::ONE));
    let into_body = (place.affine().inverse() * scene.affine()).as_daffine3();
    let corners = piece.triangles.iter().map(|&[a, b, c]| {
        if into_body.matrix3.determinant() < 0.0 { [a, c, b] } else { [a, b, c] }
            .map(|corner| into_body.transform_point3(corner))
    });
    Some((place, Solid::from_mesh(Mesh::weld(corners)).ok()?))
}

impl LevelModel {
    fn fit(&self, body: &mut EntityCommands, part: Part, solid: Solid) {
        match part {
            Part::Planet { down, hollow, strength } => {
                let planet = Planet { down: down.unwrap_or(self.down), strength };
                let solid = if hollow { solid.hollow() } else { solid };
                body.insert((ModelBody::Fixed, planet, LevelCollider(solid)))
            }
            Part::Loose { mass } => {
                body.insert((ModelBody::Dynamic { mass }, Pulled(self.gravity), LevelCollider(solid)))
            }
            Part::Prop { wall_jump: true } => body.insert((ModelBody::Fixed, JumpWall, LevelCollider(solid))),
            _ => body.insert((ModelBody::Fixed, LevelBody, LevelCollider(solid))),
        };
    }
}
