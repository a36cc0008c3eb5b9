//! Changing the course, and the character's own numbers.

use std::path::Path;

use gravlab_contestants::Registry;
use gravlab_course::{Course, FEEL_NUMBERS, ModelOptions, Result, Settings, feel_named, figure};

use super::{Mode, SUREST, Show};
use crate::level::Level;

impl Show {
    pub(crate) fn course_names(&self) -> Vec<String> {
        let own =
            Some(self.own.course.name()).filter(|&name| Course::built_in_names().all(|known| known != name));
        own.into_iter().map(str::to_owned).chain(Course::built_in_names().map(str::to_owned)).collect()
    }

    pub(crate) fn set_course(&mut self, name: &str) {
        match self.named(name, &self.settings) {
            Ok(course) => self.stage(course),
            Err(error) => self.refuse(&error),
        }
    }

    pub(crate) fn next_course(&mut self, step: isize) {
        let names = self.course_names();
        let index = names.iter().position(|name| name == self.course.name()).unwrap_or(0);
        self.set_course(&names[(index as isize + step).rem_euclid(names.len() as isize) as usize]);
    }

    /// Opens the user's level or settings. A model goes straight into play.
    pub(crate) fn open(&mut self, path: &Path, options: ModelOptions) {
        match Level::open(path, options, &self.settings) {
            Ok(level) => {
                self.mode = if level.model.is_some() { Mode::Play } else { Mode::Course };
                let is_another = self.model().is_none_or(|(shown, _)| shown != path);
                self.own = level;
                if is_another && self.own.model.is_some() {
                    self.focus_on(SUREST);
                }
                self.stage(self.own.course.clone());
            }
            Err(error) => {
                match Settings::load(path).and_then(|own| Ok((self.defaults.configured(&own)?, own))) {
                    Ok((registry, settings)) => self.take_up(registry, settings),
                    Err(_) => self.refuse(&error),
                }
            }
        }
    }

    /// Takes the settings of a file in place of its own.
    fn take_up(&mut self, registry: Registry, settings: Settings) {
        let course = match self.named(self.course.name(), &settings) {
            Ok(course) => course,
            Err(error) => return self.refuse(&error),
        };
        for take in &mut self.takes {
            take.contestant = registry.get(take.contestant.name()).unwrap_or(&take.contestant).clone();
        }
        self.registry = registry;
        self.restage(course, settings);
        self.notice = "Those settings are now in use.".into();
    }

    /// Adds that contestant, if it is not shown.
    pub(crate) fn focus_on(&mut self, name: &str) {
        if self.take_named(name).is_none() {
            self.toggle(name);
        }
        self.focus = self.take_named(name).unwrap_or(self.focus);
    }

    /// The model that is shown, if one is.
    pub(crate) fn model(&self) -> Option<(&Path, ModelOptions)> {
        let (path, options) =
            self.own.model.as_ref().filter(|_| self.own.course.name() == self.course.name())?;
        Some((path, *options))
    }

    /// Sets a number such as `character.speed`, for this course and those that follow.
    pub(crate) fn set_number(&mut self, key: &str, value: f32) {
        self.change(
            self.settings_without(|known| known == key)
                .and_then(|others| others.set_from(key, value, "its slider")),
        );
    }

    /// Gives the character the next preset feel, in place of any of its own.
    pub(crate) fn next_feel(&mut self) {
        let is_of_feel =
            |key: &str| key == "character.feel" || FEEL_NUMBERS.iter().any(|number| number.name() == key);
        let current = self.settings.get("character.feel").and_then(|name| feel_named(name).ok());
        let (name, _) = current.unwrap_or(self.course.character().feel).next_preset();
        self.change(self.settings_without(is_of_feel).and_then(|others| others.set("character.feel", name)));
    }

    pub(crate) fn reset_character(&mut self) {
        self.change(self.settings_without(|key| key.starts_with("character.")));
    }

    pub(super) fn settings_without(&self, is_dropped: impl Fn(&str) -> bool) -> Result<Settings> {
        let mut kept = self.settings.iter().filter(|(key, _)| !is_dropped(key));
        kept.try_fold(Settings::new(), |kept, (key, value)| kept.set(key, value))
    }

    /// Says what is odd about the level.
    pub(super) fn introduce(&mut self) {
        let scale = self.model().and_then(|(_, options)| options.scale).filter(|&scale| scale != 1.0);
        let scaled = scale.map(|scale| format!("The model is at {} times its own size.", figure(scale)));
        self.notice = scaled.iter().chain(self.course.warnings()).cloned().collect::<Vec<_>>().join(" ");
    }

    fn named(&self, name: &str, settings: &Settings) -> Result<Course> {
        if name == self.own.course.name() {
            self.own.course.with_only(settings)
        } else {
            Course::load(name, settings)
        }
    }

    fn change(&mut self, settings: Result<Settings>) {
        match settings.and_then(|settings| Ok((self.named(self.course.name(), &settings)?, settings))) {
            Ok((course, settings)) => self.restage(course, settings),
            Err(error) => self.refuse(&error),
        }
    }

    /// The same course under new settings. If it was paused, it stays at that time.
    fn restage(&mut self, course: Course, settings: Settings) {
        let (time, was_paused) = (self.time, self.paused);
        self.settings = settings;
        self.stage(course);
        if was_paused {
            self.seek(time);
        }
    }

    fn stage(&mut self, course: Course) {
        self.leave_play();
        self.orbit.take_if(|_| course.name() != self.course.name());
        (self.course, self.error) = (course, None);
        self.edition += 1;
        self.restart();
        self.introduce();
    }
}
