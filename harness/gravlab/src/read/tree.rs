//! A TOML document as plain values that remember their places.

use std::ops::Range;

use toml_edit::{Document, Item, TableLike, Value};

use super::Source;
use crate::{Error, Result};

/// A value and the bytes that it came from.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) span: Range<usize>,
    pub(crate) data: Data,
}

#[derive(Clone, Debug)]
pub(crate) enum Data {
    Number(f64),
    Text(String),
    Flag(bool),
    List(Vec<Node>),
    Table(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) key: String,
    pub(crate) key_span: Range<usize>,
    pub(crate) node: Node,
}

impl Node {
    pub(crate) fn parse(source: &Source) -> Result<Self> {
        let document = Document::parse(source.text()).map_err(|error| {
            let span = error.span().unwrap_or(0..0);
            let line = &source.text()[source.line_at(span.start)];
            let error = Error::new(format!("this is not valid TOML: {}", error.message().trim()));
            error.help(likely_mend(line)).at(span).within(source)
        })?;
        Ok(Self { span: 0..0, data: table(document.as_table()) })
    }

    fn from_item(item: &Item, fallback: &Range<usize>) -> Self {
        let span = item.span().unwrap_or(fallback.clone());
        let data = match item {
            Item::Value(value) => return Self::from_value(value),
            Item::Table(entries) => table(entries),
            Item::ArrayOfTables(tables) => Data::List(
                tables
                    .iter()
                    .map(|each| Self { span: each.span().unwrap_or(span.clone()), data: table(each) })
                    .collect(),
            ),
            Item::None => Data::Table(Vec::new()),
        };
        Self { span, data }
    }

    fn from_value(value: &Value) -> Self {
        let data = match value {
            Value::Integer(number) => Data::Number(*number.value() as f64),
            Value::Float(number) => Data::Number(*number.value()),
            Value::Boolean(flag) => Data::Flag(*flag.value()),
            Value::String(text) => Data::Text(text.value().clone()),
            Value::Datetime(date) => Data::Text(date.value().to_string()),
            Value::Array(values) => Data::List(values.iter().map(Self::from_value).collect()),
            Value::InlineTable(entries) => table(entries),
        };
        Self { span: value.span().unwrap_or(0..0), data }
    }
}

fn table(entries: &dyn TableLike) -> Data {
    let entry = |(key, item): (&str, &Item)| {
        let key_span = entries.key(key).and_then(toml_edit::Key::span).unwrap_or(0..0);
        Entry { key: key.to_owned(), node: Node::from_item(item, &key_span), key_span }
    };
    Data::Table(entries.iter().map(entry).collect())
}

/// The usual cause of a syntax error on a line like this one.
fn likely_mend(line: &str) -> &'static str {
    let decimal_comma =
        |bytes: &[u8]| bytes[0].is_ascii_digit() && bytes[1] == b',' && bytes[2].is_ascii_digit();
    if line.contains(['“', '”', '‘', '’']) {
        "a word processor has curled the quotes: use straight ones"
    } else if line.contains(['\u{a0}', '−', '–']) {
        "the line holds a non-breaking space or a typographic dash: type it again"
    } else if !line.contains('[') && line.as_bytes().windows(3).any(decimal_comma) {
        "write decimals with a point, as in 1.5"
    } else {
        "write `key = value`, with text and arithmetic in quotes and numbers like 0.5"
    }
}
