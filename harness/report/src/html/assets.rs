//! The page's templates, styles and script, which are built into the command.

use base64::prelude::{BASE64_STANDARD, Engine};
use gravlab_course::{Error, Result};
use minijinja::{Environment, HtmlEscape, Value};
use serde_json::json;

use super::blobs::{Blob, Blobs};

macro_rules! embed {
    ($folder:literal, $ending:literal: $($name:literal),+ $(,)?) => {
        &[$((concat!($name, $ending), include_str!(concat!("../../", $folder, "/", $name, $ending)))),+]
    };
}

type Files = &'static [(&'static str, &'static str)];

/// The names' ending turns escaping on.
const TEMPLATES: Files = embed!["templates", ".html": "page", "parts", "card", "diagrams", "result", "studies", "doctor", "head", "bar", "scripts"];
const STYLES: Files = embed!["web", ".css": "base", "page", "grid", "result", "doctor"];
const MODULES: Files = embed!["web", ".js":
    "address",
    "answer",
    "blobs",
    "copy",
    "data",
    "doctor/main",
    "doctor/map",
    "dom",
    "filters",
    "grid",
    "grid-keys",
    "main",
    "notice",
    "plots",
    "replay/camera",
    "replay/clock",
    "replay/overlay",
    "replay/painter",
    "replay/scene",
    "replay/shaders",
    "replay/shapes",
    "replay/stage",
    "replay/track",
    "replay/vector",
    "result",
    "scorecard",
    "showcase",
    "verdict",
];

/// Fills in a template, and gives its script `data` and `blobs`.
pub(super) fn render(name: &str, page: Value, data: &serde_json::Value, blobs: Blobs) -> Result<String> {
    let mut templates = Environment::new();
    templates.add_filter("prose", prose);
    templates.add_global("style", STYLES.iter().map(|&(_, text)| text).collect::<String>());
    templates.add_global("modules", import_map());
    templates.add_global("data", Blob::of(data).0);
    templates.add_global("blobs", blobs.into_text());
    let added = TEMPLATES.iter().try_for_each(|&(name, text)| templates.add_template(name, text));
    added
        .and_then(|()| templates.get_template(name)?.render(page))
        .map_err(|cause| Error::new(format!("cannot make the page: {cause}")))
}

/// The folder of the site that has a viewer at this address. A scheme that could run code is taken as a path.
pub(super) fn site_of(viewer: &str) -> String {
    let folder = &viewer[..viewer.rfind('/').map_or(0, |slash| slash + 1)];
    let is_absolute = ["http://", "https://", "file://", "/"].iter().any(|start| folder.starts_with(start));
    format!("{}{folder}", if is_absolute { "" } else { "./" })
}

/// Lets the modules import each other from within the one file.
fn import_map() -> String {
    let url = |text| format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(text));
    let imports = MODULES.iter().map(|(name, text)| (format!("#report/{name}"), url(text)));
    json!({ "imports": imports.collect::<serde_json::Value>() }).to_string()
}

/// A message, with what it has between backticks set as code.
fn prose(text: &str) -> Value {
    let parts: Vec<_> = text.split('`').map(HtmlEscape).collect();
    let marked =
        parts.iter().enumerate().map(|(index, part)| match (index % 2 == 1, index + 1 == parts.len()) {
            (true, false) => format!("<code>{part}</code>"),
            (true, true) => format!("`{part}"),
            (false, _) => part.to_string(),
        });
    Value::from_safe_string(marked.collect())
}

#[cfg(test)]
mod tests;
