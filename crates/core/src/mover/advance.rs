//! The mover itself: a tick cut into parts, and each part settled.

use arrayvec::ArrayVec;
use glam::{Quat, Vec3};

use super::cursor::Cursor;
use super::nearby::{Kind, Surface};
use super::scene::{Firmness, Scene};
use super::solver::{self, Plane};
use crate::contract::rules::Rules;
use crate::{BodyId, Contact, Contacts, Motion, Pose, Step, Surroundings, Tick, Touch};

/// Bounds the work in one tick.
const MAX_PARTS: f32 = 1000.0;
/// How fast it follows the ground down, as a multiple of its speed.
const DROP: f32 = 1.5;
/// A surface that faces down by more than this cosine is a ceiling, and not a wall.
const OVERHEAD: f32 = -0.5;

/// What a controller asks of a [`Mover`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// Over its carrier, m/s.
    pub velocity: Vec3,
    /// The rotation to end with, if there is room to turn.
    pub rotation: Quat,
    /// The unit direction against gravity. The capsule need not stand along it.
    pub up: Vec3,
    /// What it stood on after its last move. It then follows the ground, and takes only the sideways part
    /// of `velocity`. To jump, give `None`.
    pub ground: Option<Contact>,
}

impl Move {
    /// A move from its parts.
    pub fn new(velocity: Vec3, rotation: Quat, up: Vec3, ground: Option<Contact>) -> Self {
        Self { velocity, rotation, up, ground }
    }
}

/// What a [`Move`] met.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// What it stands on now, and the wall that it touches.
    pub touch: Touch,
    /// The part of its velocity that walls and ceilings took away, m/s. Take it off a velocity that is
    /// kept between ticks, or speed builds against a wall.
    pub stopped: Vec3,
}

/// A capsule on its way through one tick. See the [module's page](super) for its steps and an example.
#[doc(alias("collide and slide", "move and slide", "kinematic character controller"))]
pub struct Mover<'a> {
    scene: Scene<'a>,
    pose: Pose,
    /// How fast it walks, m/s.
    pace: f32,
    ground: Option<BodyId>,
    up: Vec3,
    crushed_by: Option<BodyId>,
    contacts: Contacts,
    /// What it slid along in its last part, as the velocities that each allows.
    slopes: ArrayVec<Plane, 3>,
}

impl<'a> Mover<'a> {
    /// A capsule where `tick` has it. It rides along with `carrier`, which is usually the motion of the
    /// ground, or in the air that of the planet. Its poses leave that motion out until [`step`](Self::step).
    pub fn new(world: &'a dyn Surroundings, tick: &Tick, rules: Rules, carrier: Motion) -> Self {
        let (capsule, pose) = (tick.character.capsule, tick.pose);
        let scene = Scene::new(world, tick, rules, carrier);
        let pace = tick.character.speed.max(2.5 * capsule.radius);
        let contacts = Contacts::new(scene.level_enough);
        Self {
            scene,
            pose,
            pace,
            ground: None,
            up: pose.up(),
            crushed_by: None,
            contacts,
            slopes: ArrayVec::new(),
        }
    }

    /// The surface that has closed on it. Give the next tick's mover the last one's, and a thin press keeps it down.
    pub(super) fn crush(&mut self) -> &mut Option<Contact> {
        &mut self.scene.crush
    }

    /// Where it has got to.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// What it touches where it is, as after a teleport.
    pub fn detect(&self, up: Vec3) -> Touch {
        let cursor = Cursor::new(&self.scene, self.pose, up);
        let close =
            cursor.nearby.of_kind(Kind::Ground).find(|ground| ground.gap <= self.scene.tolerances.near);
        Touch { ground: cursor.support().or(close.copied()), wall: wall(&cursor) }
    }

    /// Moves for `seconds`. Call it once with the whole tick, or several times if up changes on the way.
    pub fn advance(&mut self, mut wish: Move, seconds: f32) -> Moved {
        let (from, travel) = (self.pose, wish.velocity.length() * seconds);
        self.scene.watch(from.position, travel);
        let swing = from.up().distance(wish.rotation * Vec3::Y) * self.scene.capsule.half_segment();
        let closing = travel + swing + self.scene.passing_speed * seconds;
        let most = (MAX_PARTS * seconds / self.scene.dt).max(1.0);
        let parts = (closing / self.scene.tolerances.stride).ceil().min(most).max(1.0) as u32;

        let (mut moved, mut stopped, goal) = (Moved::default(), Vec3::ZERO, wish.rotation);
        for left in (1..=parts).rev() {
            // Each part turns on from where the last had room to.
            wish.rotation = if left == 1 { goal } else { self.pose.rotation.slerp(goal, 1.0 / left as f32) };
            let part = self.advance_part(wish, seconds / parts as f32);
            stopped += part.stopped / parts as f32;
            moved.touch = part.touch;
            if part.touch.ground.is_some() {
                wish.velocity = wish.velocity.reject_from_normalized(wish.up);
            }
            wish.ground = part.touch.ground;
        }
        moved.touch.ground.into_iter().for_each(|ground| self.contacts.add(ground));
        (self.ground, self.up) = (moved.touch.ground_body(), wish.up);
        Moved { stopped, ..moved }
    }

    /// The step that ends the tick. The engine adds the carrier's travel, and its turn is added here.
    pub fn step(&self) -> Step {
        let (carrier, dt) = (self.scene.carrier, self.scene.dt);
        let turn = if carrier.angular == Vec3::ZERO { Quat::IDENTITY } else { carrier.turn(dt) };
        let pose = Pose { rotation: turn * self.pose.rotation, ..self.pose };
        let step = Step::kinematic(pose, carrier.carrying(pose.position, dt));
        Step {
            crushed_by: self.crushed_by,
            contacts: Some(self.contacts),
            ..step.standing_on(self.ground).with_up(turn * self.up)
        }
    }

    fn advance_part(&mut self, wish: Move, seconds: f32) -> Moved {
        self.scene.elapsed += seconds;
        self.slopes.clear();
        let velocity =
            wish.ground.map_or(wish.velocity, |ground| self.level_share(wish.velocity, ground, wish.up));
        let shift = (velocity * seconds).clamp_length_max(self.scene.tolerances.stride);
        let drop = DROP * shift.length().max(self.pace * seconds);
        if let Some((position, ground)) = self.in_the_open(&wish, shift, drop) {
            (self.pose, self.crushed_by, self.scene.crush) = (Pose::new(position, wish.rotation), None, None);
            return Moved { touch: Touch { ground, wall: None }, ..Moved::default() };
        }

        let up = wish.up;
        let mut cursor = Cursor::settle(&self.scene, self.pose, wish.rotation, up, seconds);
        let mut moved = Moved::default();
        if let Some(ground) = wish.ground {
            let walked = cursor.walk(self.pose.position, shift, ground, drop);
            (moved.touch.ground, moved.stopped) = (walked.ground, walked.held_back);
        } else {
            moved = fly(&mut cursor, self.pose.position + shift, shift.dot(up) > 0.0);
            let is_slid = |each: &&Contact| {
                each.gap <= self.scene.tolerances.touch && !self.scene.is_passing(each.body)
            };
            let slid = cursor.nearby.of_kind(Kind::Steep).filter(is_slid).take(self.slopes.capacity());
            self.slopes.extend(slid.map(|each| Plane {
                normal: each.normal,
                least: 0.0,
                slop: self.scene.tolerances.slop,
            }));
        }
        moved.touch.wall = wall(&cursor);
        let deepest = cursor.nearby.iter().next().map(|deepest| deepest.contact);
        let crush = deepest.filter(|deepest| deepest.gap < -self.scene.tolerances.crush);
        self.crushed_by = crush.map(|deepest| deepest.body);
        let is_touched =
            |each: &&Surface| each.kind != Kind::Hidden && each.contact.gap <= self.scene.tolerances.touch;
        cursor.nearby.iter().filter(is_touched).for_each(|each| self.contacts.add(each.contact));
        self.pose = cursor.pose;
        // The first contact is kept, since a deep one's normal says little.
        self.scene.crush = crush.and_then(|new| {
            let is_moving = || self.scene.firmness(new.body, self.pose.position) == Firmness::Moving;
            self.scene.crush.filter(|old| old.body == new.body).or_else(|| is_moving().then_some(new))
        });
        Moved { stopped: moved.stopped / seconds, ..moved }
    }

    /// The sideways velocity that takes it along `ground` at the sideways speed of `velocity`.
    fn level_share(&self, velocity: Vec3, ground: Contact, up: Vec3) -> Vec3 {
        let level = velocity.reject_from_normalized(up);
        let climb = level.dot(ground.normal) / ground.normal.dot(up).max(self.scene.level_enough);
        if climb == 0.0 { level } else { level / (1.0 + climb * climb / level.length_squared()).sqrt() }
    }

    /// `velocity`, less what the steep surfaces that it touches take from it. It never gains speed.
    pub fn glance(&self, velocity: Vec3) -> Vec3 {
        solver::closest(&self.slopes, velocity).unwrap_or(Vec3::ZERO)
    }

    /// Where a move ends and what it then stands on, if one query there finds nothing but air, or nothing
    /// but the ground that it is following.
    fn in_the_open(&self, wish: &Move, shift: Vec3, drop: f32) -> Option<(Vec3, Option<Contact>)> {
        let (scene, up) = (&self.scene, wish.up);
        // Guessing that the slope goes on leaves less to correct.
        let slope = wish.ground.map(|ground| ground.normal).filter(|&normal| scene.is_walkable(normal, up));
        let along = shift - up * slope.map_or(0.0, |normal| shift.dot(normal) / normal.dot(up));
        let position = self.pose.position + along;
        let (mut is_open, mut highest) = (true, None::<(f32, Contact)>);
        scene.overlaps(Pose::new(position, wish.rotation), scene.tolerances.open, &mut |contact| {
            is_open &= scene.is_walkable(contact.normal, up);
            // Ground pushes straight up. Along its normal, a standing character would creep downhill.
            let lift = -contact.gap / contact.normal.dot(up);
            if highest.is_none_or(|(most, _)| lift > most) {
                highest = Some((lift, contact));
            }
        });
        match (wish.ground, highest) {
            (None, None) => Some((position, None)),
            (Some(_), Some((lift, ground)))
                if is_open && lift.abs() <= scene.tolerances.near && -lift <= drop =>
            {
                let is_resting = shift == Vec3::ZERO && lift.abs() <= scene.tolerances.slop;
                Some((
                    if is_resting { position } else { position + up * lift },
                    Some(Contact { gap: 0.0, ..ground }),
                ))
            }
            _ => None,
        }
    }
}

/// A move through the air. `stopped` is in metres.
fn fly(cursor: &mut Cursor, target: Vec3, is_thrown_up: bool) -> Moved {
    let (up, tolerances) = (cursor.up, cursor.scene.tolerances);
    let height = |cursor: &Cursor| (target - cursor.pose.position).dot(up);
    // A lift that has caught up with it has ended its rise.
    let is_rising = is_thrown_up && height(cursor) > 0.0;
    let mut moved = Moved { stopped: cursor.go_sideways(target), ..Moved::default() };
    let wanted = height(cursor);
    if is_rising {
        cursor.go_sliding(wanted.max(0.0));
        if height(cursor) > tolerances.slop {
            moved.stopped += up * height(cursor);
        }
    } else {
        cursor.go_sliding(wanted.min(0.0));
        moved.touch.ground = cursor.support();
    }
    moved
}

fn wall(cursor: &Cursor) -> Option<Contact> {
    let is_wall =
        |wall: &&Contact| wall.gap <= cursor.scene.tolerances.near && wall.normal.dot(cursor.up) > OVERHEAD;
    cursor.nearby.of_kind(Kind::Steep).find(is_wall).copied()
}
