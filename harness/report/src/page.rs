//! What a command prints, built once for both a terminal and Markdown.

use gravlab_course::printable;
use serde::Serialize;

use crate::table::{Table, Tone, markdown};
use crate::terminal;

/// Paragraphs and tables, in order.
#[derive(Default, Serialize)]
pub struct Page(Vec<Block>);

#[derive(Serialize)]
enum Block {
    Heading(String),
    Paragraph(String, Tone),
    /// Lines to be copied as they are.
    Code(&'static str, String),
    Grid(Table),
    List(Table),
}

impl Page {
    pub(crate) fn heading(&mut self, text: impl Into<String>) {
        self.0.push(Block::Heading(text.into()));
    }

    pub(crate) fn paragraph(&mut self, text: impl Into<String>, tone: Tone) {
        self.0.push(Block::Paragraph(text.into().trim_end().into(), tone));
    }

    /// A plain paragraph.
    pub(crate) fn text(&mut self, text: impl Into<String>) {
        self.paragraph(text, Tone::Plain);
    }

    /// A faint one: a legend or a hint.
    pub(crate) fn note(&mut self, text: impl Into<String>) {
        self.paragraph(text, Tone::Faint);
    }

    pub(crate) fn code(&mut self, language: &'static str, text: impl Into<String>) {
        self.0.push(Block::Code(language, text.into()));
    }

    /// A table of short cells in many columns.
    pub(crate) fn grid(&mut self, table: Table) {
        self.0.push(Block::Grid(table));
    }

    /// A table whose last column is prose. An empty one is left out.
    pub(crate) fn list(&mut self, table: Table) {
        if !table.rows.is_empty() {
            self.0.push(Block::List(table));
        }
    }

    /// With colour, for a terminal of this many columns.
    pub fn to_terminal(&self, width: usize) -> String {
        self.render(|block| match block {
            Block::Heading(text) => terminal::paragraph(text, Tone::Heading, width),
            Block::Paragraph(text, tone) => terminal::paragraph(text, *tone, width),
            Block::Code(_, text) => terminal::code(text),
            Block::Grid(table) => terminal::grid(table, width),
            Block::List(table) => terminal::list(table, width),
        })
    }

    /// As Markdown.
    pub fn to_markdown(&self) -> String {
        self.render(|block| match block {
            Block::Heading(text) => format!("## {}\n", markdown(text)),
            Block::Paragraph(text, _) => markdown(text) + "\n",
            Block::Code(language, text) => {
                let lines: String = text.lines().map(|line| printable(line) + "\n").collect();
                format!("```{language}\n{lines}```\n")
            }
            Block::Grid(table) | Block::List(table) => table.to_markdown(),
        })
    }

    fn render(&self, block: impl Fn(&Block) -> String) -> String {
        // A paragraph stands right under its heading.
        let gaps = self.0.windows(2).map(|pair| match pair {
            [Block::Heading(_), Block::Paragraph(..)] => "",
            _ => "\n",
        });
        self.0.iter().map(block).zip(gaps.chain([""])).map(|(text, gap)| text + gap).collect()
    }
}

/// When a page gives the reason for each failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reasons {
    /// However many there are.
    All,
    /// Only if there are few.
    IfFew,
}
