//! The report, and the page of what `explore` found. Each is one HTML file that needs nothing else.

mod assets;
mod blobs;
mod cards;
mod columns;
mod contents;
mod data;
mod doctor;
mod form;
mod level;
mod plots;
mod report;
mod sketch;

pub use contents::Report;
pub use plots::cost_plot;
pub use sketch::Sketch;
