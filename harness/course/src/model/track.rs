//! Where a trace says that a body went.

use crate::geometry::Place;

/// At least one time and place, in order.
pub(crate) struct Track(pub(crate) Vec<(f64, Place)>);

impl Track {
    /// It moves steadily between rows, and stays at the last.
    pub(crate) fn at(&self, time: f64) -> Place {
        let next = self.0.partition_point(|&(then, _)| then <= time);
        let ((began, from), (ended, to)) =
            (self.0[next.saturating_sub(1)], self.0[next.min(self.0.len() - 1)]);
        if time <= began || ended <= began {
            return from;
        }
        let share = (time - began) / (ended - began);
        Place::new(from.position.lerp(to.position, share), from.rotation.slerp(to.rotation, share))
    }
}
