//! Bad input, with the place and the mend.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use derive_more::Display;

use crate::source::Source;
use crate::text::printable;

/// What a function returns when its input is at fault.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Something wrong with a file, a name or a setting. It displays as a compiler's error does.
#[derive(Clone, Display)]
#[display("{}", self.render(&Renderer::plain()))]
pub struct Error(Box<Details>);

#[derive(Clone, Default)]
struct Details {
    message: String,
    help: Vec<String>,
    span: Option<Range<usize>>,
    source: Option<Source>,
    /// The way from the top of a document to the value at fault. It stands in for a span until the
    /// document's text is at hand, and for good if code built the document.
    key_path: Vec<Segment>,
}

/// One step into a document.
#[derive(Clone, Display)]
pub(crate) enum Segment {
    #[display(".{_0}")]
    Key(String),
    #[display("[{_0}]")]
    Index(usize),
}

impl Error {
    /// An error that says what is wrong.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    /// Adds a line that says how to mend it.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help.push(help.into());
        self
    }

    /// A failure to read or write a file. `verb` is "read" or "write".
    pub fn file(verb: &str, path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(format!("cannot {verb} {}: {cause}", path.display()))
    }

    /// A name that is not among the `known` ones, with the nearest that is.
    pub fn unknown<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> Self {
        /// More names than this are not worth reading in an error.
        const MAX_LISTED: usize = 30;
        /// Comparing very long names takes quadratic time.
        const LONGEST_COMPARED: usize = 80;
        let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
        let typed: String = name.to_lowercase().chars().take(LONGEST_COMPARED).collect();
        let spelling = |name: &str| {
            strsim::normalized_damerau_levenshtein(&typed, name) + strsim::jaro_winkler(&typed, name)
        };
        // `speed` is nearer to `character.speed` than its spelling says.
        let likeness = |name: &String| {
            spelling(name).max(name.rsplit_once('.').map_or(0.0, |(_, last_part)| spelling(last_part)))
        };
        let mut error = Self::new(format!("unknown {what} `{name}`"));
        if let Some(nearest) = known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
            error = error.help(format!("the nearest is `{nearest}`"));
        }
        if (2..=MAX_LISTED).contains(&known.len()) {
            error = error.help(format!("the choices are {}", known.join(", ")));
        }
        error
    }

    /// Points at these bytes of a file, unless it points somewhere already.
    pub fn at(mut self, span: Range<usize>) -> Self {
        if self.0.source.is_none() {
            self.0.span.get_or_insert(span);
        }
        self
    }

    /// Names the file that it points into, unless it names one already.
    pub fn within(mut self, source: &Source) -> Self {
        self.0.source.get_or_insert_with(|| source.clone());
        self
    }

    /// Says that what it points at is within this key.
    pub fn under(mut self, key: &str) -> Self {
        self.0.key_path.insert(0, Segment::Key(key.into()));
        self
    }

    /// Says that what it points at is within this item of a list.
    pub fn in_item(mut self, index: usize) -> Self {
        self.0.key_path.insert(0, Segment::Index(index));
        self
    }

    /// Points at no key, for a document that the user never saw.
    pub fn unplaced(mut self) -> Self {
        self.0.key_path.clear();
        self
    }

    /// The index of the item of this list that it is about.
    pub(crate) fn item_of(&self, list: &str) -> Option<usize> {
        match &self.0.key_path[..] {
            [Segment::Key(key), Segment::Index(index), ..] if key == list => Some(*index),
            _ => None,
        }
    }

    pub(crate) fn key_path(&self) -> &[Segment] {
        &self.0.key_path
    }

    /// The message with terminal colours.
    pub fn styled(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let Details { message, help, span, source, key_path } = &*self.0;
        let title = match (source, span) {
            (Some(source), None) => format!("{}: {message}", source.name()),
            (None, _) if !key_path.is_empty() => {
                let keys: String = key_path.iter().map(Segment::to_string).collect();
                format!("{}: {message}", keys.trim_start_matches('.'))
            }
            _ => message.clone(),
        };
        let mut group = Group::with_title(Level::ERROR.primary_title(title));
        if let (Some(source), Some(span)) = (source, span) {
            let text = source.text();
            // One line is enough to find the place, however long the table is.
            let start = text.floor_char_boundary(span.start);
            let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |end| start + end);
            let span = start..text.floor_char_boundary(span.end.clamp(start, line_end));
            group = group.element(
                Snippet::source(text).path(source.name()).annotation(AnnotationKind::Primary.span(span)),
            );
        }
        let help = help.iter().map(|line| Level::HELP.message(printable(line)));
        renderer.render(&[group.elements(help)])
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}

/// Checks the value of `key`, so that an error points into it.
pub fn under<T>(key: &str, check: impl FnOnce() -> Result<T>) -> Result<T> {
    check().map_err(|error| error.under(key))
}

/// Refuses a `count` that is over its cap, in the words "`subject` more than `most` `things`".
pub(crate) fn check_cap(count: usize, subject: &str, most: usize, things: &str) -> Result<()> {
    if count > most {
        return Err(Error::new(format!("{subject} more than {most} {things}, which is the limit")));
    }
    Ok(())
}

/// Checks each item of the list at `key`, of which there may be at most `most`.
pub fn each_under<I, T>(
    key: &str,
    items: &[I],
    most: usize,
    mut check: impl FnMut(&I) -> Result<T>,
) -> Result<Vec<T>> {
    under(key, || {
        check_cap(items.len(), "there are", most, &format!("of `{key}`"))
            .map_err(|error| error.in_item(most))?;
        items
            .iter()
            .enumerate()
            .map(|(index, item)| check(item).map_err(|error| error.in_item(index)))
            .collect()
    })
}
