//! Planets and props, and where they are at any time.

use std::sync::Arc;

use gravlab_core::field::Aim;
use gravlab_core::glam::DVec3;
use gravlab_core::solid::{Mesh, Side, Solid};

use super::motion::{Frames, Track};
use crate::geometry::{Nearest, Place, Surface};
use crate::spec::Down;

/// A planet or a prop.
#[derive(Clone)]
pub struct Body {
    pub(crate) name: String,
    pub(crate) surface: Arc<Surface>,
    pub(crate) role: Role,
    pub(crate) frames: Frames,
    /// Where a trace says that it went, in place of `frames`.
    pub(crate) track: Option<Arc<Track>>,
    /// It is there up to and including this time, s.
    pub(crate) until: f64,
}

/// What a body is there for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Gravity pulls toward it.
    Planet {
        /// What its author means by down.
        down: Down,
        /// Multiplies the character's gravity under it.
        strength: f64,
    },
    /// An obstacle.
    Prop {
        /// The index of the planet that carries it.
        planet: usize,
        /// Whether it allows a wall jump.
        wall_jump: bool,
        /// In kg, if it is loose.
        mass: Option<f64>,
    },
    /// Another character.
    Npc {
        /// The index of the planet that it starts on.
        planet: usize,
    },
}

impl Body {
    /// What the course calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is a planet rather than a prop.
    pub fn is_planet(&self) -> bool {
        matches!(self.role, Role::Planet { .. })
    }

    /// Whether it is walked on from inside.
    pub fn is_hollow(&self) -> bool {
        self.solid().side() == Side::Inside
    }

    /// Whether a wall jump off it is allowed.
    pub fn allows_wall_jump(&self) -> bool {
        matches!(self.role, Role::Prop { wall_jump: true, .. })
    }

    /// Whether it has not been removed by `time`.
    pub fn exists_at(&self, time: f64) -> bool {
        time <= self.until
    }

    /// Where it is at `time`. Of a loose prop or an NPC, only the start is known until a course is
    /// [replayed](super::Course::replaying).
    pub fn place_at(&self, time: f64) -> Place {
        self.track.as_ref().map_or_else(|| self.frames.at(time), |track| track.at(time))
    }

    /// In kg, if it is a loose prop.
    pub fn mass(&self) -> Option<f64> {
        if let Role::Prop { mass, .. } = self.role { mass } else { None }
    }

    /// Whether it is a loose prop or an NPC, whose poses only a trace can give.
    pub fn is_tracked(&self) -> bool {
        self.mass().is_some() || matches!(self.role, Role::Npc { .. })
    }

    /// The index of the planet that it starts on, unless it is one.
    pub fn carrier(&self) -> Option<usize> {
        match self.role {
            Role::Prop { planet, .. } | Role::Npc { planet } => Some(planet),
            Role::Planet { .. } => None,
        }
    }

    /// What it multiplies gravity by, if it is a planet, or else 1.
    pub fn strength(&self) -> f64 {
        if let Role::Planet { strength, .. } = self.role { strength } else { 1.0 }
    }

    /// Whether it is a planet whose intended down is that of the authored fields.
    pub fn follows_fields(&self) -> bool {
        matches!(self.role, Role::Planet { down: Down::Fields, .. })
    }

    /// Its triangles, in its own frame.
    pub fn mesh(&self) -> &Mesh {
        self.solid().mesh()
    }

    /// The least and greatest corners of a box in the world that holds it.
    pub(crate) fn bounds_at(&self, time: f64) -> (DVec3, DVec3) {
        self.place_at(time).bounds_of(self.solid().bounds())
    }

    /// Its shape, as a game would give it to a plugin.
    pub fn solid(&self) -> &Solid {
        self.surface.solid()
    }

    /// Its shape, for measuring.
    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    /// What it is there for.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Where the gravity that it implies points, if it is a planet.
    pub fn down(&self) -> Option<Aim> {
        match self.role {
            Role::Planet { down: Down::Surface | Down::Fields, .. } => Some(Aim::Surface),
            Role::Planet { down: Down::Centre, .. } => Some(Aim::Centre),
            Role::Planet { down: Down::Flat, .. } => Some(Aim::Flat),
            Role::Prop { .. } | Role::Npc { .. } => None,
        }
    }

    /// Whether an engine may treat it as fixed.
    pub fn is_still(&self) -> bool {
        self.frames.is_still() && !self.is_tracked()
    }

    /// When it is removed, s.
    pub fn removed_at(&self) -> Option<f64> {
        Some(self.until).filter(|time| time.is_finite())
    }

    /// The intended up, in its own frame, at a point that lies as `nearest` says. It knows nothing of fields.
    pub fn up_at(&self, point: DVec3, nearest: Nearest) -> DVec3 {
        match (self.role, point.try_normalize()) {
            (Role::Planet { down: Down::Centre, .. }, Some(outward)) if self.is_hollow() => -outward,
            (Role::Planet { down: Down::Centre, .. }, Some(outward)) => outward,
            (Role::Planet { down: Down::Flat, .. }, _) => DVec3::Y,
            _ => nearest.away,
        }
    }
}

pub(crate) fn planets_at(bodies: &[Body], time: f64) -> impl Iterator<Item = (usize, &Body)> {
    bodies
        .iter()
        .take_while(|body| body.is_planet())
        .enumerate()
        .filter(move |(_, planet)| planet.exists_at(time))
}

/// The planet whose surface is nearest to `point`.
pub(crate) fn nearest_planet(bodies: &[Body], point: DVec3, time: f64) -> usize {
    let distances = planets_at(bodies, time).map(|(index, planet)| {
        (index, planet.surface.nearest(planet.place_at(time).to_local(point)).distance.abs())
    });
    distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
}
