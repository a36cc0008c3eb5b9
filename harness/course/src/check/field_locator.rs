//! Finding the up of the authored fields at time zero, without a look at every one.

use std::collections::BTreeMap;

use gravlab_core::field::{Blend, Shape};
use gravlab_core::glam::DVec3;

use super::locator::Locator;
use crate::geometry::Place;
use crate::model::{Body, PlacedField, field_bounds, field_distance, fields_up};

pub(super) struct FieldLocator {
    /// The fields that end somewhere, each boxed with all that it reaches.
    limited: Locator,
    /// The rest, from the highest priority down.
    boundless: Vec<Rank>,
}

/// The boundless fields of one priority.
struct Rank {
    grounds: Locator,
    /// Those that have a share in a blend, however far off they are.
    adding: Vec<usize>,
}

impl FieldLocator {
    pub(super) fn new(fields: &[PlacedField], bodies: &[Body], world: Place) -> Self {
        let (mut limited, mut ranks) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (index, placed @ PlacedField { field, .. }) in fields.iter().enumerate() {
            let (least, greatest) = field_bounds(placed, bodies, world);
            let reach = if matches!(field.shape, Shape::Parallel(_)) { 0.0 } else { f64::from(field.range) };
            if reach.is_finite() {
                limited.push((index, (least - reach, greatest + reach)));
            } else {
                ranks.entry(field.priority).or_default().push((index, (least, greatest)));
            }
        }
        let adds = |&index: &usize| fields[index].field.blend == Blend::Add;
        let rank = |boxes: Vec<(usize, _)>| Rank {
            adding: boxes.iter().map(|&(index, _)| index).filter(adds).collect(),
            grounds: Locator::of_boxes(boxes.into_iter()),
        };
        Self {
            limited: Locator::of_boxes(limited.into_iter()),
            boundless: ranks.into_values().rev().map(rank).collect(),
        }
    }

    /// Whether any of the fields that it was made from reaches `point`.
    pub(super) fn reaches(
        &self,
        fields: &[PlacedField],
        bodies: &[Body],
        world: Place,
        point: DVec3,
    ) -> bool {
        let distance = |index: usize| field_distance(&fields[index], bodies, world, point);
        self.boundless.iter().any(|rank| rank.grounds.least_distance(point, distance).is_some())
            || self.limited.within(point, 0.0).into_iter().any(|index| distance(index).is_some())
    }

    /// As [`fields_up`] at time zero, of the fields that it was made from.
    pub(super) fn up(
        &self,
        fields: &[PlacedField],
        bodies: &[Body],
        world: Place,
        point: DVec3,
    ) -> Option<DVec3> {
        let distance = |index: usize| field_distance(&fields[index], bodies, world, point);
        let boundless = self.boundless.iter().find_map(|Rank { grounds, adding }| {
            Some([&grounds.within(point, grounds.least_distance(point, distance)?)[..], adding].concat())
        });
        let mut near = [self.limited.within(point, 0.0), boundless.unwrap_or_default()].concat();
        near.sort_unstable();
        near.dedup();
        fields_up(near.into_iter().map(|index| &fields[index]), bodies, world, 0.0, point)
    }
}

#[cfg(test)]
mod tests {
    use gravlab_core::field::{Field, Region};
    use gravlab_core::glam::{DQuat, Vec3};

    use super::*;

    fn scattered(index: usize, size: f64) -> DVec3 {
        DVec3::new(12.9898, 78.233, 37.719).map(|rate| (index as f64 * rate).sin() * size)
    }

    fn field(index: usize) -> PlacedField {
        let shapes = [
            Shape::Point,
            Shape::Cube { half_size: Vec3::new(2.0, 9.0, 4.0) },
            Shape::Parallel(Region::Box { half_size: Vec3::new(20.0, 5.0, 12.0) }),
            Shape::Cone { radius: 4.0, height: 15.0 },
            Shape::Torus { radius: 8.0 },
        ];
        let field = Field::new(shapes[index % 5].clone())
            .with_offset((index % 4) as f32)
            .with_range(if index % 3 == 1 { f32::INFINITY } else { 14.0 })
            .with_priority(if index % 3 == 1 { index % 2 } else { index % 7 } as i32)
            .with_blend(if index % 11 < 4 { Blend::Add } else { Blend::Alone });
        let rotation = DQuat::from_scaled_axis(scattered(index + 7, 2.0));
        PlacedField::authored(field, None, Place::new(scattered(index, 60.0), rotation))
    }

    #[test]
    fn it_finds_the_up_that_a_look_at_every_field_finds() {
        let world = Place::new(DVec3::new(300.0, -20.0, 5.0), DQuat::from_rotation_x(0.7));
        for count in [0, 1, 2, 3, 8, 150] {
            let fields: Vec<_> = (0..count).map(field).collect();
            let locator = FieldLocator::new(&fields, &[], world);
            for index in 1000..2000 {
                let point = world.to_world(scattered(index, if index % 9 == 0 { 1e6 } else { 70.0 }));
                let expected = fields_up(&fields, &[], world, 0.0, point);
                assert_eq!(locator.up(&fields, &[], world, point), expected, "{count} fields, at {point}");
                assert_eq!(locator.reaches(&fields, &[], world, point), expected.is_some());
            }
        }
    }
}
