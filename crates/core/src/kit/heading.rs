//! Changing a body's up without disturbing where it faces.
//!
//! Every function here turns the body from its *current* up by the shortest arc. Rebuilding the
//! rotation from a world axis instead twists the body as it travels, and most of all near the pole
//! opposite that axis.

use glam::{Quat, Vec2, Vec3};

use crate::{Portable, Tick};

/// A rate that makes a half turn in one tick at 1,000 Hz, and so holds nothing back, degrees/s.
pub const AT_ONCE: f32 = 180_000.0;

/// The axis and angle of the shortest turn between two unit vectors.
///
/// Unlike glam's `from_rotation_arc`, it resolves tiny angles, so slow walkers stay upright.
fn arc(from: Vec3, to: Vec3, half_turn_axis: Vec3) -> (Vec3, f32) {
    /// Below this sine, the cross product of opposite vectors is rounding noise.
    const OPPOSITE: f32 = 1e-5;
    let (cross, cos) = (from.cross(to), from.dot(to));
    let sin = cross.length();
    let ambiguous = cos < 0.0 && sin < OPPOSITE;
    let axis = if ambiguous { half_turn_axis } else { cross.normalize_or(half_turn_axis) };
    (axis, sin.portable_atan2(cos))
}

/// Turns toward `up` by the angle that `angle_to_turn` picks, given the angle that remains.
fn swing(rotation: Quat, up: Vec3, angle_to_turn: impl FnOnce(f32) -> f32) -> Quat {
    // An exact half turn is a roll, which keeps the facing.
    let (axis, angle) = arc(rotation * Vec3::Y, up, rotation * Vec3::NEG_Z);
    (Quat::from_axis_angle(axis, angle_to_turn(angle)) * rotation).normalize()
}

/// The shortest turn from one unit vector to another. If they are opposite, it is about `axis`.
#[inline]
pub fn between(from: Vec3, to: Vec3, axis: Vec3) -> Quat {
    let cos = from.dot(to);
    // Away from a half turn, the half angle needs no trigonometry.
    if cos > 0.0 {
        return Quat::from_vec4(from.cross(to).extend(1.0 + cos)).normalize();
    }
    let (axis, angle) =
        arc(from, to, axis.reject_from_normalized(from).normalize_or(from.any_orthonormal_vector()));
    Quat::from_axis_angle(axis, angle)
}

/// Stands the body along the unit vector `up` at once.
#[inline]
pub fn align(rotation: Quat, up: Vec3) -> Quat {
    (between(rotation * Vec3::Y, up, rotation * Vec3::NEG_Z) * rotation).normalize()
}

/// Turns the body toward `up` by a `share`, from 0 to 1, of the angle that remains.
pub fn ease(rotation: Quat, up: Vec3, share: f32) -> Quat {
    swing(rotation, up, |angle| angle * share)
}

/// Turns the body toward `up` by at most `limit` radians.
pub fn approach(rotation: Quat, up: Vec3, limit: f32) -> Quat {
    // A chord is a little shorter than its arc, but never less than 0.6 of it.
    if (rotation * Vec3::Y).distance(up) < 0.6 * limit {
        align(rotation, up)
    } else {
        swing(rotation, up, |angle| angle.min(limit))
    }
}

/// Applies the turn that the player asks for in this tick.
#[inline]
pub fn turn(rotation: Quat, tick: &Tick) -> Quat {
    if tick.intent.turn == 0.0 {
        rotation
    } else {
        rotation * Quat::from_rotation_y(tick.intent.turn * tick.dt)
    }
}

/// A vector in world space, as the right and forward of the body once it has made this tick's turn.
pub(crate) fn as_walk(vector: Vec3, tick: &Tick) -> Vec2 {
    let own = turn(tick.pose.rotation, tick).inverse() * vector;
    Vec2::new(own.x, -own.z)
}

/// The rotation about a centre that moves a body `stride` metres along its orbit.
///
/// `up` is the direction from the centre to the body, and `radius` the distance.
pub fn orbit(up: Vec3, stride: Vec3, radius: f32) -> Quat {
    if radius > 0.0 { Quat::from_scaled_axis(up.cross(stride) / radius) } else { Quat::IDENTITY }
}

#[cfg(test)]
mod tests;
