//! The numbers that arithmetic can name and `--set` can change.

use gravlab_core::{Capsule, Character};

use crate::limits::{ENTRIES, TICKS};
use crate::read::{Bounds, Data, Definition, Field, Scope, Table, same_name};
use crate::settings::{CHARACTER_NUMBERS, DURATION, TICK_RATE};
use crate::{Error, Result, Settings};

const DEFAULT_TICK_RATE: f64 = 60.0;

#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub(super) tick_rate: f64,
    pub(super) ticks: usize,
}

fn definition(name: String, field: Field, bounds: Bounds) -> Result<Definition> {
    let text = match &field.node.data {
        Data::Text(text) => text.clone(),
        _ => field.number(bounds)?.to_string(),
    };
    Ok(Definition { name, text, bounds, span: Some(field.span()) })
}

fn character_table(root: Table<'_>) -> Result<Option<Table<'_>>> {
    let keys: Vec<_> = CHARACTER_NUMBERS.iter().map(|number| number.key).chain(["wall_jumps"]).collect();
    root.maybe("character", |field| field.table(&keys))
}

pub(super) fn scope(root: Table, settings: &Settings) -> Result<Scope> {
    let fallback =
        |name: &str, value: String, bounds| Definition { name: name.into(), text: value, bounds, span: None };
    let mut definitions = vec![
        definition("duration".into(), root.require("duration", "10.0")?, DURATION)?,
        match root.get("tick_rate") {
            Some(field) => definition("tick_rate".into(), field, TICK_RATE)?,
            None => fallback("tick_rate", DEFAULT_TICK_RATE.to_string(), TICK_RATE),
        },
    ];
    let character = character_table(root)?;
    for number in CHARACTER_NUMBERS {
        let name = format!("character.{}", number.key);
        definitions.push(match character.and_then(|table| table.get(number.key)) {
            Some(field) => definition(name, field, number.bounds)?,
            None => fallback(&name, (number.default)(Character::default()).to_string(), number.bounds),
        });
    }
    for field in root.maybe("params", Field::open_table)?.into_iter().flat_map(Table::fields) {
        if definitions.len() > ENTRIES {
            return Err(field.error(format!("there are more than {ENTRIES} params, which is the limit")));
        }
        definitions.push(definition(format!("params.{}", field.key), field, Bounds::ANY)?);
    }
    for definition in &mut definitions {
        if let Some(text) = settings.get(&definition.name) {
            (definition.text, definition.span) = (text.to_owned(), None);
        }
    }
    Scope::resolve(definitions)
}

pub(super) fn character(root: Table, scope: &Scope, settings: &Settings) -> Result<Character> {
    let number = |key: &str| scope.get(&format!("character.{key}")).map(|value| value as f32);
    let table = character_table(root)?;
    let mut character = Character::default();
    character.capsule = Capsule { height: number("height")?, radius: number("radius")? };
    character.speed = number("speed")?;
    character.jump_height = number("jump_height")?;
    character.gravity = number("gravity")?;
    character.air_jumps = number("air_jumps")? as u32;
    character.wall_jumps = match (settings.get("character.wall_jumps"), table) {
        (Some(value), _) => same_name(value, "true"),
        (None, Some(table)) => table.flag("wall_jumps")?,
        (None, None) => character.wall_jumps,
    };

    let Capsule { height, radius } = character.capsule;
    if height < 2.0 * radius {
        let error = Error::new(format!("a capsule of radius {radius} m cannot be only {height} m high"))
            .help("the height is of the whole capsule, so at least twice the radius");
        return Err(table.map(|table| table.field.span()).into_iter().fold(error, Error::at));
    }
    Ok(character)
}

pub(super) fn clock(root: Table, scope: &Scope) -> Result<Clock> {
    let (duration, tick_rate) = (scope.get("duration")?, scope.get("tick_rate")?);
    let ticks = (duration * tick_rate).round();
    if !(1.0..=TICKS as f64).contains(&ticks) {
        let too = if ticks < 1.0 { "short" } else { "long" };
        return Err(root
            .require("duration", "10.0")?
            .error(format!("the run is too {too}: {duration} s at {tick_rate} Hz is {ticks} ticks"))
            .help(format!("a run has from 1 to {TICKS} ticks; change `duration` or `tick_rate`")));
    }
    Ok(Clock { tick_rate, ticks: ticks as usize })
}
