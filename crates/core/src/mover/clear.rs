//! Getting out of the level, when it has moved or the capsule has turned.

use glam::{Quat, Vec3};

use super::cursor::{Cursor, MAX_LOOKS};
use super::nearby::{MAX_SURFACES, Planes, Surface};
use super::scene::{Firmness, Scene};
use super::solver;
use crate::{BodyId, Contact, Portable, Pose, heading};

/// Surfaces that close on the capsule squeeze it out at up to this multiple of their own speed. That
/// is two normals 135 degrees apart, beyond which Super Mario Galaxy calls it a crush.
const SQUEEZE: f32 = 2.6;

impl Cursor<'_> {
    /// The longest shift that `pushed` metres of the level's own travel may cause.
    fn farthest(&self, pushed: f32) -> f32 {
        let touch = self.scene.tolerances.touch;
        let pushes = |each: &Surface| each.contact.gap <= touch && self.scene.is_passing(each.contact.body);
        SQUEEZE * self.nearby.depth().max(if self.nearby.iter().any(pushes) { pushed } else { 0.0 }) + touch
    }

    /// Moves out of everything that it overlaps, if there is a way. Returns whether it is clear.
    fn get_clear(&mut self, pushed: f32) -> bool {
        for _ in 0..MAX_LOOKS {
            if self.nearby.depth() <= 2.0 * self.scene.tolerances.slop {
                break;
            }
            let planes: Planes = self.nearby.iter().map(|each| self.nearby.clear_of(&each.contact)).collect();
            match solver::closest(&planes, Vec3::ZERO).filter(|shift| shift.length() <= self.farthest(pushed))
            {
                Some(shift) => self.shift(shift),
                None => break,
            }
        }
        self.nearby.depth() <= self.scene.tolerances.touch
    }

    /// In a crush, moves out of what it can, and never into a firmer body for the sake of a softer.
    fn give_way(&mut self, pushed: f32) {
        // A longer shift would be cut short, and so leave it in the firmer body.
        let farthest = self.farthest(pushed).min(self.scene.tolerances.stride);
        let (mut planes, mut shift) = (Planes::default(), Vec3::ZERO);
        let mut adopt = |planes: &mut Planes, stricter: Planes| {
            let solved = solver::closest(&stricter, Vec3::ZERO).filter(|solved| solved.length() <= farthest);
            solved.map(|solved| (*planes, shift) = (stricter, solved)).is_some()
        };
        for rank in [Firmness::Still, Firmness::WithThePlanet, Firmness::Moving] {
            let contacts = self.nearby.iter().map(|each| each.contact);
            let mut kept = [None; MAX_SURFACES];
            for contact in contacts.filter(|each| self.scene.firmness(each.body, self.pose.position) == rank)
            {
                let (index, mut with_it) = (planes.len(), planes.clone());
                with_it.push(self.nearby.no_deeper(&contact));
                kept[index] = adopt(&mut planes, with_it).then_some(contact);
            }
            // The shallowest go first. A deep one is a body that closed on it and has stopped.
            for (index, contact) in
                kept.iter().enumerate().rev().filter_map(|(index, each)| Some((index, (*each)?)))
            {
                let mut out_of_it = planes.clone();
                out_of_it[index] = self.nearby.clear_of(&contact);
                adopt(&mut planes, out_of_it);
            }
        }
        if shift != Vec3::ZERO {
            self.shift(shift);
        }
    }

    /// Its overlaps with bodies that do not merely move, the deepest first.
    fn firm_overlaps(&self) -> impl Iterator<Item = (Firmness, Contact)> {
        let overlaps = self.nearby.iter().filter(|each| each.contact.gap < -self.scene.tolerances.touch);
        let ranked =
            overlaps.map(|each| (self.scene.firmness(each.contact.body, self.pose.position), each.contact));
        ranked.filter(|&(firmness, _)| firmness != Firmness::Moving)
    }

    /// How deep it is in one firm body, m.
    fn depth_in(&self, body: BodyId) -> f32 {
        self.firm_overlaps().find(|(_, each)| each.body == body).map_or(0.0, |(_, deepest)| -deepest.gap)
    }

    /// If its carrier has rammed it into a firmer body, takes back those `seconds` of the ride from `from`.
    fn stay_behind(&mut self, from: Pose, seconds: f32) {
        let Some((firmest, first)) = self.firm_overlaps().min_by_key(|&(firmness, _)| firmness) else {
            return;
        };
        let stayed = Self::new(self.scene, self.scene.kept_with(first.body, from, seconds), self.up);
        // Body by body, because a press that has stopped is as firm as the ground and may be deeper.
        let is_spared = |(firmness, overlap): (Firmness, Contact)| {
            firmness == firmest && stayed.depth_in(overlap.body) < -overlap.gap
        };
        if self.firm_overlaps().any(is_spared)
            && stayed.firm_overlaps().all(|(firmness, _)| firmness >= firmest)
        {
            *self = stayed;
        }
    }

    /// Turns to `rotation` if that leaves it no deeper in the level.
    fn try_turn(&mut self, rotation: Quat) -> Result<(), Vec3> {
        let mut turned = Self::new(self.scene, Pose { rotation, ..self.pose }, self.up);
        let in_the_way = turned.nearby.iter().next().map(|closest| closest.contact.normal);
        // In a crush, the softer body's overlap is the deepest, and would hide one with the ground.
        if turned.get_clear(0.0)
            || turned.nearby.depth() <= self.nearby.depth() && turned.firm_overlaps().next().is_none()
        {
            *self = turned;
            return Ok(());
        }
        Err(in_the_way.unwrap_or(self.up))
    }

    /// The capsule at `from`, turned toward `rotation` as far as there is room, and clear of a level that
    /// has moved on by `seconds`.
    pub(super) fn settle<'a>(
        scene: &'a Scene<'a>,
        from: Pose,
        rotation: Quat,
        up: Vec3,
        seconds: f32,
    ) -> Cursor<'a> {
        let pushed = scene.passing_speed * seconds;
        let mut cursor = Cursor::new(scene, Pose { rotation, ..from }, up);
        if cursor.get_clear(pushed) {
            return cursor;
        }
        // A turn about its own axis always has room.
        let unturned = Pose { rotation: heading::align(rotation, from.up()), ..from };
        cursor = Cursor::new(scene, unturned, up);
        if !cursor.get_clear(pushed) {
            cursor.give_way(pushed);
            cursor.stay_behind(unturned, seconds);
        }
        if let Err(wall) = cursor.try_turn(rotation)
            && let Some(tumbled) = tumble(cursor.pose, wall, up, from.up().distance(rotation * Vec3::Y))
        {
            _ = cursor.try_turn(tumbled);
        }
        cursor
    }
}

/// A turn toward `up`, of up to `most` rad, about a wall's normal. That keeps its distance from the wall,
/// so a body that cannot roll across a corridor tumbles along it.
fn tumble(pose: Pose, wall: Vec3, up: Vec3, most: f32) -> Option<Quat> {
    let [own, wanted] = [pose.up(), up].map(|each| each.reject_from_normalized(wall));
    let angle = own.cross(wanted).dot(wall).portable_atan2(own.dot(wanted));
    // Where the turn gains little, it would only twitch.
    let gain = own.length() * wanted.length() * (1.0 - angle.portable_cos());
    (gain > most * most / 2.0)
        .then(|| (Quat::from_axis_angle(wall, angle.clamp(-most, most)) * pose.rotation).normalize())
}
