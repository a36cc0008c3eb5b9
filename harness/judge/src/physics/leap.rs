//! It moves no farther in a row than its speed explains.

use gravlab_course::{Trace, figure};

use super::reach::{GRACE, Reach, blow};
use crate::reason::{Fault, Reason};
use crate::timeline::Timeline;

pub(super) fn wrong_start(run: &Timeline, trace: &Trace) -> Option<Reason> {
    let first = run.moments.first()?.row;
    let character = run.course.character();
    // The first row may come after the first tick.
    let near = f64::from(character.capsule.half_height()) / 4.0 + f64::from(character.speed) * first.time;
    let start = run.course.start_anchor().at(run.course.bodies(), first.time).position;
    let miss = first.place.position.distance(start) - trace.ride_height;
    let what = format!("was {} m from where the course starts", figure(miss));
    (miss > near).then(|| Reason::at(Fault::Leapt, first.time, what))
}

pub(super) fn find(run: &Timeline, reach: &Reach) -> Option<Reason> {
    /// Downhill, a walk of the stated level speed covers up to this much more ground.
    const SLOPE: f64 = 2.0;
    let (mut momentum, mut asked_at, mut worst) = (0_f64, f64::MIN, None::<Reason>);
    let [gravity, heavier] =
        [run.course.character().gravity, run.course.character().feel.fall_gravity].map(f64::from);
    for stride in reach.strides(run) {
        let (seconds, input) = (stride.seconds(), stride.input());
        if input.jump {
            asked_at = stride.time();
        }
        let jump =
            if stride.time() - asked_at <= GRACE { (2.0 * gravity * reach.jump_height).sqrt() } else { 0.0 };
        let thrown =
            momentum + blow(stride) + reach.sway + (2.0 * gravity * heavier + input.thrust) * seconds;
        // Getting out of an overlap moves it, and so does turning about its feet.
        let nudge = (-stride.from.gap).max(0.0)
            + stride.change.swing.length().to_radians().min(2.0) * reach.height / 2.0;
        let across = thrown.max(reach.speed) * seconds + nudge + reach.radius / 2.0;
        let along_up = (thrown.max(SLOPE * reach.speed) + jump) * seconds + nudge + reach.step();
        // Where up changes at once, either way may be along it.
        let across = if stride.up_jumps() { along_up } else { across };
        let moves =
            [(stride.level(stride.shift()).length(), across), (stride.rise().abs() * seconds, along_up)];
        for (moved, allowed) in moves.into_iter().filter(|(moved, allowed)| moved > allowed) {
            let what =
                format!("leapt {} m in one row; its speed explains {} m", figure(moved), figure(allowed));
            let reason = Reason::at(Fault::Leapt, stride.time(), what);
            if moved > allowed + reach.height {
                return Some(reason);
            }
            reason.keep_if_worse(moved / allowed, &mut worst);
        }
        // The ground or a wall may cut one row short, and throw it back in the next.
        momentum = stride.velocity().length().max(blow(stride)).max(momentum * (1.0 - seconds / GRACE));
    }
    worst
}
