//! The two choices that make a walker: how it finds down, and how it moves.

use std::collections::HashSet;

use gravlab_core::Needs;
use gravlab_sim::{Contestant, MOVER};
use gravlab_study::{Tally, needs_name};

use crate::matrix::Matrix;
use crate::notes::badges;
use crate::table::Table;

/// A tally for a table's cell.
pub(crate) fn counts(tally: Tally) -> String {
    format!("{} / {} / {}", tally.clean, tally.rough, tally.broken)
}

impl<'a> Matrix<'a> {
    /// Each contestant of some kind with its totals, the best first.
    fn ranked(self, is_wanted: impl Fn(&Contestant) -> bool) -> Vec<(&'a Contestant, Tally)> {
        let wanted = self.comparison.contestants.iter().enumerate().filter(|(_, each)| {
            is_wanted(each) && self.comparison.engines().iter().any(|&engine| each.runs_on(engine))
        });
        let mut ranked: Vec<_> = wanted.map(|(index, each)| (each, self.totals(index))).collect();
        ranked.sort_by_key(|(_, tally)| tally.rank());
        ranked
    }

    /// A row for each technique, and a column for each way in which it was moved. Those on the shared mover set the order.
    pub(crate) fn ways_of_finding_down(self) -> Table {
        let column = |each: &Contestant| match each.mover() {
            Some(MOVER) => (0, "on our mover".into()),
            Some(rival) => (1, format!("on {rival}")),
            None if each.is_preset() => (3, "as published".into()),
            None => (2, String::from("as built")),
        };
        let mut all = self.ranked(|each| each.is_pairing() || !each.is_rival());
        all.sort_by_key(|(each, _)| column(each));
        let mut columns: Vec<_> = all.iter().map(|(each, _)| column(each)).collect();
        columns.dedup();
        let names = columns.iter().map(|(_, name)| name.as_str());
        let mut table = Table::new(["down from"].into_iter().chain(names).chain(["the rule"]));
        let mut seen = HashSet::new();
        for (first, _) in all.iter().filter(|(each, _)| seen.insert(each.technique())) {
            let mut row = vec![first.technique().to_owned()];
            for wanted in &columns {
                let mut kin = all.iter().filter(|(each, _)| each.technique() == first.technique());
                let found = kin.find(|(each, _)| column(each) == *wanted);
                row.push(found.map_or("-".into(), |&(_, tally)| counts(tally)));
            }
            let mut notes =
                Vec::from_iter(first.package().map(|package| format!("{} lines", package.rule_lines)));
            notes.push(format!("reads {}", needs_name(first.needs())));
            notes.extend(badges(first, &[]).into_iter().filter(|badge| badge == "ours" || badge == "yours"));
            row.push(notes.join(", "));
            table.push(row);
        }
        table
    }

    /// The rivals, and the shared mover with the down that they have. It is empty without a rival.
    pub(crate) fn ways_of_moving(self) -> Table {
        let is_told_the_same =
            |each: &Contestant| each.mover() == Some(MOVER) && each.needs() == Needs::Fields;
        let all = self.ranked(|each| !each.is_pairing() && (each.is_rival() || is_told_the_same(each)));
        let mut table = Table::new(["moving by", "with fields", "notes"]);
        for (each, tally) in all.iter().filter(|_| all.iter().any(|(each, _)| each.is_rival())) {
            let unplayed = each.recordings().map_or(0, |traces| self.comparison.courses.len() - traces.len());
            let mut notes = badges(each, self.comparison.engines());
            notes.extend((unplayed > 0).then(|| format!("{unplayed} not played, which count as broken")));
            table.push(if each.is_rival() {
                [each.name().into(), counts(*tally), notes.join(", ")]
            } else {
                ["our mover".into(), counts(*tally), format!("as {}", each.name())]
            });
        }
        table
    }
}
