//! A comparison's first screen: who does best, what suits a common game, and what to type next.

use gravlab_study::{Cell, Suggestion, suggestions};

use crate::blemish::Blemish;
use crate::matrix::Matrix;
use crate::page::Page;
use crate::table::{Table, Text, Tone};

/// For a comparison of every built-in course.
pub(super) fn add(page: &mut Page, matrix: Matrix) {
    let (courses, conditions) = (matrix.comparison.courses.len(), matrix.conditions());
    page.text(format!("A walker is two choices: how it finds down, and how it moves. {conditions}, these are clean / rough / broken of {courses} courses:"));
    page.list(matrix.ways_of_finding_down());
    page.list(matrix.ways_of_moving());
    page.note(
        "Clean passes. Rough does the task, with a blemish that a player would see. Broken does not. \
         NAME+mover is on our mover, and NAME as its article built it. \
         Below, one works if it breaks no course and has no glaring blemish.",
    );
    page.list(common_games(&suggestions(matrix.comparison, matrix.results)));
}

pub(super) fn add_next_steps(page: &mut Page) {
    page.text(
        "--by need and --by course show the grid, and --why the reason for each failure. \
         Next, state your own game. `gravlab` is `cargo run --release --` in a checkout:",
    );
    page.code("sh", "gravlab recommend --worlds spheres,cubes --moves hops --speed 8");
}

fn common_games(suggestions: &[Suggestion]) -> Table {
    /// The most blemishes named for one game.
    const FEW: usize = 2;
    let mut table = Table::new(["your game", "simplest that works", "watch for"]);
    for Suggestion { game, courses, technique, flaws } in suggestions {
        let chief =
            |cell: &&Cell| cell.verdict.chief_reason().map(|reason| ("", reason.fault, reason.severity));
        let words: Vec<_> =
            Blemish::gather(flaws.iter().filter_map(chief)).iter().map(Blemish::words).collect();
        let watch = match (technique, flaws.len()) {
            (None, _) => "each has a glaring fault".into(),
            (_, 0) => format!("nothing, in {courses} courses"),
            (_, rough) => {
                format!("{} ({rough} of {courses} rough)", words[..words.len().min(FEW)].join(", "))
            }
        };
        table.push([(*game).into(), Text(technique.unwrap_or("none").into(), Tone::Good), watch.into()]);
    }
    table
}
