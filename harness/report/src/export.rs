//! A course as files that another engine can load.

use std::borrow::Cow;

use gravlab_core::glam::Vec3;
use gravlab_course::caps::TICKS;
use gravlab_course::{Axes, Body, Course, Error, EventKind, Input, Place, Result};
use gravlab_study::JSON_VERSION;
use serde_json::{Value, json};

use crate::table::Table;

/// Each file's name and contents. The tables are in `axes`; glTF has axes of its own.
pub fn export_files(course: &Course, axes: Axes) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let description = serde_json::to_string_pretty(&description(course, axes)).unwrap_or_default() + "\n";
    let mut files = vec![
        ("level.glb", glb(course)?),
        ("inputs.csv", inputs(course).to_csv().into()),
        ("course.json", description.into()),
    ];
    if course.bodies().iter().any(follows_a_path) {
        files.push(("motion.csv", motion(course, axes)?.to_csv().into()));
    }
    Ok(files)
}

fn follows_a_path(body: &Body) -> bool {
    !body.is_still() && !body.is_tracked()
}

fn glb(course: &Course) -> Result<Vec<u8>> {
    const FLOAT: u32 = 5126;
    const UNSIGNED_INT: u32 = 5125;
    let (mut bin, mut views, mut accessors, mut meshes, mut nodes) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let node = |name: &str, place: Place| json!({ "name": name, "translation": place.position.to_array(), "rotation": place.rotation.normalize().to_array() });
    for body in course.bodies() {
        let mesh = body.mesh();
        let mut view = |bytes: Vec<u8>| {
            views.push(json!({ "buffer": 0, "byteOffset": bin.len(), "byteLength": bytes.len() }));
            bin.extend(bytes);
            views.len() - 1
        };
        let positions =
            view(mesh.vertices.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes).collect());
        let indices = view(mesh.triangles.iter().flatten().flat_map(|index| index.to_le_bytes()).collect());
        let (least, greatest) = mesh.bounds();
        accessors.push(json!({ "bufferView": positions, "componentType": FLOAT, "type": "VEC3", "count": mesh.vertices.len(), "min": least.to_array(), "max": greatest.to_array() }));
        accessors.push(json!({ "bufferView": indices, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": 3 * mesh.triangles.len() }));
        meshes.push(json!({ "name": body.name(), "primitives": [{ "attributes": { "POSITION": positions }, "indices": indices }] }));
        let mut node = node(body.name(), body.place_at(0.0));
        node["mesh"] = json!(meshes.len() - 1);
        nodes.push(node);
    }
    nodes.push(node("start", course.start()));
    let document = json!({
        "asset": { "version": "2.0", "generator": "gravlab" },
        "scene": 0,
        "scenes": [{ "name": course.name(), "nodes": (0..nodes.len()).collect::<Vec<_>>() }],
        "nodes": nodes, "meshes": meshes, "accessors": accessors, "bufferViews": views,
        "buffers": [{ "byteLength": bin.len() }],
    });
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    let glb = gltf::Glb { header, json: Cow::Owned(document.to_string().into()), bin: Some(bin.into()) };
    glb.to_vec().map_err(|cause| Error::new(format!("cannot encode the level: {cause}")))
}

fn inputs(course: &Course) -> Table {
    let header = [
        "tick",
        "time",
        "walk_right",
        "walk_forward",
        "turn",
        "jump",
        "stick_right",
        "stick_forward",
        "thrust",
    ];
    let is_plain = course.camera().is_none() && course.inputs().iter().all(|input| input.thrust == 0.0);
    let columns = if is_plain { 6 } else { header.len() };
    let mut table = Table::new(header.into_iter().take(columns));
    for (tick, input) in course.inputs().iter().enumerate() {
        let Input { walk, turn, jump, stick, thrust, .. } = *input;
        let numbers =
            [tick as f64, course.time_of(tick), walk.x, walk.y, turn, jump.into(), stick.x, stick.y, thrust];
        table.push(numbers[..columns].iter().map(f64::to_string));
    }
    table
}

fn motion(course: &Course, axes: Axes) -> Result<Table> {
    let moving: Vec<_> = course.bodies().iter().filter(|body| follows_a_path(body)).collect();
    if moving.len() * course.ticks() > TICKS {
        return Err(Error::new(format!(
            "the moving bodies would need more than {} rows, which is the limit",
            TICKS
        ))
        .help("shorten the course"));
    }
    let mut table = Table::new(["body", "time", "x", "y", "z", "qx", "qy", "qz", "qw"]);
    for (time, body) in
        (0..=course.ticks()).flat_map(|tick| moving.iter().map(move |body| (course.time_of(tick), body)))
    {
        let Place { position, rotation } = axes.convert(body.place_at(time));
        let numbers = [time].into_iter().chain(position.to_array()).chain(rotation.to_array());
        table.push([body.name().to_owned()].into_iter().chain(numbers.map(|number| number.to_string())));
    }
    Ok(table)
}

fn description(course: &Course, axes: Axes) -> Value {
    let place = |place: Place| json!({ "position": axes.convert(place).position.to_array(), "rotation": axes.convert(place).rotation.to_array() });
    let vector = |vector| axes.convert(Place { position: vector, ..Place::default() }).position.to_array();
    let body = |(index, body): (usize, &Body)| {
        let tracked = course.tracked().position(|tracked| tracked == index);
        let npc = course.npcs().iter().find(|npc| npc.body == index);
        json!({
            "name": body.name(), "planet": body.is_planet(), "hollow": body.is_hollow(), "wall_jump": body.allows_wall_jump(),
            "moves": follows_a_path(body), "removed_at": body.removed_at(), "start": place(body.place_at(0.0)),
            "strength": body.strength(), "mass": body.mass(),
            "start_velocity": vector((body.place_at(course.time_of(1)).position - body.place_at(0.0).position) * course.tick_rate()),
            "npc": npc.map(|npc| json!({ "walk": npc.input.walk.to_array(), "ticks": [npc.ticks.start, npc.ticks.end.min(course.ticks())] })),
            "trace_columns": tracked.map(|tracked| format!("prop{}_", tracked + 1)),
        })
    };
    let events = course.events().iter().filter_map(|event| match event.kind {
        EventKind::Launch(velocity) => Some(json!({ "tick": event.tick, "launch": vector(velocity) })),
        EventKind::Teleport(anchor) => Some(
            json!({ "tick": event.tick, "teleport": place(anchor.at(course.bodies(), course.time_of(event.tick))) }),
        ),
        EventKind::Removal => None,
    });
    let checkpoints = course.checkpoints().iter().map(|each| json!({ "name": each.name, "position": vector(each.position_at(course, 0.0)), "within": each.within, "jump": each.jump }));
    // Through text, so that 1.8 in single precision stays 1.8.
    let (character, short) = (course.character(), |value: f32| value.to_string().parse().unwrap_or(f64::NAN));
    json!({
        "version": JSON_VERSION,
        "name": course.name(),
        "tick_rate": course.tick_rate(),
        "ticks": course.ticks(),
        "character": {
            "height": short(character.capsule.height), "radius": short(character.capsule.radius), "speed": short(character.speed),
            "jump_height": short(character.jump_height), "gravity": short(character.gravity),
            "air_jumps": character.air_jumps, "wall_jumps": character.wall_jumps,
            "mass": short(character.mass), "plane": character.plane.map(|normal| vector(normal.as_dvec3())),
        },
        "start": place(course.start()),
        "start_velocity": vector(course.resting_velocity(course.start().position, 0)),
        "bodies": course.bodies().iter().enumerate().map(body).collect::<Vec<_>>(),
        "events": events.collect::<Vec<_>>(),
        "checkpoints": checkpoints.collect::<Vec<_>>(),
        "pilot_from": course.pilot_from(),
    })
}
