//! The contestants that a program offers.

use gravlab_course::{Error, Result, Settings, choose, course_keys, same_name};
use gravlab_sim::Contestant;

use crate::standard::line_up;

/// Contestants by name, in the order in which tables show them.
#[derive(Clone, Default)]
pub struct Registry(Vec<Contestant>);

impl Registry {
    /// Everything that gravlab ships.
    pub fn standard() -> Self {
        line_up().into_iter().fold(Self::default(), Self::with)
    }

    /// Adds a contestant, in place of any of the same name. If it has a rule for down, or is a rival that takes one,
    /// this adds the pairings too: `NAME+mover`, `NAME+avian-slide` and so on.
    #[must_use]
    pub fn with(mut self, contestant: Contestant) -> Self {
        let name = contestant.name().to_owned();
        self.0.retain(|each| !each.is_pairing() || (each.technique() != name && each.mover() != Some(&name)));
        self.put(contestant);
        let mut pairings = Vec::new();
        for technique in self.iter().filter(|each| each.can_ship()) {
            let is_new = technique.name() == name;
            pairings.extend(is_new.then(|| technique.on_mover()).flatten());
            pairings.extend(
                self.iter()
                    .filter(|rival| is_new || rival.name() == name)
                    .filter_map(|rival| technique.on_rival(rival)),
            );
        }
        self.0.extend(pairings);
        self
    }

    /// Adds or replaces this one contestant, and leaves its pairings as they are.
    pub fn put(&mut self, contestant: Contestant) {
        match self.0.iter_mut().find(|known| same_name(known.name(), contestant.name())) {
            Some(known) => *known = contestant,
            None => self.0.push(contestant),
        }
    }

    /// The contestant of this name.
    pub fn get(&self, name: &str) -> Result<&Contestant> {
        choose("controller", name, self.all().map(|contestant| (contestant.name(), contestant))).map_err(
            |error| {
                if name.split('+').any(|part| same_name(part, "tnua")) {
                    error.help("tnua is behind a feature: build gravlab with `--features tnua`")
                } else {
                    error
                }
            },
        )
    }

    /// Every contestant but the pairings, presets included.
    pub fn iter(&self) -> impl Iterator<Item = &Contestant> {
        self.all().filter(|each| !each.is_pairing())
    }

    /// Every contestant. A technique comes before its presets and pairings.
    pub fn all(&self) -> impl Iterator<Item = &Contestant> {
        self.0.iter()
    }

    /// `changes`, and the further settings that make its own contestants as `tuned` has them.
    pub fn changes_to<'a>(
        &self,
        tuned: impl IntoIterator<Item = &'a Contestant>,
        changes: Settings,
    ) -> Result<Settings> {
        let mut tuned: Vec<_> = tuned.into_iter().collect();
        // A change to a technique also reaches its presets and pairings, so they are compared after it.
        tuned.sort_by_key(|each| each.name() != each.technique());
        tuned.into_iter().try_fold(changes, |changes, contestant| {
            let before = self.get(contestant.name())?.configured(&changes)?.describe();
            let mut changed = contestant
                .describe()
                .into_iter()
                .zip(before)
                .filter(|(now, before)| now.value != before.value);
            changed.try_fold(changes, |changes, (now, _)| {
                changes.set(&format!("{}.{}", contestant.name(), now.key), now.value)
            })
        })
    }

    /// The same contestants with their settings changed. `NAME.key` also sets `NAME:published`, and a pairing's rule for down.
    pub fn configured(&self, settings: &Settings) -> Result<Self> {
        let unclaimed = |key: &str| self.all().all(|contestant| contestant.own_key(key).is_none());
        if let Some(assignment) = settings.for_contestants().find(|each| unclaimed(&each.key)) {
            return Err(assignment.blame(self.unknown_key(&assignment.key)));
        }
        self.all().map(|contestant| contestant.configured(settings)).collect::<Result<_>>().map(Self)
    }

    /// The error for a key that neither a course nor a contestant has.
    fn unknown_key(&self, key: &str) -> Error {
        let of_contestants = self.all().flat_map(|contestant| {
            contestant.describe().into_iter().map(|setting| format!("{}.{}", contestant.name(), setting.key))
        });
        let known = course_keys().chain(["params.radius".into()]).chain(of_contestants);
        Error::unknown("setting", key, known).help("`gravlab list settings` shows them all")
    }
}
