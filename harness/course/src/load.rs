//! The ways of getting a [`Course`]: by name, from a file, from code, or from another.

use std::path::Path;
use std::sync::Arc;

use crate::caps::TEXT_MEGABYTES;
use crate::error::{Error, Result};
use crate::exported::Exported;
use crate::geometry::{body_meshes, is_model};
use crate::given::Given;
use crate::model::{Course, Origin};
use crate::names::same_name;
use crate::settings::Settings;
use crate::source::Source;
use crate::spec::{CourseSpec, Shape};
use crate::{builtin, check, document};

impl Course {
    /// Checks a course that code has built. Its models are found from the current folder.
    pub fn new(spec: CourseSpec, settings: &Settings) -> Result<Self> {
        check::course(Origin { spec: spec.into(), ..Origin::default() }, settings)
    }

    /// A built-in course by name, or a course file or an export's folder by path.
    pub fn load(name_or_path: &str, settings: &Settings) -> Result<Self> {
        let path = Path::new(name_or_path);
        if let Some((name, text)) = built_in_named(name_or_path) {
            return Self::from_text(&format!("{name}.toml"), text, settings);
        }
        if let Some(file) = Exported::file_in(path) {
            return Self::from_export(path, &file, settings);
        }
        if path.is_dir() {
            return Err(Error::file(
                "run",
                path,
                format!("it is a folder, and has no {} as an export does", Exported::FILE),
            )
            .help("name a course file in it, or a folder that `gravlab export` wrote for one course"));
        }
        let looks_like_a_name = path.extension().is_none() && path.components().count() <= 1;
        if looks_like_a_name && !path.is_file() {
            let error = Error::unknown("course", name_or_path, Self::built_in_names());
            return Err(error.help("`gravlab list` shows them all; a path to a course file works too"));
        }
        if is_model(path) {
            return Err(Error::file("run", path, "it is a model, and not a course")
                .help("`gravlab explore` and `gravlab-view` take a model; a course names one with `shape = { kind = \"mesh\", file = ... }`"));
        }
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv")) {
            return Err(Error::file("run", path, "it is a trace, and not a course")
                .help("write `gravlab score COURSE TRACE`"));
        }
        check::course(origin(Source::read(path, TEXT_MEGABYTES)?, Some(path))?, settings)
    }

    /// A course from TOML text. Errors call it `file_name`, and its models are found from the
    /// current folder.
    pub fn from_text(file_name: &str, text: &str, settings: &Settings) -> Result<Self> {
        check::course(origin(Source::new(file_name, text), None)?, settings)
    }

    fn from_export(folder: &Path, file: &Path, settings: &Settings) -> Result<Self> {
        let Exported { name, axes, given, source, .. } = Exported::read(file)?;
        let Some(text) = source else {
            if Self::built_in_names().any(|known| known == name) {
                return Self::load(&name, settings);
            }
            return Err(Error::file("read", file, "it does not hold its course")
                .help(format!("name the file of `{name}` instead, or export that again")));
        };
        let given = given.filter(|given| given != Given::default().name());
        let remembered =
            given.into_iter().try_fold(Settings::new(), |none, given| none.set("given", given))?;
        let source = Source::new(&format!("the `source` in {}", file.display()), &text);
        let mut origin = Origin { folder: folder.into(), ..origin(source, Some(folder))? };
        // The level that the other engine played is the one to judge by, whatever has become of its models.
        let of_props = origin.spec.props.iter().map(|prop| &prop.shape);
        let mut shapes = origin.spec.planets.iter().map(|planet| &planet.shape).chain(of_props);
        if shapes.any(|shape| matches!(shape, Shape::Mesh { .. })) {
            origin.exported =
                body_meshes(&folder.join(Exported::LEVEL), Exported::node_turn(axes.unwrap_or_default()))
                    .map_err(|error| error.help("put that file back, or run `gravlab export` again"))?;
        }
        check::course(origin, &remembered.and(settings))
    }

    /// Every built-in course.
    pub fn built_in(settings: &Settings) -> Result<Vec<Self>> {
        Self::built_in_names().map(|name| Self::load(name, settings)).collect()
    }

    /// Every built-in course and trial, with its own numbers.
    pub fn embedded() -> Result<Vec<Self>> {
        let all = builtin::ALL.iter().chain(builtin::TRIALS);
        all.map(|(name, _)| Self::load(name, &Settings::new())).collect()
    }

    /// Whether [`load`](Self::load) takes this for a name, and not for a path.
    pub fn is_built_in(name: &str) -> bool {
        built_in_named(name).is_some()
    }

    /// The name of every built-in course.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        builtin::ALL.iter().map(|&(name, _)| name)
    }

    /// The same course with these settings on top of those it was loaded with.
    pub fn with(&self, settings: &Settings) -> Result<Self> {
        check::course(self.0.origin.clone(), &self.settings().clone().and(settings))
    }

    /// The same course with these settings in place of those it was loaded with.
    pub fn with_only(&self, settings: &Settings) -> Result<Self> {
        check::course(self.0.origin.clone(), settings)
    }

    /// The course that `edit` makes of this one, with the same settings. They share their models.
    pub fn edited(&self, edit: impl FnOnce(&mut CourseSpec)) -> Result<Self> {
        let mut spec = self.spec().clone();
        spec.name = Some(self.name().into());
        edit(&mut spec);
        let origin = Origin { spec: Arc::new(spec), source: None, path: None, ..self.0.origin.clone() };
        check::course(origin, self.settings())
    }
}

fn built_in_named(name: &str) -> Option<(&'static str, &'static str)> {
    builtin::ALL.iter().chain(builtin::TRIALS).find(|(known, _)| same_name(known, name)).copied()
}

fn origin(source: Source, path: Option<&Path>) -> Result<Origin> {
    let spec = Arc::new(document::read(&source)?);
    let folder = path.and_then(Path::parent).unwrap_or("".as_ref()).into();
    Ok(Origin { spec, source: Some(source), path: path.map(Into::into), folder, ..Origin::default() })
}
