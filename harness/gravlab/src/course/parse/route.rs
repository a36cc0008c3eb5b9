//! The `[start]`, `[[checkpoint]]`, `[pilot]` and `[[event]]` tables.

use gravlab_core::Character;
use gravlab_core::glam::{DMat3, DQuat, DVec3};

use super::bodies::{Level, named};
use super::numbers::Clock;
use crate::course::body::{nearest_planet, planets_at};
use crate::course::script::first_tick_from;
use crate::course::{Body, Checkpoint, Event, EventKind, Role, Spot};
use crate::geometry::{Place, Side};
use crate::judge::GROUND_CLEARANCE;
use crate::limits::ENTRIES;
use crate::read::{Bounds, Field, Table};
use crate::settings::NUDGE;
use crate::{Result, Settings};

pub(super) fn start(root: Table, level: &Level, character: Character, settings: &Settings) -> Result<Spot> {
    let field = root.get("start").ok_or_else(|| {
        root.field
            .error("the course has no start")
            .help("add `[start]`, and under it `feet = [0.0, 10.0, 0.0]`")
    })?;
    let table = field.table(&["feet", "up", "facing", "nudge"])?;
    let mut spot = standing(table, &level.bodies, level.world, character)?;
    let nudge = if settings.get("start.nudge").is_some() {
        settings.vector("start.nudge")
    } else {
        table.vector("nudge", NUDGE)?
    };
    spot.place.position = spot.place.to_world(nudge);
    Ok(spot)
}

/// Where the capsule is when it stands as a table of `feet`, `up` and `facing` says.
fn standing(table: Table, bodies: &[Body], world: Place, character: Character) -> Result<Spot> {
    let feet_field = table.require("feet", "[0.0, 10.0, 0.0]")?;
    let feet = world.to_world(feet_field.vector(Bounds::PLACE)?);
    let direction = |key| {
        Ok::<_, crate::Error>(table.maybe(key, Field::direction)?.map(|direction| world.rotation * direction))
    };

    let up = direction("up")?.unwrap_or_else(|| {
        let planet = &bodies[nearest_planet(bodies, feet, 0.0)];
        let (place, point) = (planet.place_at(0.0), planet.place_at(0.0).to_local(feet));
        place.rotation * planet.up_at(point, planet.surface.nearest_signed(point))
    });
    let level = |facing: DVec3| {
        Some(facing.reject_from_normalized(up)).filter(|level| level.length() > 1e-6).map(DVec3::normalize)
    };
    let forward = match direction("facing")? {
        Some(facing) => level(facing).ok_or_else(|| {
            table
                .get("facing")
                .unwrap_or(table.field)
                .error("`facing` lies along `up`")
                .help("face along the ground")
        })?,
        None => level(world.rotation * DVec3::NEG_Z).unwrap_or(world.rotation * DVec3::Y),
    };
    let centre = feet + up * f64::from(character.capsule.half_height());

    for body in bodies.iter().filter(|body| body.surface.side != Side::Both) {
        let depth = |point| -body.surface.nearest_signed(body.place_at(0.0).to_local(point)).distance;
        // A prop may overlap the capsule, so that a course can ask for the way out. So may a mesh,
        // whose hills an author cannot know to the centimetre.
        let is_strict = body.is_planet() && body.surface.primitive.is_some();
        let depth = if is_strict { depth(feet).max(depth(centre)) } else { depth(centre) };
        // From outside a hollow planet one may still stand on another.
        let elsewhere = body.is_hollow() && !std::ptr::eq(body, &bodies[nearest_planet(bodies, centre, 0.0)]);
        if depth > GROUND_CLEARANCE && !elsewhere {
            let side = if body.is_hollow() { "outside the hollow" } else { "inside" };
            return Err(feet_field
                .error(format!("the character would stand {depth:.2} m {side} `{}`", body.name))
                .help("put `feet` on its surface or clear of it, with `up` pointing away from it; a planet that is walked from within needs `hollow = true`"));
        }
    }
    let place = Place::new(centre, DQuat::from_mat3(&DMat3::from_cols(forward.cross(up), up, -forward)));
    let planet = nearest_planet(bodies, centre, 0.0);
    Ok(Spot { planet, place: bodies[planet].place_at(0.0).inverse() * place })
}

pub(super) fn checkpoints(root: Table, level: &Level) -> Result<Vec<Checkpoint>> {
    let tables = root.each("checkpoint", ENTRIES, &["name", "at", "within", "on", "bend"])?;
    let read = |(index, table): (usize, Table)| {
        let at = table.require("at", "[0.0, 10.9, 0.0]")?.vector(Bounds::PLACE)?;
        let planet = level.planet_for(table, at)?;
        let position = match level.flat_map(table, planet)? {
            Some(map) => map.wrap(at).position,
            None => level.bodies[planet].place_at(0.0).to_local(level.world.to_world(at)),
        };
        Ok(Checkpoint {
            name: table
                .maybe("name", Field::text)?
                .map_or_else(|| format!("checkpoint {}", index + 1), str::to_owned),
            within: table.number_or("within", Bounds::LENGTH, 1.0)?,
            spot: Spot { planet, place: Place::new(position, DQuat::IDENTITY) },
        })
    };
    tables.into_iter().enumerate().map(read).collect()
}

pub(super) fn pilot(root: Table, checkpoints: &[Checkpoint]) -> Result<Option<f64>> {
    root.maybe("pilot", |field| {
        if checkpoints.is_empty() {
            return Err(field.error("the pilot has nowhere to go").help("add a [[checkpoint]]"));
        }
        field.table(&["from"])?.number_or("from", Bounds::TIME, 0.0)
    })
}

/// Reads the events, and marks the bodies that they remove.
pub(super) fn events(
    root: Table,
    bodies: &mut [Body],
    world: Place,
    character: Character,
    clock: Clock,
) -> Result<Vec<Event>> {
    let mut events = Vec::new();
    for table in root.each("event", ENTRIES, &["at", "launch", "teleport", "remove"])? {
        let tick = first_tick_from(table.require("at", "1.0")?.number(Bounds::TIME)?, clock.tick_rate);
        let kind = match (table.get("launch"), table.get("teleport"), table.get("remove")) {
            (Some(field), None, None) => EventKind::Launch(field.vector(Bounds::VELOCITY)?),
            (None, Some(field), None) => EventKind::Teleport(standing(
                field.table(&["feet", "up", "facing"])?,
                bodies,
                world,
                character,
            )?),
            (None, None, Some(field)) => {
                remove(named(field, "planet or prop", bodies)?, tick as f64 / clock.tick_rate, bodies);
                if planets_at(bodies, f64::MAX).next().is_none() {
                    return Err(field
                        .error("this removes the last planet")
                        .help("leave one to be judged against"));
                }
                EventKind::Removal
            }
            _ => {
                return Err(table
                    .field
                    .error("an event does one thing")
                    .help("give exactly one of `launch`, `teleport` and `remove`"));
            }
        };
        events.push(Event { tick, kind });
    }
    events.sort_by_key(|event| event.tick);
    Ok(events)
}

fn remove(removed: usize, time: f64, bodies: &mut [Body]) {
    for (index, body) in bodies.iter_mut().enumerate() {
        if index == removed || matches!(body.role, Role::Prop { planet, .. } if planet == removed) {
            body.until = body.until.min(time);
        }
    }
}
