//! What differs between a desktop and a browser: arguments, errors, files and the address.

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
mod page;

#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::{arguments, dropped_files, plugin, refuse, save};
#[cfg(target_family = "wasm")]
pub(crate) use page::{arguments, dropped_files, plugin, refuse, save};
