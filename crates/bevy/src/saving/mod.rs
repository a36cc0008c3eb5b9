//! Saving a walker as plain data.

#[cfg(feature = "serde")]
mod named;

use gravlab_core::actor::{Actor, SpecialMove};
use gravlab_core::{Character, CharacterController};

use crate::Walker;

/// A [`Walker`] whose technique is a `T`, with its moves and its place, as plain data to save.
#[derive(Clone)]
#[cfg_attr(feature = "reflect", derive(bevy::reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SavedWalker<T> {
    character: Character,
    controller: T,
    actor: Actor,
    #[cfg_attr(feature = "reflect", reflect(ignore, clone))]
    #[cfg_attr(feature = "serde", serde(default))]
    moves: Vec<Named<Box<dyn SpecialMove>>>,
}

/// A technique or a move, which serde writes under the name that it was registered by.
#[derive(Clone)]
struct Named<T>(T);

impl<T> SavedWalker<T> {
    fn of(walker: &Walker, controller: T) -> Self {
        let mut actor = walker.actor.clone();
        let moves = actor.moves_mut().drain(..).map(Named).collect();
        Self { character: walker.character, controller, actor, moves }
    }

    fn load(self, boxed: impl FnOnce(T) -> Box<dyn CharacterController>) -> Walker {
        let mut walker = Walker::boxed(boxed(self.controller)).with_character(self.character);
        walker.actor = self.actor;
        walker.moves_mut().extend(self.moves.into_iter().map(|Named(special)| special));
        walker.mark_loaded();
        walker
    }
}

impl<T: CharacterController> From<SavedWalker<T>> for Walker {
    fn from(saved: SavedWalker<T>) -> Self {
        saved.load(|controller| Box::new(controller))
    }
}

impl Walker {
    /// Its state, if its technique is a `T`. `Walker::from` brings it back, also into a level that was spawned afresh.
    pub fn save<T: CharacterController + Clone>(&self) -> Option<SavedWalker<T>> {
        Some(SavedWalker::of(self, self.controller.downcast_ref::<T>()?.clone()))
    }
}
