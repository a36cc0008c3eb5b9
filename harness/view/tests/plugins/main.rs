//! Both plugins, in ordinary Bevy apps with no window. They are tested here because bevy_rapier is
//! only built with the viewer's set of features.

mod courses;
mod game;
mod level;
mod model;
mod released;
#[allow(dead_code, reason = "the command's tests use the rest")]
#[path = "../../../gravlab/tests/suite/sculpt.rs"]
mod sculpt;
mod snippets;
mod walkers;
