//! Gathering planets, fields, walls and surfaces into the [`Level`].

use bevy::ecs::system::{StaticSystemParam, SystemParam};
use bevy::prelude::*;
use gravlab_core::{BodyId, ColliderId, Marks, Motion, Outline, PlanetBody, Pose};

use crate::backend::Backend;
use crate::family::Family;
use crate::level::{
    Climbable, FieldSource, GroundSurface, JumpWall, Level, LevelBody, LevelCollider, OneWay, Planet, Water,
};
use crate::{Walker, pose_of};

/// A collider under a [`LevelBody`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Member {
    mark: Entity,
    /// Its body, if that moves by itself. It then counts only for a mark that has nothing else.
    apart: Option<Entity>,
    collider: Entity,
}

type Solid<B> = (With<<B as Backend>::Collider>, Without<<B as Backend>::Sensor>, Without<Walker>);
type UnmarkedChild<B> = (Solid<B>, With<ChildOf>, Without<LevelBody>);
type Enabled<B> = Without<<B as Backend>::Disabled>;

#[derive(SystemParam)]
pub(crate) struct Scenery<'w, 's, B: Backend> {
    reader: StaticSystemParam<'w, 's, <B as Backend>::Reader>,
    family: Family<'w, 's, B>,
    transforms: Query<'w, 's, &'static GlobalTransform>,
    solids: Query<'w, 's, Option<&'static LevelCollider>, Solid<B>>,
    children: Query<'w, 's, Entity, UnmarkedChild<B>>,
    marks: Query<'w, 's, (), With<LevelBody>>,
    parts: Query<'w, 's, Entity, (With<LevelBody>, Without<<B as Backend>::RigidBody>)>,
    planets: Query<'w, 's, (Entity, &'static Planet, Has<FieldSource>), Enabled<B>>,
    sources: Query<'w, 's, (Entity, &'static FieldSource, &'static GlobalTransform), Enabled<B>>,
    walls: Query<'w, 's, Entity, With<JumpWall>>,
    ladders: Query<'w, 's, Entity, With<Climbable>>,
    one_way: Query<'w, 's, Entity, With<OneWay>>,
    water: Query<'w, 's, Entity, With<Water>>,
    surfaces: Query<'w, 's, (Entity, &'static GroundSurface, &'static GlobalTransform)>,
}

impl<B: Backend> Scenery<'_, '_, B> {
    fn member(&self, collider: Entity) -> Option<Member> {
        let family = &self.family;
        let mark = family.line(collider).find(|&each| self.marks.contains(each))?;
        let (own, marks) = (family.body(collider), family.body(mark));
        let is_apart = own != marks && !(family.is_fixed(collider) && family.is_fixed(mark));
        // A loose body never counts, nor does a lift on a planet that is a body itself.
        let counts = !is_apart || (marks.is_none() && family.kind(own?) != Some(B::DYNAMIC));
        counts.then_some(Member { mark, apart: own.filter(|_| is_apart), collider })
    }

    /// The moving body that a mark stands for, if it has nothing else under it.
    fn delegate(&self, mark: Entity, members: &[Member]) -> Option<Entity> {
        let first = members.get(members.partition_point(|each| each.mark < mark))?;
        first.apart.filter(|_| first.mark == mark && !self.solids.contains(mark))
    }

    fn colliders<'a>(&self, mark: Entity, members: &'a [Member]) -> impl Iterator<Item = Entity> + 'a {
        let (own, apart) = (self.solids.contains(mark).then_some(mark), self.delegate(mark, members));
        let members = members[members.partition_point(|each| each.mark < mark)..].iter();
        own.into_iter().chain(
            members
                .take_while(move |each| (each.mark, each.apart) == (mark, apart))
                .map(|each| each.collider),
        )
    }

    /// Where an entity is in another's frame, in metres.
    fn offset(&self, entity: Entity, frame: Entity) -> Option<Pose> {
        let [own, frame] =
            self.transforms.get_many([entity, frame]).ok()?.map(|each| pose_of(&each.compute_transform()));
        Some(Pose::new(frame.to_own(own.position), frame.rotation.inverse() * own.rotation))
    }

    /// The name and the motion of a rigid body, or of an entity that is fixed to one or to a collider.
    fn placed(&self, entity: Entity, members: &[Member]) -> Option<(BodyId, Motion)> {
        if let Some(body) = self.delegate(entity, members) {
            return B::placed(&self.reader, body);
        }
        let carrier = self.family.body(entity).or_else(|| {
            let first = self.colliders(entity, members).next()?;
            Some(self.family.body(first).unwrap_or(first))
        })?;
        let (id, mut motion) = B::placed(&self.reader, carrier)?;
        if carrier != entity {
            let offset = self.offset(entity, carrier)?;
            motion.linear += motion.angular.cross(motion.pose.rotation * offset.position);
            motion.pose = motion.pose * offset;
        }
        Some((if self.parts.contains(entity) { B::part_id(entity) } else { id }, motion))
    }

    fn outline(&self, planet: Entity, collider: Entity) -> Option<Outline> {
        let (_, engines) = B::shape(&self.reader, collider)?;
        let exact = self.solids.get(collider).ok()?.zip(self.transforms.get(collider).ok());
        let own = exact.map_or(engines, |(solid, transform)| Outline::of(&solid.0).scaled(transform.scale()));
        Some(if collider == planet { own } else { own.placed(self.offset(collider, planet)?) })
    }

    fn gather(&self, marks: &mut Marks, members: &[Member], is_here: impl Fn(Entity) -> bool + Copy) {
        let placed = |entity| self.placed(entity, members).filter(|_| is_here(entity));
        let planets = self.planets.iter().filter_map(|(entity, planet, is_authored)| {
            let (id, motion) = placed(entity)?;
            let frame = self.delegate(entity, members).unwrap_or(entity);
            let outlines = self.colliders(entity, members).filter_map(|each| self.outline(frame, each));
            let (outline, down) = (outlines.reduce(Outline::union)?, (!is_authored).then_some(planet.down));
            Some(PlanetBody::new(id, motion.pose, outline, down).with_strength(planet.strength))
        });
        let sources = self.sources.iter().filter(|&(entity, ..)| is_here(entity));
        let authored = sources.flat_map(|(entity, source, transform)| {
            let (body, motion) = placed(entity).unzip();
            let pose = motion.map_or_else(|| pose_of(&transform.compute_transform()), |motion| motion.pose);
            source.0.iter().map(move |field| field.clone().scaled(transform.scale()).riding(pose, body))
        });
        marks.set_level(planets, authored);
        let body = |mark| Some(placed(mark)?.0);
        marks.set_jump_walls(self.walls.iter().filter_map(body));
        marks.set_climbable(self.ladders.iter().filter_map(body));
        marks.set_one_way(self.one_way.iter().filter_map(body));
        let water = self.water.iter().flat_map(|mark| self.family.tree(mark));
        marks.set_water(water.map(|each| ColliderId(each.to_bits())));

        let with_members = members.chunk_by(|a, b| a.mark == b.mark).map(|same| same[0].mark);
        let groups = self.parts.iter().chain(with_members.filter(|&mark| !self.parts.contains(mark)));
        let owners = groups.filter_map(|mark| Some((mark, body(mark)?))).flat_map(|(mark, id)| {
            let lent =
                self.colliders(mark, members).filter(move |&each| self.family.body(each) != Some(mark));
            lent.filter_map(move |collider| Some((B::shape(&self.reader, collider)?.0, id)))
        });
        marks.set_parts(self.parts.iter().filter_map(placed), owners);

        let nearest = |entity| self.family.line(entity).find(|&above| self.surfaces.contains(above));
        let surfaces = self.surfaces.iter().flat_map(|(mark, &GroundSurface(mut surface), transform)| {
            surface.belt = transform.rotation() * surface.belt;
            let covered = self.family.tree(mark).filter(move |&each| nearest(each) == Some(mark));
            covered.map(move |each| (ColliderId(each.to_bits()), surface))
        });
        marks.set_surfaces(surfaces);
    }
}

pub(crate) fn mark<B: Backend>(level: ResMut<Level>, scenery: Scenery<B>, mut members: Local<Vec<Member>>) {
    members.clear();
    members.extend(scenery.children.iter().filter_map(|collider| scenery.member(collider)));
    members.sort_unstable();

    let (Level { marks, others }, reader) = (level.into_inner(), &*scenery.reader);
    if !B::other_spaces(reader).eq(others.iter().map(|&(space, _)| space)) {
        *others = B::other_spaces(reader).map(|space| (space, default())).collect();
    }
    let others = others.iter_mut().map(|(space, marks)| (Some(*space), marks));
    for (space, marks) in [(None, marks)].into_iter().chain(others) {
        scenery.gather(marks, &members, |entity| B::space_of(reader, entity) == space);
    }
}
