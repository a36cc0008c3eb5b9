//! TOML files, read and written through serde.

mod file;
mod problem;
mod reader;
mod size;
mod tree;
mod word;

pub use file::{Document, Version, read};
pub(crate) use file::{VERSION, check_version, write};
pub use tree::locate;
pub(crate) use tree::{Node, entries, items, parse, scalar_text};
