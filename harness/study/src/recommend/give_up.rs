//! What a game must do without, when every technique breaks one of its courses.

use gravlab_course::{Result, Settings, figure};
use gravlab_judge::Grade;
use gravlab_sim::Engine;

use super::candidate::Candidate;
use super::game::{Game, USUAL_RADIUS};
use crate::tally::{providing, worst_cells};

/// Gives up whatever mends the most courses, again and again. Courses that nothing mends come last, by name.
pub(super) fn to_give_up(
    game: &Game,
    nearest: &Candidate,
    settings: &Settings,
    engines: &[Engine],
) -> Result<Vec<String>> {
    let broken = |game: &Game| -> Result<Vec<String>> {
        let courses = providing(game.courses(settings)?.iter().map(|each| &each.course), nearest.given)?;
        let cells = worst_cells(&nearest.tuning.contestant, &courses, engines);
        Ok(cells.into_iter().filter(|cell| cell.grade() == Grade::Broken).map(|cell| cell.course).collect())
    };
    let (mut game, mut left, mut given_up) = (game.clone(), broken(game)?, Vec::new());
    while !left.is_empty() {
        // Some make no game, as a move does without the world that it needs.
        let tried = lesser_games(&game)
            .into_iter()
            .filter_map(|(loss, game)| Some((broken(&game).ok()?, loss, game)));
        let best = tried.min_by_key(|(broken, ..)| broken.len());
        let Some((fewer, loss, lesser)) = best.filter(|(broken, ..)| broken.len() < left.len()) else {
            break;
        };
        (game, left) = (lesser, fewer);
        given_up.push(loss);
    }
    Ok([given_up, left].concat())
}

/// The game without each one thing that it states, and the option that stated it.
fn lesser_games(game: &Game) -> Vec<(String, Game)> {
    let mut lesser = Vec::new();
    let mut without = |option: String, remove: &dyn Fn(&mut Game)| {
        let mut game = game.clone();
        remove(&mut game);
        lesser.push((option, game));
    };
    for (index, (flag, _, value)) in game.clone().numbers().into_iter().enumerate() {
        if let Some(value) = *value {
            without(format!("--{flag} {}", figure(value)), &|game| *game.numbers()[index].2 = None);
        }
    }
    for (index, &radius) in game.radius.iter().enumerate() {
        without(format!("--radius {}", figure(radius)), &|game| game.radius[index] = USUAL_RADIUS);
    }
    for (index, name) in game.moves.iter().enumerate() {
        without(format!("--moves {name}"), &|game| drop(game.moves.remove(index)));
    }
    for (index, name) in game.worlds.iter().enumerate().filter(|_| game.worlds.len() > 1) {
        without(format!("--worlds {name}"), &|game| drop(game.worlds.remove(index)));
    }
    lesser
}
