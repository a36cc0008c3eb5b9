//! Questions that take many runs to answer.

pub(crate) mod claims;
pub(crate) mod explore;
pub(crate) mod invariance;
pub(crate) mod limits;
pub(crate) mod search;
