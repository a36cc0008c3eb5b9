//! Typed access to a TOML tree, with errors that point at the value.

use std::collections::HashSet;
use std::ops::Range;

use gravlab_core::glam::{DQuat, DVec3};

use super::tree::Entry;
use super::{Bounds, Data, Node, Scope, canonical, choose, same_name};
use crate::geometry::rotation_from_degrees;
use crate::{Error, Result};

/// A value, with its key for errors and the names that its arithmetic may use.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub(crate) key: &'a str,
    pub(crate) node: &'a Node,
    scope: &'a Scope,
}

/// A table whose keys have been checked.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    pub(crate) field: Field<'a>,
    entries: &'a [Entry],
}

impl<'a> Field<'a> {
    pub(crate) fn new(key: &'a str, node: &'a Node, scope: &'a Scope) -> Self {
        Self { key, node, scope }
    }

    pub(crate) fn span(&self) -> Range<usize> {
        self.node.span.clone()
    }

    pub(crate) fn error(&self, message: impl Into<String>) -> Error {
        Error::new(message).at(self.span())
    }

    fn expected(&self, kind: &str) -> Error {
        self.error(format!("`{}` must be {kind}", self.key))
    }

    pub(crate) fn number(self, bounds: Bounds) -> Result<f64> {
        match &self.node.data {
            Data::Number(number) => bounds.check(self.key, *number),
            Data::Text(text) => self.scope.evaluate(text).and_then(|number| bounds.check(self.key, number)),
            _ => Err(self.expected("a number, or arithmetic in quotes")),
        }
        .map_err(|error| error.at(self.span()))
    }

    /// A list of exactly `N` numbers.
    pub(crate) fn numbers<const N: usize>(self, bounds: Bounds) -> Result<[f64; N]> {
        let wrong = || self.expected(&format!("a list of {N} numbers, such as {:?}", [0.0; N]));
        let Data::List(_) = self.node.data else { return Err(wrong()) };
        let numbers = self.list().map(|item| item.number(bounds)).collect::<Result<Vec<_>>>()?;
        numbers.try_into().map_err(|_| wrong())
    }

    pub(crate) fn vector(self, bounds: Bounds) -> Result<DVec3> {
        self.numbers(bounds).map(DVec3::from_array)
    }

    /// A vector of any length but zero, made unit length.
    pub(crate) fn direction(self) -> Result<DVec3> {
        self.vector(Bounds::ANY)?.try_normalize().ok_or_else(|| self.expected("a direction, not all zeros"))
    }

    pub(crate) fn flag(self) -> Result<bool> {
        match &self.node.data {
            Data::Flag(flag) => Ok(*flag),
            Data::Text(_) => self.choice("value", [("true", true), ("false", false)]),
            _ => Err(self.expected("true or false")),
        }
    }

    pub(crate) fn text(self) -> Result<&'a str> {
        match &self.node.data {
            Data::Text(text) => Ok(text),
            _ => Err(self.expected("text in quotes")),
        }
    }

    pub(crate) fn choice<S: AsRef<str>, T>(
        self,
        what: &str,
        options: impl IntoIterator<Item = (S, T)>,
    ) -> Result<T> {
        choose(what, self.text()?, options).map_err(|error| error.at(self.span()))
    }

    /// The items of a list. Anything else counts as a list of one.
    pub(crate) fn list(self) -> impl ExactSizeIterator<Item = Self> {
        let items = match &self.node.data {
            Data::List(items) => items,
            _ => std::slice::from_ref(self.node),
        };
        items.iter().map(move |node| Self { node, ..self })
    }

    /// A table with keys of the user's choosing.
    pub(crate) fn open_table(self) -> Result<Table<'a>> {
        let Data::Table(entries) = &self.node.data else {
            let error = self.expected("a table");
            return Err(match (&self.node.data, canonical(self.key).as_str()) {
                (Data::Text(kind), "shape") => error.help(format!("write `shape = {{ kind = {kind:?} }}`")),
                _ => error.help("write its keys in braces, as in `{ key = value }`"),
            });
        };
        let mut seen = HashSet::new();
        match entries.iter().find(|entry| !seen.insert(canonical(&entry.key))) {
            Some(entry) => Err(Error::new(format!("`{}` is given twice, in different spellings", entry.key))
                .help("keep one")
                .at(entry.key_span.clone())),
            None => Ok(Table { field: self, entries }),
        }
    }

    /// A table with no keys but these.
    pub(crate) fn table(self, keys: &[&str]) -> Result<Table<'a>> {
        self.open_table()?.only(keys)
    }
}

impl<'a> Table<'a> {
    pub(crate) fn only(self, keys: &[&str]) -> Result<Self> {
        match self.entries.iter().find(|entry| !keys.iter().any(|key| same_name(key, &entry.key))) {
            Some(entry) => Err(Error::unknown("key", &entry.key, keys).at(entry.key_span.clone())),
            None => Ok(self),
        }
    }

    pub(crate) fn fields(self) -> impl Iterator<Item = Field<'a>> {
        self.entries.iter().map(move |entry| Field::new(&entry.key, &entry.node, self.field.scope))
    }

    pub(crate) fn get(self, key: &str) -> Option<Field<'a>> {
        self.fields()
            .find(|field| field.key == key)
            .or_else(|| self.fields().find(|field| same_name(field.key, key)))
    }

    /// A key that must be there. `example` is a value to suggest.
    pub(crate) fn require(self, key: &str, example: &str) -> Result<Field<'a>> {
        self.get(key).ok_or_else(|| {
            self.field
                .error(format!("`{}` has no `{key}`", self.field.key))
                .help(format!("add `{key} = {example}`, or the like"))
        })
    }

    /// Reads a key that may be missing.
    pub(crate) fn maybe<T>(self, key: &str, read: impl FnOnce(Field<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub(crate) fn number_or(self, key: &str, bounds: Bounds, default: f64) -> Result<f64> {
        Ok(self.maybe(key, |field| field.number(bounds))?.unwrap_or(default))
    }

    /// A vector, or zero.
    pub(crate) fn vector(self, key: &str, bounds: Bounds) -> Result<DVec3> {
        Ok(self.maybe(key, |field| field.vector(bounds))?.unwrap_or_default())
    }

    /// The `rotation` key, or no rotation.
    pub(crate) fn rotation(self) -> Result<DQuat> {
        self.vector("rotation", Bounds::ANGLE).map(rotation_from_degrees)
    }

    /// A flag, or false.
    pub(crate) fn flag(self, key: &str) -> Result<bool> {
        Ok(self.maybe(key, Field::flag)?.unwrap_or(false))
    }

    /// Every `[[key]]` table, of which there may be at most `most`.
    pub(crate) fn each(self, key: &str, most: usize, keys: &[&str]) -> Result<Vec<Self>> {
        let Some(field) = self.get(key) else { return Ok(Vec::new()) };
        if let Some(excess) = field.list().nth(most) {
            return Err(excess.error(format!("there are more than {most} of [[{key}]], which is the limit")));
        }
        field.list().map(|item| item.table(keys)).collect()
    }

    /// Refuses a file of a later format than this release reads.
    pub(crate) fn check_version(self, latest: u32) -> Result<()> {
        let Some(field) = self.get("version") else { return Ok(()) };
        let version = field.number(Bounds::count(1, u32::MAX))?;
        if version > f64::from(latest) {
            return Err(field
                .error(format!("this file is of version {version}, and this gravlab reads up to {latest}"))
                .help("update gravlab"));
        }
        Ok(())
    }
}
