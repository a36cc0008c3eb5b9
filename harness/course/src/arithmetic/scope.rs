//! The names that a course's arithmetic may use.

use std::collections::BTreeMap;

use gravlab_core::glam::DVec3;

use super::bounds::Bounds;
use super::expression::Expression;
use super::number::{Number, Vector};
use crate::error::{Error, Result, under};
use crate::names::canonical;

/// Bounds the recursion through names that depend on each other.
const LONGEST_CHAIN: usize = 64;

/// A name, and the number or arithmetic that it stands for.
pub(crate) struct Definition {
    pub(crate) name: String,
    pub(crate) number: Number,
    pub(crate) bounds: Bounds,
    /// Whether the course itself gives it, and so an error can point there.
    pub(crate) is_in_course: bool,
}

impl Definition {
    /// Points an error at this definition, unless it points at one that this depends on.
    fn blame(&self, error: Error) -> Error {
        match self.name.split_once('.') {
            _ if !self.is_in_course || !error.key_path().is_empty() => error,
            Some((table, key)) => error.under(key).under(table),
            None => error.under(&self.name),
        }
    }
}

/// Names and their values.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    values: BTreeMap<String, f64>,
}

impl Scope {
    /// Evaluates definitions that may refer to each other in any order. Of two with one name, the
    /// later counts.
    pub(crate) fn resolve(definitions: Vec<Definition>) -> Result<Self> {
        let definitions: BTreeMap<_, _> =
            definitions.into_iter().map(|each| (canonical(&each.name), each)).collect();
        let mut scope = Self::default();
        for name in definitions.keys() {
            scope.define(name, &definitions, &mut Vec::new())?;
        }
        Ok(scope)
    }

    fn define(
        &mut self,
        name: &str,
        definitions: &BTreeMap<String, Definition>,
        chain: &mut Vec<String>,
    ) -> Result<f64> {
        let key = canonical(name);
        if let Some(&value) = self.values.get(&key) {
            return Ok(value);
        }
        let definition =
            definitions.get(&key).ok_or_else(|| Error::unknown("name", name, definitions.keys()))?;
        if chain.contains(&key) || chain.len() > LONGEST_CHAIN {
            return Err(Error::new(format!(
                "`{name}` depends on itself, or on over {LONGEST_CHAIN} names in a row"
            ))
            .help(format!("give a plain number to one of {}", chain.join(", "))));
        }
        chain.push(key.clone());
        let value = work_out(&definition.number, &mut |name| self.define(name, definitions, chain))
            .and_then(|value| definition.bounds.check(&definition.name, value))
            .map_err(|error| definition.blame(error))?;
        chain.pop();
        self.values.insert(key, value);
        Ok(value)
    }

    pub(crate) fn get(&self, name: &str) -> Result<f64> {
        self.values
            .get(&canonical(name))
            .copied()
            .ok_or_else(|| Error::unknown("name", name, self.values.keys()))
    }

    /// Works out some arithmetic.
    pub fn evaluate(&self, text: &str) -> Result<f64> {
        work_out(&text.into(), &mut |name| self.get(name))
    }

    /// Works out the number at `key`, and holds it to its bounds.
    pub fn number(&self, key: &str, number: &Number, bounds: Bounds) -> Result<f64> {
        under(key, || self.bounded(key, number, bounds))
    }

    /// As [`number`](Self::number), for a key that may be left out.
    pub fn optional(&self, key: &str, number: &Option<Number>, bounds: Bounds) -> Result<Option<f64>> {
        number.as_ref().map(|number| self.number(key, number, bounds)).transpose()
    }

    /// As [`number`](Self::number), for an item of the list at `key`. The caller places the error.
    pub fn bounded(&self, key: &str, number: &Number, bounds: Bounds) -> Result<f64> {
        bounds.check(key, work_out(number, &mut |name| self.get(name))?)
    }

    /// As [`bounded`](Self::bounded), for each of several.
    pub(crate) fn each<const N: usize>(
        &self,
        key: &str,
        numbers: &[Number; N],
        bounds: Bounds,
    ) -> Result<[f64; N]> {
        let mut values = [0.0; N];
        for (index, number) in numbers.iter().enumerate() {
            values[index] = self.bounded(key, number, bounds).map_err(|error| error.in_item(index))?;
        }
        Ok(values)
    }

    pub(crate) fn vector(&self, key: &str, vector: &Vector, bounds: Bounds) -> Result<DVec3> {
        under(key, || self.each(key, &vector.0, bounds).map(DVec3::from))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        self.values.iter().map(|(name, &value)| (name.as_str(), value))
    }
}

fn work_out(number: &Number, look_up: &mut dyn FnMut(&str) -> Result<f64>) -> Result<f64> {
    match number {
        Number::Plain(value) => Ok(*value),
        // `nan` and `inf` are numbers, which their bounds refuse, and not unknown names.
        Number::Arithmetic(text) => {
            text.trim().parse().or_else(|_| Expression::parse(text)?.evaluate(look_up))
        }
    }
}
