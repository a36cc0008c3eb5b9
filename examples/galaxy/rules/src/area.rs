//! The parts of the level.

use bevy::prelude::*;

/// A part of the level. As a component, it says which part a thing belongs to.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Area {
    /// A sphere and its moon.
    #[default]
    Meadow,
    /// A cube with crates on it.
    Cube,
    /// A torus.
    Ring,
    /// The inside of a sphere.
    Hollow,
    /// A planet that spins.
    Spinner,
    /// A planet in orbit.
    Orbit,
    /// A sea, with towers to climb.
    Lagoon,
    /// A mesh, with enemies.
    Hills,
    /// A side-on stretch, with the goal at its end.
    Fortress,
}

impl Area {
    /// In the order of play.
    pub const ALL: [Self; 9] = [
        Self::Meadow,
        Self::Cube,
        Self::Ring,
        Self::Hollow,
        Self::Spinner,
        Self::Orbit,
        Self::Lagoon,
        Self::Hills,
        Self::Fortress,
    ];

    /// The one after it. After the last comes the first.
    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// The one of this name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|area| area.to_string().eq_ignore_ascii_case(name))
    }

    /// What the player must do there.
    pub fn task(self) -> &'static str {
        match self {
            Self::Meadow => "Follow the coins, and jump to the moon for the gem.",
            Self::Cube => "Push or throw a crate onto the red pad to free the gem.",
            Self::Ring => "The coins wind round the ring to the gem.",
            Self::Hollow => "You are inside it. Climb the steps to the gem.",
            Self::Spinner => "The ground turns under you. The gem is on a post.",
            Self::Orbit => "This one circles a sun. The gem is on its far side.",
            Self::Lagoon => {
                "Swim to the vines and climb. Then catch the ledge, and jump up through the clouds."
            }
            Self::Hills => "Jump on all three grumps to free the gem.",
            Self::Fortress => "Mind the presses, jump from wall to wall, and trust the arrows.",
        }
    }

    /// Whether it is played from the side.
    pub fn is_side_on(self) -> bool {
        self == Self::Fortress
    }
}

impl std::fmt::Display for Area {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        std::fmt::Debug::fmt(self, formatter)
    }
}
