//! The `[[field]]` tables, and the fields that planets imply.

use gravlab_core::field::{Aim, Blend, Field as Gravity, Region, Shape};
use gravlab_core::glam::DVec3;

use super::bodies::{Level, named};
use crate::Result;
use crate::course::{Body, Down, PlacedField, Role};
use crate::geometry::{Place, Primitive};
use crate::limits::{ENTRIES, PLANETS};
use crate::read::{Bounds, Field, Table};

const KEYS: [&str; 9] =
    ["shape", "on", "position", "rotation", "offset", "range", "priority", "inverted", "blend"];
const DISTANCE: Bounds = Bounds::new(0.0, 1e7, "m");

pub(super) fn fields(root: Table, level: &Level) -> Result<Vec<PlacedField>> {
    let mut fields = root
        .each("field", PLANETS, &KEYS)?
        .into_iter()
        .map(|table| authored(table, level))
        .collect::<Result<Vec<_>>>()?;
    let bare = |&(index, body): &(usize, &Body)| {
        body.is_planet() && fields.iter().all(|field| field.body != Some(index))
    };
    let implied: Vec<_> = level
        .bodies
        .iter()
        .enumerate()
        .filter(bare)
        .map(|(index, planet)| PlacedField::new(implied(planet), Some(index), Place::default()))
        .collect();
    fields.extend(implied);
    Ok(fields)
}

fn collider(body: &Body, aim: Aim) -> Shape {
    Shape::Collider { bounds: (body.surface.bounds.0.as_vec3(), body.surface.bounds.1.as_vec3()), aim }
}

fn implied(planet: &Body) -> Gravity {
    let (shape, offset) = match (planet.surface.primitive, planet.role) {
        (Some(Primitive::Sphere { radius }), _) => (Shape::Point, radius),
        (_, Role::Planet { down: Down::Centre }) => (collider(planet, Aim::Centre), 0.0),
        (Some(Primitive::Box { half_size }), _) => (Shape::Cube { half_size: half_size.as_vec3() }, 0.0),
        (Some(Primitive::Torus { radius, tube }), _) => (Shape::Torus { radius: radius as f32 }, tube),
        (Some(Primitive::Capsule { radius, half_segment }), _) => {
            (Shape::Segment { half_length: half_segment as f32 }, radius)
        }
        (Some(Primitive::Cylinder { .. }) | None, _) => (collider(planet, Aim::Surface), 0.0),
    };
    let mut field = Gravity::implied(shape, offset as f32);
    field.inverted = planet.is_hollow();
    field
}

fn authored(table: Table, level: &Level) -> Result<PlacedField> {
    let body = table.maybe("on", |field| named(field, "planet or prop", &level.bodies))?;
    let mut field = Gravity::new(shape(
        table.require("shape", "{ kind = \"point\" }")?,
        body.map(|index| &level.bodies[index]),
    )?);
    field.offset = table.number_or("offset", DISTANCE, 0.0)? as f32;
    field.range = table.number_or("range", DISTANCE, f64::INFINITY)? as f32;
    field.priority = table.number_or("priority", Bounds::integer(-1_000_000, 1_000_000), 0.0)? as i32;
    field.inverted = table.flag("inverted")?;
    field.blend = table
        .maybe("blend", |field| field.choice("blend", [("add", Blend::Add), ("alone", Blend::Alone)]))?
        .unwrap_or(field.blend);
    let place = Place::new(table.vector("position", Bounds::PLACE)?, table.rotation()?);
    if matches!(field.shape, Shape::Collider { .. }) && place != Place::default() {
        return Err(table
            .field
            .error("a `surface` field is where its body is")
            .help("leave out `position` and `rotation`"));
    }
    Ok(PlacedField::new(field, body, place))
}

fn shape(field: Field, body: Option<&Body>) -> Result<Shape> {
    let table = field.open_table()?;
    let length = |key| Ok::<_, crate::Error>(table.require(key, "5.0")?.number(Bounds::LENGTH)? as f32);
    let half_size = || {
        Ok::<_, crate::Error>(
            (table.require("size", "[10.0, 10.0, 10.0]")?.vector(Bounds::LENGTH)? / 2.0).as_vec3(),
        )
    };
    let region = || {
        Ok(match (table.get("size"), table.get("height")) {
            (Some(_), _) => {
                table.only(&["kind", "size"]).and_then(|_| Ok(Region::Box { half_size: half_size()? }))?
            }
            (None, Some(_)) => {
                Region::Cylinder { radius: length("radius")?, half_height: length("height")? / 2.0 }
            }
            (None, None) => Region::Sphere { radius: length("radius")? },
        })
    };
    let wire = || {
        let field = table.require("points", "[[0, 0, 0], [0, 5, 0]]")?;
        if !(2..=ENTRIES).contains(&field.list().len()) {
            return Err(field.error(format!("a wire has from 2 to {ENTRIES} points")));
        }
        field
            .list()
            .map(|point| point.vector(Bounds::PLACE).map(|point: DVec3| point.as_vec3()))
            .collect::<Result<_>>()
            .map(Shape::Wire)
    };
    let surface = || {
        body.map(|body| collider(body, Aim::Surface))
            .ok_or_else(|| field.error("a `surface` field needs a body").help("name one with `on`"))
    };

    type Kind<'a> = (&'a [&'a str], &'a dyn Fn() -> Result<Shape>);
    let kinds: [(&str, Kind); 9] = [
        ("point", (&[], &|| Ok(Shape::Point))),
        ("parallel", (&["size", "radius", "height"], &|| region().map(Shape::Parallel))),
        ("cube", (&["size"], &|| Ok(Shape::Cube { half_size: half_size()? }))),
        ("disk", (&["radius"], &|| Ok(Shape::Disk { radius: length("radius")? }))),
        ("torus", (&["radius"], &|| Ok(Shape::Torus { radius: length("radius")? }))),
        (
            "cone",
            (&["radius", "height"], &|| {
                Ok(Shape::Cone { radius: length("radius")?, height: length("height")? })
            }),
        ),
        ("segment", (&["length"], &|| Ok(Shape::Segment { half_length: length("length")? / 2.0 }))),
        ("wire", (&["points"], &wire)),
        ("surface", (&[], &surface)),
    ];
    let (keys, read) = table.require("kind", "\"point\"")?.choice("kind of field", kinds)?;
    table.only(&[&["kind"], keys].concat())?;
    read()
}
