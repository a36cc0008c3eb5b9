//! The courses that try a technique on a user's own model: walks over it, and hops between its planets.

use std::collections::BTreeSet;
use std::path::Path;

use gravlab_core::field::Aim;
use gravlab_core::glam::DVec3;
use gravlab_core::solid::Side;
use gravlab_course::spec::{Prop, Shape};
use gravlab_course::{Course, Metric, Result, Settings, Unmarked, angle_between, degrees_from_rotation};
use gravlab_judge::Spot;

use super::game::Game;
use crate::explore::Terrain;

/// The fewest and the most walks over a level. Between those, each planet gets one.
const WALKS: (usize, usize) = (4, 8);
const WALK_SECONDS: f64 = 15.0;
/// Steeper ground than this is a slope, degrees.
const SLOPE: f64 = 10.0;
/// The greatest lean that a player would not notice, degrees: on a floor, and where the ground has edges.
const LEAN_ON_A_FLOOR: f64 = 5.0;
const LEAN_AT_AN_EDGE: f64 = 30.0;

/// Each course, under a name that says what it is and on which model, and what looks wrong with the model.
pub(super) fn courses(model: &Path, game: &Game, settings: &Settings) -> Result<(Vec<Course>, Vec<String>)> {
    let usual = Unmarked {
        scale: game.scale.unwrap_or(1.0),
        down: game.down.unwrap_or_default(),
        side: Side::Outside,
    };
    let (terrain, stem) = (Terrain::of_model(model, usual, settings)?, model.file_stem().unwrap_or_default());
    let planets = BTreeSet::from_iter(terrain.spots().iter().map(|spot| spot.planet));
    let mut courses = Vec::new();
    for seed in 0..planets.len().clamp(WALKS.0, WALKS.1) {
        let planet = planets.iter().copied().cycle().nth(seed);
        let has_slopes =
            planet.is_some_and(|planet| terrain.course().bodies()[planet].down() != Some(Aim::Surface));
        let is_on_a_slope = |spot: &Spot| {
            has_slopes && Some(spot.planet) == planet && angle_between(spot.normal, spot.up) > SLOPE
        };
        // Slopes tell techniques apart, and a walk over a wide level could miss them all.
        let on_a_slope = seed % 2 == 1 && terrain.spots().iter().any(is_on_a_slope);
        let is_wanted =
            |spot: &Spot| if on_a_slope { is_on_a_slope(spot) } else { Some(spot.planet) == planet };
        let walk = terrain.walk_from(is_wanted, seed as u64, WALK_SECONDS)?;
        courses.push(walk.edited(|spec| {
            spec.name = Some(format!("walk {seed} on {}", stem.display()));
            spec.inputs.iter_mut().for_each(|input| input.jump &= game.jumps());
            // A walk meets walls, and to stop at one is right. It must still get about.
            spec.expect.max.remove(Metric::StuckTime);
            spec.expect.min.set(Metric::Distance, &*format!("character.speed * {WALK_SECONDS} / 4"));
        })?);
    }
    courses.extend(terrain.hops(game.jumps())?);
    Ok((courses.iter().map(with_lean_and_falls_judged).collect::<Result<_>>()?, terrain.warnings().into()))
}

/// To fall off the open edge of a flat level is right, so such a level gets a floor below to fall on.
fn with_lean_and_falls_judged(course: &Course) -> Result<Course> {
    let floor = course.bodies().iter().find(|body| body.down() == Some(Aim::Flat));
    let is_flat = course.planets_at(0.0).all(|(_, planet)| planet.down() == Some(Aim::Flat));
    course.edited(|spec| {
        spec.expect.max.set(Metric::UpError, if is_flat { LEAN_ON_A_FLOOR } else { LEAN_AT_AN_EDGE });
        let Some(floor) = floor else { return };
        let ((least, greatest), character) = (course.bounds(), course.character());
        let reach = least.distance(greatest) / 2.0;
        let width = 2.0 * (reach + f64::from(character.speed) * course.duration());
        let (turn, thickness) = (floor.place_at(0.0).rotation, width / 10.0);
        let up = turn * DVec3::Y;
        let depth = (greatest - least).dot(up.abs()) / 2.0 + 2.0 * f64::from(character.capsule.height);
        let mut below = Prop::new(Shape::cuboid([width, thickness, width]));
        below.name = Some("the ground below the level".into());
        below.position = (least.midpoint(greatest) - up * (depth + thickness / 2.0)).into();
        below.rotation = degrees_from_rotation(turn).into();
        // Shape casts lose their precision on one vast box.
        if let Shape::Box { tile, .. } = &mut below.shape {
            *tile = Some(thickness.into());
        }
        spec.props.push(below);
        spec.expect.max.remove(Metric::AirTime);
    })
}
