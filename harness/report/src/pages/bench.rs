//! What a tick costs.

use gravlab_course::figure;
use gravlab_study::bench::{Cost, FLOOR, Scene, Through};

use crate::page::Page;
use crate::table::{Table, Text, Tone};

/// Those of each scene and size of crowd, under a heading.
pub(crate) fn groups(costs: &[Cost]) -> impl Iterator<Item = (String, &[Cost])> {
    let setting = |cost: &Cost| (cost.scene, cost.characters, cost.planets);
    costs.chunk_by(move |a, b| setting(a) == setting(b)).map(move |group| {
        let (scene, characters, planets) = setting(&group[0]);
        let among = if scene == Scene::Hopping { format!(", {planets} planets") } else { String::new() };
        (format!("{scene}, {characters} characters{among}"), group)
    })
}

/// Its contestant, and what stepped it unless that was the harness.
pub(crate) fn name(cost: &Cost) -> String {
    if cost.through == Through::Harness {
        cost.controller.clone()
    } else {
        format!("{} ({})", cost.controller, cost.through)
    }
}

/// A table for each scene and size of crowd. Bevy had this many `threads`.
pub fn page(costs: &[Cost], threads: usize) -> Page {
    let mut page = Page::default();
    let threads = if threads == 1 { "one thread".into() } else { format!("{threads} threads") };
    for (heading, group) in groups(costs) {
        page.heading(heading);
        page.list(table(group));
    }
    let mut legend = format!(
        "Nanoseconds for one character and tick on {threads}: the median of the rounds, then their range. Own is the \
         controller's part, queries are those in a tick, and bytes are the controller's size; a dash cannot be measured. \
         Held is the share that did as asked and kept to the ground; a cost means little without it."
    );
    if costs.iter().any(|cost| cost.controller == FLOOR) {
        legend += &format!(" The row `{FLOOR}` is one ray for each character, and nothing else.");
    }
    page.paragraph(legend, Tone::Faint);
    page
}

pub(crate) fn table(costs: &[Cost]) -> Table {
    /// Below this share, the contestant was not doing the job that was timed.
    const HELD: f64 = 0.9;
    let mut table = Table::new(["controller", "engine", "ns", "range", "own", "queries", "bytes", "held"]);
    let known = |value: Option<f64>| value.map_or("-".into(), figure);
    for cost in costs {
        let cells = [
            name(cost),
            cost.engine.to_string(),
            figure(cost.ns_per_character_tick),
            format!("{}-{}", cost.fastest_ns, cost.slowest_ns),
            known(cost.controller_ns),
            known(cost.queries_per_tick),
            known(cost.bytes_per_character.map(|bytes| bytes as f64)),
        ];
        let tone = if cost.share_that_held < HELD { Tone::Bad } else { Tone::Plain };
        let held = Text(format!("{:.0}%", 100.0 * cost.share_that_held), tone);
        table.push(cells.into_iter().map(Text::from).chain([held]));
    }
    table
}
