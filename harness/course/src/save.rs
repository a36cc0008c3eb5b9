//! A course as a file that stands alone.

use std::path::{Path, PathBuf};

use gravlab_core::glam::{DVec2, DVec3};

use crate::check::model_path;
use crate::error::Result;
use crate::geometry::degrees_from_rotation;
use crate::model::{Course, Input};
use crate::names::canonical;
use crate::settings::character_numbers;
use crate::spec;
use crate::spec::{CourseSpec, Expect, Shape};

/// The way to a file from a folder, which need not exist yet, with `/` between its parts.
pub fn path_from(folder: &Path, file: &Path) -> String {
    // `..` leads from where a linked folder really is.
    let real = |path: &Path| {
        let path = Path::new(".").join(path);
        let below = |known: &Path| Some(known.canonicalize().ok()?.join(path.strip_prefix(known).ok()?));
        path.ancestors().find_map(below).unwrap_or(path.clone())
    };
    let file = real(file.parent().unwrap_or(file)).join(file.file_name().unwrap_or_default());
    let relative = pathdiff::diff_paths(&file, real(folder)).unwrap_or(file);
    relative.display().to_string().replace(std::path::MAIN_SEPARATOR, "/")
}

impl Course {
    /// Its spec, with the settings that it was loaded with written in and the paths of its models made
    /// absolute. Saved anywhere and loaded with no settings, that is this course again, but for
    /// what it is [given](Self::given), which no course file says.
    pub fn to_standalone(&self) -> CourseSpec {
        self.with_models_at(|path| std::path::absolute(&path).unwrap_or(path).display().to_string())
    }

    /// As [`to_standalone`](Self::to_standalone), for a file in `folder`. Its models'
    /// paths are relative, so the two can be moved or committed together.
    pub fn to_standalone_in(&self, folder: &Path) -> CourseSpec {
        self.with_models_at(|path| path_from(folder, &path))
    }

    fn with_models_at(&self, name: impl Fn(PathBuf) -> String) -> CourseSpec {
        let mut spec = self.spec().clone();
        spec.name = Some(self.name().into());
        self.write_settings_into(&mut spec);
        let of_props = spec.props.iter_mut().map(|prop| &mut prop.shape);
        for shape in spec.planets.iter_mut().map(|planet| &mut planet.shape).chain(of_props) {
            if let Shape::Mesh { file, .. } = shape {
                *file = name(model_path(&self.0.origin.folder, file));
            }
        }
        spec
    }

    /// The text of a course file with this one's level, start and numbers, but these inputs: one
    /// for each tick. It has no pilot and no checkpoints, and expects only what every course does.
    pub fn with_inputs(&self, name: &str, about: &str, inputs: &[Input]) -> Result<String> {
        let mut spec = self.to_standalone();
        spec.play(inputs, self.tick_rate());
        (spec.name, spec.about) = (Some(name.into()), about.into());
        (spec.tags, spec.pilot, spec.checkpoints, spec.expect) =
            (Vec::new(), None, Vec::new(), Expect::new());
        Ok(spec.to_toml())
    }

    fn write_settings_into(&self, spec: &mut CourseSpec) {
        let (parts, settings) = (&self.0, self.settings());
        let changed =
            |name: &str| settings.get(name).and_then(|_| parts.scope.get(name).ok()).map(Into::into);
        spec.duration = changed("duration").unwrap_or(spec.duration.clone());
        spec.tick_rate = changed("tick_rate").or(spec.tick_rate.take());
        for (name, number) in &mut spec.params {
            *number = changed(&format!("params.{name}")).unwrap_or(number.clone());
        }
        for number in character_numbers() {
            let given = (number.given)(&mut spec.character);
            *given = changed(&number.name()).or(given.take());
        }
        spec.character.air_jumps = changed("character.air_jumps").or(spec.character.air_jumps.take());
        spec.character.feel = settings.get("character.feel").map(canonical).or(spec.character.feel.take());
        spec.character.wall_jumps = parts.character.wall_jumps;
        if settings.get("character.plane").is_some() {
            spec.character.plane = Some(settings.vector("character.plane").into());
        }
        if settings.get("start.nudge").is_some() {
            spec.start.nudge = settings.vector("start.nudge").into();
        }
        if settings.iter().any(|(key, _)| canonical(key).starts_with("world.")) {
            let (start, later) = (parts.world.at(0.0), parts.world.at(1.0));
            spec.world.rotation = degrees_from_rotation(start.rotation).into();
            spec.world.position = start.position.into();
            spec.world.velocity = (later.position - start.position).into();
        }
    }
}

impl spec::Start {
    /// The start in `course` of a capsule whose centre is at `centre` in the world, at time zero.
    pub fn centred(course: &Course, centre: DVec3, up: DVec3, facing: DVec3) -> Self {
        let file = course.world_at(0.0).inverse();
        let soles = file.to_world(centre - up * f64::from(course.character().capsule.half_height()));
        Self {
            up: Some((file.rotation * up).into()),
            facing: Some((file.rotation * facing).into()),
            ..Self::new(soles)
        }
    }
}

impl CourseSpec {
    /// Replaces its inputs with these, one for each tick, and makes it last as long as they do.
    pub fn play(&mut self, inputs: &[Input], tick_rate: f64) {
        let time_of = |tick: usize| (tick as f64 / tick_rate).into();
        self.duration = time_of(inputs.len().max(1));
        self.inputs.clear();
        let mut tick = 0;
        for held in inputs.chunk_by(Input::eq) {
            let (Input { walk, turn, jump, stick, thrust }, from) = (held[0], time_of(tick));
            tick += held.len();
            if held[0] != Input::default() {
                // In a trace, the walk is what the stick came to.
                let stick = if walk == DVec2::ZERO { stick } else { DVec2::ZERO };
                let [walk, stick] = [walk, stick].map(|pair| pair.to_array().map(Into::into));
                let (to, turn, thrust) = (Some(time_of(tick)), turn.into(), thrust.into());
                self.inputs.push(spec::Input { from, to, every: None, walk, turn, jump, stick, thrust });
            }
        }
    }
}
