//! One contestant's rule for down, with another way of moving.

use gravlab_core::{DownRule, OnMover};

use crate::contestant::{Contestant, Package};

/// What names call the shared mover, as in `hybrid+mover`.
pub const MOVER: &str = "mover";

impl Contestant {
    /// Enters a rule for down, on the shared mover.
    pub fn from_rule(name: impl Into<String>, rule: impl DownRule + Clone) -> Self {
        let mut contestant = Self::new(name, OnMover::from(rule));
        contestant.mover = Some(MOVER.into());
        contestant
    }

    /// Its rule for down as it is set now, on the shared mover. `None` if it offers none.
    pub fn on_mover(&self) -> Option<Self> {
        let mut paired =
            if self.mover() == Some(MOVER) { self.clone() } else { Self::from_rule("", self.rule()?) };
        if let Some(package) = self.package() {
            paired = paired.packaged(Package { lines: package.paired_lines, ..package });
        }
        Some(self.lend(paired, MOVER, "the shared mover"))
    }

    /// Likewise, moved by a rival. `None` too if the rival takes no other rule.
    pub fn on_rival(&self, rival: &Self) -> Option<Self> {
        let mut paired = rival.clone();
        paired.driver = rival.driver.with_rule(self.rule()?)?;
        Some(self.lend(paired, rival.name(), rival.name()))
    }

    /// What moves it, if that is no part of its own technique: [`MOVER`], or a rival's name.
    pub fn mover(&self) -> Option<&str> {
        self.mover.as_deref()
    }

    /// Whether it was made from another contestant's rule for down.
    pub fn is_pairing(&self) -> bool {
        self.lender.is_some()
    }

    pub(crate) fn rule(&self) -> Option<Box<dyn DownRule>> {
        self.driver.down_rule().map(dyn_clone::clone_box)
    }

    fn lend(&self, mut paired: Self, mover: &str, words: &str) -> Self {
        let technique = self.technique();
        (paired.name, paired.mover, paired.lender) =
            (format!("{technique}+{mover}"), Some(mover.into()), Some(technique.into()));
        paired.described(format!("The down of {technique}, moved by {words}"))
    }
}
