//! Every test that needs an engine or a course. One program, because each must link Bevy.

mod allocation;
mod bad_input;
mod broken;
mod command;
mod conformance;
mod fields;
mod fixture;
mod generated;
mod metrics;
mod models;
mod project;
mod published;
mod scoring;
mod standings;
mod studies;
mod walker;
mod walking;
