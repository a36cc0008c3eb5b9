//! Making surfaces, each only once.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use gravlab_core::glam::{DVec2, DVec3};
use gravlab_core::solid::tessellate::{faceted, primitive, tiled_box};
use gravlab_core::solid::{Mesh, Primitive, Side, Solid};

use super::bend::FlatMap;
use super::import::Model;
use super::place::Place;
use super::surface::Surface;
use super::tessellate::{climb, hills, ridged, sheet};
use crate::caps::TRIANGLES;
use crate::error::{Error, Result};

/// A shape with its numbers worked out, before any triangles are made.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Form {
    Exact(Primitive),
    Tiled { half_size: DVec3, tile: f64 },
    Faceted { radius: f64, subdivisions: u32, bumps: f64, seed: u32 },
    Climb { profile: Vec<DVec2>, landing: f64, width: f64 },
    Ridged { radius: f64, angle: f64 },
    Sheet { size: DVec2 },
    Model { file: PathBuf, scale: f64, part: Option<String> },
    Made(Arc<Mesh>),
}

/// Everything that decides a [`Surface`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Recipe {
    pub(crate) form: Form,
    pub(crate) side: Side,
    /// The radius to bend it around, and where it stands on the flat map.
    pub(crate) bend: Option<(f64, Place)>,
}

/// The surfaces made so far, so that copies and reloads share their meshes and colliders.
#[derive(Clone, Default)]
pub(crate) struct SurfaceCache {
    made: Arc<Mutex<Vec<Made>>>,
    /// The last model whose parts were asked for.
    model: Arc<Mutex<Option<Read>>>,
}

type Made = (Recipe, Arc<Surface>);
/// A file, a scale, and the model that they give.
type Read = (PathBuf, f64, Arc<Model>);

impl Form {
    fn mesh(&self, cache: &SurfaceCache) -> Result<Mesh> {
        Ok(match *self {
            Self::Exact(exact) => primitive(exact),
            Self::Tiled { half_size, tile } => tiled_box(half_size, tile),
            Self::Faceted { radius, subdivisions, bumps, seed } => {
                let hills = hills(seed);
                faceted(subdivisions, |direction| radius + bumps * hills(direction))
            }
            Self::Climb { ref profile, landing, width } => climb(profile.clone(), landing, width),
            Self::Ridged { radius, angle } => ridged(radius, angle),
            Self::Sheet { size } => sheet(size),
            Self::Made(ref mesh) => Mesh::clone(mesh),
            Self::Model { ref file, scale, part: None } => Model::read(file, scale)?.whole(),
            Self::Model { ref file, scale, part: Some(ref part) } => {
                cache.model(file, scale)?.part(part).map_err(|error| error.under("part"))?
            }
        })
    }
}

impl SurfaceCache {
    /// Enough for a course's repeats, and few enough to search and to keep through a sweep.
    const KEPT: usize = 64;

    pub(crate) fn get(&self, recipe: Recipe) -> Result<Arc<Surface>> {
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, surface)) = made.iter().find(|(known, _)| *known == recipe) {
            return Ok(surface.clone());
        }
        let surface = Arc::new(recipe.make(self)?);
        // A model's parts may be many, and no sweep makes more of them.
        let may_go =
            |(known, _): &Made| !matches!(known.form, Form::Model { part: Some(_), .. } | Form::Made(_));
        if made.iter().filter(|each| may_go(each)).count() == Self::KEPT
            && let Some(oldest) = made.iter().position(may_go)
        {
            made.remove(oldest);
        }
        made.push((recipe, surface.clone()));
        Ok(surface)
    }

    pub(crate) fn model(&self, file: &Path, scale: f64) -> Result<Arc<Model>> {
        let mut last = self.model.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., model)) = last.as_ref().filter(|(known, by, _)| known == file && *by == scale) {
            return Ok(model.clone());
        }
        Ok(last.insert((file.into(), scale, Arc::new(Model::read(file, scale)?))).2.clone())
    }
}

impl Recipe {
    fn make(&self, cache: &SurfaceCache) -> Result<Surface> {
        let solid = match (&self.form, self.bend) {
            (&Form::Exact(primitive), None) => Ok(primitive.into()),
            (form, None) => Solid::from_mesh(form.mesh(cache)?),
            (form, Some((radius, place))) => Solid::from_mesh(
                FlatMap { radius }.bend(&form.mesh(cache)?, place, TRIANGLES).ok_or_else(|| {
                    Error::new(format!("bending this takes more than {TRIANGLES} triangles"))
                        .help("make it smaller")
                })?,
            ),
        };
        let solid = solid.map_err(|_| {
            Error::new("this shape is too small for single precision where it stands").help("make it larger")
        })?;
        Ok(Surface::new(if self.side == Side::Inside { solid.hollow() } else { solid }))
    }
}
