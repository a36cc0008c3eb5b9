//! The levels that crowds are measured in.

use std::f64::consts::PI;
use std::fmt;
use std::str::FromStr;

use gravlab_core::glam::{DQuat, DVec2, DVec3};
use gravlab_course::caps::PROPS;
use gravlab_course::spec::{CourseSpec, Down, Number, Planet, Prop, Shape, Start};
use gravlab_course::{Course, Error, Input, Place, Result, Row, Settings, choose, degrees_from_rotation};
use gravlab_judge::Moment;
use serde::Serialize;

/// m.
const MESH_RADIUS: f64 = 40.0;
/// Each takes two props. Beyond this many characters, they share.
const MAX_WEDGES: usize = 1000;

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
    /// Standing still on one exact sphere.
    Idle,
    /// Walking on one exact sphere, with a loose crate in the way of one character in five.
    Props,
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

/// One planet, and nothing on it.
fn bare_sphere(radius: f64) -> CourseSpec {
    CourseSpec::new(1, Planet::new(Shape::sphere(radius)), Start::new([0.0, radius + 2.0, 0.0]))
}

fn prop(shape: Shape, place: Place) -> Prop {
    let mut prop = Prop::new(shape);
    (prop.position, prop.rotation) = (place.position.into(), degrees_from_rotation(place.rotation).into());
    prop
}

fn hills_among_obstacles(spec: &mut CourseSpec, radius: f64) {
    let times = radius / MESH_RADIUS;
    let obstacles = (80.0 * times * times) as usize;
    let (mut hills, mut stairs) = (Shape::faceted(radius), Shape::stairs(10, 0.18, 0.3, 4));
    if let (Shape::Faceted { subdivisions, bumps, .. }, Shape::Stairs { landing, .. }) =
        (&mut hills, &mut stairs)
    {
        (*subdivisions, *bumps, *landing) =
            (Some((5.0 + times.log2().round()).into()), Some(0.6.into()), Some(1.into()));
    }
    (spec.planets[0].shape, spec.planets[0].down) = (hills, Down::Centre);
    let shapes = [stairs, Shape::cuboid([6.0, 7.0, 0.5])];
    let obstacle = |index: usize| prop(shapes[index % 2].clone(), spread(index, obstacles, radius - 0.6));
    spec.props.extend((0..obstacles).map(obstacle));
}

/// Adds planets on a lattice, a hop apart, until there are this many.
fn lattice(spec: &mut CourseSpec, radius: f64, planets: usize) {
    let side = (planets as f64).cbrt().ceil() as usize;
    let along = |cell| {
        Number::Arithmetic(format!(
            "{cell} * (2 * {radius} + character.height + 1.4 * character.jump_height)"
        ))
    };
    spec.planets.extend((1..planets).map(|index| {
        let mut planet = Planet::new(Shape::sphere(radius));
        planet.position = [index % side, index / side % side, index / side / side].map(along).into();
        planet
    }));
}

fn wedges_of_walls(spec: &mut CourseSpec, radius: f64, wedges: usize) {
    for (index, side) in (0..wedges).flat_map(|index| [(index, -1.0), (index, 1.0)]) {
        let apex = Place::new(DVec3::NEG_Z * 2.5, DQuat::from_rotation_y(side * 20_f64.to_radians()));
        let wall = apex * Place::new(DVec3::new(side * 0.1, 1.0, 1.2), DQuat::IDENTITY);
        spec.props.push(prop(Shape::cuboid([0.2, 4.0, 3.0]), spread(index, wedges, radius) * wall));
    }
}

fn crates(spec: &mut CourseSpec, radius: f64, characters: usize) {
    for index in (0..characters).step_by(5.max(characters.div_ceil(PROPS))) {
        let ahead =
            spread(index, characters, radius) * Place::new(DVec3::new(0.0, 0.5, -2.5), DQuat::IDENTITY);
        let mut loose = prop(Shape::cuboid([1.0; 3]), ahead);
        loose.mass = Some(20.into());
        spec.props.push(loose);
    }
}

impl Scene {
    /// Every scene.
    pub const ALL: &[Self] =
        &[Self::Sphere, Self::Mesh, Self::Hopping, Self::Corner, Self::Idle, Self::Props];

    /// The level of [`Mesh`](Self::Mesh) at this many times its width, with as many triangles and obstacles to the square metre.
    pub fn wider_mesh(times: f64) -> Result<Course> {
        let radius = MESH_RADIUS * times;
        let mut spec = bare_sphere(radius);
        hills_among_obstacles(&mut spec, radius);
        Course::new(spec, &Settings::new()).map_err(Error::unplaced)
    }

    /// The level, and a start for each character that is clear of everything.
    pub(super) fn build(
        self,
        characters: usize,
        planets: usize,
        settings: &Settings,
    ) -> Result<(Course, Vec<Place>)> {
        let radius = match self {
            Self::Sphere | Self::Corner | Self::Idle | Self::Props => 100.0,
            Self::Mesh => MESH_RADIUS,
            Self::Hopping => 4.0,
        };
        let wedges = characters.min(MAX_WEDGES);
        let mut spec = bare_sphere(radius);
        spec.name = Some(self.to_string());
        match self {
            Self::Sphere | Self::Idle => {}
            Self::Props => crates(&mut spec, radius, characters),
            Self::Mesh => hills_among_obstacles(&mut spec, radius),
            Self::Hopping => lattice(&mut spec, radius, planets),
            Self::Corner => wedges_of_walls(&mut spec, radius, wedges),
        }
        let course = Course::new(spec, settings).map_err(Error::unplaced)?;

        let standing = f64::from(course.character().capsule.half_height());
        let start = |index: usize| {
            let (planet, slot, slots) = match self {
                Self::Sphere | Self::Mesh | Self::Idle | Self::Props => (0, index, characters),
                Self::Hopping => (index % planets, index * 7919 % characters, characters),
                Self::Corner => (0, index % wedges, wedges),
            };
            let mut place = course.bodies()[planet].place_at(0.0) * spread(slot, slots, radius + standing);
            // Down onto a hill, or up out of one or of a prop.
            for _ in 0..100 {
                let moment = Moment::of(&course, Row::new(0.0, place, Input::default()), 0.0);
                let in_a_prop = moment.gap < moment.clearance.min(0.0) - 1e-6;
                let has_settled = moment.clearance.abs() < 0.01 || place.position.length() > radius + 3.0;
                if in_a_prop {
                    place.position += place.rotation * DVec3::new(0.5, 0.0, 0.5);
                } else if has_settled && moment.clearance > -0.01 {
                    break;
                } else {
                    place.position += place.up() * -moment.clearance;
                }
            }
            place
        };
        Ok((course.clone(), (0..characters).map(start).collect()))
    }

    /// What a character is asked for. Each is out of step with the others, so that every tick is alike.
    pub(super) fn input(self, character: usize, time: f64) -> Input {
        let phase = |period: f64| (time / period + character as f64 * 0.618).fract();
        match self {
            Self::Idle => Input::default(),
            Self::Sphere | Self::Mesh | Self::Props => {
                Input::new(DVec2::Y, (character % 7) as f64 * 8.0 - 24.0, false)
            }
            Self::Hopping => Input::new(DVec2::Y, 20.0, phase(1.6) < 0.5),
            Self::Corner => {
                Input::new(if time > 0.5 && phase(1.5) < 0.1 { DVec2::NEG_Y } else { DVec2::Y }, 0.0, false)
            }
        }
    }
}
