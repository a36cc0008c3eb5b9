//! How the game looks. Every mesh is made here, so there is no file to load.

mod figures;
mod ground;
mod kit;
mod shadow;
mod sky;
mod sparks;
mod things;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<kit::Stock>().add_observer(ground::paint).add_plugins((
        figures::plugin,
        shadow::plugin,
        sky::plugin,
        sparks::plugin,
        things::plugin,
    ));
}
