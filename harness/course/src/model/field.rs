//! A gravity field, and what it rides on.

use gravlab_core::field::Field;

use crate::geometry::Place;

/// A gravity field that a course authors, or that one of its planets implies.
#[derive(Clone, Debug)]
pub struct PlacedField {
    pub(crate) field: Field,
    /// The body that it rides on.
    body: Option<usize>,
    /// In that body's frame, or else in the file's coordinates.
    pub(super) place: Place,
    is_implied: bool,
}

impl PlacedField {
    pub(crate) fn authored(field: Field, body: Option<usize>, place: Place) -> Self {
        Self { field, body, place, is_implied: false }
    }

    pub(crate) fn implied(field: Field, planet: usize) -> Self {
        Self { field, body: Some(planet), place: Place::default(), is_implied: true }
    }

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
