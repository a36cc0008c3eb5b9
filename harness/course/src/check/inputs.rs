//! The `[[input]]` tables.

use std::sync::Arc;

use super::numbers::Clock;
use crate::arithmetic::{Bounds, Number, Scope};
use crate::caps::{ENTRIES, TICKS};
use crate::error::{Error, Result, each_under, under};
use crate::model::{Input, first_tick_from};
use crate::spec::CourseSpec;

/// How many times over the inputs together may cover the longest run.
const MAX_OVERLAP: usize = 100;

pub(super) fn script(
    spec: &CourseSpec,
    scope: &Scope,
    Clock { tick_rate, ticks }: Clock,
) -> Result<Arc<[Input]>> {
    let mut inputs = vec![Input::default(); ticks];
    let mut covered = 0;
    each_under("input", &spec.inputs, ENTRIES, |entry| {
        let [from, to] = span("input", &entry.from, &entry.to, scope)?;
        let walk = under("walk", || scope.each("walk", &entry.walk, Bounds::ANY))?;
        let input = Input {
            stick: under("stick", || scope.each("stick", &entry.stick, Bounds::ANY))?.into(),
            thrust: scope.number("thrust", &entry.thrust, Bounds::new(0.0, 10_000.0, "m/s^2"))?,
            ..Input::new(walk.into(), scope.number("turn", &entry.turn, Bounds::TURN_RATE)?, entry.jump)
        };
        let every = scope.optional("every", &entry.every, Bounds::PERIOD)?;

        let [first, end] = [from, to].map(|time| first_tick_from(time, tick_rate).min(ticks));
        covered += end - first;
        if covered > MAX_OVERLAP * TICKS {
            return Err(Error::new("too many inputs overlap").help("merge those that cover the same time"));
        }
        for (tick, sum) in inputs.iter_mut().enumerate().take(end).skip(first) {
            // Judged at the tick's middle, so that rounding never decides a period's first tick.
            let elapsed = (tick as f64 + 0.499) / tick_rate - from;
            if every.is_none_or(|period| elapsed % period < period / 2.0) {
                *sum = sum.plus(input);
            }
        }
        Ok(())
    })?;
    Ok(inputs.into_iter().map(Input::clamped).collect())
}

/// When something begins and ends, s.
pub(super) fn span(what: &str, from: &Number, to: &Option<Number>, scope: &Scope) -> Result<[f64; 2]> {
    let from = scope.number("from", from, Bounds::TIME)?;
    let to = scope.optional("to", to, Bounds::TIME)?.unwrap_or(f64::MAX);
    if to < from {
        return Err(Error::new(format!("this {what} ends at {to} s, before it starts at {from} s"))
            .help("swap `from` and `to`")
            .under("to"));
    }
    Ok([from, to])
}
