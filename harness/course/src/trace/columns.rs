//! The names of a trace's columns.

/// A pose in 3D.
pub(super) const SOLID: [&str; 7] = ["x", "y", "z", "qx", "qy", "qz", "qw"];
/// A pose in 2D.
pub(super) const FLAT: [&str; 3] = ["x", "y", "angle"];
/// What a trace may leave to its course.
pub(super) const OPTIONAL: [&str; 8] =
    ["walk_right", "walk_forward", "turn", "jump", "ride_height", "stick_right", "stick_forward", "thrust"];
/// What the camera's columns begin with.
pub(super) const CAMERA: &str = "camera_";

/// What the columns of a loose prop or an NPC begin with, by its index among those.
pub(super) fn prop(index: usize) -> String {
    format!("prop{}_", index + 1)
}
