//! One run, cut down to what the report replays and plots.

use gravlab_course::figure;
use gravlab_judge::{Moment, Timeline, Verdict};
use serde_json::{Value, json};

use super::blobs::Blob;
use super::columns::{columns, path};

/// Points in a plot. More would not show at the size that it is drawn.
const PLOT_POINTS: usize = 120;
/// The grain of the intended up's parts: about a degree.
const DIRECTION: f64 = 0.02;

/// A run's replay and plots. The default has none.
#[derive(Default)]
pub struct Sketch(pub(super) Option<Blob>);

impl Sketch {
    /// What is drawn of a run that has been judged.
    pub fn of(run: &Timeline, verdict: &Verdict) -> Self {
        let (course, moments) = (&run.course, &run.moments);
        let each = |reading: fn(&Moment) -> f64| {
            moments.iter().map(|moment| (moment.row.time, reading(moment))).collect()
        };
        let limited = course.limits().iter().map(|limit| (limit.metric.key(), run.series(limit.metric)));
        let plots = [("clearance", each(|moment| moment.clearance)), ("lean", each(Moment::tilt))]
            .into_iter()
            .chain(limited)
            .filter(|(_, readings)| readings.iter().any(|(_, value)| value.is_finite()))
            .map(|(name, readings)| (name.into(), thin(course.duration(), &readings)));
        let limits = course.limits().iter().map(|limit| {
            let value = verdict.metrics[limit.metric];
            let [shown, allowed] = limit.shown_with(value.unwrap_or(limit.value));
            json!({
                "metric": limit.metric.key(), "value": value.map(|_| shown), "bound": limit.value,
                "asked": format!("{} {allowed}", limit.bound.words()), "is_broken": limit.is_broken_by(value),
            })
        });
        let props = course
            .tracked()
            .map(|body| path(moments.iter().map(|moment| course.bodies()[body].place_at(moment.row.time))));
        let sketch = json!({
            "hero": path(moments.iter().map(|moment| moment.row.place)),
            "up": columns(DIRECTION, moments.iter().map(|moment| moment.up.to_array())),
            "props": props.collect::<Vec<_>>(),
            "plots": plots.collect::<serde_json::Map<_, _>>(),
            "limits": limits.collect::<Vec<_>>(),
        });
        Self((!moments.is_empty()).then(|| Blob::of(&sketch)))
    }
}

/// The reading of greatest size in each of the equal parts of a run, or null for a part with none.
fn thin(duration: f64, readings: &[(f64, f64)]) -> Value {
    // A short run has fewer parts, or there would be gaps between its ticks.
    let gaps = readings.windows(2).map(|pair| pair[1].0 - pair[0].0).filter(|&gap| gap > 0.0);
    let tick = gaps.reduce(f64::min).unwrap_or(0.0).min(duration / 30.0);
    let count = ((duration / tick) as usize).clamp(1, PLOT_POINTS);
    let mut parts = vec![None::<f64>; count];
    for &(time, value) in readings {
        let part = &mut parts[((time / duration * count as f64 - 1e-6) as usize).min(count - 1)];
        *part = part.filter(|kept| kept.abs() >= value.abs()).or(Some(value));
    }
    let short = |value: f64| figure((value * 1e4).round() / 1e4).parse::<f64>().ok();
    parts.into_iter().map(|part| part.and_then(short)).collect()
}
