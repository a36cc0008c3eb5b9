//! From a [`CourseSpec`](crate::spec::CourseSpec) to a checked [`Course`](crate::Course).
//!
//! An error here names the key at fault. If the course came from a file, it is then pointed at its line.

mod animation;
mod bodies;
mod camera;
mod course;
mod expect;
mod fields;
mod inputs;
mod motion;
mod npcs;
mod numbers;
mod route;
mod shape;
mod warnings;

pub(crate) use course::course;
pub(crate) use shape::model_path;
