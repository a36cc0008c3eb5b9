//! Where each node puts its mesh, and which marked node it belongs to.

use gltf::{Mesh, Node, Skin};
use gravlab_core::glam::{DMat4, DQuat, Mat4, Quat, Vec3};

use super::file::{Gltf, INSTANCING};
use super::mesh::{extent, triangles};
use crate::{Part, Soup};

impl Gltf {
    /// The level that the scene of this number makes, or else the default scene.
    pub fn level(&self, scene: Option<usize>) -> Result<Soup, String> {
        let (document, mut soup) = (&self.document, Soup::default());
        if document.nodes().len() == 0 {
            for mesh in document.meshes() {
                add(self, &mut soup, Soup::UNMARKED, &mesh, &Pose::default())?;
            }
            return Ok(soup);
        }
        let mut transforms = vec![None; document.nodes().len()];
        let mut waiting: Vec<_> =
            roots(self, scene).into_iter().map(|node| (node, DMat4::IDENTITY, Soup::UNMARKED)).collect();
        let mut shown = Vec::new();
        while let Some((node, parent, mut piece)) = waiting.pop() {
            let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
            if transforms[node.index()].replace(transform).is_some() {
                return Err(format!("node {} has two parents, or is its own ancestor", node.index()));
            }
            let name = node.name().map_or_else(|| format!("node {}", node.index()), Into::into);
            if let Some(mark) = Part::of(&name, &self.additions[node.index()][0])? {
                let (_, rotation, position) = transform.to_scale_rotation_translation();
                let rotation = if rotation.is_finite() { rotation.normalize() } else { DQuat::IDENTITY };
                piece = soup.mark(&name, mark, Some((position, rotation)))?;
            } else if piece == Soup::UNMARKED {
                soup.pass_over(&name);
            }
            waiting.extend(node.children().map(|child| (child, transform, piece)));
            shown.extend(node.mesh().map(|mesh| (node, mesh, transform, piece)));
        }
        for (node, mesh, transform, piece) in shown {
            let weights = node.weights().or(mesh.weights()).unwrap_or_default().to_vec();
            let pose = match node.skin() {
                // A skin's joints place it, and its own node does not.
                Some(skin) => Pose { weights, joints: joints(self, &skin, &transforms)?, ..Pose::default() },
                None => Pose { weights, joints: Vec::new(), transform, instances: instances(self, &node)? },
            };
            add(self, &mut soup, piece, &mesh, &pose)?;
        }
        Ok(soup)
    }
}

/// How a node shows its mesh.
#[derive(Default)]
struct Pose {
    weights: Vec<f32>,
    joints: Vec<DMat4>,
    transform: DMat4,
    instances: Instances,
}

/// Each list is empty, or has an entry for each copy.
#[derive(Default)]
struct Instances {
    translations: Vec<[f32; 3]>,
    rotations: Vec<[f32; 4]>,
    scales: Vec<[f32; 3]>,
}

impl Instances {
    fn each(&self) -> impl ExactSizeIterator<Item = DMat4> {
        let count = self.translations.len().max(self.rotations.len()).max(self.scales.len());
        (0..count.max(1)).map(|index| {
            Mat4::from_scale_rotation_translation(
                self.scales.get(index).map_or(Vec3::ONE, |&scale| scale.into()),
                self.rotations
                    .get(index)
                    .map_or(Quat::IDENTITY, |&parts| Quat::from_array(parts).normalize()),
                self.translations.get(index).map_or(Vec3::ZERO, |&shift| shift.into()),
            )
            .as_dmat4()
        })
    }
}

/// Those of a scene. A file with no scene is a library, and all of it is read.
fn roots(file: &Gltf, scene: Option<usize>) -> Vec<Node<'_>> {
    let document = &file.document;
    if let Some(scene) = scene
        .map_or(document.default_scene(), |index| document.scenes().nth(index))
        .or_else(|| document.scenes().next())
    {
        return scene.nodes().collect();
    }
    let mut is_child = vec![false; document.nodes().len()];
    document.nodes().flat_map(|node| node.children()).for_each(|child| is_child[child.index()] = true);
    document.nodes().filter(|node| !is_child[node.index()]).collect()
}

fn instances(file: &Gltf, node: &Node) -> Result<Instances, String> {
    let accessor = |key: &str| {
        let index = file.additions[node.index()][1][INSTANCING]["attributes"].get(key)?;
        let accessor = index.as_u64().and_then(|index| file.document.accessors().nth(index as usize));
        Some(
            accessor
                .ok_or_else(|| format!("the {key} of node {}'s instances names no accessor", node.index())),
        )
    };
    let triples = |key| accessor(key).map_or(Ok(Vec::new()), |accessor| file.triples(&accessor?));
    Ok(Instances {
        translations: triples("TRANSLATION")?,
        rotations: accessor("ROTATION").map_or(Ok(Vec::new()), |accessor| file.quadruples(&accessor?))?,
        scales: triples("SCALE")?,
    })
}

fn joints(file: &Gltf, skin: &Skin, transforms: &[Option<DMat4>]) -> Result<Vec<DMat4>, String> {
    let unbind = skin.inverse_bind_matrices().map_or(Ok(Vec::new()), |accessor| file.matrices(&accessor))?;
    let matrix = |(index, joint): (usize, Node)| {
        let transform = transforms[joint.index()]
            .ok_or_else(|| format!("node {}, which is a joint, is not in the scene", joint.index()))?;
        Ok(transform * unbind.get(index).copied().unwrap_or_default())
    };
    skin.joints().enumerate().map(matrix).collect()
}

fn add(file: &Gltf, soup: &mut Soup, piece: usize, mesh: &Mesh, pose: &Pose) -> Result<(), String> {
    for primitive in mesh.primitives() {
        let Some((_, count @ 1..)) = extent(&primitive) else { continue };
        soup.make_room(count.saturating_mul(pose.instances.each().len()))?;
        let own = triangles(file, &primitive, &pose.weights, &pose.joints)?;
        for transform in pose.instances.each().map(|instance| pose.transform * instance) {
            let is_mirrored = transform.determinant() < 0.0;
            soup.pieces[piece].triangles.extend(own.iter().map(|&[a, b, c]| {
                if is_mirrored { [a, c, b] } else { [a, b, c] }
                    .map(|corner| transform.transform_point3(corner))
            }));
        }
    }
    Ok(())
}
