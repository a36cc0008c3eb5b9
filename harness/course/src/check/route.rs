//! The `[start]`, `[[checkpoint]]`, `[pilot]`, `[[event]]` and `[[npc]]` tables.

use gravlab_core::Capsule;
use gravlab_core::glam::{DMat3, DQuat, DVec3};
use gravlab_core::solid::Side;

use super::bodies::Level;
use super::inputs::span;
use crate::arithmetic::{Bounds, Scope, Vector};
use crate::caps::{ENTRIES, NPCS};
use crate::error::{Error, Result, each_under, under};
use crate::geometry::{GROUND_CLEARANCE, Place};
use crate::model::{
    Anchor, Body, Checkpoint, Event, EventKind, Input, Npc, Role, first_tick_from, planets_at,
};
use crate::settings::{NUDGE, Settings};
use crate::spec::{CourseSpec, Teleport};
use crate::text::figure;

pub(super) fn start(level: &Level, settings: &Settings) -> Result<Anchor> {
    let start = &level.spec.start;
    under("start", || {
        let mut anchor = standing(&start.feet, &start.up, &start.facing, level)?;
        if !start.inside {
            check_clear(anchor, level, "; to start inside on purpose, add `inside = true`")?;
        }
        let nudge = if settings.get("start.nudge").is_some() {
            settings.vector("start.nudge")
        } else {
            level.scope.vector("nudge", &start.nudge, NUDGE)?
        };
        anchor.place.position = anchor.place.to_world(nudge);
        Ok(anchor)
    })
}

/// Where the capsule is when it stands so.
fn standing(feet: &Vector, up: &Option<Vector>, facing: &Option<Vector>, whole: &Level) -> Result<Anchor> {
    let Level { scope, bodies, world, capsule, .. } = whole;
    let feet = world.to_world(scope.vector("feet", feet, Bounds::PLACE)?);
    let direction = |key: &str, given: &Option<Vector>| {
        let Some(given) = given else { return Ok(None) };
        match scope.vector(key, given, Bounds::ANY)?.try_normalize() {
            Some(direction) => Ok(Some(world.rotation * direction)),
            None => Err(Error::new(format!("`{key}` must be a direction, not all zeros")).under(key)),
        }
    };

    let up = direction("up", up)?.unwrap_or_else(|| {
        let planet = &bodies[whole.nearest_planet(feet)];
        let (place, point) = (planet.place_at(0.0), planet.place_at(0.0).to_local(feet));
        let own = place.rotation * planet.up_at(point, planet.surface.nearest_signed(point));
        // The feet may lie exactly on the edge of a field.
        let above = feet + own * f64::from(capsule.radius);
        let of_fields = |point| whole.fields_up(point);
        planet.follows_fields().then(|| of_fields(feet).or_else(|| of_fields(above))).flatten().unwrap_or(own)
    });
    let level = |facing: DVec3| {
        Some(facing.reject_from_normalized(up)).filter(|level| level.length() > 1e-6).map(DVec3::normalize)
    };
    let forward = match direction("facing", facing)? {
        Some(facing) => level(facing).ok_or_else(|| {
            Error::new("`facing` lies along `up`").help("face along the ground").under("facing")
        })?,
        None => level(world.rotation * DVec3::NEG_Z).unwrap_or(world.rotation * DVec3::Y),
    };
    let centre = feet + up * f64::from(capsule.half_height());
    let place = Place::new(centre, DQuat::from_mat3(&DMat3::from_cols(forward.cross(up), up, -forward)));
    let planet = whole.nearest_planet(centre);
    Ok(Anchor { planet, place: bodies[planet].place_at(0.0).inverse() * place })
}

fn check_clear(anchor: Anchor, level: &Level, other_mend: &str) -> Result<()> {
    let (bodies, place) = (&level.bodies, anchor.at(&level.bodies, 0.0));
    let reach = f64::from(level.capsule.half_height());
    let (centre, feet) = (place.position, place.position - place.up() * reach);
    let is_near = |body: &&Body| body.surface.distance_at_least(body.place_at(0.0).to_local(centre)) <= reach;
    for body in bodies.iter().filter(|body| body.solid().side() != Side::Both).filter(is_near) {
        let depth = |point| -body.surface.nearest_signed(body.place_at(0.0).to_local(point)).distance;
        // A prop may overlap the capsule, so that a course can ask for the way out. So may a mesh,
        // whose hills an author cannot know to the centimetre.
        let is_strict = body.is_planet() && body.solid().primitive().is_some();
        let depth = if is_strict { depth(feet).max(depth(centre)) } else { depth(centre) };
        // From outside a hollow planet one may still stand on another.
        let elsewhere = body.is_hollow() && !std::ptr::eq(body, &bodies[anchor.planet]);
        if body.is_hollow() && !elsewhere {
            check_room(body, level.capsule, (depth <= GROUND_CLEARANCE).then_some(2.0 * centre - feet))?;
        }
        if depth > GROUND_CLEARANCE && !elsewhere {
            let side = if body.is_hollow() { "outside the hollow" } else { "inside" };
            let from_fields = if bodies[anchor.planet].follows_fields() {
                " (left out, `up` is that of the fields there, whichever planet they are on)"
            } else {
                ""
            };
            return Err(Error::new(format!("the character would stand {depth:.2} m {side} `{}`", body.name))
                .help(format!("put `feet` on its surface or clear of it, with `up` pointing away from it{from_fields}; a planet that is walked from within needs `hollow = true`{other_mend}")).under("feet"));
        }
    }
    Ok(())
}

/// Refuses a hollow body that is too small for the character, or whose roof its `crown` is through.
fn check_room(body: &Body, capsule: Capsule, crown: Option<DVec3>) -> Result<()> {
    let (height, width) = (f64::from(capsule.height), 2.0 * f64::from(capsule.radius));
    let size = body.solid().bounds().1 - body.solid().bounds().0 + GROUND_CLEARANCE;
    let is_through =
        |crown| body.surface.nearest(body.place_at(0.0).to_local(crown)).distance < -GROUND_CLEARANCE;
    if size.min_element() >= width && size.max_element() >= height && !crown.is_some_and(is_through) {
        return Ok(());
    }
    let [height, width] = [height, width].map(figure);
    Err(Error::new(format!(
        "a character {height} m tall and {width} m wide has no room inside the hollow `{}`",
        body.name
    ))
    .help("make that larger, or the character smaller")
    .under("feet"))
}

pub(super) fn checkpoints(level: &Level) -> Result<Vec<Checkpoint>> {
    let mut count = 0;
    each_under("checkpoint", &level.spec.checkpoints, ENTRIES, |given| {
        count += 1;
        let at = level.scope.vector("at", &given.at, Bounds::PLACE)?;
        let (planet, map) = level.carrier(&given.on, given.bend, at)?;
        let position = match map {
            Some(map) => map.wrap(at).position,
            None => level.bodies[planet].place_at(0.0).to_local(level.world.to_world(at)),
        };
        Ok(Checkpoint {
            name: given.name.clone().unwrap_or_else(|| format!("checkpoint {count}")),
            within: level.scope.optional("within", &given.within, Bounds::LENGTH)?.unwrap_or(1.0),
            jump: given.jump,
            anchor: Anchor { planet, place: Place::new(position, DQuat::IDENTITY) },
        })
    })
}

pub(super) fn pilot(spec: &CourseSpec, scope: &Scope) -> Result<Option<f64>> {
    let Some(pilot) = &spec.pilot else {
        return each_under("checkpoint", &spec.checkpoints, ENTRIES, |checkpoint| {
            let error = Error::new("only a pilot jumps at a checkpoint, and there is none");
            if checkpoint.jump { Err(error.help("add [pilot]").under("jump")) } else { Ok(()) }
        })
        .map(|_| None);
    };
    under("pilot", || {
        if spec.checkpoints.is_empty() {
            return Err(Error::new("the pilot has nowhere to go").help("add a [[checkpoint]]"));
        }
        scope.number("from", &pilot.from, Bounds::TIME).map(Some)
    })
}

/// Works out the events, and marks the bodies that they remove.
pub(super) fn events(level: &mut Level) -> Result<Vec<Event>> {
    let Level { spec, clock, .. } = *level;
    let mut events = each_under("event", &spec.events, ENTRIES, |event| {
        let tick = first_tick_from(level.scope.number("at", &event.at, Bounds::TIME)?, clock.tick_rate);
        let removed = level.body_named("remove", &event.remove)?;
        let kind = match (&event.launch, &event.teleport, removed) {
            (Some(velocity), None, None) => {
                EventKind::Launch(level.scope.vector("launch", velocity, Bounds::VELOCITY)?)
            }
            (None, Some(Teleport { feet, up, facing }), None) => {
                EventKind::Teleport(under("teleport", || {
                    let anchor = standing(feet, up, facing, level)?;
                    check_clear(anchor, level, "").map(|()| anchor)
                })?)
            }
            (None, None, Some(removed)) => {
                under("remove", || remove(removed, tick as f64 / clock.tick_rate, &mut level.bodies))?;
                EventKind::Removal
            }
            _ => {
                return Err(Error::new("an event does one thing")
                    .help("give exactly one of `launch`, `teleport` and `remove`"));
            }
        };
        Ok(Event { tick, kind })
    })?;
    events.sort_by_key(|event| event.tick);
    Ok(events)
}

fn remove(removed: usize, time: f64, bodies: &mut [Body]) -> Result<()> {
    if bodies[removed].until <= time {
        return Ok(());
    }
    for (index, body) in bodies.iter_mut().enumerate() {
        if index == removed || matches!(body.role, Role::Prop { planet, .. } if planet == removed) {
            body.until = body.until.min(time);
        }
    }
    if planets_at(bodies, f64::MAX).next().is_none() {
        return Err(Error::new("this removes the last planet").help("leave one to be judged against"));
    }
    Ok(())
}

/// Works them out, and adds each one's body to the level.
pub(super) fn npcs(level: &mut Level) -> Result<Vec<Npc>> {
    let mut count = 0;
    each_under("npc", &level.spec.npcs, NPCS, |given| {
        count += 1;
        let anchor = standing(&given.feet, &given.up, &given.facing, level)?;
        check_clear(anchor, level, "")?;
        let walk = under("walk", || level.scope.each("walk", &given.walk, Bounds::ANY))?;
        let [from, to] = span("walk", &given.from, &given.to, level.scope)?
            .map(|time| first_tick_from(time, level.clock.tick_rate));
        let name = given.name.clone().unwrap_or_else(|| format!("npc {count}"));
        Ok(Npc {
            body: level.add_npc(&name, anchor)?,
            input: Input::new(walk.into(), 0.0, false).clamped(),
            ticks: from..to,
        })
    })
}
