//! Cutting a walk short, so that the judge's grade for it is that of one mishap.

use gravlab_core::glam::DVec2;
use gravlab_course::{Course, Input};
use gravlab_judge::Grade;

use super::cause::Cause;
use super::diagnose::{diagnose, is_at_a_wall};
use super::roam::{Find, Mishap, Roam};
use super::walk::{Walk, ticks_in};

/// How long a course goes on before and after its trouble, s.
pub(super) const MARGIN: f64 = 1.0;

/// A mishap, and a walk that ends with it.
pub(super) struct Sighting {
    pub(super) walk: Walk,
    pub(super) mishap: Mishap,
    pub(super) grade: Grade,
    pub(super) is_the_levels_fault: bool,
}

impl Sighting {
    /// Of a `find` of the `whole` walk. `None` if something worse overtakes it, or it only pushed at a wall or a prop.
    pub(super) fn of(level: &Course, whole: &Walk, roam: &Roam, find: &Find) -> Option<Self> {
        let (mishap, cause) = (find.mishap, diagnose(roam, find));
        let sighted = |walk: Walk| {
            let grade = roam.again(walk.on(level).ok()?).shows(mishap)?.grade();
            Some(Self { walk, mishap, grade, is_the_levels_fault: cause.catches_anyone() })
        };
        let end = if mishap == Mishap::FellOff {
            // One that has not landed is watched for long enough to tell whether it will.
            let limit = ticks_in(level, roam.measured(mishap).map_or(0.0, |(_, limit)| limit));
            let landing =
                roam.run.moments.iter().skip(find.at + limit).position(|moment| moment.ground.is_some());
            find.at + limit + landing.unwrap_or(limit)
        } else {
            find.at
        };
        if mishap == Mishap::Stuck {
            let trapped =
                sighted(trying_every_way(whole.until(end), level)).filter(|each| each.grade == Grade::Broken);
            if trapped.is_some() || matches!(cause, Cause::Loose(_)) || is_at_a_wall(&roam.run, find) {
                return trapped;
            }
        }
        let ends =
            [MARGIN, MARGIN / 4.0, 4.0 * MARGIN].into_iter().map(|margin| end + ticks_in(level, margin));
        // A fall that only the walk's end has cut short is no mishap.
        let mut ends = ends.chain((mishap != Mishap::FellOff).then(|| whole.ticks()));
        ends.find_map(|end| sighted(whole.until(end)))
    }
}

/// The walk, and then an attempt to walk or jump away in each of four directions.
fn trying_every_way(mut walk: Walk, level: &Course) -> Walk {
    /// A press, and then a release, each last this long, s.
    const PRESS: f64 = 0.25;
    let character = level.character();
    let seconds = f64::from(4.0 * character.capsule.height / character.speed).clamp(2.0, 10.0);
    for way in [DVec2::NEG_Y, DVec2::X, DVec2::NEG_X, DVec2::Y] {
        let leg = |index: usize| (Input::new(way, 0.0, index % 2 == 1), ticks_in(level, PRESS));
        walk.legs.extend((0..(seconds / PRESS) as usize).map(leg));
    }
    walk
}
