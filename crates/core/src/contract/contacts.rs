//! The surfaces that a capsule has touched in one tick.

use crate::Contact;

/// The most contacts that a tick reports.
pub(crate) const MAX_CONTACTS: usize = 6;

/// Up to six surfaces. Those of one body that face nearly the same way count as one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Contacts {
    list: [Option<Contact>; MAX_CONTACTS],
    /// The cosine of the steepest slope that is ground to whoever found them.
    pub(crate) level_enough: f32,
}

impl Contacts {
    /// None yet. `level_enough` is the cosine of the steepest slope that the controller stands on.
    pub fn new(level_enough: f32) -> Self {
        Self { list: [None; MAX_CONTACTS], level_enough }
    }

    /// Adds one, in place of its twin if it has one. With no room, it is left out.
    #[inline]
    pub fn add(&mut self, contact: Contact) {
        /// The cosine of 25 degrees.
        const ALIKE: f32 = 0.9;
        let is_twin = |known: Contact| known.body == contact.body && known.normal.dot(contact.normal) > ALIKE;
        if let Some(slot) = self.list.iter_mut().find(|slot| slot.is_none_or(is_twin)) {
            *slot = Some(contact);
        }
    }

    /// Each of them.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &Contact> {
        self.list.iter().map_while(Option::as_ref)
    }
}
