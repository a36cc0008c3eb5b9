//! The `[[input]]` tables.

use gravlab_core::glam::DVec2;

use super::numbers::Clock;
use crate::Result;
use crate::course::script::first_tick_from;
use crate::course::{Input, Script};
use crate::limits::{ENTRIES, TICKS};
use crate::read::{Bounds, Table};

/// How many times over the inputs together may cover the longest run.
const MOST_OVERLAP: usize = 100;

pub(super) fn script(root: Table, Clock { tick_rate, ticks }: Clock) -> Result<Script> {
    let mut inputs = vec![Input::default(); ticks];
    let mut covered = 0;
    for table in root.each("input", ENTRIES, &["from", "to", "every", "walk", "turn", "jump"])? {
        let from = table.number_or("from", Bounds::TIME, 0.0)?;
        let to = table.number_or("to", Bounds::TIME, f64::MAX)?;
        if to < from {
            return Err(table
                .require("to", "1.0")?
                .error(format!("this input ends at {to} s, before it starts at {from} s"))
                .help("swap `from` and `to`"));
        }
        let walk = table.maybe("walk", |field| field.numbers(Bounds::ANY))?.map_or(DVec2::ZERO, DVec2::from);
        let input = Input::new(walk, table.number_or("turn", Bounds::TURN_RATE, 0.0)?, table.flag("jump")?);
        let every = table.maybe("every", |field| field.number(Bounds::PERIOD))?;

        let [first, end] = [from, to].map(|time| first_tick_from(time, tick_rate).min(ticks));
        covered += end - first;
        if covered > MOST_OVERLAP * TICKS {
            return Err(table
                .field
                .error("too many inputs overlap")
                .help("merge those that cover the same time"));
        }
        for (tick, sum) in inputs.iter_mut().enumerate().take(end).skip(first) {
            // Judged at the tick's middle, so that rounding never decides a period's first tick.
            let elapsed = (tick as f64 + 0.499) / tick_rate - from;
            if every.is_none_or(|period| elapsed % period < period / 2.0) {
                *sum = sum.plus(input);
            }
        }
    }
    Ok(Script(inputs.into_iter().map(Input::clamped).collect()))
}
