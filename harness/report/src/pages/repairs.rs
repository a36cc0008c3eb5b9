//! What each repair of an article buys.

use gravlab_study::{Article, Target, Worth};

use super::standings::TALLY_LEGEND;
use crate::choices::counts;
use crate::page::Page;
use crate::table::Table;

/// A row for each repair, and then their code.
pub fn page(article: &Article, all: &[Worth]) -> Page {
    let mut page = Page::default();
    let legend =
        "Each is undone alone. It buys the courses whose grade then falls, less those whose grade rises.";
    page.note(format!("{legend} {TALLY_LEGEND}"));
    add(&mut page, article, article.engine, &all.iter().collect::<Vec<_>>());
    page
}

/// The code is left out unless it is for `target`.
pub(super) fn add(page: &mut Page, article: &Article, target: Target, all: &[&Worth]) {
    let mut table = Table::new(["repair", "buys", "grades without it", "what to do"]);
    let (language, comment) =
        if article.engine == Target::Godot { ("gdscript", "#") } else { ("csharp", "//") };
    let mut code = format!("{comment} Written for {}, and never run there.", article.engine.title());
    for (number, worth @ Worth { repair, without, .. }) in (1..).zip(all) {
        let words = format!("{}. {}.", repair.symptom, repair.repair);
        table.push([number.to_string(), worth.gain().to_string(), counts(*without), words]);
        code += &format!("\n\n{comment} {number}. {}.\n{}", repair.repair, repair.code);
    }
    if let Some(first) = all.first() {
        table.push(["-".into(), "-".into(), counts(first.with), "With every repair.".into()]);
    }
    page.list(table);
    if article.engine == target && !all.is_empty() {
        page.code(language, code);
    }
}
