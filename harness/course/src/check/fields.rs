//! The `[[field]]` tables, and the fields that planets imply.

use gravlab_core::Outline;
use gravlab_core::field::{Aim, Blend, Field, Region, Shape};

use super::bodies::{Level, STRENGTH};
use super::motion::place;
use crate::arithmetic::{Bounds, Scope};
use crate::caps::{ENTRIES, PLANETS};
use crate::error::{Error, Result, each_under, under};
use crate::geometry::Place;
use crate::given::Given;
use crate::model::{Body, PlacedField, Role};
use crate::spec::{self, Down, FieldShape};

const DISTANCE: Bounds = Bounds::new(0.0, 1e7, "m");

pub(super) fn authored(level: &Level) -> Result<Vec<PlacedField>> {
    let follower = level.bodies.iter().position(Body::follows_fields);
    if let Some(index) = follower.filter(|_| level.spec.fields.is_empty()) {
        let error = Error::new("this planet's down is that of the fields, and there are none")
            .help("add a [[field]], or give another `down`");
        return Err(error.under("down").in_item(index).under("planet"));
    }
    each_under("field", &level.spec.fields, PLANETS, |given| field(given, level))
}

/// What contestants are given: the `authored` fields if the level provides them, then the implied ones.
pub(super) fn provided(authored: &[PlacedField], bodies: &[Body], given: Given) -> Vec<PlacedField> {
    let authored = if given == Given::Fields { authored } else { &[] };
    let imply = |(index, body): (usize, &Body)| {
        let Role::Planet { down, strength } = body.role() else { return None };
        let has_own = (down == Down::Fields && given == Given::Fields)
            || authored.iter().any(|field| field.body() == Some(index));
        let field = Outline::of(body.solid()).implied_field(given.mark(body.down().filter(|_| !has_own)?));
        let field = field.with_strength(strength as f32);
        Some(PlacedField { field, body: Some(index), place: Place::default(), is_implied: true })
    };
    authored.iter().cloned().chain(bodies.iter().enumerate().filter_map(imply)).collect()
}

fn field(given: &spec::Field, level: &Level) -> Result<PlacedField> {
    let (Level { scope, bodies, .. }, body) = (level, level.body_named("on", &given.on)?);
    let mut field =
        Field::new(under("shape", || shape(&given.shape, scope, body.map(|index| &bodies[index])))?);
    field.offset = scope.number("offset", &given.offset, DISTANCE)? as f32;
    field.range = scope.optional("range", &given.range, DISTANCE)?.unwrap_or(f64::INFINITY) as f32;
    field.priority =
        scope.number("priority", &given.priority, Bounds::integer(-1_000_000, 1_000_000))? as i32;
    field.inverted = given.inverted;
    let own = scope.optional("strength", &given.strength, STRENGTH)?.unwrap_or(1.0);
    field.strength = (own * body.map_or(1.0, |index| bodies[index].strength())) as f32;
    field.blend = match given.blend {
        spec::Blend::Add => Blend::Add,
        spec::Blend::Alone => Blend::Alone,
    };
    let place = place(&given.position, &given.rotation, scope)?;
    if matches!(field.shape, Shape::Collider { .. }) && place != Place::default() {
        return Err(
            Error::new("a `surface` field is where its body is").help("leave out `position` and `rotation`")
        );
    }
    Ok(PlacedField { field, body, place, is_implied: false })
}

fn shape(given: &FieldShape, scope: &Scope, body: Option<&Body>) -> Result<Shape> {
    let length = |key, number| scope.number(key, number, Bounds::LENGTH).map(|length| length as f32);
    let half = |size| scope.vector("size", size, Bounds::LENGTH).map(|size| (size / 2.0).as_vec3());
    Ok(match given {
        FieldShape::Point {} => Shape::Point,
        FieldShape::Parallel { size, radius, height } => Shape::Parallel(match (size, radius, height) {
            (Some(size), None, None) => Region::Box { half_size: half(size)? },
            (None, Some(radius), None) => Region::Sphere { radius: length("radius", radius)? },
            (None, Some(radius), Some(height)) => Region::Cylinder {
                radius: length("radius", radius)?,
                half_height: length("height", height)? / 2.0,
            },
            _ => {
                return Err(Error::new("a `parallel` field fills one box, sphere or cylinder")
                    .help("give `size` alone, `radius` alone, or `radius` and `height`"));
            }
        }),
        FieldShape::Cube { size } => Shape::Cube { half_size: half(size)? },
        FieldShape::Disk { radius } => Shape::Disk { radius: length("radius", radius)? },
        FieldShape::Torus { radius } => Shape::Torus { radius: length("radius", radius)? },
        FieldShape::Cone { radius, height } => {
            Shape::Cone { radius: length("radius", radius)?, height: length("height", height)? }
        }
        FieldShape::Segment { length: whole } => {
            Shape::Segment { half_length: length("length", whole)? / 2.0 }
        }
        FieldShape::Wire { points } => {
            if !(2..=ENTRIES).contains(&points.len()) {
                return Err(Error::new(format!("a wire has from 2 to {ENTRIES} points")).under("points"));
            }
            let points =
                each_under("points", points, ENTRIES, |point| scope.each("points", &point.0, Bounds::PLACE))?;
            Shape::Wire(points.into_iter().map(|point| point.map(|along| along as f32).into()).collect())
        }
        FieldShape::Surface {} => body
            .map(|body| Shape::Collider { bounds: Outline::of(body.solid()).bounds(), aim: Aim::Surface })
            .ok_or_else(|| Error::new("a `surface` field needs a body").help("name one with `on`"))?,
    })
}
