//! What a level's author marks, beyond its colliders.

use glam::Vec3;

use crate::field::{Field, Fields};
use crate::level::overwrite::overwrite;
use crate::level::tree::{Bar, Summary, Tree};
use crate::{BodyId, ColliderId, Motion, Planet, PlanetBody};

/// How a collider's top differs from plain ground. The `Footing` move of `gravlab-moves` obeys it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[doc(alias("ice", "conveyor", "material"))]
pub struct Surface {
    /// The fastest that a walk on it can change, m/s². `None` leaves that to the controller.
    pub grip: Option<f32>,
    /// The velocity with which it carries whatever stands on it, m/s.
    pub belt: Vec3,
}

impl Surface {
    /// Slippery ground, on which a walk changes by at most `grip` m/s².
    pub fn ice(grip: f32) -> Self {
        Self { grip: Some(grip), ..Self::default() }
    }

    /// A conveyor belt that runs at `velocity`, m/s.
    pub fn belt(velocity: Vec3) -> Self {
        Self { belt: velocity, ..Self::default() }
    }
}

/// A level's planets, gravity fields, special walls, platforms and surfaces, and water.
///
/// The host sets them when they change or move, and lends them to an engine's adapter. Setting
/// them allocates only when they grow, and builds their search trees again only if they differ.
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(alias = "level")]
pub struct Marks {
    /// What `planets` was made from, unless they were set directly.
    bodies: Vec<PlanetBody>,
    /// In order of their bodies.
    planets: Vec<Planet>,
    centres: Tree,
    /// Each in order.
    jump_walls: Vec<BodyId>,
    climbable: Vec<BodyId>,
    one_way: Vec<BodyId>,
    water: Vec<ColliderId>,
    /// In order.
    surfaces: Vec<(ColliderId, Surface)>,
    fields: Fields,
    /// In order. Those colliders that count as another body than the engine's, with that body.
    owners: Vec<(ColliderId, BodyId)>,
    /// In order. The bodies that the engine does not have.
    parts: Vec<(BodyId, Motion)>,
}

impl Marks {
    /// Replaces the planets and the fields: the `authored` ones, and those that the planets imply.
    pub fn set_level(
        &mut self,
        planets: impl Iterator<Item = PlanetBody> + Clone,
        authored: impl IntoIterator<Item = Field>,
    ) {
        let mut bodies = std::mem::take(&mut self.bodies);
        if overwrite(&mut bodies, planets) || bodies.is_empty() {
            self.set_planets(bodies.iter().map(|planet| planet.outline.planet(planet.body, planet.pose)));
        }
        self.bodies = bodies;
        let implied = self.bodies.iter().filter_map(|planet| {
            Some(planet.outline.field(planet.down?, planet.body, planet.pose).with_strength(planet.strength))
        });
        self.fields.set(authored.into_iter().chain(implied));
    }

    /// Replaces the planets.
    pub fn set_planets(&mut self, planets: impl IntoIterator<Item = Planet>) {
        self.bodies.clear();
        set_sorted(&mut self.planets, planets, |planet| planet.body);
        self.centres.rebuild(self.planets.iter().map(|planet| Summary::point(planet.centre)));
    }

    /// Replaces the bodies that allow a wall jump.
    pub fn set_jump_walls(&mut self, walls: impl IntoIterator<Item = BodyId>) {
        set_sorted(&mut self.jump_walls, walls, |&body| body);
    }

    /// Replaces the bodies whose walls can be climbed.
    pub fn set_climbable(&mut self, walls: impl IntoIterator<Item = BodyId>) {
        set_sorted(&mut self.climbable, walls, |&body| body);
    }

    /// Replaces the platforms that are solid only from above.
    pub fn set_one_way(&mut self, platforms: impl IntoIterator<Item = BodyId>) {
        set_sorted(&mut self.one_way, platforms, |&body| body);
    }

    /// Replaces the sensors that are water.
    pub fn set_water(&mut self, sensors: impl IntoIterator<Item = ColliderId>) {
        set_sorted(&mut self.water, sensors, |&sensor| sensor);
    }

    /// Replaces the colliders that are not plain ground. A belt's velocity is in world space.
    pub fn set_surfaces(&mut self, surfaces: impl IntoIterator<Item = (ColliderId, Surface)>) {
        set_sorted(&mut self.surfaces, surfaces, |&(collider, _)| collider);
    }

    /// Replaces the bodies that are made of other bodies' colliders, such as a house on a planet, and says whose each such collider is.
    pub fn set_parts(
        &mut self,
        parts: impl IntoIterator<Item = (BodyId, Motion)>,
        owners: impl IntoIterator<Item = (ColliderId, BodyId)>,
    ) {
        set_sorted(&mut self.parts, parts, |&(body, _)| body);
        set_sorted(&mut self.owners, owners, |&pair| pair);
    }

    /// The body that a collider counts as, if that is not the engine's.
    #[inline]
    pub fn owner(&self, collider: ColliderId) -> Option<BodyId> {
        find(&self.owners, collider)
    }

    /// The colliders that count as `body`, besides those that the engine gives it.
    pub fn lent_to(&self, body: BodyId) -> impl Iterator<Item = ColliderId> {
        self.owners.iter().filter(move |&&(_, owner)| owner == body).map(|&(collider, _)| collider)
    }

    /// The motion of a body that the engine does not have.
    #[inline]
    pub fn part(&self, body: BodyId) -> Option<Motion> {
        find(&self.parts, body)
    }

    /// Whether any collider is not plain ground.
    #[inline]
    pub fn has_surfaces(&self) -> bool {
        !self.surfaces.is_empty()
    }

    /// Whether any body allows a wall jump.
    pub fn has_jump_walls(&self) -> bool {
        !self.jump_walls.is_empty()
    }

    /// How a collider differs from plain ground, if it does.
    pub fn surface(&self, collider: ColliderId) -> Option<Surface> {
        find(&self.surfaces, collider)
    }

    /// Every planet.
    pub fn planets(&self) -> &[Planet] {
        &self.planets
    }

    /// The planet that `body` is, if it is one.
    #[inline]
    pub fn planet(&self, body: BodyId) -> Option<Planet> {
        self.planets.binary_search_by_key(&body, |planet| planet.body).ok().map(|index| self.planets[index])
    }

    /// The planet whose centre is nearest to `point`.
    pub fn nearest_centre(&self, point: Vec3) -> Option<Planet> {
        let mut nearest = None;
        self.centres.search(point, Bar::NONE, &mut |index, bar| {
            let planet = self.planets[index];
            (nearest, *bar) = (Some(planet), Bar { priority: 0, distance: planet.centre.distance(point) });
        });
        nearest
    }

    /// Whether a wall jump off `body` is allowed.
    pub fn allows_wall_jump(&self, body: BodyId) -> bool {
        self.jump_walls.binary_search(&body).is_ok()
    }

    /// Whether the walls of `body` can be climbed.
    pub fn is_climbable(&self, body: BodyId) -> bool {
        self.climbable.binary_search(&body).is_ok()
    }

    /// Whether any platform is solid only from above.
    #[inline]
    pub fn has_one_way(&self) -> bool {
        !self.one_way.is_empty()
    }

    /// Whether `body` is solid only from above.
    pub fn is_one_way(&self, body: BodyId) -> bool {
        self.one_way.binary_search(&body).is_ok()
    }

    /// Whether a sensor is water.
    pub fn is_water(&self, sensor: ColliderId) -> bool {
        self.water.binary_search(&sensor).is_ok()
    }

    /// The gravity fields.
    pub fn fields(&self) -> &Fields {
        &self.fields
    }
}

fn set_sorted<T, K: Ord>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>, key: impl FnMut(&T) -> K) {
    list.clear();
    list.extend(items);
    list.sort_unstable_by_key(key);
}

#[inline]
fn find<K: Ord + Copy, V: Copy>(sorted: &[(K, V)], key: K) -> Option<V> {
    sorted.binary_search_by_key(&key, |&(key, _)| key).ok().map(|index| sorted[index].1)
}
