//! A whole file, and its version.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use toml::{Table, Value};

use super::reader::{KIND, deserialize};
use super::tree::{Node, get, parse};
use crate::arithmetic::{Bounds, Scope};
use crate::error::{Error, Result};
use crate::source::Source;

/// The newest version of courses, settings and games that this release reads.
pub(crate) const VERSION: u32 = 1;

/// A kind of TOML file.
pub trait Document: DeserializeOwned {
    /// What errors call it.
    const NAME: &'static str;

    /// How to mend the lack of a required `key` in the struct or variant that serde calls `owner`.
    fn mend_missing(_owner: &str, key: &str) -> String {
        format!("add `{key}`")
    }
}

/// A document's `version` key. [`read`] checks it before all else, and the newest is always written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version;

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(VERSION)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        IgnoredAny::deserialize(deserializer).map(|_| Self)
    }
}

/// Reads a file. An error points at its place.
pub fn read<T: Document>(source: &Source) -> Result<T> {
    let root = parse(source)?;
    check_version(&root)
        .and_then(|()| deserialize(T::NAME, &root, T::mend_missing))
        .map_err(|error| error.within(source))
}

/// Refuses a file of a later format, whose keys would otherwise be reported as mistakes.
pub(crate) fn check_version<'a>(root: &'a Node<'a>) -> Result<()> {
    let Some(node) = get(root, "version") else { return Ok(()) };
    let version = Scope::default()
        .bounded("version", &deserialize("version", node, |_, _| String::new())?, Bounds::count(1, u32::MAX))
        .map_err(|error| error.at(node.span()))?;
    if version > f64::from(VERSION) {
        return Err(Error::new(format!(
            "this file is of version {version}, and this gravlab reads up to {VERSION}"
        ))
        .help("update gravlab")
        .at(node.span()));
    }
    Ok(())
}

/// The text that [`read`] reads back as `document`.
pub(crate) fn write(document: &impl Serialize) -> String {
    let mut root = Table::try_from(document).expect("a document is a table with text for keys");
    let tables = root.iter_mut().filter_map(|(_, value)| value.as_array_mut()).flatten();
    tables.filter_map(|table| table.get_mut("shape")).for_each(name_kind);
    root.to_string()
}

/// Turns serde's `{ sphere = { radius = 1 } }` into the file's `{ kind = "sphere", radius = 1 }`.
fn name_kind(variant: &mut Value) {
    if let Some((kind, Value::Table(keys))) = variant.as_table().and_then(|table| table.iter().next()) {
        let kind = (KIND.to_owned(), kind.clone().into());
        *variant = Value::Table(std::iter::once(kind).chain(keys.clone()).collect());
    }
}
