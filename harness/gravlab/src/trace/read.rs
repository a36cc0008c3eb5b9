//! A trace that was recorded elsewhere, as CSV from a script or a spreadsheet.

use std::path::Path;

use gravlab_core::glam::{DQuat, DVec3};

use super::{Row, Trace};
use crate::course::Progress;
use crate::limits::{TICKS, TRACE_MEGABYTES};
use crate::read::{Source, canonical};
use crate::{Course, Error, Input, Place, Result};

const POSE: [&str; 8] = ["time", "x", "y", "z", "qx", "qy", "qz", "qw"];
const OPTIONAL: [&str; 5] = ["walk_right", "walk_forward", "turn", "jump", "ride_height"];
/// The header is looked for this far down, past titles and notes.
const MOST_TITLE_ROWS: usize = 50;

/// The axes of the engine that made a recording.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Axes {
    /// Right-handed, with -Z forward: Bevy, Godot and glTF.
    #[default]
    #[value(alias = "godot")]
    Bevy,
    /// Left-handed, with +Z forward: Z is negated.
    Unity,
}

impl Axes {
    /// From these axes to gravlab's, or back.
    pub(crate) fn convert(self, Place { position, rotation }: Place) -> Place {
        match self {
            Self::Bevy => Place::new(position, rotation),
            Self::Unity => Place::new(
                position.with_z(-position.z),
                DQuat::from_xyzw(-rotation.x, -rotation.y, rotation.z, rotation.w),
            ),
        }
    }
}

/// The point of the character that a recording follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Pivot {
    /// The centre of its capsule.
    #[default]
    #[value(alias = "center")]
    Centre,
    /// Its soles.
    Feet,
}

/// How a recording's numbers are to be read.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Convention {
    /// Its axes.
    pub axes: Axes,
    /// Metres in its unit of length.
    pub unit: f64,
    /// The point that it follows.
    pub pivot: Pivot,
}

impl Default for Convention {
    fn default() -> Self {
        Self { axes: Axes::default(), unit: 1.0, pivot: Pivot::default() }
    }
}

impl Convention {
    pub(crate) fn read(self, course: &Course, place: Place) -> Place {
        let mut place = self.axes.convert(Place { position: place.position * self.unit, ..place });
        if self.pivot == Pivot::Feet {
            place.position +=
                place.rotation.normalize() * DVec3::Y * f64::from(course.character().capsule.half_height());
        }
        place
    }
}

/// Where each column is, and how the file is punctuated.
struct Layout {
    delimiter: u8,
    /// The byte at which the header begins.
    start: usize,
    pose: [usize; 8],
    optional: [Option<usize>; 5],
    width: usize,
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

/// A heading without its case, spaces, quotes or a unit in brackets.
fn column_name(heading: &str) -> String {
    canonical(
        heading
            .split(['(', '['])
            .next()
            .unwrap_or_default()
            .trim_matches(|letter: char| letter.is_whitespace() || "#\"'*:".contains(letter)),
    )
}

fn layout(source: &Source) -> Result<Layout> {
    let starts = source
        .text()
        .split_inclusive('\n')
        .scan(0, |next, line| Some((std::mem::replace(next, *next + line.len()), line)));
    let candidates = starts.take(MOST_TITLE_ROWS).flat_map(|(start, line)| {
        b",;\t| ".iter().filter_map(move |&delimiter| {
            let names: Vec<_> =
                reader(line, delimiter).records().next()?.ok()?.iter().map(column_name).collect();
            Some((start, delimiter, names))
        })
    });
    let known = |names: &[String]| POSE.iter().filter(|&&name| names.iter().any(|each| each == name)).count();
    let best = candidates.reduce(|best, next| if known(&next.2) > known(&best.2) { next } else { best });
    let Some((start, delimiter, names)) = best.filter(|(.., names)| known(names) > 0) else {
        return Err(Error::new("it has no header").help(format!("begin it with the line {}", POSE.join(","))));
    };

    let find = |name: &str| {
        let mut found = (0..names.len()).filter(|&index| names[index] == name);
        match (found.next(), found.next()) {
            (_, Some(_)) => Err(Error::new(format!("there are two `{name}` columns"))
                .help("remove or rename one")
                .at(source.line_at(start))),
            (first, None) => Ok(first),
        }
    };
    let (mut pose, mut optional) = ([0; 8], [None; 5]);
    for (index, name) in POSE.into_iter().enumerate() {
        let missing = || {
            Error::new(format!("there is no `{name}` column"))
                .help(format!("the header needs {}, in any order", POSE.join(", ")))
                .at(source.line_at(start))
        };
        pose[index] = find(name)?.ok_or_else(missing)?;
    }
    for (index, name) in OPTIONAL.into_iter().enumerate() {
        optional[index] = find(name)?;
    }
    Ok(Layout { delimiter, start, pose, optional, width: names.len() })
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
    /// A row as the file has it, and its optional columns.
    fn row(&self, record: &csv::StringRecord) -> Result<(Row, [Option<f64>; 5])> {
        if record.iter().skip(self.width).any(|cell| !cell.trim().is_empty()) {
            return Err(Error::new(format!(
                "this row has {} cells, and the header has {}",
                record.len(),
                self.width
            ))
            .help(
                "if its decimals are commas, separate the cells with semicolons, or write decimal points",
            ));
        }
        let cell = |name: &str, column: usize| number(name, record.get(column).unwrap_or_default());
        let mut pose = [0.0; 8];
        for (index, name) in POSE.into_iter().enumerate() {
            pose[index] = cell(name, self.pose[index])?;
        }
        let mut optional = [None; 5];
        for (index, name) in OPTIONAL.into_iter().enumerate() {
            optional[index] = self.optional[index].map(|column| cell(name, column)).transpose()?;
        }

        let [time, x, y, z, qx, qy, qz, qw] = pose;
        let rotation = DQuat::from_xyzw(qx, qy, qz, qw);
        // A pose that is not finite is the contestant's failure, and the judge's business.
        if !time.is_finite() || optional.iter().flatten().any(|value| !value.is_finite()) {
            return Err(Error::new("a time or an input is not finite"));
        }
        if rotation.is_finite() && (rotation.length() - 1.0).abs() > 0.1 {
            return Err(Error::new(format!(
                "this rotation has length {:.3}, and must have 1",
                rotation.length()
            ))
            .help("qx, qy, qz and qw are a quaternion, not angles"));
        }
        Ok((Row::new(time, Place::new(DVec3::new(x, y, z), rotation), Input::default()), optional))
    }
}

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
        let layout = layout(source)?;
        let (mut trace, mut progress, mut zero) = (Self::default(), Progress::default(), None);
        let mut header = None;
        for record in reader(&source.text()[layout.start..], layout.delimiter).records() {
            let record = record.map_err(|cause| Error::new(cause.to_string()))?;
            let is_note =
                record.iter().all(|cell| cell.trim().is_empty()) || record[0].trim_start().starts_with('#');
            if *header.get_or_insert_with(|| record.clone()) == record || is_note {
                continue;
            }
            let here = |error: Error| {
                let from = layout.start + record.position().map_or(0, |position| position.byte() as usize);
                error.at(source
                    .line_at(source.text().len() - source.text()[from..].trim_start_matches('\n').len()))
            };
            let (mut row, [right, forward, turn, jump, ride_height]) = layout.row(&record).map_err(here)?;
            row.time -=
                *zero.get_or_insert(if (0.0..=FIRST_TICK).contains(&row.time) { 0.0 } else { row.time });
            row.place = convention.read(course, row.place);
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
                    break;
                }
                let scripted = course
                    .parts()
                    .script
                    .between(last.time * course.tick_rate(), row.time * course.tick_rate());
                row.input = progress.steer(course, last.time, last.place, scripted);
                row.input.walk =
                    [right.unwrap_or(row.input.walk.x), forward.unwrap_or(row.input.walk.y)].into();
                row.input.turn = turn.unwrap_or(row.input.turn);
                row.input.jump = jump.map_or(row.input.jump, |held| held != 0.0);
            }
            if trace.rows.len() > TICKS {
                return Err(here(
                    Error::new(format!("there are more than {TICKS} rows, which is the limit"))
                        .help("record less often"),
                ));
            }
            trace.rows.push(row);
        }
        if trace.rows.is_empty() {
            return Err(Error::new("it has a header but no rows").at(source.line_at(layout.start)));
        }
        Ok(trace)
    }
}
