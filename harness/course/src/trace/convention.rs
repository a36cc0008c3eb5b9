//! The axes, unit and pivot that a recording was made in, and where a 2D one lies in its course.

use gravlab_core::Portable;
use gravlab_core::glam::{DMat3, DQuat, DVec3};

use crate::geometry::Place;
use crate::model::Course;

/// The axes of the engine that made a recording.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Axes {
    /// Right-handed, with -Z forward: Bevy, Godot and glTF.
    #[default]
    #[cfg_attr(feature = "clap", value(alias = "godot"))]
    Bevy,
    /// Left-handed, with +Z forward: Z is negated.
    Unity,
    /// Y points down the screen and angles go clockwise, as in Godot's 2D: Y and Z are negated.
    #[cfg_attr(feature = "clap", value(alias = "godot-2d"))]
    YDown,
}

/// The unit of a 2D recording's `angle`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum AngleUnit {
    /// As in Unity, and in Godot's `rotation_degrees`.
    #[default]
    #[cfg_attr(feature = "clap", value(alias = "deg"))]
    Degrees,
    /// As in Godot's `rotation`.
    #[cfg_attr(feature = "clap", value(alias = "rad"))]
    Radians,
}

impl Axes {
    /// From these axes to gravlab's, or back.
    pub fn convert(self, Place { position, rotation }: Place) -> Place {
        match self {
            Self::Bevy => Place::new(position, rotation),
            Self::Unity => Place::new(
                position.with_z(-position.z),
                DQuat::from_xyzw(-rotation.x, -rotation.y, rotation.z, rotation.w),
            ),
            Self::YDown => Place::new(
                position * DVec3::new(1.0, -1.0, -1.0),
                DQuat::from_xyzw(rotation.x, -rotation.y, -rotation.z, rotation.w),
            ),
        }
    }
}

/// The point of the character that a recording follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Pivot {
    /// The centre of its capsule.
    #[default]
    #[cfg_attr(feature = "clap", value(alias = "center"))]
    Centre,
    /// Its soles.
    Feet,
}

/// How a recording's numbers are to be read.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Convention {
    /// Its axes.
    pub axes: Axes,
    /// Metres in its unit of length.
    pub unit: f64,
    /// The point that it follows.
    pub pivot: Pivot,
    /// The unit of its `angle`, if it is in 2D and its header names none.
    pub angle: AngleUnit,
}

impl Default for Convention {
    fn default() -> Self {
        Self { axes: Axes::default(), unit: 1.0, pivot: Pivot::default(), angle: AngleUnit::default() }
    }
}

impl Convention {
    /// The units of length that have names, with the metres in each.
    pub const UNITS: [(&str, f64); 5] =
        [("m", 1.0), ("cm", 0.01), ("px", 0.01), ("mm", 0.001), ("ft", 0.3048)];

    /// The place of a prop or a camera, in gravlab's axes and metres.
    pub(crate) fn read_other(self, place: Place) -> Place {
        self.axes.convert(Place { position: place.position * self.unit, ..place })
    }

    /// The place of the character's centre, likewise.
    pub(crate) fn read(self, course: &Course, place: Place) -> Place {
        let mut place = self.read_other(place);
        if self.pivot == Pivot::Feet {
            place.position +=
                place.rotation.normalize() * DVec3::Y * f64::from(course.character().capsule.half_height());
        }
        place
    }
}

/// The character's plane through the start, or else the one that faces +Z.
///
/// Its origin is the nearest point to the world's, and its Y is as near to the world's as can be.
pub(super) struct Screen(Place);

impl Screen {
    pub(super) fn of(course: &Course) -> Self {
        let normal = course.character().plane.map_or(DVec3::Z, |normal| normal.as_dvec3().normalize());
        // A plane is the same from either side, and its sign must not mirror a recording.
        let normal = normal * normal[normal.abs().max_position()].signum();
        let right = DVec3::Y.cross(normal).normalize_or(DVec3::X);
        let rotation = DQuat::from_mat3(&DMat3::from_cols(right, normal.cross(right), normal));
        Self(Place::new(course.start().position.project_onto_normalized(normal), rotation))
    }

    /// A place on the screen, in the world. It keeps the facing and the depth of the body's `start`.
    pub(super) fn lift(&self, flat: Place, start: Place) -> Place {
        let own = self.0.inverse() * start;
        let upright = angle_of(own).inverse() * own.rotation;
        self.0 * Place::new(flat.position.with_z(own.position.z), flat.rotation * upright)
    }

    /// A place in the world, on the screen.
    pub(super) fn flatten(&self, place: Place) -> Place {
        let own = self.0.inverse() * place;
        Place::new(own.position.with_z(0.0), angle_of(own))
    }
}

/// The turn within the screen that takes its Y to a place's up.
fn angle_of(place: Place) -> DQuat {
    DQuat::from_rotation_z((-place.up().x).portable_atan2(place.up().y))
}
