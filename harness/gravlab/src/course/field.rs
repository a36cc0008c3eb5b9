//! A course's gravity fields, and where they are at any time.

use gravlab_core::field::Field;

use super::Course;
use crate::Place;

/// A gravity field that a course authors, or that one of its planets implies.
#[derive(Clone, Debug)]
pub struct PlacedField {
    field: Field,
    /// The body that it rides on.
    pub(crate) body: Option<usize>,
    /// In that body's frame, or else in the file's coordinates.
    place: Place,
}

impl PlacedField {
    pub(super) fn new(field: Field, body: Option<usize>, place: Place) -> Self {
        Self { field, body, place }
    }

    /// The field on its course at `time`, or `None` once its body has been removed.
    pub fn at(&self, course: &Course, time: f64) -> Option<Field> {
        let frame = match self.body.map(|index| &course.bodies()[index]) {
            Some(body) => body.exists_at(time).then(|| body.place_at(time))?,
            None => course.parts().world.at(time),
        };
        Some(self.in_frame(frame))
    }

    pub(crate) fn in_frame(&self, frame: Place) -> Field {
        let mut field = self.field.clone();
        field.pose = (frame * self.place).to_pose();
        field
    }
}
