//! The columns and punctuation of a CSV file of poses.

use gravlab_core::glam::{DQuat, DVec3};

use super::columns::{CAMERA, FLAT, OPTIONAL, SOLID, prop};
use super::convention::AngleUnit;
use super::rows::Trace;
use crate::error::{Error, Result};
use crate::geometry::Place;
use crate::model::Course;
use crate::names::canonical;
use crate::source::Source;

/// The header is looked for this far down, past titles and notes.
const MAX_TITLE_ROWS: usize = 50;

/// Where each column is, and how the file is punctuated.
pub(super) struct Layout {
    pub(super) delimiter: u8,
    /// The byte at which the header begins.
    pub(super) start: usize,
    pub(super) is_2d: bool,
    /// The heading of each column.
    names: Vec<String>,
    time: usize,
    /// The character's, then each loose prop's and NPC's, then the camera's.
    poses: Vec<Vec<usize>>,
    optional: [Option<usize>; 8],
    /// Whether each of those has numbers in it, once a row has shown that.
    is_filled: [Option<bool>; 8],
    /// Ticks of the `time` column in a second.
    per_second: f64,
    angle: AngleUnit,
    /// The most that any row has had in its time, its position and its rotation.
    decimals: [usize; 3],
}

/// A row as the file has it.
pub(super) struct Cells {
    /// In seconds.
    pub(super) time: f64,
    /// The character's, then each loose prop's and NPC's, then the camera's.
    pub(super) places: Vec<Place>,
    pub(super) optional: [Option<f64>; 8],
}

pub(super) fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

/// A heading without its case, spaces, quotes or a unit in brackets.
fn column_name(heading: &str) -> String {
    let name = heading.split(['(', '[']).next().unwrap_or_default();
    canonical(name.trim_matches(|letter: char| letter.is_whitespace() || "#\"'*:".contains(letter)))
}

pub(super) fn layout(source: &Source, course: &Course, angle: AngleUnit) -> Result<Layout> {
    let starts = source
        .text()
        .split_inclusive('\n')
        .scan(0, |next, line| Some((std::mem::replace(next, *next + line.len()), line)));
    let candidates = starts.take(MAX_TITLE_ROWS).flat_map(|(start, line)| {
        b",;\t| ".iter().filter_map(move |&delimiter| {
            let names: Vec<_> =
                reader(line, delimiter).records().next()?.ok()?.iter().map(column_name).collect();
            Some((start, delimiter, names))
        })
    });
    let has = |names: &[String], name: &str| names.iter().any(|each| each == name);
    let known =
        |names: &[String]| SOLID.iter().chain(&["time", "angle"]).filter(|name| has(names, name)).count();
    let best = candidates.reduce(|best, next| if known(&next.2) > known(&best.2) { next } else { best });
    let Some((start, delimiter, names)) = best.filter(|(.., names)| known(names) > 0) else {
        return Err(
            Error::new("it has no header").help(format!("begin it with the line time,{}", SOLID.join(",")))
        );
    };

    let find = |name: &str| {
        let wanted = canonical(name);
        let mut found = (0..names.len()).filter(|&index| names[index] == wanted);
        match (found.next(), found.next()) {
            (_, Some(_)) => Err(Error::new(format!("there are two `{name}` columns"))
                .help("remove or rename one")
                .at(source.line_at(start))),
            (first, None) => Ok(first),
        }
    };
    let is_2d = has(&names, "angle") && !has(&names, "qw");
    let pose: &[&str] = if is_2d { &FLAT } else { &SOLID };
    let need = |name: &str, mend: &str| {
        let missing =
            || Error::new(format!("there is no `{name}` column")).help(mend).at(source.line_at(start));
        find(name)?.ok_or_else(missing)
    };
    let own = format!(
        "the header needs time, {}, in any order; or in 2D, time, {}",
        SOLID.join(", "),
        FLAT.join(", ")
    );
    let time = need("time", &own)?;
    let mut poses = vec![pose.iter().map(|name| need(name, &own)).collect::<Result<_>>()?];
    let props = course
        .tracked()
        .enumerate()
        .map(|(index, body)| (prop(index), format!("`{}`", course.bodies()[body].name())));
    for (prefix, whose) in props.chain(course.camera().map(|_| (CAMERA.into(), "the camera".into()))) {
        let wanted: Vec<_> = pose.iter().map(|name| format!("{prefix}{name}")).collect();
        let mend = format!("the judge must know where {whose} went: record it as {}", wanted.join(", "));
        poses.push(wanted.iter().map(|name| need(name, &mend)).collect::<Result<_>>()?);
    }
    let mut optional = [None; 8];
    for (index, name) in OPTIONAL.into_iter().enumerate() {
        optional[index] = find(name)?;
    }
    Ok(Layout {
        delimiter,
        start,
        is_2d,
        names,
        time,
        poses,
        optional,
        is_filled: [None; 8],
        per_second: 1.0,
        angle,
        decimals: [0; 3],
    })
}

/// A cell's number. A comma in it can only be a decimal one, since nothing here needs thousands.
fn number(name: &str, cell: &str) -> Result<f64> {
    let text = cell.trim().trim_matches(['"', '\'']).replace(',', ".").replace('−', "-");
    match text.to_lowercase().as_str() {
        "true" | "yes" if name == "jump" => Ok(1.0),
        "false" | "no" if name == "jump" => Ok(0.0),
        _ => text.parse().map_err(|_| {
            Error::new(format!("`{name}` is `{cell}`, which is not a number"))
                .help("write plain numbers, with no unit and no separator of thousands")
        }),
    }
}

impl Layout {
    /// Takes the units of time and of angle from the header, or from a row of units under it.
    pub(super) fn read_units(&mut self, record: &csv::StringRecord) {
        let angle = self.poses[0].last().copied().filter(|_| self.is_2d);
        for column in [self.time].into_iter().chain(angle) {
            let cell = record.get(column).unwrap_or_default().to_lowercase();
            for word in cell.split(|letter: char| !letter.is_alphabetic()) {
                match word {
                    "ms" | "msec" | "milliseconds" => self.per_second = 1e3,
                    "us" | "µs" | "usec" | "microseconds" => self.per_second = 1e6,
                    "rad" | "radians" => self.angle = AngleUnit::Radians,
                    "deg" | "degrees" => self.angle = AngleUnit::Degrees,
                    _ => {}
                }
            }
        }
    }

    /// The farthest that rounding may have moved the character, m. Its unit of length is so many `metres`.
    pub(super) fn grain(&self, trace: &Trace, course: &Course, metres: f64) -> f64 {
        /// With more, a number was not rounded to speak of.
        const PLENTY: usize = 5;
        let angle = if self.angle == AngleUnit::Degrees { 1_f64.to_radians() } else { 1.0 };
        // One of its time, its position and its rotation, in s, m and rad. A quaternion holds half the angle.
        let units = [self.per_second.recip(), metres, if self.is_2d { angle } else { 2.0 }];
        let step = |part: usize| match self.decimals[part] {
            decimals @ ..=PLENTY => units[part] / 10_f64.powi(decimals as i32),
            _ => 0.0,
        };
        let lengths = || trace.rows.windows(2).map(|pair| pair[1].time - pair[0].time);
        // Even ticks of a fiftieth of a second are exact with two decimals, and so is a rotation of whole numbers.
        let is_uneven = lengths().fold(0.0, f64::max) - lengths().fold(f64::MAX, f64::min) > step(0) / 2.0;
        let of_time = if is_uneven { step(0) * f64::from(course.character().speed) } else { 0.0 };
        let of_rotation =
            if step(2) < 0.5 { step(2) * f64::from(course.character().capsule.half_height()) } else { 0.0 };
        of_time.max(step(1)).max(of_rotation)
    }

    /// Whether a row has no digit where a pose should be, as a row of units has not.
    pub(super) fn is_words(&self, record: &csv::StringRecord) -> bool {
        let has_digit = |cell: &str| cell.contains(|letter: char| letter.is_ascii_digit());
        !self.poses[0][..3].iter().chain([&self.time]).filter_map(|&column| record.get(column)).any(has_digit)
    }

    /// The first row has no inputs yet, so it may leave them out whatever the others do.
    pub(super) fn cells(&mut self, record: &csv::StringRecord, is_first: bool) -> Result<Cells> {
        let is_written = |column: &usize| !record[*column].trim().is_empty();
        let length = (0..record.len()).rfind(is_written).map_or(0, |last| last + 1);
        let filled =
            self.optional.iter().zip(self.is_filled).filter(|&(_, is_filled)| is_filled == Some(true));
        let filled = filled.filter_map(|(column, _)| column.as_ref());
        if self.poses.iter().flatten().chain([&self.time]).chain(filled).any(|&column| column >= length) {
            return Err(Error::new(format!(
                "this row is short: it has {length} cells, and the header has {}",
                self.names.len()
            ))
            .help("if the file was cut off, record it again, and close it before the program ends"));
        }
        if length > self.names.len() {
            return Err(Error::new(format!(
                "this row has {} cells, and the header has {}",
                record.len(),
                self.names.len()
            ))
            .help(
                "if its decimals are commas, separate the cells with semicolons, or write decimal points",
            ));
        }
        let (position, rotation) = self.poses[0].split_at(if self.is_2d { 2 } else { 3 });
        for (most, columns) in self.decimals.iter_mut().zip([&[self.time], position, rotation]) {
            let decimals =
                |cell: &str| cell.trim().split_once(['.', ',']).map_or(0, |(_, after)| after.len());
            *most =
                columns.iter().filter_map(|&column| record.get(column)).map(decimals).fold(*most, usize::max);
        }
        let cell = |column: usize| number(&self.names[column], record.get(column).unwrap_or_default());
        let time = cell(self.time)?;
        let place = |columns: &Vec<usize>| {
            self.place(&columns.iter().map(|&column| cell(column)).collect::<Result<Vec<_>>>()?)
        };
        let places = self.poses.iter().map(place).collect::<Result<_>>()?;
        let mut optional = [None; 8];
        for ((value, column), is_filled) in optional.iter_mut().zip(self.optional).zip(&mut self.is_filled) {
            let Some(column) = column else { continue };
            let text = record.get(column).filter(|text| !text.trim().is_empty());
            *value = text.map(|text| number(&self.names[column], text)).transpose()?;
            if !is_first && *is_filled.get_or_insert(value.is_some()) != value.is_some() {
                return Err(Error::new(format!(
                    "`{}` is empty in some rows and not in others",
                    self.names[column]
                ))
                .help("fill it in throughout, or leave it empty throughout to use the course's own"));
            }
        }
        // A pose that is not finite is the contestant's failure, and the judge's business.
        if !time.is_finite() || optional.iter().flatten().any(|value| !value.is_finite()) {
            return Err(Error::new("a time or an input is not finite"));
        }
        Ok(Cells { time: time / self.per_second, places, optional })
    }

    fn place(&self, numbers: &[f64]) -> Result<Place> {
        if let [x, y, angle] = *numbers {
            let radians = if self.angle == AngleUnit::Degrees { angle.to_radians() } else { angle };
            return Ok(Place::new(DVec3::new(x, y, 0.0), DQuat::from_rotation_z(radians)));
        }
        let rotation = DQuat::from_slice(&numbers[3..]);
        if rotation.is_finite() && (rotation.length() - 1.0).abs() > 0.1 {
            return Err(Error::new(format!(
                "this rotation has length {:.3}, and must have 1",
                rotation.length()
            ))
            .help("qx, qy, qz and qw are a quaternion, not angles"));
        }
        Ok(Place::new(DVec3::from_slice(numbers), rotation))
    }
}
