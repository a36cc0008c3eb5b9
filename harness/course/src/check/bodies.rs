//! The `[world]`, `[[planet]]` and `[[prop]]` tables.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use gravlab_core::Capsule;
use gravlab_core::glam::DVec3;
use gravlab_core::solid::{Primitive, Side, tessellate};

use super::motion::{loose_mass, path, world_frames};
use super::numbers::{Clock, clock};
use super::shape::form;
use crate::arithmetic::{Bounds, Scope};
use crate::caps::{OVERLAPS, PLANETS, PROPS, SHAPE_TRIANGLES, TRIANGLES};
use crate::document::Document;
use crate::error::{Error, Result, check_cap, each_under, under};
use crate::geometry::{FlatMap, Form, Place, Recipe, Surface};
use crate::model::{Anchor, Body, Frames, Origin, Path, PlacedField, Role, fields_up, nearest_planet};
use crate::names::canonical;
use crate::settings::Settings;
use crate::spec::{Common, CourseSpec, Prop};

pub(super) const STRENGTH: Bounds = Bounds::new(0.001, 1000.0, "");

/// A course's bodies, as they are gathered, and all else that its tables are checked against.
pub(super) struct Level<'a> {
    pub(super) spec: &'a CourseSpec,
    pub(super) scope: &'a Scope,
    origin: &'a Origin,
    pub(super) capsule: Capsule,
    pub(super) clock: Clock,
    pub(super) bodies: Vec<Body>,
    /// The fields that the course authors.
    pub(super) authored: Vec<PlacedField>,
    /// From the file's coordinates to the world's, at time zero.
    pub(super) world: Place,
    pub(super) frames: Frames,
    pub(super) warnings: Vec<String>,
    /// Each body's index, by its canonical name.
    names: HashMap<String, usize>,
    triangles: usize,
    /// The exact shapes that the engines hold as meshes, and their triangles.
    meshed: (HashSet<*const Surface>, usize),
}

pub(super) fn level<'a>(
    origin: &'a Origin,
    scope: &'a Scope,
    settings: &Settings,
    capsule: Capsule,
) -> Result<Level<'a>> {
    let (spec, clock) = (&*origin.spec, clock(scope)?);
    let frames = world_frames(&spec.world, scope, settings)?;
    let mut level = Level {
        spec,
        scope,
        origin,
        capsule,
        clock,
        bodies: Vec::new(),
        authored: Vec::new(),
        world: frames[1].start * frames[0].start,
        frames: Frames(frames.to_vec()),
        warnings: Vec::new(),
        names: HashMap::new(),
        triangles: 0,
        meshed: Default::default(),
    };

    if spec.planets.is_empty() {
        return Err(Error::new("the course has no planet")
            .help(CourseSpec::mend_missing("", "planet"))
            .under("planet"));
    }
    each_under("planet", &spec.planets, PLANETS, |planet| {
        let body = planet.common();
        let surface = under("shape", || level.surface(body, None))?;
        let paths = [&[path(body, scope)?], &frames[..]].concat();
        let strength = scope.optional("strength", &planet.strength, STRENGTH)?.unwrap_or(1.0);
        level.add(body.name, 0, surface, Role::Planet { down: planet.down, strength }, paths)
    })?;
    each_under("prop", &spec.props, PROPS, |prop| {
        let copies =
            scope.optional("copies", &prop.copies, Bounds::count(1, PROPS as u32))?.unwrap_or(1.0) as usize;
        check_cap(level.bodies.len() - spec.planets.len() + copies, "there are", PROPS, "props")?;
        let spacing = match &prop.spacing {
            Some(spacing) => scope.vector("spacing", spacing, Bounds::PLACE)?,
            None if copies == 1 => DVec3::ZERO,
            None => {
                return Err(Error::new("`prop` has `copies` but no `spacing`")
                    .help("add `spacing = [0.0, 0.0, -2.0]`, or the like"));
            }
        };
        let path = path(prop.common(), scope)?;
        let last = path.start.position + spacing * (copies - 1) as f64;
        if Bounds::PLACE.check("position", last.abs().max_element()).is_err() {
            return Err(Error::new(format!(
                "the last copy would be at {last}, and coordinates go from {}",
                Bounds::PLACE
            ))
            .help("make `spacing` smaller, or have fewer `copies`")
            .under("spacing"));
        }
        (0..copies).try_for_each(|copy| level.add_prop(prop, path.clone(), copy, spacing))
    })?;
    level.bodies.iter_mut().for_each(|body| body.frames.simplify());
    check_overlaps(&level)?;
    Ok(level)
}

fn check_overlaps(level: &Level) -> Result<()> {
    let boxes: Vec<_> = level.bodies.iter().map(|body| body.bounds_at(0.0)).collect();
    let meeting = |(least, greatest): (DVec3, DVec3)| {
        boxes.iter().filter(|other| least.cmple(other.1).all() && greatest.cmpge(other.0).all()).count()
    };
    let loose = level.bodies.iter().filter(|body| body.mass().is_some());
    let overlaps = loose.map(|body| meeting(body.bounds_at(0.0))).sum();
    check_cap(overlaps, "at the start, loose props overlap other bodies", OVERLAPS, "times")
        .map_err(|error| error.help("move them apart, such as by a larger `spacing`").under("prop"))
}

impl Level<'_> {
    fn planets(&self) -> &[Body] {
        &self.bodies[..self.bodies.partition_point(Body::is_planet)]
    }

    /// The index of the planet that is nearest to a point in the world at time zero.
    pub(super) fn nearest_planet(&self, point: DVec3) -> usize {
        nearest_planet(&self.bodies, point, 0.0)
    }

    /// The up of the authored fields at a point in the world at time zero, or `None` where none reaches.
    pub(super) fn fields_up(&self, point: DVec3) -> Option<DVec3> {
        fields_up(&self.authored, &self.bodies, self.world, 0.0, point)
    }

    /// The index of the body that `key` names, if it is given.
    pub(super) fn body_named(&self, key: &str, name: &Option<String>) -> Result<Option<usize>> {
        under(key, || name.as_ref().map(|name| self.find("planet or prop", name, &self.bodies)).transpose())
    }

    /// Looks `among` its first bodies, in a time that does not grow with them.
    fn find(&self, what: &str, name: &str, among: &[Body]) -> Result<usize> {
        let index = self.names.get(&canonical(name)).filter(|&&index| index < among.len());
        index.copied().ok_or_else(|| Error::unknown(what, name, among.iter().map(Body::name)))
    }

    /// The planet that carries something at `point`, in the file's coordinates, and its flat map if
    /// that is to be bent around it.
    pub(super) fn carrier(
        &self,
        on: &Option<String>,
        bend: bool,
        point: DVec3,
    ) -> Result<(usize, Option<FlatMap>)> {
        let named =
            under("on", || on.as_ref().map(|name| self.find("planet", name, self.planets())).transpose())?;
        if !bend {
            let nearest = || self.nearest_planet(self.world.to_world(point));
            return Ok((named.unwrap_or_else(nearest), None));
        }
        let planet = named.unwrap_or(0);
        match self.bodies[planet].solid().filled_primitive() {
            Some(Primitive::Sphere { radius }) => Ok((planet, Some(FlatMap { radius }))),
            _ => Err(Error::new(format!(
                "`bend` needs a solid sphere, and `{}` is not one",
                self.bodies[planet].name
            ))
            .help("name a sphere with `on`, or leave `bend` out")
            .under("bend")),
        }
    }

    fn add_prop(&mut self, prop: &Prop, mut own: Path, copy: usize, spacing: DVec3) -> Result<()> {
        let body = prop.common();
        own.start.position += spacing * copy as f64;
        let (planet, map) = self.carrier(&prop.on, prop.bend, own.start.position)?;
        let mass = loose_mass(prop, self.scope)?;
        let carrier = self.bodies[planet].frames.0.clone();
        // A bent prop is in its planet's frame already; any other is in the file's coordinates.
        let mut into_planet = if map.is_some() { Place::default() } else { carrier[0].at(0.0).inverse() };
        let bend = match map {
            // What is loose keeps its shape, and stands upright at its place on the map.
            Some(map) if mass.is_some() => {
                into_planet = map.wrap(std::mem::take(&mut own.start.position));
                None
            }
            map => map.map(|map| (map.radius, std::mem::take(&mut own.start))),
        };
        let surface = under("shape", || self.surface(body, bend))?;
        if mass.is_some() && surface.solid().side() != Side::Outside {
            return Err(Error::new("a loose prop must be solid, and this one is hollow or open")
                .help("give it a closed shape that is not `hollow`, or leave out `mass`")
                .under("mass"));
        }
        let role = Role::Prop { planet, wall_jump: prop.wall_jump, mass };
        self.add(body.name, copy, surface, role, [&[own, Path::fixed(into_planet)], &carrier[..]].concat())
    }

    /// Adds another character, whose capsule starts at `anchor`.
    pub(super) fn add_npc(&mut self, name: &str, anchor: Anchor) -> Result<usize> {
        let (radius, half_segment) = (self.capsule.radius.into(), self.capsule.half_segment().into());
        let form = Form::Exact(Primitive::Capsule { radius, half_segment });
        let surface = self.origin.surfaces.get(Recipe { form, side: Side::Outside, bend: None })?;
        let paths = [&[Path::fixed(anchor.place)], &self.bodies[anchor.planet].frames.0[..]].concat();
        self.add(Some(name), 0, surface, Role::Npc { planet: anchor.planet }, paths)?;
        Ok(self.bodies.len() - 1)
    }

    fn surface(&mut self, body: Common, bend: Option<(f64, Place)>) -> Result<Arc<Surface>> {
        let form = form(body.shape, self.scope, &self.origin.folder)?;
        let side = if body.hollow { Side::Inside } else { Side::Outside };
        let model = match &form {
            Form::Model { file, part: None, .. } => Some(file.display().to_string()),
            // A prop's seams and inside matter less, and a level may have hundreds.
            Form::Model { file, part: Some(part), .. } if self.planets().len() < self.spec.planets.len() => {
                Some(format!("`{part}` in {}", file.display()))
            }
            _ => None,
        };
        let exported =
            self.origin.exported.get(self.bodies.len()).filter(|_| matches!(form, Form::Model { .. }));
        // An export's triangles are bent already.
        let (form, bend) = exported.map_or((form, bend), |mesh| (Form::Made(mesh.clone()), None));
        let surface = self.origin.surfaces.get(Recipe { form, side, bend })?;

        let solid = surface.solid();
        if solid.primitive().is_none() {
            self.triangles += solid.mesh().triangles.len();
        }
        let is_meshed = |shape: &Primitive| side == Side::Inside || matches!(shape, Primitive::Torus { .. });
        if let Some(shape) = solid.primitive().filter(is_meshed)
            && self.meshed.0.insert(Arc::as_ptr(&surface))
        {
            self.meshed.1 += tessellate::count(shape);
        }
        let mend = "have fewer or smaller ones, or make them all one size, since those share their triangles";
        check_cap(self.meshed.1, "the course's rings and hollow shapes take", SHAPE_TRIANGLES, "triangles")
            .map_err(|error| error.help(mend))?;
        check_cap(self.triangles, "the course has", TRIANGLES, "triangles")
            .map_err(|error| error.help("use simpler shapes"))?;
        if let Some(model) = model.filter(|_| solid.side() == Side::Both) {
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
        name: Option<&str>,
        copy: usize,
        surface: Arc<Surface>,
        role: Role,
        paths: Vec<Path>,
    ) -> Result<()> {
        let planets = self.planets().len();
        let name = match (name, role) {
            (Some(name), _) if copy > 0 => format!("{name} {}", copy + 1),
            (Some(name), _) => name.to_owned(),
            (None, Role::Planet { .. }) => format!("planet {}", planets + 1),
            (None, _) => format!("prop {}", self.bodies.len() - planets + 1),
        };
        if self.names.insert(canonical(&name), self.bodies.len()).is_some() {
            return Err(Error::new(format!("two bodies are called `{name}`"))
                .help("rename one")
                .under("name"));
        }
        self.bodies.push(Body {
            name,
            surface,
            role,
            frames: Frames(paths),
            track: None,
            until: f64::INFINITY,
        });
        Ok(())
    }
}
