//! The page's templates, styles and script, which are built into the command.

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::{Environment, Error, HtmlEscape, Value};
use serde_json::json;

macro_rules! embed {
    ($folder:literal, $ending:literal: $($name:literal),+ $(,)?) => {
        &[$((concat!($name, $ending), include_str!(concat!("../../", $folder, "/", $name, $ending)))),+]
    };
}

type Files = &'static [(&'static str, &'static str)];

/// The names' ending turns escaping on.
const TEMPLATES: Files =
    embed!["templates", ".html": "page", "parts", "card", "diagrams", "result", "studies"];
const STYLES: Files = embed!["web", ".css": "base", "page", "grid", "result"];
const MODULES: Files = embed!["web", ".js":
    "address",
    "answer",
    "copy",
    "data",
    "dom",
    "filters",
    "grid",
    "grid-keys",
    "main",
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
    "rules",
    "showcase",
    "verdict",
];

/// Fills in `page.html`.
pub(super) fn render(page: Value) -> Result<String, Error> {
    let mut templates = Environment::new();
    templates.add_filter("prose", prose);
    templates.add_global("style", STYLES.iter().map(|&(_, text)| text).collect::<String>());
    templates.add_global("modules", import_map());
    TEMPLATES.iter().try_for_each(|&(name, text)| templates.add_template(name, text))?;
    templates.get_template("page.html")?.render(page)
}

/// Lets the modules import each other from within the one file.
fn import_map() -> String {
    let inline = |&(name, text): &(&str, &str)| {
        (
            format!("#report/{name}"),
            format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(text)).into(),
        )
    };
    json!({ "imports": MODULES.iter().map(inline).collect::<serde_json::Map<_, _>>() }).to_string()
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
mod tests {
    #[test]
    fn backticks_make_code_and_nothing_else_makes_markup() {
        assert_eq!(super::prose("on `<b>` & `c").to_string(), "on <code>&lt;b&gt;</code> &amp; `c");
    }
}
