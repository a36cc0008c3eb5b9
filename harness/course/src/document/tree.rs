//! A TOML file as values that remember their places.

use std::collections::HashSet;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use crate::caps::{TOML_TABLES, TOML_VALUES};
use crate::error::{Error, Result, Segment};
use crate::names::{canonical, same_name};
use crate::source::Source;

/// A value and the bytes that it came from.
pub(crate) type Node<'a> = Spanned<DeValue<'a>>;

/// A key of a table, with its value.
pub(super) type Entry<'a> = (&'a Spanned<DeString<'a>>, &'a Node<'a>);

pub(crate) fn parse(source: &Source) -> Result<Node<'_>> {
    check_size(source)?;
    let root = DeTable::parse(source.text()).map_err(|error| {
        let span = error.span().unwrap_or(0..0);
        let line = &source.text()[source.line_at(span.start)];
        let error = Error::new(format!("this is not valid TOML: {}", error.message().trim()));
        error.help(likely_mend(line)).at(span).within(source)
    })?;
    Ok(Spanned::new(0..0, DeValue::Table(root.into_inner())))
}

/// The entries of a table, in which no key may stand twice in different spellings.
pub(crate) fn entries<'a>(table: &'a DeTable<'a>) -> Result<Vec<Entry<'a>>> {
    let mut seen = HashSet::new();
    match table.keys().find(|key| !seen.insert(canonical(key.get_ref()))) {
        Some(key) => Err(Error::new(format!("`{}` is given twice, in different spellings", key.get_ref()))
            .help("keep one")
            .at(key.span())),
        None => Ok(table.iter().collect()),
    }
}

/// The value of a key in any spelling, if `node` is a table that has it.
pub(super) fn get<'a>(node: &'a Node<'a>, key: &str) -> Option<&'a Node<'a>> {
    node.get_ref()
        .as_table()?
        .iter()
        .find(|(known, _)| same_name(known.get_ref(), key))
        .map(|(_, value)| value)
}

/// The items of a list. Anything else counts as a list of one.
pub(crate) fn items<'a>(node: &'a Node<'a>) -> &'a [Node<'a>] {
    node.get_ref().as_array().map_or(std::slice::from_ref(node), |items| items)
}

/// An integer or a float.
pub(super) fn number(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Integer(whole) => {
            let exact = i64::from_str_radix(whole.as_str(), whole.radix());
            Some(exact.map_or_else(|_| whole.as_str().parse().unwrap_or(f64::INFINITY), |exact| exact as f64))
        }
        DeValue::Float(number) => number.as_str().parse().ok(),
        _ => None,
    }
}

/// A string, or a name that TOML took for a date.
pub(super) fn text(value: &DeValue) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| value.as_datetime().map(ToString::to_string))
}

/// Anything but a table or a list, as it would be typed after `--set`.
pub(crate) fn scalar_text(value: &DeValue) -> Option<String> {
    let flag = || value.as_bool().map(|flag| flag.to_string());
    number(value).map(|number| number.to_string()).or_else(flag).or_else(|| text(value))
}

/// Points an error that names a key at that key's value in the file, or at as much of the way
/// there as the file has.
pub fn locate(error: Error, source: &Source) -> Error {
    let (Ok(root), [_, ..]) = (parse(source), error.key_path()) else { return error.within(source) };
    let mut node = &root;
    for segment in error.key_path() {
        let inner = match segment {
            Segment::Key(key) => get(node, key),
            Segment::Index(index) => items(node).get(*index),
        };
        let Some(inner) = inner else { break };
        node = inner;
    }
    error.at(node.span()).within(source)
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

/// Refuses a file that is small, but would be too large once parsed.
fn check_size(source: &Source) -> Result<()> {
    // Each takes at least one byte.
    if source.text().len() <= TOML_TABLES {
        return Ok(());
    }
    let (mut values, mut tables) = (0, 0);
    // A dot opens a table in a key or a header, but not in a number.
    let (mut dots, mut is_header) = (0, true);
    for token in toml_parser::Source::new(source.text()).lex() {
        match token.kind() {
            TokenKind::Dot => dots += 1,
            TokenKind::Newline => (dots, is_header) = (0, true),
            TokenKind::Equals => (values, tables, dots, is_header) = (values + 1, tables + dots, 0, false),
            TokenKind::Comma => (values, dots, is_header) = (values + 1, 0, false),
            TokenKind::LeftSquareBracket => values += 1,
            TokenKind::LeftCurlyBracket => tables += 1,
            TokenKind::RightSquareBracket if is_header => (tables, is_header) = (tables + dots + 1, false),
            _ => {}
        }
        let counts = [("values", values, TOML_VALUES), ("tables", tables, TOML_TABLES)];
        if let Some((what, _, most)) = counts.into_iter().find(|&(_, count, most)| count > most) {
            let line = source.text()[..token.span().start()].matches('\n').count() + 1;
            return Err(Error::new(format!(
                "by line {line} it has more than {most} {what}, which is the limit"
            ))
            .help("shorten its lists; a mesh belongs in a model file")
            .within(source));
        }
    }
    Ok(())
}
