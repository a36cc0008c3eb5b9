//! How much a level tells its contestants about gravity.

use std::str::FromStr;

use derive_more::Display;
use gravlab_core::field::Aim;
use serde::Serialize;

use crate::error::Error;
use crate::names::choose;

/// What a level provides, from the least to author to the most. It never changes what the judge expects.
#[derive(Clone, Copy, Debug, Default, Display, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[display("{}", self.name())]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Given {
    /// Every planet is `Planet::SURFACE`.
    Colliders,
    /// Every planet is `Planet::CENTRE`.
    Centres,
    /// Each planet has its own `down`, and the level has its authored fields.
    #[default]
    Fields,
}

impl Given {
    /// Every provision.
    pub const ALL: &[Self] = &[Self::Colliders, Self::Centres, Self::Fields];

    /// What flags and results call it.
    pub fn name(self) -> &'static str {
        ["colliders", "centres", "fields"][self as usize]
    }

    /// How a planet is marked, whose intended down is `own`.
    pub fn mark(self, own: Aim) -> Aim {
        match self {
            Self::Colliders => Aim::Surface,
            Self::Centres => Aim::Centre,
            Self::Fields => own,
        }
    }
}

impl FromStr for Given {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        choose("--given value", name, Self::ALL.iter().map(|&given| (given.name(), given)))
    }
}
