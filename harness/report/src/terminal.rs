//! Tables and paragraphs, laid out for a terminal of some width.

use std::borrow::Cow;

use anstyle::{AnsiColor, Style};
use gravlab_course::printable;
use tabled::builder::Builder;
use tabled::settings::object::Rows;
use tabled::settings::{self, Alignment, Color, Padding};
use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthStr;

use crate::table::{Table, Text, Tone};

/// Between columns, when there is room.
const GAP: usize = 2;

/// The stream strips colour again if it is not a terminal.
fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Good => AnsiColor::Green.on_default(),
        Tone::Mixed | Tone::Rough => AnsiColor::Yellow.on_default(),
        Tone::Bad => AnsiColor::Red.on_default(),
        Tone::Faint => Style::new().dimmed(),
        Tone::Heading => Style::new().bold(),
    }
}

pub(crate) fn paragraph(text: &str, tone: Tone, width: usize) -> String {
    let style = style(tone);
    wrap(&printable(text), width).iter().map(|line| format!("{style}{line}{style:#}\n")).collect()
}

pub(crate) fn code(text: &str) -> String {
    text.lines().map(|line| format!("    {}", printable(line)).trim_end().to_owned() + "\n").collect()
}

/// A table whose last column is wrapped to fit, or else stands under each row.
pub(crate) fn list(table: &Table, width: usize) -> String {
    /// Narrower than this, wrapped text is hard to read.
    const NARROWEST: usize = 28;
    const INDENT: &str = "    ";
    let (mut rows, last) = (printable_rows(table), table.header.len() - 1);
    let room = width.saturating_sub((0..last).map(|column| widest(&rows, column) + GAP).sum());
    let has_header = table.header.iter().any(|name| !name.is_empty());
    let is_cramped = last > 0 && room < NARROWEST.min(widest(&rows, last));
    let rows = &mut rows[usize::from(!has_header)..];
    if is_cramped {
        let under = |Text(text, tone): &Text| {
            textwrap::indent(&paragraph(text, *tone, width.saturating_sub(INDENT.len())), INDENT)
        };
        let heads = lines(&layout(rows, &Vec::from_iter(0..last), GAP));
        return heads.lines().zip(rows).map(|(head, row)| format!("{head}\n{}", under(&row[last]))).collect();
    }
    for row in rows.iter_mut() {
        row[last].0 = wrap(&row[last].0, room).join("\n");
    }
    lines(&layout(rows, &Vec::from_iter(0..=last), GAP))
}

/// A table with narrow headers. Columns that do not fit go in further blocks, each of which repeats
/// the first column.
pub(crate) fn grid(table: &Table, width: usize) -> String {
    let mut rows = printable_rows(table);
    for Text(name, _) in &mut rows[0][1..] {
        *name = name.replace('-', "-\n").replace('+', "\n+").replace([':', ' '], "\n");
    }
    let widths: Vec<_> = (0..table.header.len()).map(|column| widest(&rows, column)).collect();
    let span =
        |columns: &[usize], gap| columns.iter().map(|&column| widths[column] + gap).sum::<usize>() - gap;
    let gap = if span(&Vec::from_iter(0..widths.len()), GAP) <= width { GAP } else { 1 };

    let mut blocks: Vec<Vec<usize>> = Vec::new();
    for (column, own) in widths.iter().enumerate().skip(1) {
        match blocks.last_mut() {
            Some(block) if span(block, gap) + gap + own <= width => block.push(column),
            _ => blocks.push(vec![0, column]),
        }
    }
    let block =
        |columns: &Vec<usize>| lines(layout(&rows, columns, gap).modify(Rows::first(), Alignment::bottom()));
    blocks.iter().map(block).collect::<Vec<_>>().join("\n")
}

/// The header, and then the rows.
fn printable_rows(table: &Table) -> Vec<Vec<Text>> {
    let header = table.header.iter().map(|name| Text(printable(name), Tone::Heading)).collect();
    let row = |row: &Vec<Text>| row.iter().map(|Text(text, tone)| Text(printable(text), *tone)).collect();
    std::iter::once(header).chain(table.rows.iter().map(row)).collect()
}

fn widest(rows: &[Vec<Text>], column: usize) -> usize {
    rows.iter().flat_map(|row| row[column].0.lines()).map(UnicodeWidthStr::width).max().unwrap_or(0)
}

fn layout(rows: &[Vec<Text>], columns: &[usize], gap: usize) -> tabled::Table {
    let texts = rows.iter().map(|row| columns.iter().map(|&column| row[column].0.as_str()));
    let mut table = Builder::from_iter(texts).build();
    table.with(settings::Style::empty()).with(Padding::new(0, gap, 0, 0));
    for (row, cells) in rows.iter().enumerate() {
        for (place, &column) in columns.iter().enumerate() {
            let style = style(cells[column].1);
            table.modify((row, place), Color::new(format!("{style}"), format!("{style:#}")));
        }
    }
    table
}

/// Padding at the end of a line would wrap in a narrow terminal.
fn lines(table: &tabled::Table) -> String {
    let trim = |line: &str| {
        let (text, reset) = (line.trim_end(), anstyle::Reset.to_string());
        text.strip_suffix(&reset).map_or(text.into(), |text| text.trim_end().to_owned() + &reset) + "\n"
    };
    table.to_string().lines().map(trim).collect()
}

/// Breaks text into lines of at most `width` columns, where its words allow.
fn wrap(text: &str, width: usize) -> Vec<Cow<'_, str>> {
    textwrap::wrap(text, Options::new(width).break_words(false).word_splitter(WordSplitter::NoHyphenation))
}
