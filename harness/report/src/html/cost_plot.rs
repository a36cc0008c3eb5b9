//! What a tick costs, as an SVG picture.

use gravlab_course::{Error, Result};
use gravlab_study::bench::Cost;
use minijinja::{AutoEscape, Environment, context};

use super::scatter::axis;
use crate::pages::bench::{groups, name};

/// In pixels: the ends of the axis, and the height of a row.
const LEFT: f64 = 190.0;
const RIGHT: f64 = 690.0;
const ROW: usize = 19;

/// A row for each contestant, the cheapest first, with a dot for each engine. Each scene has a panel.
pub fn cost_plot(costs: &[Cost]) -> Result<String> {
    let microseconds = |cost: &Cost| cost.ns_per_character_tick.max(1.0) / 1e3;
    let (x, ticks) = axis(costs.iter().map(microseconds), LEFT, RIGHT);
    let (mut panels, mut y) = (Vec::new(), 2 * ROW);
    for (heading, group) in groups(costs) {
        let mut sorted: Vec<_> = group.iter().collect();
        sorted.sort_by(|a, b| microseconds(a).total_cmp(&microseconds(b)));
        let (top, mut rows) = (y + ROW, Vec::<String>::new());
        let dot = |cost: &Cost| {
            let row = rows.iter().position(|known| *known == name(cost)).unwrap_or_else(|| {
                rows.push(name(cost));
                rows.len() - 1
            });
            context! { x => x(microseconds(cost)), row, engine => cost.engine, value => microseconds(cost) }
        };
        let dots: Vec<_> = sorted.into_iter().map(dot).collect();
        y = top + (rows.len() + 2) * ROW;
        panels.push(context! { heading, top, rows, dots });
    }
    let mut templates = Environment::new();
    templates.set_auto_escape_callback(|_| AutoEscape::Html);
    let picture = context! { panels, ticks, height => y, left => LEFT, right => RIGHT, row => ROW };
    templates
        .render_str(include_str!("../../templates/costs.svg"), picture)
        .map_err(|cause| Error::new(format!("cannot draw the plot: {cause}")))
}
