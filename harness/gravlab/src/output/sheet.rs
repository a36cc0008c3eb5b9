//! A table that can be shown in a terminal, as Markdown or as CSV.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use serde::Serialize;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::page::markdown;
use super::{printable, wrap};

/// How a cell should strike the eye. The words always say the same without it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Tone {
    #[default]
    Plain,
    Good,
    Mixed,
    Bad,
    Faint,
    Heading,
}

impl Tone {
    /// `text` in this tone's colour. The stream strips it again if it is not a terminal.
    pub(crate) fn paint(self, text: &str) -> String {
        let style = match self {
            Self::Plain => Style::new(),
            Self::Good => AnsiColor::Green.on_default(),
            Self::Mixed => AnsiColor::Yellow.on_default(),
            Self::Bad => AnsiColor::Red.on_default(),
            Self::Faint => Style::new().dimmed(),
            Self::Heading => Style::new().bold(),
        };
        format!("{style}{}{style:#}", printable(text))
    }
}

/// A cell.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Text(pub(crate) String, pub(crate) Tone);

impl<S: Into<String>> From<S> for Text {
    fn from(text: S) -> Self {
        Self(text.into(), Tone::Plain)
    }
}

/// Rows under a header.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Sheet {
    pub(crate) header: Vec<String>,
    pub(crate) rows: Vec<Vec<Text>>,
}

impl Sheet {
    pub(crate) fn new<S: Into<String>>(header: impl IntoIterator<Item = S>) -> Self {
        Self { header: header.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// A row for each record, with a column for each of its fields in JSON.
    pub(crate) fn of_records(records: &[impl Serialize]) -> Self {
        let mut sheet = Self::default();
        for record in records {
            let Ok(Value::Object(fields)) = serde_json::to_value(record) else { continue };
            sheet.header = fields.keys().cloned().collect();
            sheet.push(fields.into_values().map(|value| match value {
                Value::String(text) => text,
                Value::Null => String::new(),
                other => other.to_string(),
            }));
        }
        sheet
    }

    pub(crate) fn push<T: Into<Text>>(&mut self, row: impl IntoIterator<Item = T>) {
        self.rows.push(row.into_iter().map(Into::into).collect());
    }

    /// The width of each column, under headers that are broken into these lines.
    fn widths(&self, header: &[Vec<String>]) -> Vec<usize> {
        let widest = |(column, lines): (usize, &Vec<String>)| {
            let cells = self.rows.iter().filter_map(|row| row.get(column)).map(|cell| &cell.0);
            cells.chain(lines).map(|text| printable(text).width()).max().unwrap_or(0)
        };
        header.iter().enumerate().map(widest).collect()
    }

    /// For a terminal, with the last column's text wrapped to fit.
    pub(crate) fn to_list(&self, width: usize) -> String {
        /// Narrower than this, wrapped text is harder to read than a line that overflows.
        const NARROWEST: usize = 24;
        let header: Vec<_> = self.header.iter().map(|name| vec![name.clone()]).collect();
        let mut widths = self.widths(&header);
        let last = widths.len() - 1;
        widths[last] =
            width.saturating_sub(widths[..last].iter().map(|width| width + 2).sum()).max(NARROWEST);
        let columns: Vec<_> = (0..=last).collect();
        let mut text = String::new();
        let heading: Vec<_> = self.header.iter().map(|name| Text(name.clone(), Tone::Heading)).collect();
        for row in std::iter::once(&heading)
            .filter(|_| self.header.iter().any(|name| !name.is_empty()))
            .chain(&self.rows)
        {
            let mut row = row.clone();
            let Text(whole, tone) = std::mem::take(&mut row[last]);
            for part in wrap(&printable(&whole), widths[last]) {
                row[last] = Text(part, tone);
                text += &line(&row, &columns, &widths, 2);
                row.fill(Text::default());
            }
        }
        text
    }

    /// For a terminal, with narrow headers. Columns that do not fit go in further blocks, each of
    /// which repeats the first column.
    pub(crate) fn to_grid(&self, width: usize) -> String {
        let break_up = |(column, name): (usize, &String)| match column {
            0 => vec![name.clone()],
            _ => name
                .split_inclusive(['-', ':', ' '])
                .map(|part| part.trim_end_matches([':', ' ']).to_owned())
                .collect(),
        };
        let header: Vec<_> = self.header.iter().enumerate().map(break_up).collect();
        let widths = self.widths(&header);
        let gap = if widths.iter().map(|width| width + 2).sum::<usize>() <= width + 2 { 2 } else { 1 };

        let mut blocks: Vec<Vec<usize>> = Vec::new();
        for column in 1..widths.len() {
            match blocks.last_mut() {
                Some(block)
                    if block.iter().map(|&each| widths[each] + gap).sum::<usize>() + widths[column]
                        <= width =>
                {
                    block.push(column)
                }
                _ => blocks.push(vec![0, column]),
            }
        }
        let block = |columns: &Vec<usize>| {
            let depth = columns.iter().map(|&column| header[column].len()).max().unwrap_or(0);
            let heading = |level: usize| {
                let part = |lines: &Vec<String>| {
                    (level + lines.len()).checked_sub(depth).and_then(|index| lines.get(index)).cloned()
                };
                header
                    .iter()
                    .map(|lines| Text(part(lines).unwrap_or_default(), Tone::Heading))
                    .collect::<Vec<_>>()
            };
            (0..depth)
                .map(heading)
                .chain(self.rows.iter().cloned())
                .map(|row| line(&row, columns, &widths, gap))
                .collect::<String>()
        };
        blocks.iter().map(block).collect::<Vec<_>>().join("\n")
    }

    pub(crate) fn to_markdown(&self) -> String {
        let row = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let mut text = row(self.header.iter().map(|name| markdown(name)).collect());
        _ = writeln!(text, "|{}", "---|".repeat(self.header.len()));
        text.extend(self.rows.iter().map(|cells| row(cells.iter().map(|cell| markdown(&cell.0)).collect())));
        text
    }

    pub(crate) fn to_csv(&self) -> String {
        // A spreadsheet would run text that begins like a formula. An apostrophe keeps it text.
        let defuse = |text: &str| {
            let formula = text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r'])
                && !text.parse::<f64>().is_ok_and(f64::is_finite);
            format!("{}{}", if formula { "'" } else { "" }, printable(text))
        };
        let mut writer = csv::Writer::from_writer(Vec::new());
        let rows = self.rows.iter().map(|row| row.iter().map(|cell| defuse(&cell.0)).collect::<Vec<_>>());
        for row in std::iter::once(self.header.iter().map(|name| defuse(name)).collect()).chain(rows) {
            writer.write_record(row).expect("rows of equal length can be written to memory");
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }
}

fn line(row: &[Text], columns: &[usize], widths: &[usize], gap: usize) -> String {
    let mut text = String::new();
    let mut padding = 0;
    for &column in columns {
        let Text(cell, tone) = &row[column];
        if !cell.is_empty() {
            text.extend([" ".repeat(std::mem::take(&mut padding)), tone.paint(cell)]);
        }
        padding += widths[column].saturating_sub(printable(cell).width()) + gap;
    }
    text + "\n"
}
