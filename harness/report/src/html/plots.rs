//! Plots of what a tick costs.

use gravlab_course::{Error, Metric, Result, figure};
use gravlab_study::bench::Cost;
use minijinja::{AutoEscape, Environment, context};
use serde_json::{Value, json};

use crate::matrix::Matrix;
use crate::pages::bench::{groups, name};

/// A logarithmic axis over whole decades: where a value lies, and the ticks.
fn axis(
    values: impl Iterator<Item = f64> + Clone,
    from: f64,
    to: f64,
) -> (impl Fn(f64) -> f64, Vec<(f64, String)>) {
    let least = values.clone().reduce(f64::min).unwrap_or(1.0).log10().floor();
    let most = values.reduce(f64::max).unwrap_or(1.0).log10().ceil().max(least + 1.0);
    let place = move |value: f64| (from + (to - from) * (value.log10() - least) / (most - least)).round();
    let decades = (least as i32..=most as i32).map(|power| 10_f64.powi(power));
    (place, decades.map(|value| (place(value), figure(value))).collect())
}

/// Cost against smoothness, laid out for the template: one point for each contestant,
/// on the first engine that it was timed on.
pub(super) fn scatter(costs: &[Cost], matrix: Matrix) -> Value {
    /// The plot's frame within its 640 by 360 picture.
    const LEFT: f64 = 60.0;
    const RIGHT: f64 = 520.0;
    const TOP: f64 = 20.0;
    const BOTTOM: f64 = 310.0;
    /// Less jerk than this is rounding error, degrees.
    const SMOOTHEST: f64 = 1e-4;
    let point = |name: &str| {
        let cost = costs.iter().find(|cost| cost.controller == name)?;
        let cells = matrix.results.cells.iter();
        let own = cells.filter(|cell| cell.controller == name && cell.engine == Some(cost.engine));
        let jerks: Vec<_> = own.filter_map(|cell| cell.verdict.metrics[Metric::TiltShake]).collect();
        let jerk = (jerks.iter().sum::<f64>() / jerks.len() as f64).max(SMOOTHEST);
        let label = format!("{name} ({})", cost.engine);
        (!jerks.is_empty()).then_some((label, cost.ns_per_character_tick.max(1.0), jerk))
    };
    let points: Vec<_> = matrix.comparison.contestants.iter().filter_map(|each| point(each.name())).collect();
    let (x, x_ticks) = axis(points.iter().map(|point| point.1), LEFT, RIGHT);
    let (y, y_ticks) = axis(points.iter().map(|point| point.2), BOTTOM, TOP);

    // Labels stand in a column at the side, in the order of their points, so that none overlaps.
    let mut placed: Vec<_> = points.iter().map(|(label, cost, jerk)| (x(*cost), y(*jerk), label)).collect();
    placed.sort_by(|a, b| a.1.total_cmp(&b.1));
    let step = (BOTTOM - TOP) / placed.len().max(1) as f64;
    let points: Vec<_> = placed.iter().enumerate().map(|(row, (x, y, label))| json!({ "x": x, "y": y, "label": label, "label_y": (TOP + step * (row as f64 + 0.5)).round() })).collect();
    json!({ "points": points, "x_ticks": x_ticks, "y_ticks": y_ticks, "left": LEFT, "right": RIGHT, "top": TOP, "bottom": BOTTOM })
}

/// An SVG picture. Each scene has a panel, with a row for each contestant, the cheapest first, and a dot for each engine.
pub fn cost_plot(costs: &[Cost]) -> Result<String> {
    /// In pixels: the ends of the axis, and the height of a row.
    const LEFT: f64 = 190.0;
    const RIGHT: f64 = 690.0;
    const ROW: usize = 19;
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
