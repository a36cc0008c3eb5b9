//! A serde deserializer for TOML as people type it.
//!
//! The one in the `toml` crate is strict, and its errors are only text. This one ignores the case of
//! names, takes one item for a list, and suggests the nearest key. It also reads an enum from a table
//! with a `kind`, which serde's own `tag` would do only by losing the places of the values.

use std::fmt;

use derive_more::{Display, From};
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, IntoDeserializer, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use toml::de::DeValue;

use super::tree::{Entry, Node, entries, get, items, number, text};
use crate::caps::ENTRIES;
use crate::error::{Error, Result};
use crate::names::{choose, same_name};

/// The key that says which variant a table is.
pub(super) const KIND: &str = "kind";
/// An enum whose serde name begins so is a table with a [`KIND`]. Any other is a word.
const TABLE_OF_KINDS: &str = "kind of ";

/// Reads `node`, which errors call `key`.
pub(super) fn deserialize<T: DeserializeOwned>(key: &str, node: &Node, mend_missing: Mend) -> Result<T> {
    let reader = Reader { key, node, variant: None, mend_missing };
    T::deserialize(reader).map_err(|problem| reader.explain(key, problem))
}

/// As [`Document::mend_missing`](super::Document::mend_missing).
type Mend = fn(&str, &str) -> String;

/// One value of a file.
#[derive(Clone, Copy)]
struct Reader<'a> {
    /// What errors call it.
    key: &'a str,
    node: &'a Node<'a>,
    /// The variant that it is a table of, once its [`KIND`] has been read.
    variant: Option<&'static str>,
    mend_missing: Mend,
}

impl<'a> Reader<'a> {
    fn child(self, key: &'a str, node: &'a Node<'a>) -> Self {
        Self { key, node, variant: None, ..self }
    }

    fn explain(self, owner: &str, problem: Problem) -> Error {
        match problem {
            Problem::Expected(kind) => self.expected(&kind),
            Problem::Missing(key) => {
                Error::new(format!("`{}` has no `{key}`", self.key)).help((self.mend_missing)(owner, key))
            }
            Problem::Explained(error) => error,
        }
        .at(self.node.span())
    }

    fn expected(self, kind: &str) -> Error {
        Error::new(format!("`{}` must be {kind}", self.key)).at(self.node.span())
    }

    fn text(self) -> Result<String> {
        text(self.node.get_ref()).ok_or_else(|| self.expected("text in quotes"))
    }

    fn entries(self) -> Result<Vec<Entry<'a>>> {
        let not_a_table =
            || self.expected("a table").help("write its keys in braces, as in `{ key = value }`");
        entries(self.node.get_ref().as_table().ok_or_else(not_a_table)?)
    }

    /// The option that it names, in any spelling.
    fn among(self, what: &str, options: &[&'static str]) -> Result<&'static str> {
        choose(what, &self.text()?, options.iter().map(|&option| (option, option)))
            .map_err(|error| error.at(self.node.span()))
    }

    fn visit_items<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        let items = items(self.node).iter().map(|item| self.child(self.key, item));
        visitor.visit_seq(SeqDeserializer::new(items))
    }
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        let value = self.node.get_ref();
        let read = match (value, number(value)) {
            (_, Some(number)) => visitor.visit_f64(number),
            (DeValue::Boolean(flag), _) => visitor.visit_bool(*flag),
            (DeValue::Array(_), _) => self.deserialize_seq(visitor),
            (DeValue::Table(_), _) => self.deserialize_map(visitor),
            _ => self.deserialize_string(visitor),
        };
        Ok(read.map_err(|problem| self.explain(self.key, problem))?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_bool(match self.node.get_ref() {
            DeValue::Boolean(flag) => *flag,
            DeValue::String(_) => self.among("value", &["true", "false"])? == "true",
            _ => return Err(self.expected("true or false").into()),
        })
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_string(self.text()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        if let Some(excess) = items(self.node).get(ENTRIES) {
            let message = format!("there are more than {ENTRIES} of `{}`, which no list may have", self.key);
            return Err(Error::new(message).at(excess.span()).into());
        }
        self.visit_items(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Problem> {
        if items(self.node).len() != length {
            return Err(self
                .expected(&format!("a list of {length} numbers, such as {:?}", vec![0.0; length]))
                .into());
        }
        self.visit_items(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        let entries = self.entries()?;
        // A key may name a variant, so it is read as any other text is.
        let as_text =
            |(key, _): &Entry| Node::new(key.span(), DeValue::String(key.get_ref().to_string().into()));
        let keys: Vec<_> = entries.iter().map(as_text).collect();
        let values = entries.iter().map(|(key, value)| self.child(key.get_ref(), value));
        visitor.visit_map(MapDeserializer::new(keys.iter().map(|key| self.child(self.key, key)).zip(values)))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        let keys: Vec<_> = self.variant.map(|_| KIND).into_iter().chain(fields.iter().copied()).collect();
        let mut known = Vec::new();
        for (key, value) in self.entries()? {
            let field = keys.iter().find(|field| same_name(field, key.get_ref()));
            match *field.ok_or_else(|| Error::unknown("key", key.get_ref(), &keys).at(key.span()))? {
                KIND => {}
                field => known.push((field, self.child(key.get_ref(), value))),
            }
        }
        let read = visitor.visit_map(MapDeserializer::new(known.into_iter()));
        Ok(read.map_err(|problem| self.explain(self.variant.unwrap_or(name), problem))?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        if !name.starts_with(TABLE_OF_KINDS) {
            return visitor.visit_enum(self.among(name, variants)?.into_deserializer());
        }
        if let Ok(kind) = self.text() {
            let mend = format!("write `{} = {{ {KIND} = {kind:?} }}`", self.key);
            return Err(self.expected("a table").help(mend).into());
        }
        let entries = self.entries()?;
        let kind = get(self.node, KIND).ok_or_else(|| {
            match entries.iter().find(|(key, _)| strsim::damerau_levenshtein(key.get_ref(), KIND) <= 2) {
                Some((typo, _)) => Error::unknown("key", typo.get_ref(), [KIND]).at(typo.span()),
                None => self.explain(name, Problem::Missing(KIND)),
            }
        })?;
        let variant = self.child(KIND, kind).among(name, variants)?;
        visitor.visit_enum(Self { variant: Some(variant), ..self })
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf unit unit_struct newtype_struct
        tuple_struct identifier ignored_any
    }
}

impl IntoDeserializer<'_, Problem> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> de::EnumAccess<'de> for Reader<'_> {
    type Error = Problem;
    type Variant = Self;

    fn variant_seed<S: de::DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Problem> {
        seed.deserialize(self.variant.unwrap_or_default().into_deserializer()).map(|variant| (variant, self))
    }
}

impl<'de> de::VariantAccess<'de> for Reader<'_> {
    type Error = Problem;

    fn unit_variant(self) -> Result<(), Problem> {
        self.struct_variant(&[], de::IgnoredAny).map(drop)
    }

    fn newtype_variant_seed<S: de::DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Problem> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Problem> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        self.deserialize_struct(KIND, fields, visitor)
    }
}

/// What serde reports. It knows neither the key nor the place, which the reader then adds.
#[derive(Debug, Display, From)]
enum Problem {
    #[display("expected {_0}")]
    Expected(String),
    #[display("there is no `{_0}`")]
    Missing(&'static str),
    #[from]
    Explained(Error),
}

impl de::Error for Problem {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Error::new(message.to_string()).into()
    }

    fn invalid_type(_: de::Unexpected, expected: &dyn de::Expected) -> Self {
        Self::Expected(expected.to_string())
    }

    fn missing_field(key: &'static str) -> Self {
        Self::Missing(key)
    }
}

impl std::error::Error for Problem {}
