//! A model, whole or in the parts that its author has marked. Materials and textures are never opened.

mod gltf;
mod obj;

use std::collections::HashSet;
use std::path::Path;

use gravlab_core::glam::{DQuat, DVec3};
use gravlab_core::solid::Mesh;
use gravlab_model::{Part, Piece, Soup};

use crate::caps::MODEL_MEGABYTES;
use crate::error::{Error, Result};
use crate::geometry::place::Place;
use crate::names::{canonical, choose};
use crate::source::Source;

pub(crate) use gltf::body_meshes;

/// The name of the part that is everything with no mark.
pub(crate) const UNMARKED: &str = "unmarked";

/// A model's parts that have triangles, each with a name of its own.
pub(crate) struct Model {
    pieces: Vec<Piece>,
    /// A name that looks as if it was meant to be a mark.
    pub(crate) doubtful: Option<String>,
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether a file's name is that of a model that gravlab reads.
pub fn is_model(path: &Path) -> bool {
    ["gltf", "glb", "obj"].contains(&extension(path).as_str())
}

impl Model {
    /// Reads a glTF, GLB or OBJ file, `scale` times its size.
    pub(crate) fn read(path: &Path, scale: f64) -> Result<Self> {
        /// Beyond this the engines' single precision overflows in products, m.
        const FARTHEST: f64 = 1e7;
        let unreadable = |cause: String| Error::file("read", path, cause);
        let Soup { mut pieces, doubtful, .. } = match extension(path).as_str() {
            "gltf" | "glb" => gltf::read(path)?.level(None).map_err(unreadable)?,
            "obj" => obj::read(&Source::read(path, MODEL_MEGABYTES)?)?,
            _ => {
                return Err(unreadable("its name does not end as that of a model that gravlab reads".into())
                    .help("export it as .glb, .gltf or .obj"));
            }
        };
        let has_area = |&[a, b, c]: &[DVec3; 3]| (b - a).cross(c - a) != DVec3::ZERO;
        pieces[Soup::UNMARKED].name = UNMARKED.into();
        pieces.retain(|piece| piece.triangles.iter().any(has_area));
        if pieces.is_empty() {
            return Err(unreadable("it has no triangle with any area".into())
                .help("export its faces, not only points, lines or curves"));
        }
        let mut taken = HashSet::new();
        for (index, piece) in pieces.iter_mut().enumerate() {
            while !taken.insert(canonical(&piece.name)) {
                piece.name += &format!(" {}", index + 1);
            }
            piece.place.iter_mut().for_each(|(origin, _)| *origin *= scale);
            for corner in piece.triangles.iter_mut().flatten() {
                if !corner.is_finite() || (*corner * scale).abs().max_element() > FARTHEST {
                    return Err(unreadable(format!("it has a vertex at {corner}")).help(format!(
                        "at this scale, every coordinate must be finite and within {FARTHEST} m"
                    )));
                }
                *corner *= scale;
            }
        }
        Ok(Self { pieces, doubtful })
    }

    /// All of it as one mesh.
    pub(crate) fn whole(self) -> Mesh {
        Mesh::weld(self.pieces.into_iter().flat_map(|piece| piece.triangles))
    }

    /// Each part's name, mark and frame.
    pub(crate) fn parts(&self) -> impl Iterator<Item = (&str, Option<Part>, Place)> {
        self.pieces.iter().map(|piece| (piece.name.as_str(), piece.mark, frame(piece)))
    }

    /// One part, in its own frame.
    pub(crate) fn part(&self, name: &str) -> Result<Mesh> {
        let piece = choose("part", name, self.pieces.iter().map(|piece| (&piece.name, piece)))?;
        let frame = frame(piece);
        Ok(Mesh::weld(piece.triangles.iter().map(|corners| corners.map(|corner| frame.to_local(corner)))))
    }
}

/// OBJ has no origins, so a marked object's is the middle of its bounding box.
fn frame(piece: &Piece) -> Place {
    let corner = |pick: fn(DVec3, DVec3) -> DVec3| {
        piece.triangles.iter().flatten().copied().reduce(pick).unwrap_or_default()
    };
    match (piece.place, piece.mark) {
        (Some((origin, rotation)), _) => Place::new(origin, rotation),
        (None, Some(_)) => Place::new(corner(DVec3::min).midpoint(corner(DVec3::max)), DQuat::IDENTITY),
        (None, None) => Place::default(),
    }
}
