//! What a real game asks of a character, as scenes whose right answers come from physics. Each is played
//! in both plugins, and on plain Rapier if it does not need Bevy.

mod bevy_habits;
mod camera;
mod crowds;
mod equivalent;
mod feel;
#[path = "../plugins/game.rs"]
mod game;
mod gravity;
mod hierarchy;
mod knowing;
mod lifetimes;
mod loose;
mod moves;
mod one_step;
mod paths;
mod plain;
mod platformer;
mod saving;
mod shapes;
mod shoving;
mod side_on;
mod solid;
mod stage;
mod time;
mod worlds;
