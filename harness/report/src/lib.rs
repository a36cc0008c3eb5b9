//! gravlab's output: results in, and tables, pages and files' contents out.
//!
//! It runs nothing, and leaves printing and writing to its caller.
//!
//! It serves the `gravlab` command, and may change in any release.

#![deny(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro)]

mod blemish;
mod choices;
mod export;
mod findings;
mod html;
mod matrix;
mod notes;
mod page;
pub mod pages;
mod program;
mod standing;
mod table;
mod terminal;

pub use export::export_files;
pub use findings::Findings;
pub use html::{Report, Sketch, cost_plot};
pub use matrix::{Grouping, Matrix};
pub use page::{Page, Reasons};
pub use program::Program;
pub use table::Table;
