//! `gravlab score`.

use std::path::PathBuf;

use clap::Args;
use gravlab_course::{
    AngleUnit, Axes, Bounds, Convention, Error, Metric, Pivot, Result, Scope, Trace, WrongStart, figure,
    wrong_start,
};
use gravlab_judge::Verdict;
use gravlab_study::Cell;

use super::console::warn;
use super::exit::Exit;
use super::options::Session;

#[derive(Args)]
pub(super) struct Options {
    /// The built-in course or course file that it was recorded on
    course: String,
    /// A CSV file with the columns time,x,y,z,qx,qy,qz,qw, or time,x,y,angle from a 2D game
    trace: PathBuf,
    /// The axes that it was recorded in
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    axes: Axes,
    /// Its unit of length: m, cm, mm, ft, px (100 to the metre), or a number of metres
    #[arg(long, default_value = "m")]
    unit: String,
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
    /// Exit with 1 if the verdict is a failure
    #[arg(long)]
    check: bool,
}

pub(super) fn run(session: &Session, options: Options) -> Result<Exit> {
    let named = Convention::UNITS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(&options.unit))
        .map(|&(_, metres)| metres);
    let unit = named
        .or_else(|| Scope::default().evaluate(&options.unit).ok())
        .ok_or_else(|| Error::unknown("unit", &options.unit, Convention::UNITS.map(|(name, _)| name)))?;
    let mut convention = Convention::default();
    (convention.axes, convention.pivot, convention.angle) = (options.axes, options.pivot, options.angle);
    convention.unit = match options.pixels_per_metre {
        Some(pixels) => Bounds::new(1e-6, 1e6, "").check("--pixels-per-metre", pixels)?.recip(),
        None => Bounds::new(1e-6, 1e6, "m").check("--unit", unit)?,
    };

    let course = session.course(&options.course)?;
    let mut trace = Trace::load(&options.trace, &course, convention)?;
    trace.ride_height =
        Bounds::new(0.0, 0.5, "m").check("ride height", options.ride_height.unwrap_or(trace.ride_height))?;
    if let Some(WrongStart { distance, mending_flags }) = wrong_start(&course, &trace, convention) {
        let message = format!("the trace starts {} m from where the course does", figure(distance));
        let mend =
            mending_flags.as_ref().map_or("check the course, --axes, --unit and --pivot".into(), |flags| {
                format!("it starts in the right place with {flags}")
            });
        if mending_flags.is_some() || options.check {
            return Err(Error::new(message).help(mend).help(format!("in {}", options.trace.display())));
        }
        warn(&format!("{message}: {mend}"));
    }
    let verdict = Verdict::of(&course, &trace);
    if trace.is_2d && options.angle == AngleUnit::Degrees {
        convention.angle = AngleUnit::Radians;
        let mut in_radians = Trace::load(&options.trace, &course, convention)?;
        in_radians.ride_height = trace.ride_height;
        if stands_much_straighter(&Verdict::of(&course, &in_radians), &verdict) {
            warn("the angles fit the ground far better as radians: if they are, add --angle radians");
        }
    }
    super::run::print_one(session, &course, Cell::external(&course, verdict), options.check)
}

fn stands_much_straighter(verdict: &Verdict, other: &Verdict) -> bool {
    /// Degrees.
    const PLAINLY: f64 = 20.0;
    let [lean, other] = [verdict, other].map(|verdict| verdict.metrics[Metric::UpError]);
    lean.zip(other).is_some_and(|(lean, other)| lean + PLAINLY < other)
}
