//! The part of the released library that needs the viewer's set of features. It stops compiling if
//! that changes.

use std::ffi::OsString;
use std::process::ExitCode;

use bevy::prelude::*;
use gravlab_contestants::Registry;
use gravlab_rapier::prelude::{
    Character, FieldSource, Follow, Intent, JumpWall, Planet, Pulled, Steering, Walker, WalkerPlugin,
    WalkerSystems,
};

const _: fn(Registry) -> ExitCode = gravlab_view::main;
const _: fn(Registry, Vec<OsString>) -> ExitCode = gravlab_view::main_with;
const _: fn(FixedUpdate) -> WalkerPlugin = gravlab_rapier::WalkerPlugin::new;
const _: fn(&mut App) = |app| _ = app.add_plugins(WalkerPlugin::default());
const _: fn(Character, Intent, WalkerSystems, gravlab_rapier::bevy_rapier3d::prelude::Collider) =
    |_, _, _, _| {};
const _: fn(FieldSource, Follow, JumpWall, Planet, Pulled, Steering, Walker) = |_, _, _, _, _, _, _| {};
