//! The surfaces that a capsule has touched in one tick.

use crate::Contact;

/// The most contacts that a tick reports.
pub(crate) const MAX_CONTACTS: usize = 6;

/// Up to six surfaces. Those of one body that face nearly the same way count as one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Contacts([Option<Contact>; MAX_CONTACTS]);

impl Contacts {
    /// Adds one, in place of its twin if it has one. With no room, it is left out.
    #[inline]
    pub fn add(&mut self, contact: Contact) {
        /// The cosine of 25 degrees.
        const ALIKE: f32 = 0.9;
        let is_twin = |known: Contact| known.body == contact.body && known.normal.dot(contact.normal) > ALIKE;
        if let Some(slot) = self.0.iter_mut().find(|slot| slot.is_none_or(is_twin)) {
            *slot = Some(contact);
        }
    }

    /// Each of them.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &Contact> {
        self.0.iter().map_while(Option::as_ref)
    }
}
