//! Reading a trace from another engine, and noticing when it is being misread.

use std::path::Path;

use clap::Args;
use gravlab_course::{
    AngleUnit, Axes, Bounds, Contradiction, Convention, Course, Error, Exported, Metric, Pivot, Result,
    Scope, Trace, WrongStart, figure, wrong_start,
};
use gravlab_judge::{Defect, Timeline, Verdict};

use super::console::warn;

/// How a trace's numbers are to be read.
#[derive(Args, Default)]
pub(super) struct Recording {
    /// The axes that it was recorded in [default: the export's, or bevy]
    #[arg(long, value_enum, ignore_case = true)]
    axes: Option<Axes>,
    /// Its unit of length: m, cm, mm, ft, px (100 to the metre), or a number of metres [default: m]
    #[arg(long)]
    unit: Option<String>,
    /// It is in pixels, with this many to the metre
    #[arg(
        long,
        alias = "pixels-per-meter",
        value_name = "N",
        conflicts_with = "unit",
        allow_negative_numbers = true
    )]
    pixels_per_metre: Option<f64>,
    /// The unit of a 2D trace's angle
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    angle: AngleUnit,
    /// The point of the character that it follows
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pivot: Pivot,
    /// How far above the ground the character floats on purpose, up to 0.5 m
    #[arg(long, value_name = "METRES")]
    ride_height: Option<f64>,
}

impl Recording {
    fn convention(&self, course: &Course) -> Result<Convention> {
        let export = Exported::file_in(Path::new(&course.argument()));
        let exported = export.as_deref().map(Exported::read).transpose()?.and_then(|exported| exported.axes);
        let written = self.unit.as_deref().unwrap_or("m");
        let named = Convention::UNITS.iter().find(|(name, _)| name.eq_ignore_ascii_case(written));
        let unit = named
            .map(|&(_, metres)| metres)
            .or_else(|| Scope::default().evaluate(written).ok())
            .ok_or_else(|| Error::unknown("unit", written, Convention::UNITS.map(|(name, _)| name)))?;
        let mut convention = Convention::default();
        (convention.pivot, convention.angle) = (self.pivot, self.angle);
        convention.axes = self.axes.or(exported).unwrap_or_default();
        convention.unit = match self.pixels_per_metre {
            Some(pixels) => Bounds::new(1e-6, 1e6, "").check("--pixels-per-metre", pixels)?.recip(),
            None => Bounds::new(1e-6, 1e6, "m").check("--unit", unit)?,
        };
        Ok(convention)
    }

    /// If it `is_checked`, a wrong start is always an error.
    pub(super) fn load(&self, path: &Path, course: &Course, is_checked: bool) -> Result<Trace> {
        let mut convention = self.convention(course)?;
        let warn = |text: &str| warn(&format!("{}: {text}", path.display()));
        let mut trace = Trace::load(path, course, convention)?;
        trace.ride_height =
            Bounds::new(0.0, 0.5, "m").check("ride height", self.ride_height.unwrap_or(trace.ride_height))?;
        if let Some(WrongStart { distance, mending_flags }) = wrong_start(course, &trace, convention) {
            let message = format!("the trace starts {} m from where the course does", figure(distance));
            let mend = match &mending_flags {
                Some(flags) => format!("it starts in the right place with {flags}"),
                None => "check the course, --axes, --unit and --pivot".into(),
            };
            if mending_flags.is_some() || is_checked {
                return Err(Error::new(message).help(mend).help(format!("in {}", path.display())));
            }
            warn(&format!("{message}: {mend}"));
        }
        let timeline = Timeline::new(course, &trace);
        let verdict = Verdict::of_timeline(&timeline, &trace);
        if let Some(Defect { cause, mend }) = Defect::find(&timeline, &trace, &verdict) {
            return Err(Error::file("score", path, cause).help(mend));
        }
        if let Some(Contradiction { column, time, recorded, asked }) = Contradiction::find(course, &trace) {
            let [time, recorded, asked] = [time, recorded, asked].map(figure);
            let cause = format!("at {time} s its `{column}` is {recorded}, and the course asks for {asked}");
            let mend = "check that it is of this course, and that `turn` is in degrees/s to the left; or leave out its input columns";
            return Err(Error::file("score", path, cause).help(mend));
        }
        // A pipe can be read only once.
        if trace.is_2d && self.angle == AngleUnit::Degrees && path.is_file() {
            convention.angle = AngleUnit::Radians;
            let mut in_radians = Trace::load(path, course, convention)?;
            in_radians.ride_height = trace.ride_height;
            if stands_much_straighter(&Verdict::of(course, &in_radians), &verdict) {
                warn("the angles fit the ground far better as radians: if they are, add --angle radians");
            }
        }
        Ok(trace)
    }
}

fn stands_much_straighter(verdict: &Verdict, other: &Verdict) -> bool {
    /// Degrees.
    const PLAINLY: f64 = 20.0;
    let [lean, other] = [verdict, other].map(|verdict| verdict.metrics[Metric::UpError]);
    lean.zip(other).is_some_and(|(lean, other)| lean + PLAINLY < other)
}
