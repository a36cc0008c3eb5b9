//! A course's gravity at any time.

use gravlab_core::field::{Field, Fields};
use gravlab_core::glam::{DVec3, Vec3};
use gravlab_core::{BodyId, Hit};

use super::body::Body;
use super::course::Course;
use super::field::PlacedField;
use super::intended::fields_up;
use crate::geometry::Place;

impl PlacedField {
    /// The field on its course at `time`, or `None` once its body has been removed.
    pub fn at(&self, course: &Course, time: f64) -> Option<Field> {
        let frame = match self.body().map(|index| &course.bodies()[index]) {
            Some(body) => body.exists_at(time).then(|| body.place_at(time))?,
            None => course.world_at(time),
        };
        Some(self.in_frame(frame))
    }
}

impl Course {
    /// The fields that its file puts on this body, in that body's frame, as a game's `FieldSource` takes them.
    /// With no body, they are those that ride on none, in the world at the start.
    pub fn authored_fields(&self, body: Option<usize>) -> Vec<Field> {
        let frame = if body.is_some() { Place::default() } else { self.world_at(0.0) };
        let own = self.fields().iter().filter(|placed| !placed.is_implied() && placed.body() == body);
        own.map(|placed| placed.in_frame(frame)).collect()
    }

    /// The up that its authored fields mean at `point`, or `None` where none reaches. It does not depend
    /// on what contestants are given.
    pub fn authored_up(&self, time: f64, point: DVec3) -> Option<DVec3> {
        fields_up(&self.0.authored, self.bodies(), self.world_at(time), time, point)
    }

    /// The weakest that gravity is meant to be anywhere, m/s².
    pub fn weakest_gravity(&self) -> f64 {
        let of_fields = self.0.authored.iter().map(|placed| f64::from(placed.field.strength));
        let strengths = of_fields.chain(self.bodies().iter().map(Body::strength));
        strengths.fold(1.0, f64::min) * f64::from(self.character().gravity)
    }

    /// The fields' down at each of these points at `time`, or `None` where none reaches.
    pub fn gravity_at(&self, time: f64, points: &[Vec3]) -> Vec<Option<Vec3>> {
        let mut fields = Fields::default();
        fields.set(self.fields().iter().filter_map(|placed| {
            let mut field = placed.at(self, time)?;
            field.body = placed.body().map(|index| BodyId(index as u64));
            Some(field)
        }));
        let closest = |id: BodyId, point: Vec3, _| {
            let body = &self.bodies()[id.0 as usize];
            let (place, local) = (body.place_at(time), body.place_at(time).to_local(point.as_dvec3()));
            let nearest = body.surface.nearest(local);
            Some(Hit::closest(id, place.to_world(local - nearest.away * nearest.distance).as_vec3(), point))
        };
        points.iter().map(|&point| fields.pull_by(point, &closest).map(|pull| pull.down)).collect()
    }
}
