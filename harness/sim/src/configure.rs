//! A contestant's settings, as text.

use gravlab_core::DownRule;
use gravlab_core::settings::{Setting, Value};
use gravlab_course::{Bounds, Error, Result, Scope, Settings, choose, same_name};
use serde::Serialize;

use crate::contestant::Contestant;

/// One of a contestant's settings, as `gravlab list` shows it.
#[derive(Clone, Debug, Serialize)]
pub struct Description {
    /// Its name.
    pub key: &'static str,
    /// What it is now.
    pub value: String,
    /// Its range and unit, or its options.
    pub accepts: String,
    /// What it does.
    pub about: &'static str,
}

impl Contestant {
    /// Changes one setting, given as it would be after `--set`.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let what = format!("setting of {}", self.name());
        let setting = choose(&what, key, self.settings().into_iter().map(|setting| (setting.key, setting)))?;
        match setting.value {
            Value::Number(mut number) => {
                // Through text, so that a bound of 0.1 in single precision still admits 0.1.
                let [least, most] = [number.range.start(), number.range.end()]
                    .map(|bound| bound.to_string().parse().unwrap_or(f64::NAN));
                let value = Scope::default().evaluate(value)?;
                number.set(Bounds::new(least, most, number.unit).check(key, value)? as f32);
            }
            Value::Choice(choice) => {
                let options = choice.options().iter().map(|&option| (option, option));
                choice.select(choose("value", value, options)?);
            }
            _ => return Err(Error::new(format!("`{key}` cannot be set from text"))),
        }
        Ok(())
    }

    /// The same contestant with those of the settings that name it, or that name its technique.
    pub fn configured(&self, settings: &Settings) -> Result<Self> {
        let mut configured = self.clone();
        for assignment in settings.for_contestants() {
            if let Some(key) = self.own_key(&assignment.key) {
                configured.set(key, &assignment.value).map_err(|error| assignment.blame(error))?;
            }
        }
        Ok(configured)
    }

    /// What follows the dot in `NAME.key`, if NAME is its own. A pairing also takes the settings of its technique's rule for down.
    pub fn own_key<'a>(&self, key: &'a str) -> Option<&'a str> {
        let (name, key) = key.rsplit_once('.')?;
        let is_of_the_rule = |mut rule: Box<dyn DownRule>| {
            rule.down_settings().iter().any(|setting| same_name(setting.key, key))
        };
        let is_inherited = || !self.is_pairing() || self.rule().is_some_and(is_of_the_rule);
        (same_name(self.name(), name) || (same_name(self.technique(), name) && is_inherited())).then_some(key)
    }

    /// Each of its settings, in words.
    pub fn describe(&self) -> Vec<Description> {
        let describe = |Setting { key, about, value, .. }| {
            let (value, accepts) = match value {
                Value::Number(number) => {
                    let accepts =
                        format!("{} to {} {}", number.range.start(), number.range.end(), number.unit);
                    // Six figures hide the rounding between radians and degrees.
                    let rounded = format!("{:.5e}", number.get()).parse().unwrap_or(f64::NAN);
                    (rounded.to_string(), accepts.trim_end().to_owned())
                }
                Value::Choice(choice) => (choice.selected().to_owned(), choice.options().join(", ")),
                _ => Default::default(),
            };
            Description { key, value, accepts, about }
        };
        self.clone().settings().into_iter().map(describe).collect()
    }
}
