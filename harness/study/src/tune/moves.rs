//! What a search tries next: one setting at a time, each in its turn.

use fastrand::Rng;

use super::space::{Axis, Level, Point, Space};

/// A change to one setting.
#[derive(Clone, Copy)]
enum Move {
    Scale(f32),
    Select(&'static str),
    /// Back to its start.
    Undo,
    /// Half way back.
    Halve,
}

impl Move {
    fn apply(self, axis: &Axis, now: Level) -> Level {
        /// Zero cannot be scaled, so it moves from this share of the range.
        const OFF_ZERO: f32 = 0.02;
        let (least, most) = (*axis.range.start(), *axis.range.end());
        let number = match (self, now, axis.start) {
            (Self::Select(option), ..) => return Level::Option(option),
            (Self::Scale(factor), Level::Number(0.0), _) => (factor - 1.0) * OFF_ZERO * (most - least),
            (Self::Scale(factor), Level::Number(now), _) => now * factor,
            (Self::Halve, Level::Number(now), Level::Number(start)) if now != start => now.midpoint(start),
            _ => return axis.start,
        };
        // Two figures, as a person would choose them.
        Level::Number(format!("{number:.1e}").parse().unwrap_or(number).clamp(least, most))
    }
}

/// Proposes the neighbours of a point.
pub(super) struct Proposer {
    random: Rng,
    rounds: usize,
    waiting: Vec<(usize, Move)>,
    last: Option<(usize, Move, Point)>,
    /// For each axis, how many moves in a row along it have changed nothing at all.
    idle: Vec<u32>,
    /// Once trials run short, the moves back toward the start that are still to be tried.
    retreat: Option<Vec<(usize, Move)>>,
}

impl Proposer {
    pub(super) fn new(space: &Space, seed: u64) -> Self {
        let (random, idle) = (Rng::with_seed(seed), vec![0; space.axes.len()]);
        Self { random, rounds: 0, waiting: Vec::new(), last: None, idle, retreat: None }
    }

    /// A neighbour that `is_new`, or `None` if it finds none.
    pub(super) fn propose(
        &mut self,
        space: &Space,
        point: &Point,
        trials_left: usize,
        is_new: impl Fn(&Point) -> bool,
    ) -> Option<Point> {
        const MAX_TRIES: usize = 1000;
        let changed: Vec<_> =
            (0..point.len()).filter(|&axis| point[axis] != space.axes[axis].start).collect();
        if trials_left <= 2 * changed.len() && self.retreat.is_none() {
            let each = |kind| changed.iter().map(move |&axis| (axis, kind));
            self.retreat = Some(each(Move::Halve).chain(each(Move::Undo)).collect());
        }
        // A move that was taken is worth making again.
        if let Some((axis, kind @ Move::Scale(_), _)) = self.last.take().filter(|(.., to)| to == point) {
            self.waiting.push((axis, kind));
        }
        self.last = (0..MAX_TRIES).find_map(|_| {
            let (axis, kind) = self.retreat.as_mut().and_then(Vec::pop).or_else(|| self.next_move(space))?;
            let mut neighbour = point.clone();
            neighbour[axis] = kind.apply(&space.axes[axis], point[axis]);
            is_new(&neighbour).then_some((axis, kind, neighbour))
        });
        self.last.as_ref().map(|(.., neighbour)| neighbour.clone())
    }

    /// Takes in whether the last proposal changed any run.
    pub(super) fn note_effect(&mut self, had_effect: bool) {
        if let Some((axis, ..)) = self.last {
            self.idle[axis] = if had_effect { 0 } else { self.idle[axis] + 1 };
        }
    }

    fn next_move(&mut self, space: &Space) -> Option<(usize, Move)> {
        /// Each round scales every number up and down by the next of these, or by about that.
        const FACTORS: [f32; 4] = [2.0, 1.45, 4.0, 1.2];
        const JITTER: f32 = 0.2;
        if self.waiting.is_empty() {
            let factor = FACTORS[self.rounds % FACTORS.len()];
            self.rounds += 1;
            // A setting that these courses never feel sits out, but for one round in each cycle.
            let is_felt = |&(index, _): &(usize, &Axis)| {
                self.idle[index] < 2 || self.rounds.is_multiple_of(FACTORS.len())
            };
            for (index, axis) in space.axes.iter().enumerate().filter(is_felt) {
                let factor = 1.0 + (factor - 1.0) * (1.0 + JITTER * (2.0 * self.random.f32() - 1.0));
                let scales =
                    [factor, factor.recip()].map(Move::Scale).into_iter().filter(|_| axis.options.is_empty());
                let options = axis.options.iter().map(|&option| Move::Select(option));
                self.waiting.extend(scales.chain(options).map(|kind| (index, kind)));
            }
            self.random.shuffle(&mut self.waiting);
        }
        self.waiting.pop()
    }
}
