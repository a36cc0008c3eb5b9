//! A character as a Rapier body, and the names of bodies.

use gravlab_core::{BodyId, BodyKind, Capsule, Character, ColliderId, Motion, Pose, Step};
use rapier3d::prelude::{
    CoefficientCombineRule, Collider, ColliderBuilder, ColliderHandle, ColliderSet, Group, InteractionGroups,
    RigidBody, RigidBodyBuilder, RigidBodyHandle, RigidBodySet, RigidBodyType,
};

/// The collision group of a [`character`], which collides with every other. In the plugin it is a walker's solver group instead.
pub const CHARACTER_GROUP: Group = Group::GROUP_32;

/// Everything but characters.
pub(crate) fn level_groups() -> InteractionGroups {
    InteractionGroups::all().with_memberships(CHARACTER_GROUP).with_filter(!CHARACTER_GROUP)
}

/// Marks the [`BodyId`] of a collider that has no body. Generations never grow this large.
const LONE_COLLIDER: u64 = 1 << 63;

fn pack((index, generation): (u32, u32)) -> u64 {
    u64::from(generation) << 32 | u64::from(index)
}

/// The name by which controllers know a body.
pub fn body_id(body: RigidBodyHandle) -> BodyId {
    BodyId(pack(body.into_raw_parts()))
}

/// The name by which a character's status knows a collider. In the plugin, it is the entity's bits instead.
pub fn collider_id(collider: ColliderHandle) -> ColliderId {
    ColliderId(pack(collider.into_raw_parts()))
}

/// The name of a collider's body, or of the collider if it has none.
pub(crate) fn owner_id(handle: ColliderHandle, collider: &Collider) -> BodyId {
    collider.parent().map_or(BodyId(LONE_COLLIDER | pack(handle.into_raw_parts())), body_id)
}

/// The motion of a body, or of a collider that has none.
#[inline]
pub(crate) fn motion_of(body: BodyId, bodies: &RigidBodySet, colliders: &ColliderSet) -> Option<Motion> {
    match Owner::from(body) {
        Owner::Body(handle) => bodies.get(handle).map(|body| Motion {
            pose: from_rapier(body.position()),
            linear: body.linvel() + body.angvel().cross(body.translation() - body.center_of_mass()),
            angular: body.angvel(),
        }),
        Owner::Collider(handle) => {
            Some(Motion { pose: from_rapier(colliders.get(handle)?.position()), ..Motion::default() })
        }
    }
}

/// The collider that [`collider_id`] gave this name.
pub(crate) fn collider_handle(ColliderId(bits): ColliderId) -> ColliderHandle {
    ColliderHandle::from_raw_parts(bits as u32, (bits >> 32) as u32)
}

/// What a [`BodyId`] names.
pub(crate) enum Owner {
    Body(RigidBodyHandle),
    Collider(ColliderHandle),
}

impl From<BodyId> for Owner {
    fn from(BodyId(bits): BodyId) -> Self {
        let (index, generation) = (bits as u32, ((bits & !LONE_COLLIDER) >> 32) as u32);
        if bits & LONE_COLLIDER == 0 {
            Self::Body(RigidBodyHandle::from_raw_parts(index, generation))
        } else {
            Self::Collider(ColliderHandle::from_raw_parts(index, generation))
        }
    }
}

pub(crate) fn to_rapier(pose: Pose) -> rapier3d::math::Pose {
    rapier3d::math::Pose::from_parts(pose.position, pose.rotation.normalize())
}

pub(crate) fn from_rapier(pose: &rapier3d::math::Pose) -> Pose {
    Pose::new(pose.translation, pose.rotation)
}

/// Where a body is.
pub fn pose_of(body: &RigidBody) -> Pose {
    from_rapier(body.position())
}

/// A body and collider set up as a [`Step`] expects: no gravity, no sleep and no turning. It has the
/// default character's mass.
pub fn character(capsule: Capsule, pose: Pose) -> (RigidBodyBuilder, ColliderBuilder) {
    let body = RigidBodyBuilder::dynamic()
        .pose(to_rapier(pose))
        .gravity_scale(0.0)
        .can_sleep(false)
        .lock_rotations();
    // Averaged with the ground's, a friction of zero would not be zero.
    let collider = ColliderBuilder::capsule_y(capsule.half_segment(), capsule.radius)
        .mass(Character::default().mass)
        .friction_combine_rule(CoefficientCombineRule::Min)
        .collision_groups(level_groups());
    (body, collider)
}

/// Puts a character's body in the state that its controller asked for.
pub fn apply(step: &Step, body: &mut RigidBody, colliders: &mut ColliderSet) {
    let body_type = match step.kind {
        BodyKind::Kinematic => RigidBodyType::KinematicVelocityBased,
        BodyKind::Dynamic { friction } => {
            for &handle in body.colliders() {
                // Borrowing a collider mutably makes Rapier treat it as changed.
                if colliders[handle].friction() != friction {
                    colliders[handle].set_friction(friction);
                }
            }
            RigidBodyType::Dynamic
        }
    };
    body.set_body_type(body_type, true);
    body.set_position(to_rapier(step.pose), true);
    body.set_linvel(step.velocity, true);
}
