//! The names that a course's arithmetic may use.

use std::collections::BTreeMap;
use std::ops::Range;

use super::expression::Expression;
use super::{Bounds, canonical};
use crate::{Error, Result};

/// Bounds the recursion through names that depend on each other.
const LONGEST_CHAIN: usize = 64;

/// A name, and the number or arithmetic that it stands for.
pub(crate) struct Definition {
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) bounds: Bounds,
    /// Where a file defines it.
    pub(crate) span: Option<Range<usize>>,
}

/// Names and their values.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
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
        let value = Expression::parse(&definition.text)
            .and_then(|expression| expression.evaluate(&mut |name| self.define(name, definitions, chain)))
            .and_then(|value| definition.bounds.check(&definition.name, value))
            .map_err(|error| definition.span.iter().cloned().fold(error, Error::at))?;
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

    pub(crate) fn evaluate(&self, text: &str) -> Result<f64> {
        Expression::parse(text)?.evaluate(&mut |name| self.get(name))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        self.values.iter().map(|(name, &value)| (name.as_str(), value))
    }
}
