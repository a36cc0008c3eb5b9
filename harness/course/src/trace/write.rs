//! A trace as CSV.

use std::fmt::Write;

use gravlab_core::glam::DVec2;

use super::columns::{CAMERA, OPTIONAL, SOLID, prop};
use super::rows::{Row, Trace};
use crate::geometry::Place;
use crate::model::Input;

fn numbers(place: &Place) -> impl Iterator<Item = f64> {
    place.position.to_array().into_iter().chain(place.rotation.to_array())
}

/// Those of the optional columns, or of their values, that are `wanted`.
fn only<T>(wanted: [bool; 8], all: [T; 8]) -> impl Iterator<Item = T> {
    all.into_iter().zip(wanted).filter_map(|(each, is_wanted)| is_wanted.then_some(each))
}

impl Trace {
    /// CSV with a header, in numbers that read back exactly.
    pub fn to_csv(&self) -> String {
        let has_stick = self.rows.iter().any(|row| row.input.stick != DVec2::ZERO);
        let has_thrust = self.rows.iter().any(|row| row.input.thrust != 0.0);
        let wanted = [true, true, true, true, self.ride_height > 0.0, has_stick, has_stick, has_thrust];
        let props = self.props.iter().enumerate().map(|(index, places)| (prop(index), places));
        let tracks: Vec<_> = [(CAMERA.to_owned(), &self.camera)]
            .into_iter()
            .chain(props)
            .filter(|(_, places)| !places.is_empty())
            .collect();

        let mut text = String::from("time");
        SOLID.into_iter().chain(only(wanted, OPTIONAL)).for_each(|name| _ = write!(text, ",{name}"));
        for (prefix, _) in &tracks {
            SOLID.iter().for_each(|name| _ = write!(text, ",{prefix}{name}"));
        }
        for (index, Row { time, place, input }) in self.rows.iter().enumerate() {
            let Input { walk, turn, jump, stick, thrust } = *input;
            let optional = [walk.x, walk.y, turn, jump.into(), self.ride_height, stick.x, stick.y, thrust];
            let others = tracks.iter().flat_map(|(_, places)| numbers(&places[index.min(places.len() - 1)]));
            _ = write!(text, "\n{time}");
            numbers(place)
                .chain(only(wanted, optional))
                .chain(others)
                .for_each(|number| _ = write!(text, ",{number}"));
        }
        text + "\n"
    }
}
