//! A model as a level, by the marks on its nodes and by what the user says of the rest.

use std::path::Path;

use gravlab_core::field::Aim;
use gravlab_core::solid::Side;
use gravlab_model::Part;

use crate::arithmetic::Bounds;
use crate::check;
use crate::error::{Error, Result};
use crate::geometry::{SurfaceCache, UNMARKED, degrees_from_rotation};
use crate::model::{Course, Origin};
use crate::settings::Settings;
use crate::spec::{CourseSpec, Down, Planet, Prop, Shape, Start};

/// What a user has said about how to read a model.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct ModelOptions {
    /// Metres for each of the model's units [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", allow_negative_numbers = true))]
    pub scale: Option<f64>,
    /// Where a planet's gravity points, unless its mark says [default: surface]
    #[cfg_attr(feature = "clap", arg(long, value_enum, ignore_case = true))]
    pub down: Option<Down>,
    /// Walk on the inside of a model that has no marked planets
    #[cfg_attr(feature = "clap", arg(long))]
    pub hollow: bool,
}

impl ModelOptions {
    /// With the defaults for what was not said.
    pub fn unmarked(self) -> Result<Unmarked> {
        Ok(Unmarked {
            scale: Bounds::SCALE.check("--scale", self.scale.unwrap_or(1.0))?,
            down: self.down.unwrap_or_default(),
            side: if self.hollow { Side::Inside } else { Side::Outside },
        })
    }

    /// Refuses any of them, since a course says these things itself.
    pub fn check_for_a_course(self) -> Result<()> {
        if self == Self::default() {
            return Ok(());
        }
        Err(Error::new("--scale, --down and --hollow are for a model, and this is a course")
            .help("change its `scale`, `down` or `hollow` in its file"))
    }
}

/// How a model is read where its marks do not say.
#[derive(Clone, Copy, Debug)]
pub struct Unmarked {
    /// Metres for each of its units.
    pub scale: f64,
    /// A planet's down.
    pub down: Down,
    /// The side of it that is walked on, if no node is marked as a planet.
    pub side: Side,
}

impl Course {
    /// A glTF, GLB or OBJ model as a level, by its marks. `scale` is the metres in each of its units, and
    /// `down` is for the planets whose marks do not say.
    pub fn from_model(path: impl AsRef<Path>, scale: f64, down: Down) -> Result<Self> {
        let usual = Unmarked { scale: Bounds::SCALE.check("scale", scale)?, down, side: Side::Outside };
        Ok(Self::of_model(path.as_ref(), usual, &Settings::new())?.0)
    }

    /// A model as a course with nothing to do, and with its start nowhere in particular. With it comes
    /// any name that looks as if it was meant to be a mark.
    ///
    /// What has no mark is a prop, or the one planet if no node is marked as one.
    pub fn of_model(path: &Path, usual: Unmarked, settings: &Settings) -> Result<(Self, Option<String>)> {
        let surfaces = SurfaceCache::default();
        let model = surfaces.model(path, usual.scale)?;
        let has_marks = model.parts().any(|(_, mark, _)| mark.is_some());
        let rest = Part::unmarked(model.parts().filter_map(|(_, mark, _)| mark), usual.side == Side::Inside);
        let (mut planets, mut props) = (Vec::new(), Vec::new());
        for (name, mark, place) in model.parts() {
            let file = path.display().to_string();
            let shape =
                Shape::Mesh { file, scale: Some(usual.scale.into()), part: has_marks.then(|| name.into()) };
            let name = Some(if name == UNMARKED { "model" } else { name }.to_owned());
            let (position, rotation) = (place.position.into(), degrees_from_rotation(place.rotation).into());
            let prop = Prop { name: name.clone(), position, rotation, ..Prop::new(shape.clone()) };
            match mark.unwrap_or(rest) {
                Part::Planet { down, hollow, strength } => planets.push(Planet {
                    down: down.map_or(usual.down, intended),
                    strength: (strength != 1.0).then(|| f64::from(strength).into()),
                    hollow,
                    name,
                    position: prop.position,
                    rotation: prop.rotation,
                    ..Planet::new(shape)
                }),
                Part::Prop { wall_jump } => props.push(Prop { wall_jump, ..prop }),
                Part::Loose { mass } => props.push(Prop { mass: Some(f64::from(mass).into()), ..prop }),
                Part::Decor => {}
            }
        }
        let first = planets.first().cloned().ok_or_else(|| {
            Error::file("read", path, "every node is marked, and none as a planet")
                .help("end the name of the ground with `-planet`")
        })?;
        let mut spec = CourseSpec::new(1, first, Start { inside: true, ..Start::new([0, 0, 0]) });
        (spec.planets, spec.props) = (planets, props);
        // Without marks the whole is read afresh, and these triangles need not be kept.
        let surfaces = if has_marks { surfaces } else { SurfaceCache::default() };
        let names: Vec<_> = spec.props.iter().map(|prop| prop.name.clone().unwrap_or_default()).collect();
        check::course(Origin { spec: spec.into(), surfaces, ..Origin::default() }, settings)
            .map(|course| (course, model.doubtful.clone()))
            .map_err(|error| {
                match error.item_of("prop").and_then(|index| names.get(index)) {
                    Some(name) => error.help(format!("that is `{name}`, in {}", path.display())),
                    None => error,
                }
                .unplaced()
            })
    }
}

fn intended(aim: Aim) -> Down {
    match aim {
        Aim::Centre => Down::Centre,
        Aim::Flat => Down::Flat,
        _ => Down::Surface,
    }
}
