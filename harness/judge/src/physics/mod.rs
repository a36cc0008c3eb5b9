//! What the stated character could do with the inputs that it was given, whatever the course remembered to ask.
//!
//! Each rule is generous to honest motion. It allows for all that could have thrown or pushed the character.

mod bearing;
mod fall;
mod leap;
mod reach;
mod rise;
mod walk;

use gravlab_course::Trace;

use self::reach::Reach;
use crate::reason::{Fault, Reason};
use crate::timeline::Timeline;

/// Adds a reason for each rule that a run breaks.
pub(crate) fn check(run: &Timeline, trace: &Trace, reasons: &mut Vec<Reason>) {
    // Once it is lost, anything else is a consequence.
    let is_lost = |reason: &Reason| {
        matches!(reason.fault, Fault::Breakdown | Fault::ThroughTheGround | Fault::OffIntoSpace)
    };
    if reasons.iter().any(is_lost) {
        return;
    }
    let reach = Reach::of(run);
    let found = [
        leap::wrong_start(run, trace).or_else(|| leap::find(run, &reach)),
        fall::find(run, &reach),
        rise::find(run, &reach),
        walk::find(run, &reach),
        bearing::spin(run),
        bearing::lean(run),
        walk::trap(run, &reach, reasons),
    ];
    reasons.extend(found.into_iter().flatten());
}
