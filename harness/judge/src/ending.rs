//! Words for a run that ends off the ground.

use gravlab_course::{EventKind, figure};

use crate::measure::flight::LATEST_TAKE_OFF;
use crate::reason::at;
use crate::timeline::{Stride, Timeline};

/// The flight that a run ends in.
pub(crate) struct LastFlight<'a> {
    run: &'a Timeline,
    /// When it was last on the ground, s.
    left: Option<f64>,
    /// When it was last sent upward, in this flight or at its start, s.
    sent: Option<f64>,
}

impl<'a> LastFlight<'a> {
    pub(crate) fn of(run: &'a Timeline) -> Self {
        let left = run.moments.iter().rfind(|moment| moment.ground.is_some()).map(|moment| moment.row.time);
        let sends = |stride: &Stride| {
            stride.is_press()
                || stride.input().thrust > 0.0
                || matches!(stride.event(), Some(EventKind::Launch(_)))
        };
        let sent = run.strides().rfind(sends).map(|stride| stride.time());
        Self { run, left, sent: sent.filter(|&sent| sent >= left.unwrap_or(0.0) - LATEST_TAKE_OFF) }
    }

    /// Whether the run ends while a jump that was asked for could rightly still be in the air.
    pub(crate) fn is_cut_short(&self) -> bool {
        /// It may come down on lower ground, or on another planet.
        const ALLOWANCE: f64 = 1.5;
        let course = &self.run.course;
        let flight =
            2.0 * (2.0 * f64::from(course.character().jump_height) / course.weakest_gravity()).sqrt();
        self.run.moments.last().is_some_and(|last| last.ground.is_none())
            && self.sent.is_some_and(|sent| self.run.end_time() - sent <= ALLOWANCE * flight)
    }

    /// When it began, and words for that.
    pub(crate) fn began(&self) -> (f64, String) {
        match self.left {
            Some(left) => (left, format!("left the ground at {}", at(left))),
            None => {
                (self.run.end_time(), format!("had not touched the ground by {}", at(self.run.end_time())))
            }
        }
    }

    /// When the trouble began, and words for its not being over.
    pub(crate) fn unfinished(&self) -> (f64, String) {
        let (end, (time, began)) = (self.run.end_time(), self.began());
        let height = figure(self.run.moments.last().map_or(0.0, |last| last.clearance));
        if self.is_cut_short() {
            (end, format!("was in mid-jump at the end, at {}, {height} m up", at(end)))
        } else {
            (time, format!("{began}, and was still {height} m up at the end"))
        }
    }

    /// What to change, as the end of a sentence, if the fault may be the course's.
    pub(crate) fn mend(&self) -> &'static str {
        if self.is_cut_short() { "; a longer `duration` would let it land" } else { "" }
    }
}
