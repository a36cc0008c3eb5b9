//! TOML files, read and written through serde.

mod file;
mod reader;
mod tree;

pub use file::{Document, Version, read};
pub(crate) use file::{VERSION, check_version, write};
pub use tree::locate;
pub(crate) use tree::{Node, entries, items, parse, scalar_text};
