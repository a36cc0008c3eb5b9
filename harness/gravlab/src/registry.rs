//! The contestants that a program offers.

use crate::read::{choose, same_name};
use crate::rival::Mover;
use crate::{Contestant, Result, Settings};

/// Contestants by name, in the order in which tables show them.
#[derive(Clone, Default)]
pub struct Registry(Vec<Contestant>);

/// Enters a technique's crate twice: repaired, and as published.
macro_rules! both_forms {
    ($name:literal, $krate:ident::$controller:ident, $lines:literal, $about:literal) => {
        [
            Contestant::new($name, $krate::$controller::default())
                .described($about)
                .packaged(concat!(stringify!($krate), "::", stringify!($controller)), $lines),
            Contestant::new(
                concat!($name, ":published"),
                $krate::$controller::new($krate::Settings::published()),
            )
            .described("As its article has it, quirks included"),
        ]
    };
}

impl Registry {
    /// Everything that gravlab ships.
    pub fn standard() -> Self {
        let techniques = [
            both_forms!(
                "raycast-normal",
                gravlab_raycast_normal::RaycastNormal,
                190,
                "Down is the smoothed normal of the nearest collider"
            ),
            both_forms!(
                "centre-attractor",
                gravlab_centre_attractor::CentreAttractor,
                120,
                "Down is the centre of the planet last touched"
            ),
            both_forms!(
                "hybrid",
                gravlab_hybrid::Hybrid,
                200,
                "Gravity grows in flight; on the ground it is attached to the planet"
            ),
            both_forms!(
                "pivot",
                gravlab_pivot::Pivot,
                140,
                "Rotates about one centre; a ray gives the terrain's height"
            ),
            both_forms!(
                "nearest-planet",
                gravlab_nearest_planet::NearestPlanet,
                140,
                "Down is the nearest centre, reconsidered during a jump"
            ),
            both_forms!("down-ray", gravlab_down_ray::DownRay, 60, "Down is the normal under the feet"),
            both_forms!(
                "summed-gravity",
                gravlab_summed_gravity::SummedGravity,
                90,
                "Every planet pulls, and it walks by force"
            ),
            both_forms!(
                "wall-jump",
                gravlab_wall_jump::WallJump,
                170,
                "A flat-world platformer: the control that planets must defeat"
            ),
        ];
        let own = Contestant::new("gravity-field", gravlab_gravity_field::GravityField::default())
            .described("Our own entry: a full walker, which is handed down by authored fields")
            .packaged("gravlab_gravity_field::GravityField", 655);
        let rivals = [
            Contestant::rival(
                "rapier-kcc",
                Mover::RapierKcc,
                "Rapier's KinematicCharacterController, given the same fields",
            ),
            Contestant::rival(
                "avian-slide",
                Mover::AvianSlide,
                "Avian's MoveAndSlide, given the same fields and a ground",
            ),
            #[cfg(feature = "tnua")]
            Contestant::rival(
                "tnua",
                Mover::Tnua(Default::default()),
                "bevy-tnua's floating controller on Avian, given the same fields",
            ),
        ];
        Self(techniques.into_iter().flatten().chain([own]).chain(rivals).collect())
    }

    /// Adds a contestant, in place of any of the same name.
    #[must_use]
    pub fn with(mut self, contestant: Contestant) -> Self {
        match self.0.iter_mut().find(|known| same_name(known.name(), contestant.name())) {
            Some(known) => *known = contestant,
            None => self.0.push(contestant),
        }
        self
    }

    /// The contestant of this name.
    pub fn get(&self, name: &str) -> Result<&Contestant> {
        choose("controller", name, self.iter().map(|contestant| (contestant.name(), contestant))).map_err(
            |error| {
                if same_name(name, "tnua") {
                    error.help("tnua is behind a feature: build gravlab with `--features tnua`")
                } else {
                    error
                }
            },
        )
    }

    /// Every contestant, presets included.
    pub fn iter(&self) -> impl Iterator<Item = &Contestant> {
        self.0.iter()
    }

    /// The settings that turn `earlier` into this.
    pub fn changes_since(&self, earlier: &Self) -> Result<Settings> {
        // A change to a technique also reaches its presets, so each is compared after those before it.
        self.iter().try_fold(Settings::new(), |changes, contestant| {
            let before = earlier.get(contestant.name())?.configured(&changes)?.describe();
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

    /// The same contestants with their settings changed. `NAME.key` also sets `NAME:published`.
    pub fn configured(&self, settings: &Settings) -> Result<Self> {
        let unclaimed = |key: &str| self.iter().all(|contestant| contestant.own_key(key).is_none());
        if let Some(assignment) = settings.for_contestants().find(|each| unclaimed(&each.key)) {
            return Err(assignment.blame(Settings::unknown_key(&assignment.key, self)));
        }
        self.iter().map(|contestant| contestant.configured(settings)).collect::<Result<_>>().map(Self)
    }
}
