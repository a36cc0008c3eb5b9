//! The `shape` of a planet or prop.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use gravlab_core::glam::{DVec2, DVec3};

use crate::geometry::{FlatMap, Mesh, Place, Primitive, Side, Surface, import, tessellate};
use crate::limits::TRIANGLES;
use crate::read::{Bounds, Field, Table};
use crate::{Error, Result};

/// A shape as a course describes it, before any triangles are made.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    Exact(Primitive),
    Tiled { half_size: DVec3, tile: f64 },
    Faceted { radius: f64, subdivisions: u32, bumps: f64, seed: u32 },
    Climb { profile: Vec<DVec2>, landing: f64, width: f64 },
    Ridged { radius: f64, angle: f64 },
    Sheet { size: DVec2 },
    Model { file: PathBuf, scale: f64 },
}

/// Everything that decides a [`Surface`].
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Recipe {
    pub(super) shape: Shape,
    pub(super) side: Side,
    /// The radius to bend it around, and where it stands on the flat map.
    pub(super) bend: Option<(f64, Place)>,
}

/// The surfaces made so far, so that copies and reloads share their meshes and colliders.
#[derive(Clone, Default)]
pub(in crate::course) struct SurfaceCache(Arc<Mutex<Vec<Made>>>);

type Made = (Recipe, Arc<Surface>);

type Reader = fn(Table, &Path) -> Result<Shape>;

const KINDS: [(&str, (&[&str], Reader)); 11] = [
    (
        "sphere",
        (&["radius"], |table, _| Ok(Shape::Exact(Primitive::Sphere { radius: length(table, "radius")? }))),
    ),
    ("box", (&["size", "tile"], read_box)),
    ("torus", (&["radius", "tube"], read_torus)),
    (
        "cylinder",
        (&["radius", "height"], |table, _| {
            Ok(Shape::Exact(Primitive::Cylinder {
                radius: length(table, "radius")?,
                half_height: length(table, "height")? / 2.0,
            }))
        }),
    ),
    ("capsule", (&["radius", "height"], read_capsule)),
    ("faceted", (&["radius", "subdivisions", "bumps", "seed"], read_faceted)),
    ("ridged", (&["radius", "angle"], read_ridged)),
    ("ramp", (&["angle", "height", "width", "landing"], read_ramp)),
    ("stairs", (&["steps", "rise", "tread", "width", "landing"], read_stairs)),
    (
        "sheet",
        (&["size"], |table, _| {
            Ok(Shape::Sheet { size: table.require("size", "[4.0, 3.0]")?.numbers(Bounds::LENGTH)?.into() })
        }),
    ),
    ("mesh", (&["file", "scale"], read_model)),
];

/// Reads a shape, whose model is found from `folder`.
pub(super) fn read(field: Field, folder: &Path) -> Result<Shape> {
    let table = field.open_table()?;
    if table.get("kind").is_none() {
        let every_key = KINDS.iter().flat_map(|(_, (keys, _))| keys.iter().copied());
        table.only(&every_key.chain(["kind"]).collect::<Vec<_>>())?;
    }
    let (keys, reader) = table.require("kind", "\"sphere\"")?.choice("shape", KINDS)?;
    reader(table.only(&[&["kind"], keys].concat())?, folder)
}

fn length(table: Table, key: &str) -> Result<f64> {
    table.require(key, "5.0")?.number(Bounds::LENGTH)
}

fn read_box(table: Table, _: &Path) -> Result<Shape> {
    let half_size = table.require("size", "[10.0, 10.0, 10.0]")?.vector(Bounds::LENGTH)? / 2.0;
    let Some(field) = table.get("tile") else { return Ok(Shape::Exact(Primitive::Box { half_size })) };
    let tile = field.number(Bounds::LENGTH)?;
    let DVec3 { x, y, z } = (2.0 * half_size / tile).ceil();
    if 4.0 * (x * y + y * z + z * x) > TRIANGLES as f64 {
        return Err(field
            .error(format!("tiles of {tile} m would make more than {TRIANGLES} triangles"))
            .help("make them larger"));
    }
    Ok(Shape::Tiled { half_size, tile })
}

fn read_torus(table: Table, _: &Path) -> Result<Shape> {
    let (radius, tube) = (length(table, "radius")?, length(table, "tube")?);
    if tube >= radius {
        return Err(table
            .field
            .error(format!("a tube of {tube} m leaves no hole in a torus of radius {radius} m"))
            .help("make `tube` less than `radius`"));
    }
    Ok(Shape::Exact(Primitive::Torus { radius, tube }))
}

fn read_capsule(table: Table, _: &Path) -> Result<Shape> {
    let radius = length(table, "radius")?;
    let height = table.require("height", "20.0")?.number(Bounds::new(2.0 * radius, 1e7, "m"))?;
    Ok(Shape::Exact(Primitive::Capsule { radius, half_segment: height / 2.0 - radius }))
}

fn read_faceted(table: Table, _: &Path) -> Result<Shape> {
    let radius = length(table, "radius")?;
    Ok(Shape::Faceted {
        radius,
        subdivisions: table.number_or("subdivisions", Bounds::count(0, 8), 2.0)? as u32,
        bumps: table.number_or("bumps", Bounds::new(0.0, radius / 2.0, "m"), 0.0)?,
        seed: table.number_or("seed", Bounds::count(0, 10_000), 0.0)? as u32,
    })
}

fn read_ridged(table: Table, _: &Path) -> Result<Shape> {
    let angle = table.require("angle", "90.0")?.number(Bounds::new(1.0, 170.0, "degrees"))?;
    Ok(Shape::Ridged { radius: length(table, "radius")?, angle: angle.to_radians() })
}

fn climb(table: Table, profile: Vec<DVec2>) -> Result<Shape> {
    Ok(Shape::Climb {
        profile,
        landing: table.number_or("landing", Bounds::new(0.0, 1e6, "m"), 0.0)?,
        width: length(table, "width")?,
    })
}

fn read_ramp(table: Table, _: &Path) -> Result<Shape> {
    let (angle, height) = (
        table.require("angle", "30.0")?.number(Bounds::new(0.1, 89.9, "degrees"))?,
        length(table, "height")?,
    );
    climb(table, vec![DVec2::new(height / angle.to_radians().tan(), height)])
}

fn read_stairs(table: Table, _: &Path) -> Result<Shape> {
    let steps = table.require("steps", "8")?.number(Bounds::count(1, 1000))? as u32;
    let step = DVec2::new(length(table, "tread")?, length(table, "rise")?);
    let corners = (0..steps)
        .map(f64::from)
        .flat_map(|index| [DVec2::new(index, index + 1.0) * step, (index + 1.0) * step]);
    climb(table, corners.collect())
}

fn read_model(table: Table, folder: &Path) -> Result<Shape> {
    // A course written on Windows must open elsewhere.
    let file = folder.join(table.require("file", "\"rock.glb\"")?.text()?.replace('\\', "/"));
    Ok(Shape::Model { file, scale: table.number_or("scale", Bounds::new(1e-6, 1e6, ""), 1.0)? })
}

impl Shape {
    fn mesh(&self) -> Result<Mesh> {
        Ok(match *self {
            Self::Exact(primitive) => tessellate::primitive(primitive),
            Self::Tiled { half_size, tile } => tessellate::tiled_box(half_size, tile),
            Self::Faceted { radius, subdivisions, bumps, seed } => {
                let hills = tessellate::hills(seed);
                tessellate::faceted(subdivisions, |direction| radius + bumps * hills(direction))
            }
            Self::Climb { ref profile, landing, width } => tessellate::climb(profile.clone(), landing, width),
            Self::Ridged { radius, angle } => tessellate::ridged(radius, angle),
            Self::Sheet { size } => tessellate::sheet(size),
            Self::Model { ref file, scale } => import::model(file, scale)?,
        })
    }
}

impl SurfaceCache {
    /// Enough for a course's repeats, and few enough to search and to keep through a sweep.
    const KEPT: usize = 64;

    /// Loads a model as a course's `mesh` shape would.
    pub(in crate::course) fn preload(&self, file: &Path, scale: f64) -> Result<Arc<Surface>> {
        self.get(Recipe { shape: Shape::Model { file: file.into(), scale }, side: Side::Outside, bend: None })
    }

    pub(super) fn get(&self, recipe: Recipe) -> Result<Arc<Surface>> {
        let mut made = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, surface)) = made.iter().find(|(known, _)| *known == recipe) {
            return Ok(surface.clone());
        }
        let surface = Arc::new(recipe.make()?);
        if made.len() == Self::KEPT {
            made.remove(0);
        }
        made.push((recipe, surface.clone()));
        Ok(surface)
    }
}

impl Recipe {
    fn make(&self) -> Result<Surface> {
        let mesh = match (&self.shape, self.bend) {
            (&Shape::Exact(primitive), None) => return Ok(Surface::exact(primitive, self.side)),
            (shape, None) => shape.mesh()?,
            (shape, Some((radius, place))) => {
                FlatMap { radius }.bend(&shape.mesh()?, place, TRIANGLES).ok_or_else(|| {
                    Error::new(format!("bending this takes more than {TRIANGLES} triangles"))
                        .help("make it smaller")
                })?
            }
        };
        if mesh.triangles.is_empty() {
            return Err(Error::new("this shape is too small for single precision where it stands")
                .help("make it larger"));
        }
        Ok(Surface::from_mesh(mesh, self.side))
    }
}
