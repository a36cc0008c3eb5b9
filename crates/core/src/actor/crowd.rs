//! Characters that block each other.

use super::think::Actor;
use crate::kit::filtered::{Filter, FilteredWorld, Neighbour};
use crate::{BodyId, Capsule, ColliderId, Pose, Surroundings};

/// Characters that block each other and stand on each other.
///
/// They take turns, so that no two step into one place. Each tick, [`clear`](Self::clear) it and
/// [`add`](Self::add) them all. Then step each against [`seen_by`](Self::seen_by), and say that it has
/// [`moved`](Self::moved). Each looks at every other, so it suits tens of characters and not thousands.
#[derive(Clone, Debug, Default)]
pub struct Crowd(Vec<Neighbour>);

impl Crowd {
    /// Forgets everyone, and keeps their room.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds a character that has yet to move in this tick.
    pub fn add(&mut self, body: BodyId, collider: ColliderId, capsule: Capsule, pose: Pose, actor: &Actor) {
        let status = actor.status();
        let (ground, velocity) = (status.ground().map(|ground| ground.body), status.velocity);
        let turn = self.0.partition_point(|member| member.body < body);
        self.0.insert(
            turn,
            Neighbour { body, collider, capsule, pose, ground, velocity, promised: status.ground_velocity },
        );
    }

    /// Whose turn is the `index`th, or `None` past the last. The order does not depend on that of adding them.
    pub fn turn(&self, index: usize) -> Option<(BodyId, ColliderId)> {
        self.0.get(index).map(|member| (member.body, member.collider))
    }

    /// The level with everyone in it but `own`. Overlaps and rays find them; sweeps and closest points do not.
    pub fn seen_by<'a>(&'a self, own: BodyId, world: &'a dyn Surroundings) -> impl Surroundings + 'a {
        let ground = self.0.iter().find(|member| member.body == own).and_then(|member| member.ground);
        FilteredWorld { world, filter: Filter::Add { others: &self.0, own, ground } }
    }

    /// Takes in the step that a character has just taken, for a tick of `dt` seconds.
    pub fn moved(&mut self, body: BodyId, actor: &Actor, dt: f32) {
        let member = self.0.iter_mut().find(|member| member.body == body);
        if let (Some(member), Some(step), Some(capsule)) = (member, actor.step(), actor.capsule()) {
            let velocity = actor.status().velocity;
            let pose = Pose { position: step.pose.position + (step.velocity - velocity) * dt, ..step.pose };
            *member = Neighbour { capsule, pose, velocity, promised: velocity, ..*member };
        }
    }
}
