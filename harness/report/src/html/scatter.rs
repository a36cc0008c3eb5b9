//! Cost against smoothness, laid out for the template.

use gravlab_course::{Metric, figure};
use gravlab_study::bench::Cost;
use serde_json::{Value, json};

use crate::matrix::Matrix;

/// The plot's frame within its 640 by 360 picture.
const LEFT: f64 = 60.0;
const RIGHT: f64 = 520.0;
const TOP: f64 = 20.0;
const BOTTOM: f64 = 310.0;
/// Less jerk than this is rounding error, degrees.
const SMOOTHEST: f64 = 1e-4;

/// A logarithmic axis over whole decades: where a value lies, and the ticks.
pub(super) fn axis(
    values: impl Iterator<Item = f64> + Clone,
    from: f64,
    to: f64,
) -> (impl Fn(f64) -> f64, Vec<(f64, String)>) {
    let least = values.clone().reduce(f64::min).unwrap_or(1.0).log10().floor();
    let most = values.reduce(f64::max).unwrap_or(1.0).log10().ceil().max(least + 1.0);
    let place = move |value: f64| (from + (to - from) * (value.log10() - least) / (most - least)).round();
    (
        place,
        (least as i32..=most as i32)
            .map(|power| 10_f64.powi(power))
            .map(|value| (place(value), figure(value)))
            .collect(),
    )
}

/// One point for each contestant, on the first engine that it was timed on.
pub(super) fn plot(costs: &[Cost], matrix: Matrix) -> Value {
    let point = |name: &str| {
        let cost = costs.iter().find(|cost| cost.controller == name)?;
        let own = matrix
            .results
            .cells
            .iter()
            .filter(|cell| cell.controller == name && cell.engine == Some(cost.engine));
        let jerks: Vec<_> = own.filter_map(|cell| cell.verdict.metrics[Metric::TiltShake]).collect();
        (!jerks.is_empty()).then(|| {
            (
                format!("{name} ({})", cost.engine),
                cost.ns_per_character_tick.max(1.0),
                (jerks.iter().sum::<f64>() / jerks.len() as f64).max(SMOOTHEST),
            )
        })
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
