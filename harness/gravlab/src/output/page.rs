//! What a command prints, built once for both a terminal and Markdown.

use super::{Sheet, Tone, printable, wrap};

/// Paragraphs and tables, in order.
#[derive(Default)]
pub(crate) struct Page(Vec<Block>);

enum Block {
    Heading(String),
    Paragraph(String, Tone),
    /// Lines to be copied as they are.
    Code(&'static str, String),
    Grid(Sheet),
    List(Sheet),
}

impl Page {
    pub(crate) fn heading(&mut self, text: impl Into<String>) {
        self.0.push(Block::Heading(text.into()));
    }

    pub(crate) fn paragraph(&mut self, text: impl Into<String>, tone: Tone) {
        self.0.push(Block::Paragraph(text.into(), tone));
    }

    pub(crate) fn code(&mut self, language: &'static str, text: impl Into<String>) {
        self.0.push(Block::Code(language, text.into()));
    }

    /// A table of short cells in many columns.
    pub(crate) fn grid(&mut self, sheet: Sheet) {
        self.0.push(Block::Grid(sheet));
    }

    /// A table whose last column is prose. An empty one is left out.
    pub(crate) fn list(&mut self, sheet: Sheet) {
        if !sheet.rows.is_empty() {
            self.0.push(Block::List(sheet));
        }
    }

    pub(crate) fn to_terminal(&self, width: usize) -> String {
        let lines =
            |text: &str, tone: Tone| wrap(text, width).iter().map(|line| tone.paint(line) + "\n").collect();
        self.render(|block| match block {
            Block::Heading(text) => lines(text, Tone::Heading),
            Block::Paragraph(text, tone) => lines(text, *tone),
            Block::Code(_, text) => text
                .lines()
                .map(|line| format!("{}\n", format!("    {}", printable(line)).trim_end()))
                .collect(),
            Block::Grid(sheet) => sheet.to_grid(width),
            Block::List(sheet) => sheet.to_list(width),
        })
    }

    pub(crate) fn to_markdown(&self) -> String {
        self.render(|block| match block {
            Block::Heading(text) => format!("## {}\n", markdown(text)),
            Block::Paragraph(text, _) => markdown(text) + "\n",
            Block::Code(language, text) => format!(
                "```{language}\n{}```\n",
                text.lines().map(|line| printable(line) + "\n").collect::<String>()
            ),
            Block::Grid(sheet) | Block::List(sheet) => sheet.to_markdown(),
        })
    }

    fn render(&self, block: impl Fn(&Block) -> String) -> String {
        self.0.iter().map(block).collect::<Vec<_>>().join("\n")
    }
}

/// Text that Markdown shows as it is.
pub(super) fn markdown(text: &str) -> String {
    let special = |letter: char| "\\`*_[]<>|&~$".contains(letter).then_some('\\');
    printable(text).chars().flat_map(|letter| special(letter).into_iter().chain([letter])).collect()
}
