//! What every importer gives, and the limits on it.

use gravlab_core::glam::{DQuat, DVec3};

use crate::Part;

/// The most triangles that a model may have.
pub const MAX_TRIANGLES: usize = 5_000_000;
/// The largest that a model's file may be, and its buffers together.
pub const MAX_MEGABYTES: u64 = 512;

/// Triangles as a file gives them, before welding, in the model's frame.
pub struct Soup {
    /// What has no mark comes first.
    pub pieces: Vec<Piece>,
    triangles: usize,
    /// The first name that is no mark, but has a mark's word in it.
    pub doubtful: Option<String>,
}

/// The triangles of one marked node, or of all that are unmarked.
#[derive(Default)]
pub struct Piece {
    /// That of its node.
    pub name: String,
    /// What it is.
    pub mark: Option<Part>,
    /// The origin and the rotation of its own frame, if the format has one.
    pub place: Option<(DVec3, DQuat)>,
    /// Anticlockwise from the front.
    pub triangles: Vec<[DVec3; 3]>,
}

impl Default for Soup {
    fn default() -> Self {
        Self { pieces: vec![Piece::default()], triangles: 0, doubtful: None }
    }
}

impl Soup {
    /// The index of the piece that has no mark.
    pub const UNMARKED: usize = 0;

    /// Begins a piece, and returns its index.
    pub fn mark(&mut self, name: &str, mark: Part, place: Option<(DVec3, DQuat)>) -> Result<usize, String> {
        const MAX: usize = 100_000;
        if self.pieces.len() > MAX {
            return Err(format!("it has more than {MAX} marked nodes, which is the limit"));
        }
        self.pieces.push(Piece { name: name.into(), mark: Some(mark), place, triangles: Vec::new() });
        Ok(self.pieces.len() - 1)
    }

    /// Takes note of a name that is no mark.
    pub fn pass_over(&mut self, name: &str) {
        let is_mark = |word| Part::of(word, &serde_json::Value::Null).is_ok_and(|mark| mark.is_some());
        // The first word is the thing's own name, as in `Planet_rock`.
        if self.doubtful.is_none() && name.split(|letter: char| !letter.is_alphabetic()).skip(1).any(is_mark)
        {
            self.doubtful = Some(name.into());
        }
    }

    /// Counts triangles before they are read, and refuses more than the limit allows.
    pub fn make_room(&mut self, count: usize) -> Result<(), String> {
        self.triangles = self.triangles.saturating_add(count);
        if self.triangles > MAX_TRIANGLES {
            return Err(format!(
                "it has more than {MAX_TRIANGLES} triangles, which is the limit; export a simpler collision mesh"
            ));
        }
        Ok(())
    }
}
