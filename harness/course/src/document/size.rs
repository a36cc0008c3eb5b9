//! Refusing a TOML file that is small, but would be too large once parsed.

use toml_parser::lexer::TokenKind;

use crate::caps::{TOML_TABLES, TOML_VALUES};
use crate::error::{Error, Result};
use crate::source::Source;

pub(super) fn check_size(source: &Source) -> Result<()> {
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
