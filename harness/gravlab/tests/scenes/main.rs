//! What a real game asks of a character, as scenes whose right answers come from physics. Each is played
//! in both plugins, and on plain Rapier if it does not need Bevy.

mod bevy_habits;
mod crowds;
#[path = "../plugins/game.rs"]
mod game;
mod gravity;
mod knowing;
mod loose;
mod moves;
mod plain;
mod side_on;
mod solid;
mod stage;
