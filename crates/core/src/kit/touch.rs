//! Sorting contacts into ground and walls.

use glam::Vec3;

use crate::{BodyId, Capsule, Contact, Planet, Pose, Surroundings, Tick};

/// What a character is touching, judged against its chosen up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Touch {
    /// The closest surface that is level enough to stand on.
    pub ground: Option<Contact>,
    /// The closest surface that is neither ground nor ceiling.
    pub wall: Option<Contact>,
}

impl Touch {
    /// The widest gap that counts as touching, m. A solver leaves a walker a little above the ground.
    pub const MARGIN: f32 = 0.03;

    /// The cosine of the steepest slope that is ground: 60 degrees.
    pub(crate) const LEVEL_ENOUGH: f32 = 0.5;

    /// What a capsule touches where it is.
    pub fn detect(world: &dyn Surroundings, capsule: Capsule, at: Pose, up: Vec3) -> Self {
        let mut touch = Self::default();
        world.overlaps(capsule, at, Self::MARGIN, &mut |contact| touch.add(contact, up));
        touch
    }

    /// Whether a surface with this normal can be stood on.
    pub fn is_ground(normal: Vec3, up: Vec3) -> bool {
        normal.dot(up) >= Self::LEVEL_ENOUGH
    }

    /// Takes one more contact into account.
    pub fn add(&mut self, contact: Contact, up: Vec3) {
        if Self::is_ground(contact.normal, up) {
            contact.keep_if_closer(&mut self.ground);
        } else if !Self::is_ground(contact.normal, -up) {
            contact.keep_if_closer(&mut self.wall);
        }
    }

    /// The body underfoot.
    pub fn ground_body(&self) -> Option<BodyId> {
        self.ground.map(|ground| ground.body)
    }

    /// The level direction that leads straight away from the wall.
    #[inline]
    pub fn off_wall(&self, up: Vec3) -> Option<Vec3> {
        self.wall?.normal.reject_from_normalized(up).try_normalize()
    }

    /// `walk` without the part that leads into the wall.
    #[inline]
    pub fn along_wall(&self, walk: Vec3, up: Vec3) -> Vec3 {
        self.off_wall(up).map_or(walk, |away| walk - away * walk.dot(away).min(0.0))
    }
}

impl Tick {
    /// The same tick with the body at rest, as it starts and as a teleport leaves it: on what its feet
    /// touch, or else on the planet underfoot.
    #[must_use]
    pub fn at_rest(self, world: &dyn Surroundings) -> Self {
        let ground = Touch::detect(world, self.character.capsule, self.pose, self.pose.up()).ground_body();
        let body = ground.or_else(|| Some(Planet::underfoot(world, self.pose.position)?.body));
        Self {
            velocity: body.map_or(Vec3::ZERO, |body| world.carrying(body, self.pose.position, self.dt)),
            ..self
        }
    }
}
