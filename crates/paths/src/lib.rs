//! Finds a character's way round a planet, or along any other up, and steers it there.
//!
//! It needs no baking and no engine of its own. It looks at the level through [`Surroundings`](gravlab_core::Surroundings)
//! as far as each search takes it, and remembers what it saw until that part of the level changes.
//!
//! Keep one [`Paths`] for a level, and a [`Route`] for each character. The Bevy plugins' `Destination` does this for you.
//!
//! ```
//! use gravlab_core::actor::Actor;
//! use gravlab_core::glam::Vec3;
//! use gravlab_core::{CharacterController, Surroundings, Tick};
//! use gravlab_paths::{Paths, Route};
//!
//! fn chase(
//!     (paths, route): (&mut Paths, &mut Route),
//!     (actor, controller): (&mut Actor, &mut dyn CharacterController),
//!     mut tick: Tick,
//!     goal: Vec3,
//!     world: &dyn Surroundings,
//! ) {
//!     paths.update(world);
//!     tick.intent = route.steer(goal, (actor, controller), &tick, paths.layout(), world);
//!     // Give it every route at once, so that those with one goal share a search.
//!     paths.plan([route], world);
//!     actor.think(controller, tick, world);
//! }
//! ```

mod ground;
mod layout;
mod leaps;
mod links;
mod paths;
mod pilot;
mod profile;
mod route;
mod search;
mod shortcut;
mod site;
mod spot;
mod trial;

pub use layout::Layout;
pub use paths::{Paths, Reach};
pub use profile::Profile;
pub use route::{Progress, Route};
pub use spot::Foothold;
