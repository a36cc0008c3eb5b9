//! The numbers that arithmetic can name and `--set` can change.

use gravlab_core::glam::DVec3;
use gravlab_core::{Capsule, Character, Feel};

use crate::arithmetic::{Bounds, Definition, Number, Scope};
use crate::caps::{ENTRIES, TICKS};
use crate::error::{Error, Result, check_cap, under};
use crate::names::same_name;
use crate::settings::{AIR_JUMPS, DEFAULT_TICK_RATE, Settings, TICK_RATE, character_numbers, feel_named};
use crate::spec::CourseSpec;

#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub(super) tick_rate: f64,
    pub(super) ticks: usize,
}

const STOP_AND_START: &str = "min(60, character.stop_time / 0.9 + character.start_time)";

/// The seconds of full speed that a start loses and that a stop gains, by which courses time themselves.
const DERIVED: [(&str, &str); 2] = [
    ("character.start_lag", "character.start_time / 1.8"),
    ("character.stop_lag", "character.stop_time / 1.8"),
];

fn preset(spec: &CourseSpec, settings: &Settings) -> Result<Feel> {
    let own =
        under("character", || under("feel", || spec.character.feel.as_deref().map(feel_named).transpose()))?;
    settings.get("character.feel").map_or(Ok(own.unwrap_or_default()), feel_named)
}

pub(super) fn scope(spec: &CourseSpec, settings: &Settings) -> Result<Scope> {
    under("params", || check_cap(spec.params.len(), "there are", ENTRIES, "params"))?;
    let define = |name: String, given: Option<&Number>, default: Number, bounds| {
        let set = settings.get(&name).map(Number::from);
        let is_in_course = set.is_none() && given.is_some();
        Definition { number: set.or(given.cloned()).unwrap_or(default), name, bounds, is_in_course }
    };
    let mut definitions = vec![
        define("duration".into(), Some(&spec.duration), 0.0.into(), Bounds::TIME),
        define("tick_rate".into(), spec.tick_rate.as_ref(), DEFAULT_TICK_RATE.into(), TICK_RATE),
        define("character.air_jumps".into(), spec.character.air_jumps.as_ref(), 0.0.into(), AIR_JUMPS),
    ];
    let (mut character, usual) =
        (spec.character.clone(), Character::default().with_feel(preset(spec, settings)?));
    definitions.extend(character_numbers().map(|number| {
        let is_derived = number.key == "reverse_time" && usual.feel.reverse_time.is_none();
        let default = if is_derived { STOP_AND_START.into() } else { number.of(usual).into() };
        define(number.name(), (number.given)(&mut character).as_ref(), default, number.bounds)
    }));
    definitions.extend(DERIVED.map(|(name, rule)| define(name.into(), None, rule.into(), Bounds::ANY)));
    definitions.extend(
        spec.params
            .iter()
            .map(|(name, given)| define(format!("params.{name}"), Some(given), 0.0.into(), Bounds::ANY)),
    );
    Scope::resolve(definitions)
}

pub(super) fn character(spec: &CourseSpec, scope: &Scope, settings: &Settings) -> Result<Character> {
    let (mut character, mut own) =
        (Character::default().with_feel(preset(spec, settings)?), spec.character.clone());
    for number in character_numbers() {
        if settings.get(&number.name()).is_some() || (number.given)(&mut own).is_some() {
            number.set(&mut character, scope.get(&number.name())?);
        }
    }
    character.air_jumps = scope.get("character.air_jumps")? as u32;
    character.wall_jumps = settings
        .get("character.wall_jumps")
        .map_or(spec.character.wall_jumps, |value| same_name(value, "true"));

    let Capsule { height, radius } = character.capsule;
    if height < 2.0 * radius {
        let error = Error::new(format!("a capsule of radius {radius} m cannot be only {height} m high"))
            .help("the height is of the whole capsule, so at least twice the radius");
        return Err(if spec.character == Default::default() { error } else { error.under("character") });
    }
    Ok(character)
}

/// The unit normal of the plane that the character keeps to, in the file's coordinates.
pub(super) fn plane(spec: &CourseSpec, scope: &Scope, settings: &Settings) -> Result<Option<DVec3>> {
    let error =
        || Error::new("`plane` must be a direction, not all zeros").help("give its normal, as in [0, 0, 1]");
    if settings.get("character.plane").is_some() {
        return settings.vector("character.plane").try_normalize().map(Some).ok_or_else(error);
    }
    let Some(normal) = &spec.character.plane else { return Ok(None) };
    under("character", || {
        let normal = scope.vector("plane", normal, Bounds::ANY)?.try_normalize();
        normal.map(Some).ok_or_else(|| error().under("plane"))
    })
}

pub(super) fn clock(scope: &Scope) -> Result<Clock> {
    let (duration, tick_rate) = (scope.get("duration")?, scope.get("tick_rate")?);
    let ticks = (duration * tick_rate).round();
    if !(1.0..=TICKS as f64).contains(&ticks) {
        let too = if ticks < 1.0 { "short" } else { "long" };
        return Err(Error::new(format!(
            "the run is too {too}: {duration} s at {tick_rate} Hz is {ticks} ticks"
        ))
        .help(format!("a run has from 1 to {TICKS} ticks; change `duration` or `tick_rate`"))
        .under("duration"));
    }
    Ok(Clock { tick_rate, ticks: ticks as usize })
}
