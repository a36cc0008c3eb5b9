//! Every test that needs an engine or a course. One program, because each must link Bevy.

mod fixture;
mod generated;
