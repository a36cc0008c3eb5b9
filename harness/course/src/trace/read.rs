//! A trace that was recorded elsewhere, as CSV from a script or a spreadsheet.

use std::path::Path;

use gravlab_core::glam::DVec3;

use super::convention::{Convention, Screen};
use super::layout::{Cells, layout, reader};
use super::rows::{Row, Trace};
use crate::arithmetic::Bounds;
use crate::caps::{TICKS, TRACE_MEGABYTES};
use crate::error::{Error, Result, check_cap};
use crate::geometry::Place;
use crate::model::{Course, Input, Player, mean_input};
use crate::source::Source;
use crate::text::figure;

impl Trace {
    /// Reads a CSV file of poses that were recorded on `course`, at any rate, even or not.
    ///
    /// Its first row is time zero. Rows past the course's end are left out. Inputs that it has no
    /// columns for are the course's.
    pub fn load(path: &Path, course: &Course, convention: Convention) -> Result<Self> {
        let source = Source::read(path, TRACE_MEGABYTES)?;
        Self::read(&source, course, convention).map_err(|error| error.within(&source))
    }

    fn read(source: &Source, course: &Course, convention: Convention) -> Result<Self> {
        /// A first row this soon after zero is the first tick's, and its clock is the course's, s.
        const FIRST_TICK: f64 = 0.1;
        let mut layout = layout(source, course, convention.angle)?;
        if layout.is_2d && course.camera().is_some() {
            return Err(Error::new("the course has a camera, and a 2D trace cannot say where that is")
                .help("record poses in 3D, or choose a course with no camera and no stick"));
        }
        let (screen, start) = (Screen::of(course), course.start());
        let starts: Vec<_> = course.tracked().map(|body| course.bodies()[body].place_at(0.0)).collect();
        let mut trace =
            Self { props: vec![Vec::new(); starts.len()], is_2d: layout.is_2d, ..Self::default() };
        let (mut player, mut zero) = (Player::default(), None);
        let (mut header, mut before, first_byte) = (None, Vec::new(), layout.start);
        let mut records = reader(&source.text()[first_byte..], layout.delimiter).into_records();
        while let Some(record) = records.next() {
            let record = record.map_err(|cause| Error::new(cause.to_string()))?;
            let is_note =
                record.iter().all(|cell| cell.trim().is_empty()) || record[0].trim_start().starts_with('#');
            if is_note && header.is_some() {
                continue;
            }
            if *header.get_or_insert_with(|| record.clone()) == record
                || (trace.rows.is_empty() && layout.is_words(&record))
            {
                layout.read_units(&record);
                continue;
            }
            let here = |error: Error| {
                let from = first_byte + record.position().map_or(0, |position| position.byte() as usize);
                error.at(source
                    .line_at(source.text().len() - source.text()[from..].trim_start_matches('\n').len()))
            };
            let Cells { time, places, optional } =
                layout.cells(&record, trace.rows.is_empty()).map_err(here)?;
            check_places(&places, &std::mem::replace(&mut before, places.clone())).map_err(here)?;
            let [right, forward, turn, jump, ride_height, stick_right, stick_forward, thrust] = optional;
            let lift = |place, start| if layout.is_2d { screen.lift(place, start) } else { place };
            let mut row = Row::new(time, lift(convention.read(course, places[0]), start), Input::default());
            row.time -=
                *zero.get_or_insert(if (0.0..=FIRST_TICK).contains(&row.time) { 0.0 } else { row.time });
            trace.ride_height = ride_height.unwrap_or_default();

            if let Some(last) = trace.rows.last() {
                if (row.time, row.place) == (last.time, last.place) {
                    continue;
                }
                if row.time <= last.time {
                    let error = Error::new(format!("the time does not go on from {} s", last.time));
                    return Err(here(error.help(
                        "rows must be in order of time, in seconds, with enough decimals to tell them apart",
                    )));
                }
                if last.time >= course.duration() - 1e-6 {
                    check_clock(&trace, records.count()).map_err(here)?;
                    break;
                }
                let scripted = mean_input(course.inputs(), course.tick_rate(), [last.time, row.time]);
                row.input = player.pilot(course, last.time, last.place, scripted);
                row.input.stick =
                    [stick_right.unwrap_or(scripted.stick.x), stick_forward.unwrap_or(scripted.stick.y)]
                        .into();
                row.input.thrust = thrust.unwrap_or(scripted.thrust);
                if let Some(camera) = trace.camera.last() {
                    let [camera, body] =
                        [camera, &last.place].map(|place| place.rotation.normalize().as_quat());
                    row.input =
                        player.steer(course, row.input, [camera, body], (row.time - last.time) as f32);
                }
                row.input.walk =
                    [right.unwrap_or(row.input.walk.x), forward.unwrap_or(row.input.walk.y)].into();
                row.input.turn = turn.unwrap_or(row.input.turn);
                row.input.jump = jump.map_or(row.input.jump, |held| held != 0.0);
            }
            check_cap(trace.rows.len(), "there are", TICKS, "rows")
                .map_err(|error| here(error.help("record less often")))?;
            trace.rows.push(row);
            let mut others = places[1..].iter().map(|&place| convention.read_other(place));
            for ((track, &start), place) in trace.props.iter_mut().zip(&starts).zip(others.by_ref()) {
                track.push(lift(place, start));
            }
            trace.camera.extend(others);
        }
        if trace.rows.is_empty() {
            return Err(Error::new("it has a header but no rows").at(source.line_at(layout.start)));
        }
        trace.grain = layout.grain(&trace, course, convention.unit);
        Ok(trace)
    }
}

/// A body may fly out of range by itself, and that is the judge's business. But none leaps there in one row.
fn check_places(places: &[Place], before: &[Place]) -> Result<()> {
    let is_far =
        |vector: DVec3| vector.is_finite() && Bounds::PLACE.check("", vector.abs().max_element()).is_err();
    let from = before.iter().map(|place| place.position).chain(std::iter::repeat(DVec3::ZERO));
    let leap = places
        .iter()
        .map(|place| place.position)
        .zip(from)
        .find(|&(to, from)| is_far(to) && is_far(to - from));
    leap.map_or(Ok(()), |(to, _)| {
        Err(Error::new(format!("this row leaps to {to}, and coordinates go from {}", Bounds::PLACE))
            .help("positions are in metres; look for a lost decimal point or a value that was never set"))
    })
}

/// A clock in milliseconds or frames runs past the course's end within a few rows, and the verdict on
/// those would mean nothing.
fn check_clock(trace: &Trace, rows_left: usize) -> Result<()> {
    let step = trace.rows.last().map_or(0.0, |last| last.time) / (trace.rows.len().max(2) - 1) as f64;
    if step < 1.0 || rows_left < trace.rows.len() {
        return Ok(());
    }
    Err(Error::new(format!("the rows are {} s apart, and most are past the course's end", figure(step)))
        .help("`time` is in seconds; if it is in milliseconds, head the column `time (ms)`"))
}
