//! Settings as a TOML file.

use std::fmt::Write;
use std::path::Path;

use toml::Value;
use toml_writer::{ToTomlKey, ToTomlValue};

use super::changes::{Assignment, Origin, Settings};
use crate::caps::TEXT_MEGABYTES;
use crate::document::{Node, VERSION, check_version, entries, items, parse, scalar_text};
use crate::error::{Error, Result};
use crate::names::same_name;
use crate::source::Source;

impl Settings {
    /// Reads a settings file: TOML whose tables and keys spell the same keys as `--set`.
    pub fn load(path: &Path) -> Result<Self> {
        let source = Source::read(path, TEXT_MEGABYTES)?;
        let root = parse(&source)?;
        let mut settings = check_version(&root)
            .and_then(|()| Self::new().gather(None, &root, &source))
            .map_err(|error| error.within(&source))?;
        settings.0.retain(|each| !same_name(&each.key, "version"));
        Ok(settings)
    }

    /// Adds every value at or under `key`, which is `None` for the whole file.
    fn gather<'a>(self, key: Option<&str>, node: &'a Node<'a>, source: &Source) -> Result<Self> {
        if let Some(table) = node.get_ref().as_table() {
            return entries(table)?.into_iter().try_fold(self, |settings, (inner, value)| {
                let inner =
                    key.map_or(inner.get_ref().to_string(), |key| format!("{key}.{}", inner.get_ref()));
                settings.gather(Some(&inner), value, source)
            });
        }
        let key = key.unwrap_or_default();
        let text = |item: &Node| {
            scalar_text(item.get_ref()).ok_or_else(|| {
                Error::new(format!("`{key}` must be a number, a word in quotes, or a list of those"))
                    .at(item.span())
            })
        };
        let value = items(node).iter().map(text).collect::<Result<Vec<_>>>()?.join(",");
        self.push(Assignment { key: key.into(), value, origin: Origin::File(source.clone(), node.span()) })
    }

    /// The text of a settings file that [`load`](Self::load) reads back.
    pub fn to_toml(&self) -> String {
        let mut text = format!("version = {VERSION}\n");
        // Dotted keys and not tables, because their order decides which change wins.
        for (key, value) in self.iter() {
            let key: Vec<_> = key.split('.').map(ToTomlKey::to_toml_key).collect();
            let is_plain =
                matches!(value.parse(), Ok(Value::Float(_) | Value::Integer(_) | Value::Boolean(_)));
            _ = writeln!(
                text,
                "{} = {}",
                key.join("."),
                if is_plain { value.into() } else { value.to_toml_value() }
            );
        }
        text
    }
}
