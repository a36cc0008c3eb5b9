//! Everything else that a contestant here is given. `course.schema.json` explains each key.

use std::path::Path;

use gravlab_core::field::{Aim, Blend, Region, Shape};
use gravlab_core::glam::{DVec3, Vec3};
use gravlab_core::jump::TakeOff;
use gravlab_core::solid::{Primitive, Side};
use gravlab_core::{Feel, Stick};
use gravlab_course::{
    Axes, Body, Checkpoint, Course, Event, EventKind, FEEL_NUMBERS, Place, PlacedField, Player, Role,
};
use gravlab_study::JSON_VERSION;
use serde_json::{Value, json};

use super::tables::follows_a_path;

pub(super) const SCHEMA: &str = "course.schema.json";

/// Both engines' default, which a loose prop keeps against the level.
const FRICTION: f64 = 0.5;

pub(super) fn description(course: &Course, axes: Axes, folder: &Path) -> Value {
    let (character, stick) = (course.character(), Stick::default());
    let removal = |body: &Body| {
        let tick = (body.removed_at()? * course.tick_rate()).round() as usize;
        Some(json!({ "tick": tick, "body": body.name() }))
    };
    let camera = course.camera().map(|camera| {
        json!({
            "distance": short(camera.distance), "pitch": degrees(camera.pitch), "bearing": degrees(camera.bearing),
            "clearance": short(camera.clearance), "righting": short(camera.righting), "top_turn": degrees(camera.top_turn),
            "trailing": short(camera.trailing), "recovery": short(camera.recovery),
            "damping": short(camera.damping), "dead_zone": short(camera.dead_zone), "look_ahead": short(camera.look_ahead),
        })
    });
    let feel = FEEL_NUMBERS.iter().map(|number| (number.key, number.of(character)));
    let feel = (character.feel != Feel::INSTANT).then(|| Value::from_iter(feel));
    json!({
        "version": JSON_VERSION,
        "$schema": SCHEMA,
        "name": course.name(),
        "axes": axes,
        "given": course.given(),
        "tick_rate": course.tick_rate(),
        "ticks": course.ticks(),
        "character": {
            "height": short(character.capsule.height), "radius": short(character.capsule.radius), "speed": short(character.speed),
            "jump_height": short(character.jump_height), "gravity": short(character.gravity),
            "air_jumps": character.air_jumps, "wall_jumps": character.wall_jumps,
            "mass": short(character.mass), "push_force": short(character.push_force),
            "plane": character.plane.map(|normal| vector(axes, normal.as_dvec3())), "feel": feel,
        },
        "jump": {
            "take_off": short(TakeOff::Solved.speed(&character, course.time_of(1) as f32)),
            "kick_time": short((2.0 * character.jump_height / character.gravity).sqrt()),
        },
        "start": pose(axes, course.start()),
        "start_velocity": vector(axes, course.resting_velocity(course.start().position, 0)),
        "world_velocity": vector(axes, course.world_at(1.0).position - course.world_at(0.0).position),
        "bodies": (0..course.bodies().len()).map(|index| body(course, index, axes)).collect::<Vec<_>>(),
        "fields": course.fields().iter().map(|placed| field(course, placed, axes)).collect::<Vec<_>>(),
        "events": course.events().iter().filter_map(|each| event(course, each, axes)).collect::<Vec<_>>(),
        "removals": course.bodies().iter().filter_map(removal).collect::<Vec<_>>(),
        "checkpoints": course.checkpoints().iter().map(|each| checkpoint(course, each, axes)).collect::<Vec<_>>(),
        "pilot_from": course.pilot_from(),
        "pilot": course.pilot_from().map(|_| json!({ "gain": Player::GAIN, "jump_hold": Player::jump_hold(course) })),
        "stick": camera.is_some().then(|| json!({ "turn_gain": short(stick.turn_gain), "hold": degrees(stick.hold) })),
        "camera": camera,
        "source": course.to_standalone_in(folder).to_toml(),
    })
}

fn body(course: &Course, index: usize, axes: Axes) -> Value {
    let body = &course.bodies()[index];
    let tracked = course.tracked_number(index);
    let npc = course.npcs().iter().find(|npc| npc.body == index);
    let (start, next) = (body.place_at(0.0), body.place_at(course.time_of(1)));
    let turn = axes.convert(next).rotation * axes.convert(start).rotation.inverse();
    json!({
        "name": body.name(), "planet": body.is_planet(), "hollow": body.is_hollow(), "wall_jump": body.allows_wall_jump(),
        "moves": follows_a_path(body), "removed_at": body.removed_at(), "start": pose(axes, start),
        "shape": shape(body), "two_sided": body.solid().side() == Side::Both,
        "down": if let Role::Planet { down, .. } = body.role() { Some(down.name()) } else { None },
        "on": body.carrier().map(|planet| course.bodies()[planet].name()),
        "strength": body.strength(), "mass": body.mass(), "friction": body.mass().map(|_| FRICTION),
        "start_velocity": vector(axes, (next.position - start.position) * course.tick_rate()),
        "start_spin": ((turn * turn.w.signum()).to_scaled_axis() * course.tick_rate()).to_array().map(f64::to_degrees),
        "npc": npc.map(|npc| json!({ "walk": npc.input.walk.to_array(), "ticks": [npc.ticks.start, npc.ticks.end.min(course.ticks())] })),
        "trace_columns": tracked.map(|tracked| format!("prop{}_", tracked + 1)),
    })
}

fn shape(body: &Body) -> Value {
    match body.solid().primitive() {
        Some(Primitive::Sphere { radius }) => json!({ "kind": "sphere", "radius": radius }),
        Some(Primitive::Box { half_size }) => {
            json!({ "kind": "box", "size": (2.0 * half_size).to_array(), "round": 0 })
        }
        Some(Primitive::RoundedBox { half_size, round }) => {
            json!({ "kind": "box", "size": (2.0 * half_size).to_array(), "round": round })
        }
        Some(Primitive::Torus { radius, tube }) => json!({ "kind": "torus", "radius": radius, "tube": tube }),
        Some(Primitive::Cylinder { radius, half_height }) => {
            json!({ "kind": "cylinder", "radius": radius, "height": 2.0 * half_height })
        }
        Some(Primitive::Capsule { radius, half_segment }) => {
            json!({ "kind": "capsule", "radius": radius, "height": 2.0 * (half_segment + radius) })
        }
        _ => json!({ "kind": "mesh" }),
    }
}

fn event(course: &Course, &Event { tick, kind }: &Event, axes: Axes) -> Option<Value> {
    match kind {
        EventKind::Launch(velocity) => Some(json!({ "tick": tick, "launch": vector(axes, velocity) })),
        EventKind::Teleport(anchor) => {
            let place = anchor.at(course.bodies(), course.time_of(tick));
            let velocity = vector(axes, course.resting_velocity(place.position, tick));
            Some(json!({ "tick": tick, "teleport": pose(axes, place), "velocity": velocity }))
        }
        // Released recorders know only those two kinds, so these have a list of their own.
        EventKind::Removal => None,
    }
}

fn checkpoint(course: &Course, checkpoint: &Checkpoint, axes: Axes) -> Value {
    json!({
        "name": checkpoint.name, "position": vector(axes, checkpoint.position_at(course, 0.0)),
        "within": checkpoint.within, "jump": checkpoint.jump,
        "on": course.bodies()[checkpoint.anchor.planet].name(), "local": vector(axes, checkpoint.anchor.place.position),
    })
}

fn field(course: &Course, placed: &PlacedField, axes: Axes) -> Value {
    let field =
        placed.in_frame(if placed.body().is_some() { Place::default() } else { course.world_at(0.0) });
    json!({
        "shape": field_shape(&field.shape, axes), "on": placed.body().map(|body| course.bodies()[body].name()),
        "pose": pose(axes, field.pose.into()), "offset": short(field.offset),
        "range": field.range.is_finite().then(|| short(field.range)), "priority": field.priority,
        "inverted": field.inverted, "blend": if field.blend == Blend::Add { "add" } else { "alone" },
        "strength": short(field.strength), "implied": placed.is_implied(),
    })
}

fn field_shape(shape: &Shape, axes: Axes) -> Value {
    let size = |half_size: Vec3| (2.0 * half_size).to_array().map(short);
    match *shape {
        Shape::Point => json!({ "kind": "point" }),
        Shape::Parallel(Region::Box { half_size }) => json!({ "kind": "parallel", "size": size(half_size) }),
        Shape::Parallel(Region::Sphere { radius }) => json!({ "kind": "parallel", "radius": short(radius) }),
        Shape::Parallel(Region::Cylinder { radius, half_height }) => {
            json!({ "kind": "parallel", "radius": short(radius), "height": short(2.0 * half_height) })
        }
        Shape::Cube { half_size } => json!({ "kind": "cube", "size": size(half_size) }),
        Shape::Disk { radius } => json!({ "kind": "disk", "radius": short(radius) }),
        Shape::Torus { radius } => json!({ "kind": "torus", "radius": short(radius) }),
        Shape::Cone { radius, height } => {
            json!({ "kind": "cone", "radius": short(radius), "height": short(height) })
        }
        Shape::Segment { half_length } => json!({ "kind": "segment", "length": short(2.0 * half_length) }),
        Shape::Wire(ref points) => {
            json!({ "kind": "wire", "points": points.iter().map(|point| vector(axes, point.as_dvec3())).collect::<Vec<_>>() })
        }
        Shape::Collider { aim: Aim::Centre, .. } => json!({ "kind": "centre" }),
        Shape::Collider { aim: Aim::Flat, .. } => json!({ "kind": "flat" }),
        _ => json!({ "kind": "surface" }),
    }
}

fn pose(axes: Axes, place: Place) -> Value {
    let Place { position, rotation } = axes.convert(place);
    json!({ "position": position.to_array(), "rotation": rotation.to_array() })
}

fn vector(axes: Axes, position: DVec3) -> [f64; 3] {
    axes.convert(Place { position, ..Place::default() }).position.to_array()
}

/// Through text, so that 1.8 in single precision stays 1.8.
fn short(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(f64::NAN)
}

/// Likewise, with the rounding between radians and degrees hidden.
fn degrees(radians: f32) -> f64 {
    (f64::from(radians).to_degrees() * 1e4).round() / 1e4
}
