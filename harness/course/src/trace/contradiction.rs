//! Whether a recording was asked what its course asks.

use super::rows::{Row, Trace};
use crate::model::{Course, Input, mean_input};

/// The first place where a trace's inputs are not its course's. The judge believes the trace, so such
/// a run could be of an easier course.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contradiction {
    /// The column's name.
    pub column: &'static str,
    /// The row's time, s.
    pub time: f64,
    /// What the trace has.
    pub recorded: f64,
    /// What the course has.
    pub asked: f64,
}

/// A column's name and reading, and the difference that is not rounding.
type Column = (&'static str, fn(&Input) -> f64, f64);

const WALK: [Column; 3] = [
    ("walk_right", |input| input.walk.x, 0.05),
    ("walk_forward", |input| input.walk.y, 0.05),
    ("turn", |input| input.turn, 2.0),
];
const REST: [Column; 4] = [
    ("jump", |input| input.jump.into(), 0.5),
    ("stick_right", |input| input.stick.x, 0.05),
    ("stick_forward", |input| input.stick.y, 0.05),
    ("thrust", |input| input.thrust, 0.5),
];

impl Contradiction {
    /// The first, if there is one. An input that is a row early or late is none.
    pub fn find(course: &Course, trace: &Trace) -> Option<Self> {
        let mean =
            |pair: &[Row]| mean_input(course.inputs(), course.tick_rate(), [pair[0].time, pair[1].time]);
        let (asked, rows): (Vec<_>, _) = (trace.rows.windows(2).map(mean).collect(), trace.rows.get(1..)?);
        // What a stick comes to depends on the recording's own camera.
        let walk = if course.camera().is_some() { &[] } else { &WALK[..] };
        // A pilot answers the poses, so it asks otherwise at each rate. Its checkpoints hold the run to the course.
        let scripted = rows.partition_point(|row| course.pilot_from().is_none_or(|from| row.time < from));
        (0..scripted).find_map(|index| {
            let near = index.saturating_sub(1)..rows.len().min(index + 2);
            walk.iter().chain(&REST).find_map(|&(column, read, slack)| {
                let (recorded, wanted) = (read(&rows[index].input), read(&asked[index]));
                let is_among = |value: f64, others: &mut dyn Iterator<Item = f64>| {
                    let (least, most) =
                        others.fold((f64::MAX, f64::MIN), |(a, b), each| (a.min(each), b.max(each)));
                    (least - slack..=most + slack).contains(&value)
                };
                let agrees = is_among(recorded, &mut asked[near.clone()].iter().map(read))
                    && is_among(wanted, &mut rows[near.clone()].iter().map(|row| read(&row.input)));
                (!agrees).then_some(Self { column, time: rows[index].time, recorded, asked: wanted })
            })
        })
    }
}
