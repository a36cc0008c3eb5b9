//! What every importer gives.

use gravlab_core::glam::DVec3;
use gravlab_model::Part;

use crate::caps::{PROPS, TRIANGLES};
use crate::geometry::place::Place;

/// Triangles as a file gives them, before welding, in the model's frame.
pub(super) struct Soup {
    /// What has no mark comes first.
    pub(super) pieces: Vec<Piece>,
    triangles: usize,
    /// The first name that is no mark, but has a mark's word in it.
    pub(super) doubtful: Option<String>,
}

/// The triangles of one marked node, or of all that are unmarked.
#[derive(Default)]
pub(super) struct Piece {
    pub(super) name: String,
    pub(super) mark: Option<Part>,
    /// Its own frame, if the format has one.
    pub(super) place: Option<Place>,
    pub(super) triangles: Vec<[DVec3; 3]>,
}

impl Soup {
    pub(super) const UNMARKED: usize = 0;

    pub(super) fn new() -> Self {
        Self { pieces: vec![Piece::default()], triangles: 0, doubtful: None }
    }

    /// Begins a piece, and returns its index.
    pub(super) fn mark(&mut self, name: &str, mark: Part, place: Option<Place>) -> Result<usize, String> {
        const MAX: usize = 50 * PROPS;
        if self.pieces.len() > MAX {
            return Err(format!("it has more than {MAX} marked nodes, which is the limit"));
        }
        self.pieces.push(Piece { name: name.into(), mark: Some(mark), place, triangles: Vec::new() });
        Ok(self.pieces.len() - 1)
    }

    /// Takes note of a name that is no mark.
    pub(super) fn pass_over(&mut self, name: &str) {
        let is_mark = |word| Part::of(word, &serde_json::Value::Null).is_ok_and(|mark| mark.is_some());
        // The first word is the thing's own name, as in `Planet_rock`.
        if self.doubtful.is_none() && name.split(|letter: char| !letter.is_alphabetic()).skip(1).any(is_mark)
        {
            self.doubtful = Some(name.into());
        }
    }

    /// Counts triangles before they are read, and refuses more than the limit allows.
    pub(super) fn make_room(&mut self, count: usize) -> Result<(), String> {
        self.triangles = self.triangles.saturating_add(count);
        if self.triangles > TRIANGLES {
            return Err(format!(
                "it has more than {TRIANGLES} triangles, which is the limit; export a simpler collision mesh"
            ));
        }
        Ok(())
    }
}
