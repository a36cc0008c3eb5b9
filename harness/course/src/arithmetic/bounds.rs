//! The values that a number may take.

use std::fmt;

use crate::error::{Error, Result};

/// An inclusive range, with the unit to name in an error.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    least: f64,
    most: f64,
    unit: &'static str,
    whole: bool,
}

impl Bounds {
    /// Any number that arithmetic can be trusted with.
    pub const ANY: Self = Self::new(-1e12, 1e12, "");
    /// Metres for each unit of a model.
    pub const SCALE: Self = Self::new(1e-6, 1e6, "");
    /// A coordinate. Single precision is already useless well inside this.
    pub(crate) const PLACE: Self = Self::new(-1e7, 1e7, "m");
    pub(crate) const LENGTH: Self = Self::new(0.001, 1e6, "m");
    pub(crate) const VELOCITY: Self = Self::new(-1e4, 1e4, "m/s");
    pub(crate) const ANGLE: Self = Self::new(-1e6, 1e6, "degrees");
    pub(crate) const TURN_RATE: Self = Self::new(-1e5, 1e5, "degrees/s");
    pub(crate) const TIME: Self = Self::new(0.0, 1e12, "s");
    pub(crate) const PERIOD: Self = Self::new(0.001, 1e12, "s");

    /// Any number from `least` to `most`.
    pub const fn new(least: f64, most: f64, unit: &'static str) -> Self {
        Self { least, most, unit, whole: false }
    }

    /// Whole numbers only.
    pub const fn count(least: u32, most: u32) -> Self {
        Self { least: least as f64, most: most as f64, unit: "", whole: true }
    }

    /// Whole numbers only, of either sign.
    pub(crate) const fn integer(least: i32, most: i32) -> Self {
        Self { least: least as f64, most: most as f64, unit: "", whole: true }
    }

    /// `value`, if the key called `name` may have it.
    pub fn check(self, name: &str, value: f64) -> Result<f64> {
        if (self.least..=self.most).contains(&value) && !(self.whole && value.fract() != 0.0) {
            return Ok(value);
        }
        let kind = if self.whole { "a whole number" } else { "a number" };
        let shown = if value.abs() > 1e15 { format!("{value:e}") } else { value.to_string() };
        Err(Error::new(format!("`{name}` cannot be {shown}")).help(format!("give {kind} from {self}")))
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(format!("{} to {} {}", self.least, self.most, self.unit).trim_end())
    }
}
