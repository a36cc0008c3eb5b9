//! A number that may not have been worked out yet.

use std::fmt;

use derive_more::From;
use gravlab_core::glam::DVec3;
use serde::{Deserialize, Deserializer, Serialize, de};

/// A number in a course.
#[derive(Clone, Debug, PartialEq, From, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Number {
    /// Just that.
    #[from(f64, i32)]
    Plain(f64),
    /// Arithmetic over the course's own numbers, such as `params.radius + 2`.
    #[from(&str)]
    Arithmetic(String),
}

/// Three [`Number`]s: X, Y and Z.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Vector(pub [Number; 3]);

impl Default for Number {
    fn default() -> Self {
        Self::Plain(0.0)
    }
}

impl<T: Into<Number>> From<[T; 3]> for Vector {
    fn from(parts: [T; 3]) -> Self {
        Self(parts.map(Into::into))
    }
}

impl From<DVec3> for Vector {
    fn from(vector: DVec3) -> Self {
        vector.to_array().into()
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NumberVisitor)
    }
}

/// A derived, untagged enum could not say what it expected.
struct NumberVisitor;

impl de::Visitor<'_> for NumberVisitor {
    type Value = Number;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a number, or arithmetic in quotes")
    }

    fn visit_f64<E>(self, number: f64) -> Result<Number, E> {
        Ok(number.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Number, E> {
        Ok((number as f64).into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Number, E> {
        Ok((number as f64).into())
    }

    fn visit_str<E>(self, arithmetic: &str) -> Result<Number, E> {
        Ok(arithmetic.into())
    }
}
