//! Authored gravity, as Super Mario Galaxy has it.
//!
//! A [`Field`] gives a direction and a distance at any point. Of the fields in range, those of the
//! highest priority hide the rest. Distance decides which of them wins, or how they blend, and so
//! changes the direction of the pull. Its strength is the nearest field's, at any distance.
//!
//! Fields need no character and no engine:
//!
//! ```
//! use gravlab_core::field::{Field, Fields, Shape};
//! use gravlab_core::glam::Vec3;
//!
//! let mut fields = Fields::default();
//! fields.set([Field::new(Shape::Cube { half_size: Vec3::splat(5.0) })]);
//!
//! let coin = Vec3::new(1.0, 9.0, 2.0);
//! let pull = fields.pull_at(coin, None).unwrap();
//! assert_eq!(pull.down, Vec3::NEG_Y);
//! ```

mod shape;

use glam::{Mat3, Vec3};
pub use shape::{Aim, Region, Shape};

use crate::level::overwrite::overwrite;
use crate::level::tree::{Bar, Summary, Tree};
use crate::{BodyId, Hit, Pose};

type Closest<'a> = &'a dyn Fn(BodyId, Vec3, f32) -> Option<Hit>;

/// What a field does when others of its priority are in range too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Blend {
    /// When it is the nearest, it adds up with every other that blends, each weighted by the
    /// inverse square of its distance.
    Add,
    /// When it is the nearest, it pulls alone. Otherwise it does not pull at all.
    Alone,
}

/// A region of space with a down.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Field {
    /// What it pulls toward, in its own frame.
    pub shape: Shape,
    /// Where it is now.
    pub pose: Pose,
    /// The body that it rides on. Whatever it pulls shares that body's travel.
    pub body: Option<BodyId>,
    /// How far from the shape its ground is, m: a planet's radius, for a point. Distance is from there.
    pub offset: f32,
    /// The greatest distance at which it pulls, m.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::unlimited"))]
    pub range: f32,
    /// A higher one hides a lower.
    pub priority: i32,
    /// Whether it pushes away from the shape, as inside a hollow world.
    pub inverted: bool,
    /// How it shares space with others of its priority.
    pub blend: Blend,
    /// Multiplies the gravity of whatever it pulls.
    pub strength: f32,
}

/// Gravity at a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pull {
    /// Its unit direction.
    pub down: Vec3,
    /// The body that the nearest of its fields rides on.
    pub body: Option<BodyId>,
    /// Whether it points at a collider's nearest surface, and so jerks between the facets of a mesh.
    pub is_faceted: bool,
    /// The strength of the nearest of its fields.
    pub strength: f32,
}

impl Pull {
    /// The acceleration of something whose own gravity is `gravity`, m/s².
    pub fn acceleration(&self, gravity: f32) -> Vec3 {
        self.down * (gravity * self.strength)
    }
}

/// Whether a body that fell asleep under the acceleration `before` must wake under the one that it has `now`.
pub fn wakes(before: Vec3, now: Vec3) -> bool {
    /// About a degree.
    const NOTICED: f32 = 0.02;
    before.distance(now) > NOTICED * before.length()
}

impl Field {
    /// A field at the origin, of unlimited range and priority 0, that blends.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            pose: Pose::default(),
            body: None,
            offset: 0.0,
            range: f32::INFINITY,
            priority: 0,
            inverted: false,
            blend: Blend::Add,
            strength: 1.0,
        }
    }

    /// The field of a planet that has none of its own: it pulls alone while its ground is the nearest.
    pub fn implied(shape: Shape, offset: f32) -> Self {
        Self { offset, blend: Blend::Alone, ..Self::new(shape) }
    }

    /// The same field in world space, if its pose is in the frame of something that is at `frame`.
    #[must_use]
    pub fn riding(self, frame: Pose, body: Option<BodyId>) -> Self {
        Self { pose: frame * self.pose, body, ..self }
    }

    /// The same field, if the frame that its pose is in is stretched by `scale`. What must stay round
    /// takes the greatest of the scales that it spans, as the engines' colliders do.
    #[must_use]
    pub fn scaled(self, scale: Vec3) -> Self {
        if scale.abs_diff_eq(Vec3::ONE, 1e-5) {
            return self;
        }
        let own = Vec3::from_array(Vec3::AXES.map(|axis| (scale * (self.pose.rotation * axis)).length()));
        Self {
            shape: self.shape.scaled(own),
            pose: Pose { position: self.pose.position * scale, ..self.pose },
            offset: self.offset * own.max_element(),
            range: self.range * own.max_element(),
            ..self
        }
    }

    /// Its own direction of pull and its distance, or `None` out of range.
    fn sample(&self, point: Vec3, closest: Closest) -> Option<(Vec3, f32)> {
        let (down, distance) = match self.shape {
            Shape::Collider { aim, .. } => {
                let hit = closest(self.body?, point, self.range + self.offset)?;
                // The nearest surface is down from either side, so there is nothing to invert.
                (if aim == Aim::Surface { -hit.normal } else { self.aimed(aim, point)? }, hit.distance)
            }
            _ => {
                let (away, distance) = self.shape.nearest(self.pose.to_own(point))?;
                (self.pose.rotation * if self.inverted { away } else { -away }, distance)
            }
        };
        Some((down, (distance - self.offset).abs())).filter(|&(_, distance)| distance <= self.range)
    }

    /// The pull of an aim that needs no query.
    fn aimed(&self, aim: Aim, point: Vec3) -> Option<Vec3> {
        let away = match aim {
            Aim::Surface => return None,
            Aim::Centre => (point - self.pose.position).try_normalize()?,
            Aim::Flat => self.pose.up(),
        };
        Some(if self.inverted { away } else { -away })
    }

    fn summary(&self) -> Summary {
        let (least, greatest) = self.shape.bounds();
        let centre = self.pose.to_world((least + greatest) / 2.0);
        let half = Mat3::from_quat(self.pose.rotation).abs() * ((greatest - least) / 2.0) + self.offset.abs();
        let range = if matches!(self.shape, Shape::Parallel(_)) { 0.0 } else { self.range };
        Summary {
            least: (centre - half).into(),
            greatest: (centre + half).into(),
            range,
            priority: self.priority,
        }
    }
}

crate::builders!(Field {
    with_pose => pose: Pose,
    with_offset => offset: f32,
    with_range => range: f32,
    with_priority => priority: i32,
    with_inverted => inverted: bool,
    with_blend => blend: Blend,
    with_strength => strength: f32,
});

/// Some fields, indexed so that a point's gravity is found without looking at all of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fields {
    fields: Vec<Field>,
    tree: Tree,
    pub(crate) varies_in_strength: bool,
}

impl Fields {
    /// Replaces the fields. It allocates only when they grow, and indexes them again only if they differ.
    pub fn set(&mut self, fields: impl IntoIterator<Item = Field>) {
        if overwrite(&mut self.fields, fields) {
            self.tree.rebuild(self.fields.iter().map(Field::summary));
            self.varies_in_strength = self.fields.iter().any(|field| field.strength != 1.0);
        }
    }

    /// Every field.
    pub fn iter(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter()
    }

    /// As [`pull_at`](Self::pull_at), for a level that is in no engine. `closest` is given a body, a
    /// point and a reach, and finds the body's closest point.
    pub fn pull_by(&self, point: Vec3, closest: Closest) -> Option<Pull> {
        // With nothing to compete against and no range to leave, the distance is not worth a query.
        if let [only @ Field { shape: Shape::Collider { aim, .. }, range: f32::INFINITY, .. }] =
            &self.fields[..]
            && *aim != Aim::Surface
        {
            let down = only.aimed(*aim, point)?;
            return Some(Pull { down, body: only.body, is_faceted: false, strength: only.strength });
        }
        let mut nearest = None;
        self.tree.search(point, Bar::NONE, &mut |index, bar| {
            let field = &self.fields[index];
            if let Some((down, distance)) =
                field.sample(point, closest).filter(|&(_, distance)| bar.admits(field.priority, distance))
            {
                (nearest, *bar) = (Some((field, down)), Bar { priority: field.priority, distance });
            }
        });
        let (field, down) = nearest?;
        let down = if field.blend == Blend::Add {
            self.blended(point, closest, field.priority).unwrap_or(down)
        } else {
            down
        };
        let is_faceted = matches!(field.shape, Shape::Collider { aim: Aim::Surface, .. });
        Some(Pull { down, body: field.body, is_faceted, strength: field.strength })
    }

    /// `None` where the pulls cancel.
    fn blended(&self, point: Vec3, closest: Closest, priority: i32) -> Option<Vec3> {
        /// Keeps a weight finite on a field's own ground, m.
        const CLOSEST: f32 = 1e-3;
        let mut sum = Vec3::ZERO;
        self.tree.search(point, Bar { priority, ..Bar::NONE }, &mut |index, _| {
            let field = &self.fields[index];
            if field.blend == Blend::Add
                && let Some((down, distance)) = field.sample(point, closest)
            {
                sum += down / distance.max(CLOSEST).powi(2);
            }
        });
        sum.try_normalize()
    }
}
