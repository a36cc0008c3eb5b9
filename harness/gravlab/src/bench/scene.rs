//! The levels that crowds are measured in.

use std::f64::consts::PI;
use std::fmt::{self, Write};
use std::str::FromStr;

use gravlab_core::glam::{DQuat, DVec2, DVec3};
use serde::Serialize;

use crate::geometry::degrees_from_rotation;
use crate::read::choose;
use crate::{Course, Error, Input, Moment, Place, Result, Row, Settings};

pub(super) const USUAL_PLANETS: usize = 100;
/// Each takes two props. Beyond this many characters, they share.
const MOST_WEDGES: usize = 1000;

/// A level for a crowd.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Scene {
    /// Walking on one exact sphere.
    Sphere,
    /// Walking on a hilly planet of 20,480 triangles, among stairs and walls.
    Mesh,
    /// Walking and jumping among 100 small planets.
    Hopping,
    /// Pushing into wedges of walls, and backing out.
    Corner,
}

impl fmt::Display for Scene {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Scene {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose("scene", name, Self::ALL.iter().map(|&scene| (scene.to_string(), scene)))
    }
}

/// The `index`th of `count` places spread evenly over a sphere, upright and facing every which way.
fn spread(index: usize, count: usize, radius: f64) -> Place {
    let (height, around) =
        (1.0 - (2 * index + 1) as f64 / count as f64, index as f64 * PI * (3.0 - 5_f64.sqrt()));
    let rotation = DQuat::from_rotation_y(around)
        * DQuat::from_rotation_x(height.acos())
        * DQuat::from_rotation_y(index as f64);
    Place::new(rotation * DVec3::Y * radius, rotation)
}

fn prop(text: &mut String, shape: &str, place: Place) {
    let (position, rotation) = (place.position.to_array(), degrees_from_rotation(place.rotation).to_array());
    _ = writeln!(text, "[[prop]]\nshape = {{ {shape} }}\nposition = {position:?}\nrotation = {rotation:?}");
}

impl Scene {
    /// Every scene.
    pub const ALL: &[Self] = &[Self::Sphere, Self::Mesh, Self::Hopping, Self::Corner];

    /// The level, and a start for each character that is clear of everything.
    pub(super) fn build(
        self,
        characters: usize,
        planets: usize,
        settings: &Settings,
    ) -> Result<(Course, Vec<Place>)> {
        let radius = match self {
            Self::Sphere | Self::Corner => 100.0,
            Self::Mesh => 40.0,
            Self::Hopping => 4.0,
        };
        let wedges = characters.min(MOST_WEDGES);
        let text = format!(
            "duration = 1\n[start]\nfeet = [0, {}, 0]\n{}",
            radius + 2.0,
            self.level(radius, planets, wedges)
        );
        let course = Course::from_text(&self.to_string(), &text, settings)?;

        let standing = f64::from(course.character().capsule.half_height());
        let start = |index: usize| {
            let (planet, place) = match self {
                Self::Sphere | Self::Mesh => (0, spread(index, characters, radius + standing)),
                Self::Hopping => {
                    (index % planets, spread(index * 7919 % characters, characters, radius + standing))
                }
                Self::Corner => (0, spread(index % wedges, wedges, radius + standing)),
            };
            let mut place = course.bodies()[planet].place_at(0.0) * place;
            // Down onto a hill, or up out of one or of a prop.
            for _ in 0..100 {
                let moment = Moment::of(&course, Row::new(0.0, place, Input::default()), 0.0);
                let in_a_prop = moment.gap < moment.clearance.min(0.0) - 1e-6;
                if !in_a_prop
                    && (moment.clearance.abs() < 0.01 || place.position.length() > radius + 3.0)
                    && moment.clearance > -0.01
                {
                    break;
                }
                place.position += if in_a_prop {
                    place.rotation * DVec3::new(0.5, 0.0, 0.5)
                } else {
                    place.up() * -moment.clearance
                };
            }
            place
        };
        Ok((course.clone(), (0..characters).map(start).collect()))
    }

    fn level(self, radius: f64, planets: usize, wedges: usize) -> String {
        const OBSTACLES: usize = 80;
        let sphere = format!("[[planet]]\nshape = {{ kind = 'sphere', radius = {radius} }}\n");
        let mut text = sphere.clone();
        match self {
            Self::Sphere => {}
            Self::Mesh => {
                text = format!(
                    "[[planet]]\ndown = 'centre'\nshape = {{ kind = 'faceted', radius = {radius}, subdivisions = 5, bumps = 0.6 }}\n"
                );
                for index in 0..OBSTACLES {
                    let shapes = [
                        "kind = 'stairs', steps = 10, rise = 0.18, tread = 0.3, width = 4, landing = 1",
                        "kind = 'box', size = [6, 7, 0.5]",
                    ];
                    prop(&mut text, shapes[index % 2], spread(index, OBSTACLES, radius - 0.6));
                }
            }
            Self::Hopping => {
                let side = (planets as f64).cbrt().ceil() as usize;
                for index in 1..planets {
                    let cell = [index % side, index / side % side, index / side / side];
                    let apart = format!("(2 * {radius} + character.height + 1.4 * character.jump_height)");
                    _ = writeln!(
                        text,
                        "{sphere}position = {:?}",
                        cell.map(|cell| format!("{cell} * {apart}"))
                    );
                }
            }
            Self::Corner => {
                for (index, side) in (0..wedges).flat_map(|index| [(index, -1.0), (index, 1.0)]) {
                    let apex =
                        Place::new(DVec3::NEG_Z * 2.5, DQuat::from_rotation_y(side * 20_f64.to_radians()));
                    let wall = apex * Place::new(DVec3::new(side * 0.1, 1.0, 1.2), DQuat::IDENTITY);
                    prop(&mut text, "kind = 'box', size = [0.2, 4, 3]", spread(index, wedges, radius) * wall);
                }
            }
        }
        text
    }

    /// What a character is asked for. Each is out of step with the others, so that every tick is alike.
    pub(super) fn input(self, character: usize, time: f64) -> Input {
        let phase = |period: f64| (time / period + character as f64 * 0.618).fract();
        match self {
            Self::Sphere | Self::Mesh => Input::new(DVec2::Y, (character % 7) as f64 * 8.0 - 24.0, false),
            Self::Hopping => Input::new(DVec2::Y, 20.0, phase(1.6) < 0.5),
            Self::Corner => {
                Input::new(if time > 0.5 && phase(1.5) < 0.1 { DVec2::NEG_Y } else { DVec2::Y }, 0.0, false)
            }
        }
    }
}
