//! Which games a course matters to.

use gravlab_course::{Course, Input};
use serde::Serialize;

/// Conditions that must all hold. They are data, so that the report's page can look them up too.
#[derive(Serialize)]
pub(super) struct Relevance(Vec<Condition>);

/// A game that states any of `when`, or every game if that is empty, must state one of `needs`.
#[derive(Serialize)]
pub(super) struct Condition {
    when: &'static [&'static str],
    needs: Vec<String>,
}

const LEVEL: &[&str] = &["flat", "decks"];

impl Condition {
    fn new(when: &'static [&'static str], needs: &[&str]) -> Self {
        Self { when, needs: needs.iter().map(|&tag| tag.into()).collect() }
    }

    /// That under which a course with this tag can matter.
    pub(super) fn of(tag: &str) -> Self {
        match tag {
            // A game has planets to walk round unless it names only level ground.
            "spheres" => Self::new(LEVEL, &["spheres", "cubes", "fields"]),
            "flat" => Self::new(&[], LEVEL),
            _ => Self::new(&[], &[tag]),
        }
    }

    pub(super) fn holds(&self, states: impl Fn(&str) -> bool) -> bool {
        !(self.when.is_empty() || self.when.iter().any(|tag| states(tag)))
            || self.needs.iter().any(|tag| states(tag))
    }
}

impl Relevance {
    pub(super) fn of(course: &Course) -> Self {
        let has = |wanted: &str| course.tags().iter().any(|tag| tag == wanted);
        let is_waived = |tag: &str| match tag {
            // A teleport takes the character to another planet, whether or not it can hop there.
            "hops" => has("teleports"),
            "props" => has("npcs"),
            // Any game has a level place somewhere.
            "flat" => course.tags()[0] != "flat",
            _ => false,
        };
        let is_straight = |input: &Input| input.turn == 0.0 && input.walk.x == 0.0 && input.stick.x == 0.0;
        let fits_a_plane = course.character().plane.is_some()
            || (course.pilot_from().is_none() && course.inputs().iter().all(is_straight));
        let own = course.tags().iter().filter(|tag| !is_waived(tag)).map(|tag| Condition::of(tag));
        let round = (!LEVEL.iter().any(|tag| has(tag))).then(|| Condition::of("spheres"));
        Self(own.chain(round).chain((!fits_a_plane).then(|| Condition::new(&["side-on"], &[]))).collect())
    }

    /// Whether it matters to a game that `states` these tags.
    pub(super) fn holds(&self, states: impl Fn(&str) -> bool + Copy) -> bool {
        self.0.iter().all(|condition| condition.holds(states))
    }

    /// Whether it would to a game that states only some of the `known` tags.
    pub(super) fn can_hold(&self, known: impl Fn(&str) -> bool + Copy) -> bool {
        self.0.iter().filter(|condition| condition.when.is_empty()).all(|condition| condition.holds(known))
    }
}
