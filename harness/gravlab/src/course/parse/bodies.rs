//! The `[world]`, `[[planet]]` and `[[prop]]` tables.

use std::collections::HashSet;
use std::sync::Arc;

use gravlab_core::glam::DVec3;

use super::shape::{self, Recipe, Shape};
use crate::course::body::{Bob, Orbit, Path, nearest_planet};
use crate::course::{Body, CourseFile, Down, Frames, Role};
use crate::geometry::{FlatMap, Place, Primitive, Side, Surface, rotation_from_degrees};
use crate::limits::{PLANETS, PROPS, TRIANGLES};
use crate::read::{Bounds, Field, Table, canonical};
use crate::{Result, Settings};

const BODY_KEYS: [&str; 10] =
    ["name", "shape", "position", "rotation", "velocity", "spin", "orbit", "bob", "kinematic", "hollow"];

/// A course's bodies, as they are gathered.
pub(super) struct Level {
    pub(super) bodies: Vec<Body>,
    /// From the file's coordinates to the world's, at time zero.
    pub(super) world: Place,
    pub(super) frames: Frames,
    pub(super) warnings: Vec<String>,
    names: HashSet<String>,
    triangles: usize,
}

pub(super) fn level(root: Table, file: &CourseFile, settings: &Settings) -> Result<Level> {
    let frames = world_frames(root, settings)?;
    let world = frames[1].start * frames[0].start;
    let mut level = Level {
        bodies: Vec::new(),
        world,
        frames: Frames(frames.into()),
        warnings: Vec::new(),
        names: HashSet::new(),
        triangles: 0,
    };

    for table in root.each("planet", PLANETS, &[&BODY_KEYS[..], &["down"]].concat())? {
        let down = table.maybe("down", |field| {
            field.choice("down", [("surface", Down::Surface), ("centre", Down::Centre)])
        })?;
        let surface = level.surface(table, file, None)?;
        let paths = [&[path(table)?], &frames[..]].concat();
        level.add(table, 0, surface, Role::Planet { down: down.unwrap_or(Down::Surface) }, paths)?;
    }
    if level.bodies.is_empty() {
        return Err(root
            .field
            .error("the course has no planet")
            .help("add `[[planet]]`, and under it `shape = { kind = \"sphere\", radius = 10.0 }`"));
    }
    let planets = level.bodies.len();
    for table in root.each(
        "prop",
        PROPS,
        &[&BODY_KEYS[..], &["on", "bend", "wall_jump", "copies", "spacing"]].concat(),
    )? {
        let copies = table.number_or("copies", Bounds::count(1, PROPS as u32), 1.0)? as usize;
        if level.bodies.len() - planets + copies > PROPS {
            return Err(table.field.error(format!("there are more than {PROPS} props, which is the limit")));
        }
        if copies > 1 {
            table.require("spacing", "[0.0, 0.0, -2.0]")?;
        }
        for copy in 0..copies {
            level.add_prop(table, copy, file)?;
        }
    }
    level.bodies.iter_mut().for_each(|body| body.frames.simplify());
    Ok(level)
}

/// The file's own `[world]`, then the one that settings put around it.
fn world_frames(root: Table, settings: &Settings) -> Result<[Path; 2]> {
    let own = root.maybe("world", |field| path(field.table(&["position", "rotation", "velocity"])?))?;
    let start = Place::new(
        settings.vector("world.position"),
        rotation_from_degrees(settings.vector("world.rotation")),
    );
    Ok([own.unwrap_or_default(), Path { velocity: settings.vector("world.velocity"), ..Path::fixed(start) }])
}

fn path(table: Table) -> Result<Path> {
    let spin =
        |table: Table| Ok::<_, crate::Error>(table.vector("spin", Bounds::TURN_RATE)?.map(f64::to_radians));
    let orbit = table.maybe("orbit", |field| {
        let table = field.table(&["around", "spin"])?;
        table.require("spin", "[0.0, 10.0, 0.0]")?;
        Ok(Orbit { around: table.vector("around", Bounds::PLACE)?, spin: spin(table)? })
    })?;
    let bob = table.maybe("bob", |field| {
        let table = field.table(&["offset", "period"])?;
        let offset = table.require("offset", "[0.0, 1.0, 0.0]")?.vector(Bounds::PLACE)?;
        Ok(Bob { offset, period: table.require("period", "4.0")?.number(Bounds::PERIOD)? })
    })?;
    let start = Place::new(table.vector("position", Bounds::PLACE)?, table.rotation()?);
    Ok(Path {
        start,
        velocity: table.vector("velocity", Bounds::VELOCITY)?,
        spin: spin(table)?,
        orbit,
        bob,
        kinematic: table.flag("kinematic")?,
    })
}

/// The index of the body that a field names.
pub(super) fn named(field: Field, what: &str, bodies: &[Body]) -> Result<usize> {
    field.choice(what, bodies.iter().enumerate().map(|(index, body)| (&body.name, index)))
}

impl Level {
    fn planets(&self) -> &[Body] {
        &self.bodies[..self.bodies.partition_point(Body::is_planet)]
    }

    /// The planet that a table's `on` names. Failing that, the first if the table is on a flat map,
    /// and otherwise the one nearest to `point`, in the file's coordinates.
    pub(super) fn planet_for(&self, table: Table, point: DVec3) -> Result<usize> {
        match table.get("on") {
            Some(field) => named(field, "planet", self.planets()),
            None if table.flag("bend")? => Ok(0),
            None => Ok(nearest_planet(&self.bodies, self.world.to_world(point), 0.0)),
        }
    }

    /// The flat map of a planet, if the table asks to be bent around it.
    pub(super) fn flat_map(&self, table: Table, planet: usize) -> Result<Option<FlatMap>> {
        let Surface { primitive, side, .. } = *self.bodies[planet].surface;
        match (table.flag("bend")?, primitive, side) {
            (false, ..) => Ok(None),
            (true, Some(Primitive::Sphere { radius }), Side::Outside) => Ok(Some(FlatMap { radius })),
            (true, ..) => Err(table
                .require("bend", "true")?
                .error(format!("`bend` needs a solid sphere, and `{}` is not one", self.bodies[planet].name))
                .help("name a sphere with `on`, or leave `bend` out")),
        }
    }

    fn add_prop(&mut self, table: Table, copy: usize, file: &CourseFile) -> Result<()> {
        let mut own = path(table)?;
        own.start.position += table.vector("spacing", Bounds::PLACE)? * copy as f64;
        let planet = self.planet_for(table, own.start.position)?;
        let bend = self.flat_map(table, planet)?.map(|map| (map.radius, own.start));
        let carrier = self.bodies[planet].frames.0.clone();
        // A bent prop is in its planet's frame already; any other is in the file's coordinates.
        let into_planet = if bend.is_some() { Place::default() } else { carrier[0].start.inverse() };
        if bend.is_some() {
            own.start = Place::default();
        }
        let surface = self.surface(table, file, bend)?;
        let role = Role::Prop { planet, wall_jump: table.flag("wall_jump")? };
        self.add(table, copy, surface, role, [&[own, Path::fixed(into_planet)], &carrier[..]].concat())
    }

    fn surface(
        &mut self,
        table: Table,
        file: &CourseFile,
        bend: Option<(f64, Place)>,
    ) -> Result<Arc<Surface>> {
        let field = table.require("shape", "{ kind = \"sphere\", radius = 10.0 }")?;
        let folder = file.path.as_deref().and_then(std::path::Path::parent).unwrap_or("".as_ref());
        let shape = shape::read(field, folder)?;
        let side = if table.flag("hollow")? { Side::Inside } else { Side::Outside };
        let model =
            if let Shape::Model { file, .. } = &shape { Some(file.display().to_string()) } else { None };
        let surface =
            file.surfaces.get(Recipe { shape, side, bend }).map_err(|error| error.at(field.span()))?;

        if surface.primitive.is_none() {
            self.triangles += surface.mesh().triangles.len();
        }
        if self.triangles > TRIANGLES {
            return Err(field
                .error(format!("the course has more than {TRIANGLES} triangles, which is the limit"))
                .help("use simpler shapes"));
        }
        if let Some(model) = model.filter(|_| surface.side == Side::Both) {
            self.warnings.push(format!(
                "{model} has holes or mixed winding, so both of its sides are ground and the engines cannot smooth its seams; \
                 to change that, close it and recalculate its normals"
            ));
            self.warnings.dedup();
        }
        Ok(surface)
    }

    fn add(
        &mut self,
        table: Table,
        copy: usize,
        surface: Arc<Surface>,
        role: Role,
        paths: Vec<Path>,
    ) -> Result<()> {
        let planets = self.planets().len();
        let name = match (table.maybe("name", Field::text)?, role) {
            (Some(name), _) if copy > 0 => format!("{name} {}", copy + 1),
            (Some(name), _) => name.to_owned(),
            (None, Role::Planet { .. }) => format!("planet {}", planets + 1),
            (None, Role::Prop { .. }) => format!("prop {}", self.bodies.len() - planets + 1),
        };
        if !self.names.insert(canonical(&name)) {
            return Err(table
                .get("name")
                .unwrap_or(table.field)
                .error(format!("two bodies are called `{name}`"))
                .help("rename one"));
        }
        self.bodies.push(Body { name, surface, role, frames: Frames(paths), until: f64::INFINITY });
        Ok(())
    }
}
