//! Which bodies move together, and what has changed.

use std::hash::BuildHasher;

use gravlab_core::field::Field;
use gravlab_core::glam::Vec3;
use gravlab_core::{BodyId, ColliderId, Motion, Piece, Pose, Surroundings};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Less than this is rounding, in m, m/s or rad/s.
const ALIKE: f32 = 1e-3;
/// A loose body that is slower than this is an obstacle, in m/s and rad/s. One that is leant on never quite stops.
const CREEPING: f32 = 0.1;

/// What a body moves with: `None` if it stands still, or else a planet, or itself.
pub(crate) type Frame = Option<BodyId>;

/// Where the level's bodies are, as of the last [`update`](crate::Paths::update).
#[derive(Clone, Debug, Default)]
pub struct Layout {
    bodies: FxHashMap<BodyId, (Pose, Frame)>,
    /// In order of their colliders. Each pose is in the frame beside it.
    pieces: Vec<(Piece, Frame)>,
    spare: Vec<(Piece, Frame)>,
    fields: Vec<Field>,
    one_way: Vec<ColliderId>,
    /// Differs when the ways through the level may. It does not depend on the past, so a rollback gives the same.
    pub(crate) signature: u64,
}

impl Layout {
    pub(crate) fn pose(&self, body: BodyId) -> Option<Pose> {
        self.bodies.get(&body).map(|&(pose, _)| pose)
    }

    /// `None` if it is no part of the level.
    pub(crate) fn frame(&self, body: BodyId) -> Option<Frame> {
        self.bodies.get(&body).map(|&(_, frame)| frame)
    }

    /// Returns the centre and radius of each ball in which the level differs from before. `None` if it may differ
    /// anywhere, as when its gravity changes, or which platforms are one-way.
    pub(crate) fn update(&mut self, world: &dyn Surroundings) -> Option<Vec<(Vec3, f32)>> {
        let planets =
            world.planets().iter().filter_map(|planet| Some((planet.body, world.motion(planet.body)?)));
        let moving: Vec<_> = planets.filter(|(_, motion)| !motion.is_still()).collect();
        let (mut now, mut one_way) = (std::mem::take(&mut self.spare), Vec::new());
        now.clear();
        self.bodies.clear();
        world.pieces(&mut |mut piece| {
            let motion = world.motion(piece.body).unwrap_or_default();
            let host = || moving.iter().copied().find(|(_, planet)| rides(&motion, planet));
            let creeps = || motion.linear.length().max(motion.angular.length()) < CREEPING;
            let is_still = motion.is_still() || world.is_dynamic(piece.body) && creeps();
            let frame = (!is_still).then(|| host().unwrap_or((piece.body, motion)));
            if world.marks().is_one_way(piece.body) {
                one_way.push(piece.collider);
            }
            if let Some((_, Motion { pose, .. })) = frame {
                let Pose { position, rotation } = piece.pose;
                piece.pose = Pose::new(pose.to_own(position), pose.rotation.inverse() * rotation);
            }
            let frame = frame.map(|(body, _)| body);
            self.bodies.insert(piece.body, (motion.pose, frame));
            now.push((piece, frame));
        });
        now.sort_unstable_by_key(|(piece, _)| piece.collider);
        one_way.sort_unstable();

        let mut changed = Vec::new();
        for (these, those) in [(&self.pieces, &now), (&now, &self.pieces)] {
            let lost = these.iter().enumerate().filter(|&(index, piece)| {
                let found = || those.binary_search_by_key(&piece.0.collider, |each| each.0.collider);
                those.get(index) != Some(piece) && !found().is_ok_and(|index| is_same(piece, &those[index]))
            });
            changed.extend(lost.filter_map(|(_, (piece, frame))| {
                let frame = frame.map_or(Some(Pose::default()), |body| self.pose(body))?;
                let ([least, greatest], pose) = (piece.bounds, frame * piece.pose);
                Some((pose.to_world(least.midpoint(greatest)), least.distance(greatest) / 2.0))
            }));
        }
        self.spare = std::mem::replace(&mut self.pieces, now);

        let fields = world.marks().fields().iter().map(|field| {
            let rides = field.body.and_then(|body| self.frame(body)?).is_some();
            field.clone().with_pose(if rides { Pose::default() } else { field.pose })
        });
        let fields: Vec<_> = fields.collect();
        let has_same_rules = (&fields, &one_way) == (&self.fields, &self.one_way);
        (self.fields, self.one_way) = (fields, one_way);
        if !has_same_rules || !changed.is_empty() {
            self.signature = self.sign();
        }
        has_same_rules.then_some(changed)
    }

    fn sign(&self) -> u64 {
        let bits = |pose: Pose| {
            (pose.position.to_array().map(f32::to_bits), pose.rotation.to_array().map(f32::to_bits))
        };
        let pieces = self.pieces.iter().map(|(piece, frame)| {
            let size = (piece.bounds[1] - piece.bounds[0]).to_array().map(f32::to_bits);
            FxBuildHasher.hash_one((piece.collider, frame, size, frame.is_none().then(|| bits(piece.pose))))
        });
        let fields = self.fields.iter().map(|field| {
            let strength = field.strength.to_bits();
            FxBuildHasher.hash_one((bits(field.pose), field.inverted, field.priority, strength))
        });
        pieces.chain(fields).fold(FxBuildHasher.hash_one(&self.one_way), u64::wrapping_add)
    }
}

fn rides(own: &Motion, planet: &Motion) -> bool {
    let carried = planet.linear + planet.angular.cross(own.pose.position - planet.pose.position);
    own.angular.abs_diff_eq(planet.angular, ALIKE)
        && own.linear.abs_diff_eq(carried, ALIKE * (1.0 + carried.length()))
}

fn is_same((a, frame): &(Piece, Frame), (b, other): &(Piece, Frame)) -> bool {
    let rounding = if frame.is_some() { ALIKE } else { 0.0 };
    let is_kept = |axis: Vec3| (a.pose.rotation * axis).abs_diff_eq(b.pose.rotation * axis, rounding);
    (frame, a.body, a.bounds) == (other, b.body, b.bounds)
        && a.pose.position.abs_diff_eq(b.pose.position, rounding)
        && [Vec3::X, Vec3::Y].into_iter().all(is_kept)
}
