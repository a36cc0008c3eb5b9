//! Which games a course matters to.

use gravlab_course::{Course, Input};
use serde::Serialize;

use super::game::{Game, MOVES, WORLDS};

#[derive(Serialize)]
pub(super) struct Relevance {
    /// The tags that a game must need.
    needs: Vec<String>,
    /// Whether its ground is flat or a deck.
    is_level: bool,
    /// Whether it has a plane, or asks only for going to and fro along one line.
    fits_a_plane: bool,
}

impl Relevance {
    pub(super) fn of(course: &Course) -> Self {
        let has = |wanted: &str| course.tags().iter().any(|tag| tag == wanted);
        let is_waived = |tag: &str| match tag {
            // A teleport takes the character to another planet, whether or not it can hop there.
            "hops" => has("teleports"),
            "props" => has("npcs"),
            // Any game has a level place somewhere.
            "flat" => course.tags()[0] != "flat",
            _ => false,
        };
        let is_straight = |input: &Input| input.turn == 0.0 && input.walk.x == 0.0 && input.stick.x == 0.0;
        Self {
            needs: course.tags().iter().filter(|tag| !is_waived(tag)).cloned().collect(),
            is_level: has("flat") || has("decks"),
            fits_a_plane: course.character().plane.is_some()
                || (course.pilot_from().is_none() && course.inputs().iter().all(is_straight)),
        }
    }

    pub(super) fn holds_for(&self, game: &Game) -> bool {
        self.needs.iter().all(|tag| game.needs(tag))
            && (game.is_round() || self.is_level)
            && (!game.needs("side-on") || self.fits_a_plane)
    }

    pub(super) fn holds_for_some_game(&self) -> bool {
        self.needs.iter().all(|tag| tag == "jumps" || WORLDS.iter().chain(MOVES).any(|known| known == tag))
    }
}
