//! Sparing Avian the contacts that it would only throw away.
//!
//! It works out the contacts of a kinematic body with everything near it, though its solver uses only those
//! with dynamic bodies. On a mesh, that costs more than the walk does.

use avian3d::collider_tree::{
    ColliderTreeProxyKey, ColliderTreeSystems, ColliderTreeType, ColliderTrees, MovedProxies,
};
use avian3d::data_structures::pair_key::PairKey;
use avian3d::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use gravlab_bevy::{Blocking, Walker};

use crate::body::CharacterBody;

/// Leaves out the contacts of kinematic characters that nothing uses. The plugin does this.
pub fn skip_unused_contacts(app: &mut App) {
    let collecting = BroadPhaseSystems::CollectCollisions;
    let systems = (
        skip_search.after(ColliderTreeSystems::UpdateAabbs).before(collecting),
        drop_pairs.after(collecting),
    );
    app.add_systems(PhysicsSchedule, systems.in_set(PhysicsStepSystems::BroadPhase).ambiguous_with_all());
}

/// The ways in which a game asks for a collider's contacts.
type Watched =
    Or<(With<Sensor>, With<CollisionEventsEnabled>, With<CollidingEntities>, With<ActiveCollisionHooks>)>;

#[derive(SystemParam)]
struct Colliders<'w, 's> {
    watched: Query<'w, 's, (), Watched>,
    characters: Query<'w, 's, &'static RigidBody, With<CharacterBody>>,
    walkers: Query<'w, 's, Has<Blocking>, With<Walker>>,
    keys: Query<'w, 's, &'static ColliderTreeProxyKey>,
}

impl Colliders<'_, '_> {
    fn is_quiet_character(&self, collider: Entity) -> bool {
        self.characters.get(collider).is_ok_and(RigidBody::is_kinematic) && !self.watched.contains(collider)
    }

    /// Walkers' layers are the game's own, so those cannot keep them apart.
    fn pass_through(&self, pair: [Entity; 2]) -> bool {
        self.walkers.get_many(pair).is_ok_and(|blocking| blocking != [true; 2])
    }

    fn needs_contacts(&self, collider: Entity) -> bool {
        self.keys.get(collider).is_ok_and(|key| key.tree_type() == ColliderTreeType::Dynamic)
            || self.watched.contains(collider)
    }
}

/// Avian looks for new pairs only round what has moved. A character with nothing of use near it need not count.
fn skip_search(
    (trees, mut moved): (Res<ColliderTrees>, ResMut<MovedProxies>),
    colliders: Colliders,
    mut kept: Local<Vec<ColliderTreeProxyKey>>,
) {
    let any_is_watched = !colliders.watched.is_empty();
    let worth_searching = ColliderTreeType::ALL.map(|kind| {
        let tree = trees.tree_for_type(kind);
        (!tree.proxies.is_empty() && (any_is_watched || kind == ColliderTreeType::Dynamic)).then_some(tree)
    });
    let may_skip = |key: ColliderTreeProxyKey| {
        let own = trees.get_proxy(key).filter(|own| colliders.is_quiet_character(own.collider))?;
        let mut is_alone = true;
        for tree in worth_searching.iter().flatten() {
            tree.aabb_traverse(trees.kinematic_tree.get_proxy_aabb(key.id())?, |other| {
                is_alone &= !tree.get_proxy(other).is_some_and(|other| {
                    own.layers.interacts_with(other.layers) && colliders.needs_contacts(other.collider)
                });
                is_alone
            });
        }
        Some(is_alone)
    };
    kept.clear();
    let is_kept = |key: &ColliderTreeProxyKey| {
        key.tree_type() != ColliderTreeType::Kinematic || may_skip(*key) != Some(true)
    };
    kept.extend(moved.proxies().iter().copied().filter(is_kept));
    if kept.len() < moved.proxies().len() {
        moved.clear();
        kept.iter().for_each(|&key| _ = moved.insert(key));
    }
}

/// Drops the useless pairs that were found all the same: from the other side, or beside a useful one.
fn drop_pairs(mut contacts: ResMut<ContactGraph>, colliders: Colliders) {
    // From the last, because each removal moves the last pair into its place.
    for index in (0..contacts.active_pairs().len()).rev() {
        let pair = &contacts.active_pairs()[index];
        let (first, second, id) = (pair.collider1, pair.collider2, pair.contact_id);
        let is_useless = |own, other| colliders.is_quiet_character(own) && !colliders.needs_contacts(other);
        if !pair.is_touching()
            && (is_useless(first, second)
                || is_useless(second, first)
                || colliders.pass_through([first, second]))
        {
            contacts.remove_edge_by_id(&PairKey::new(first.index_u32(), second.index_u32()), id);
        }
    }
}
