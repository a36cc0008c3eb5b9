//! The report, and the page of what `explore` found. Each is one HTML file that needs nothing else.

mod assets;
mod blobs;
mod cards;
mod columns;
mod cost_plot;
mod data;
mod doctor;
mod form;
mod level;
mod report;
mod scatter;
mod sketch;
mod studies;

pub use cost_plot::cost_plot;
pub use report::Report;
pub use sketch::Sketch;
