//! A course as it was in one run.

use std::sync::Arc;

use super::rows::Trace;
use crate::geometry::Place;
use crate::model::{Course, Track};

impl Course {
    /// The same course, with its loose props and NPCs going where `trace` says that they went.
    #[must_use]
    pub fn replaying(&self, trace: &Trace) -> Self {
        if trace.props.is_empty() {
            return self.clone();
        }
        let mut parts = self.parts().clone();
        for (index, places) in self.tracked().zip(&trace.props) {
            let timed = trace.rows.iter().zip(places).take_while(|(_, place)| place.is_sound());
            let track: Vec<_> = timed
                .map(|(row, place)| (row.time, Place { rotation: place.rotation.normalize(), ..*place }))
                .collect();
            parts.bodies[index].track = (!track.is_empty()).then(|| Arc::new(Track(track)));
        }
        Self(Arc::new(parts))
    }
}
