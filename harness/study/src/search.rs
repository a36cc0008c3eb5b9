//! Finding the value at which passing turns into failing.

use gravlab_course::Result;
use serde::Serialize;

/// Values tried evenly from end to end. Only these can show that a result is not monotonic.
const RUNGS: usize = 10;
/// Halvings of the interval in which it first fails.
const HALVINGS: usize = 6;

/// The values to search, from the one that should be easiest to the hardest.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Span {
    /// The value to begin at.
    pub easiest: f64,
    /// The value to end at.
    pub hardest: f64,
    /// Whether the setting takes only whole numbers.
    #[serde(skip)]
    pub is_whole: bool,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// It passes up to the value, and fails just beyond.
    Found,
    /// It passes at the hardest value searched, so its limit is somewhere beyond.
    HitBound,
    /// It fails at the easiest.
    FailsAtEasiest,
    /// It cannot attempt the course.
    Unsupported,
}

/// One try.
pub(crate) enum Trial {
    Pass,
    Fail(String),
    Unsupported(String),
}

/// What a search found.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// The hardest value that passes before the first failure.
    pub value: Option<f64>,
    /// How the search ended.
    pub status: Status,
    /// False if it passes again beyond its first failure.
    pub monotonic: bool,
    /// The values beyond its first failure at which it passes.
    pub passes_again_at: Vec<f64>,
    /// The easiest value that fails.
    pub fails_at: Option<f64>,
    /// Why it fails there.
    pub reason: Option<String>,
}

impl Span {
    pub(crate) const fn new(easiest: f64, hardest: f64) -> Self {
        Self { easiest, hardest, is_whole: false }
    }

    /// The value that is `share` of the way. Over more than a factor of ten, it goes by ratios.
    fn at(self, share: f64) -> f64 {
        let Self { easiest, hardest, is_whole } = self;
        let ratio = hardest / easiest;
        let by_ratio = ratio.is_normal() && ratio > 0.0 && ratio.log10().abs() > 1.0;
        let value =
            if by_ratio { easiest * ratio.powf(share) } else { easiest + (hardest - easiest) * share };
        // Five figures, so that the value printed is the value that was tried.
        let value =
            format!("{value:.4e}").parse().unwrap_or(value).clamp(easiest.min(hardest), easiest.max(hardest));
        if is_whole { value.round() } else { value }
    }

    /// Whether `value` is nearer the easy end than `other`.
    pub(crate) fn is_easier(self, value: f64, other: f64) -> bool {
        (other - value) * (self.hardest - self.easiest) > 0.0
    }

    pub(crate) fn search(self, attempt: impl Fn(f64) -> Result<Trial>) -> Result<Finding> {
        let mut finding = Finding {
            value: None,
            status: Status::HitBound,
            monotonic: true,
            passes_again_at: Vec::new(),
            fails_at: None,
            reason: None,
        };
        let (mut passing, mut failing) = (None, None);
        for share in (0..RUNGS).map(|rung| rung as f64 / (RUNGS - 1) as f64) {
            match (attempt(self.at(share))?, &failing) {
                (Trial::Unsupported(reason), _) => {
                    return Ok(Finding { status: Status::Unsupported, reason: Some(reason), ..finding });
                }
                (Trial::Pass, None) => passing = Some(share),
                (Trial::Pass, Some(_)) => finding.passes_again_at.push(self.at(share)),
                (Trial::Fail(reason), None) => failing = Some((share, reason)),
                (Trial::Fail(_), Some(_)) => {}
            }
        }
        if let (Some(passing), Some(failing)) = (&mut passing, &mut failing) {
            for _ in 0..HALVINGS {
                let share = (*passing + failing.0) / 2.0;
                match attempt(self.at(share))? {
                    Trial::Pass => *passing = share,
                    Trial::Fail(reason) | Trial::Unsupported(reason) => *failing = (share, reason),
                }
            }
        }
        finding.passes_again_at.dedup();
        finding.value = passing.map(|share| self.at(share));
        finding.monotonic = finding.passes_again_at.is_empty();
        if let Some((share, reason)) = failing {
            finding.status = if passing.is_some() { Status::Found } else { Status::FailsAtEasiest };
            (finding.fails_at, finding.reason) = (Some(self.at(share)), Some(reason));
        }
        Ok(finding)
    }
}

#[cfg(test)]
mod tests;
