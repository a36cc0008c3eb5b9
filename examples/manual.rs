//! The Rust in the README and the manual must compile. `build.rs` collects it.
#![allow(dead_code, unused_imports, reason = "a page shows systems, and not the app that runs them")]

use bevy::prelude::*;
use gravlab_avian::avian3d::prelude::*;
use gravlab_avian::prelude::*;
use gravlab_gravity_field::GravityField;

/// Stands in for the reader's own controller.
type Mine = GravityField;

include!(concat!(env!("OUT_DIR"), "/manual.rs"));

/// The part of `recommend`'s program that needs a window. The plugins' tests compile the rest.
macro_rules! window_on {
    ($adapter:ident, $engine:ident) => {
        mod $engine {
            use bevy::prelude::*;
            use $adapter::{prelude::*, $engine::prelude::*};

            fn game(_: &mut App) {}
            include!("../harness/report/templates/window.rs");
        }
    };
}

window_on!(gravlab_avian, avian3d);
window_on!(gravlab_rapier, bevy_rapier3d);
