//! `gravlab score`.

use std::path::PathBuf;

use clap::Args;

use super::Finish;
use super::options::{Session, warn};
use crate::output::figure;
use crate::read::{Bounds, Scope};
use crate::{Axes, Cell, Convention, Course, Error, Pivot, Place, Result, Trace, Verdict};

const UNITS: [(&str, f64); 4] = [("m", 1.0), ("cm", 0.01), ("mm", 0.001), ("ft", 0.3048)];

#[derive(Args)]
pub(super) struct Options {
    /// The built-in course or course file that it was recorded on
    course: String,
    /// A CSV file with the columns time,x,y,z,qx,qy,qz,qw
    trace: PathBuf,
    /// The axes that it was recorded in
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    axes: Axes,
    /// Its unit of length: m, cm, mm, ft, or a number of metres
    #[arg(long, default_value = "m")]
    unit: String,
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

pub(super) fn run(session: &Session, options: Options) -> Result<Finish> {
    let named =
        UNITS.iter().find(|(name, _)| name.eq_ignore_ascii_case(&options.unit)).map(|&(_, metres)| metres);
    let unit = named
        .or_else(|| Scope::default().evaluate(&options.unit).ok())
        .ok_or_else(|| Error::unknown("unit", &options.unit, UNITS.map(|(name, _)| name)))?;
    let convention = Convention {
        axes: options.axes,
        unit: Bounds::new(1e-6, 1e6, "m").check("--unit", unit)?,
        pivot: options.pivot,
    };

    let course = session.course(&options.course)?;
    let mut trace = Trace::load(&options.trace, &course, convention)?;
    trace.ride_height =
        Bounds::new(0.0, 0.5, "m").check("ride height", options.ride_height.unwrap_or(trace.ride_height))?;
    check_start(&course, &trace, convention, options.check)
        .map_err(|error| error.help(format!("in {}", options.trace.display())))?;
    super::run::print_one(
        session,
        &course,
        Cell::external(&course, Verdict::of(&course, &trace)),
        options.check,
    )
}

/// A trace that starts in the wrong place is most often being read in the wrong convention, and
/// would get a verdict that means nothing.
fn check_start(course: &Course, trace: &Trace, given: Convention, checking: bool) -> Result<()> {
    let (first, start) = (trace.rows[0].place, course.start());
    let near = f64::from(course.character().capsule.half_height()) / 4.0;
    let miss = |place: Place| {
        place
            .position
            .distance(start.position + start.up() * trace.ride_height)
            .min(place.position.distance(start.position))
    };
    if miss(first).is_nan() || miss(first) <= near {
        return Ok(());
    }

    let centre_to_pivot = if given.pivot == Pivot::Feet {
        -first.up() * f64::from(course.character().capsule.half_height())
    } else {
        Default::default()
    };
    let recorded =
        given.axes.convert(Place { position: (first.position + centre_to_pivot) / given.unit, ..first });
    let conventions =
        [(Axes::Bevy, "bevy"), (Axes::Unity, "unity")].into_iter().flat_map(|(axes, axes_name)| {
            [(Pivot::Centre, "centre"), (Pivot::Feet, "feet")].into_iter().flat_map(
                move |(pivot, pivot_name)| {
                    UNITS.map(|(unit_name, unit)| {
                        (
                            Convention { axes, unit, pivot },
                            format!("--axes {axes_name} --unit {unit_name} --pivot {pivot_name}"),
                        )
                    })
                },
            )
        });
    let message = format!("the trace starts {} m from where the course does", figure(miss(first)));
    match conventions
        .into_iter()
        .find(|(convention, _)| miss(convention.read(course, recorded)) <= near / 4.0)
    {
        Some((_, flags)) => {
            Err(Error::new(message).help(format!("it starts in the right place with {flags}")))
        }
        None if checking => Err(Error::new(message).help("check the course, --axes, --unit and --pivot")),
        None => {
            warn(&format!("{message}: check the course, --axes, --unit and --pivot"));
            Ok(())
        }
    }
}
