//! For common kinds of game, the simplest technique that works, read from a comparison that has been run.

use gravlab_judge::Grade;

use super::game::Game;
use super::relevance::Relevance;
use crate::comparison::Comparison;
use crate::results::{Cell, Results};
use crate::tally::GLARING;

/// What a developer would call each, with its `--worlds` and its `--moves`.
const COMMON_GAMES: [(&str, &[&str], &[&str]); 7] = [
    ("one round planet", &["spheres"], &[]),
    ("hops between planets", &["spheres"], &["hops"]),
    ("planets that move", &["spinning", "moving"], &[]),
    ("hills and rings", &["meshes"], &[]),
    ("cubes", &["cubes"], &[]),
    ("flat, with stairs", &["flat"], &["stairs", "walls"]),
    ("all of these", &["spinning", "moving", "meshes", "cubes", "flat"], &["hops", "stairs", "walls"]),
];

/// The answer for one kind of game.
pub struct Suggestion<'a> {
    /// The kind of game.
    pub game: &'static str,
    /// How many of the comparison's courses matter to it.
    pub courses: usize,
    /// The technique with the least code that works, if any does: it breaks no course, and has no glaring blemish.
    pub technique: Option<&'a str>,
    /// Its results on those courses that are not clean.
    pub flaws: Vec<&'a Cell>,
}

/// Nothing, unless the comparison has a technique that a game could ship.
pub fn suggestions<'a>(comparison: &'a Comparison, results: &'a Results) -> Vec<Suggestion<'a>> {
    let Comparison { contestants, courses, .. } = comparison;
    let worst: Vec<_> = results.cells.chunks(comparison.engines().len()).map(Cell::worst_or_first).collect();
    let mut techniques: Vec<_> =
        (0..contestants.len()).filter(|&index| contestants[index].can_ship()).collect();
    techniques.sort_by_key(|&index| contestants[index].code_rank());

    let suggest = |(name, worlds, moves): (_, &[&str], &[&str])| {
        let [worlds, moves] = [worlds, moves].map(|tags| tags.iter().map(|&tag| tag.into()).collect());
        let game = Game { worlds, moves, ..Game::default() };
        let own: Vec<_> = (0..courses.len())
            .filter(|&course| Relevance::of(&courses[course]).holds(|tag| game.states(tag)))
            .collect();
        let found = techniques.iter().find_map(|&technique| {
            let cells = own.iter().map(|course| worst[course * contestants.len() + technique]);
            let flaws: Vec<_> = cells.filter(|cell| cell.verdict.grade != Some(Grade::Clean)).collect();
            let works =
                flaws.iter().all(|cell| cell.verdict.severity.is_some_and(|severity| severity < GLARING));
            works.then(|| (contestants[technique].name(), flaws))
        });
        let (technique, flaws) = found.unzip();
        Suggestion { game: name, courses: own.len(), technique, flaws: flaws.unwrap_or_default() }
    };
    COMMON_GAMES.into_iter().filter(|_| !techniques.is_empty()).map(suggest).collect()
}
