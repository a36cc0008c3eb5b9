//! A gravity field, and what it rides on.

use gravlab_core::field::Field;

use crate::geometry::Place;

/// A gravity field that a course authors, or that one of its planets implies.
#[derive(Clone, Debug)]
pub struct PlacedField {
    pub(crate) field: Field,
    /// The body that it rides on.
    pub(crate) body: Option<usize>,
    /// In that body's frame, or else in the file's coordinates.
    pub(crate) place: Place,
    pub(crate) is_implied: bool,
}

impl PlacedField {
    /// Whether its planet's shape implies it. A game need not author such a field.
    pub fn is_implied(&self) -> bool {
        self.is_implied
    }

    /// The index of the body that it rides on.
    pub fn body(&self) -> Option<usize> {
        self.body
    }

    /// The field with its pose in `frame`: that of its body, or else of the file's coordinates.
    pub fn in_frame(&self, frame: Place) -> Field {
        let mut field = self.field.clone();
        field.pose = (frame * self.place).to_pose();
        field
    }
}
