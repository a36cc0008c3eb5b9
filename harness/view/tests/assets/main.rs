//! What the plugins make of Bevy's meshes and glTF scenes, which only the viewer's set of features builds.

#[allow(dead_code, reason = "the plugins' other tests use the rest")]
#[path = "../../../gravlab/tests/plugins/game.rs"]
mod game;
mod mesh;
mod model;
mod scene;
#[allow(dead_code, reason = "the command's tests use the rest")]
#[path = "../../../gravlab/tests/suite/sculpt.rs"]
mod sculpt;
