//! From a course file to a checked [`Course`].

mod bodies;
mod fields;
mod inputs;
mod numbers;
mod route;
mod shape;

use std::path::Path;
use std::sync::Arc;

pub(super) use shape::SurfaceCache;

use super::{Body, Course, CourseFile, Parts};
use crate::judge::{Bound, Limit, Metric};
use crate::read::{Bounds, Field, Node, Scope, Table};
use crate::{Result, Settings};

/// The newest format that this release reads.
const VERSION: u32 = 1;

const KEYS: &[&str] = &[
    "version",
    "name",
    "about",
    "tags",
    "duration",
    "tick_rate",
    "params",
    "character",
    "world",
    "planet",
    "prop",
    "field",
    "start",
    "input",
    "pilot",
    "checkpoint",
    "event",
    "expect",
];

pub(super) fn course(file: CourseFile, settings: &Settings) -> Result<Course> {
    let source = file.source.clone();
    let parts = parts(file, settings).map_err(|error| settings.blame(error.within(&source)))?;
    Ok(Course(Arc::new(parts)))
}

fn parts(file: CourseFile, settings: &Settings) -> Result<Parts> {
    let (tree, no_names) = (Node::parse(&file.source)?, Scope::default());
    let root = Field::new("the course", &tree, &no_names).open_table()?;
    root.check_version(VERSION)?;
    let scope = numbers::scope(root.only(KEYS)?, settings)?;
    let root = Field::new("the course", &tree, &scope).open_table()?;

    let character = numbers::character(root, &scope, settings)?;
    let clock = numbers::clock(root, &scope)?;
    let mut level = bodies::level(root, &file, settings)?;
    let events = route::events(root, &mut level.bodies, level.world, character, clock)?;
    let start = route::start(root, &level, character, settings)?;
    let checkpoints = route::checkpoints(root, &level)?;
    let pilot_from = route::pilot(root, &checkpoints)?;
    let (end_on, limits) = expectations(root, &level.bodies)?;

    level.warnings.extend(after_the_end(root, clock, file.source.name())?);

    let stem = Path::new(file.source.name()).file_stem().unwrap_or_default().to_string_lossy();
    let tags =
        root.get("tags").into_iter().flat_map(Field::list).map(|tag| Ok(tag.text()?.trim().to_lowercase()));
    Ok(Parts {
        name: root.maybe("name", Field::text)?.unwrap_or(&stem).to_owned(),
        about: root.maybe("about", Field::text)?.unwrap_or_default().to_owned(),
        tags: tags.collect::<Result<_>>()?,
        tick_rate: clock.tick_rate,
        character,
        fields: fields::fields(root, &level)?,
        world: level.frames,
        bodies: level.bodies,
        start,
        script: inputs::script(root, clock)?,
        pilot_from,
        checkpoints,
        events,
        end_on,
        limits,
        warnings: level.warnings,
        settings: settings.clone(),
        scope,
        file,
    })
}

/// Warnings for the inputs and events that the run ends before. A shortened run is still a fair one.
fn after_the_end(root: Table, clock: numbers::Clock, file: &str) -> Result<Vec<String>> {
    let (end, mut warnings) = (clock.ticks as f64 / clock.tick_rate, Vec::new());
    for (list, key) in [("input", "from"), ("event", "at")] {
        for entry in root.get(list).into_iter().flat_map(Field::list) {
            let time = entry.open_table()?.number_or(key, Bounds::TIME, 0.0)?;
            if time > end {
                warnings.push(format!("{file}: the {list} at {time} s never happens: raise `duration`"));
                break;
            }
        }
    }
    Ok(warnings)
}

fn expectations(root: Table, bodies: &[Body]) -> Result<(Option<usize>, Vec<Limit>)> {
    let Some(expect) = root.maybe("expect", |field| field.table(&["end_on", "min", "max"]))? else {
        return Ok((None, Vec::new()));
    };
    let end_on = expect.maybe("end_on", |field| bodies::named(field, "planet or prop", bodies))?;
    let mut limits: Vec<Limit> = Vec::new();
    for (key, bound) in [("min", Bound::Min), ("max", Bound::Max)] {
        let Some(table) = expect.maybe(key, |field| {
            field.table(&Metric::ALL.iter().map(|metric| metric.key()).collect::<Vec<_>>())
        })?
        else {
            continue;
        };
        for field in table.fields() {
            let limit = Limit { metric: field.key.parse()?, bound, value: field.number(Bounds::ANY)? };
            if let Some(min) = limits.iter().find(|min| min.metric == limit.metric && min.value > limit.value)
            {
                return Err(field
                    .error(format!(
                        "`{}` must be at least {} and at most {}",
                        field.key, min.value, limit.value
                    ))
                    .help("swap them"));
            }
            limits.push(limit);
        }
    }
    Ok((end_on, limits))
}
