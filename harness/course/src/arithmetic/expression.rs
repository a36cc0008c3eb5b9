//! Arithmetic in place of a number.

use std::f64::consts::PI;

use gravlab_core::Portable;
use winnow::ascii::{float, multispace0};
use winnow::combinator::{alt, delimited, opt, peek, preceded, repeat, separated};
use winnow::token::{one_of, take_while};
use winnow::{ModalResult, Parser};

use crate::error::{Error, Result};
use crate::names::choose;

/// Bounds the depth of nesting, and so of the parser's recursion.
const MAX_CHARACTERS: usize = 400;

type Function = fn(&[f64]) -> Option<f64>;

/// Angles are in degrees, as everywhere in files.
const FUNCTIONS: [(&str, Function); 10] = [
    // With one number, it is worked out from the character.
    ("hold", |_| None),
    ("sqrt", |arguments| one(arguments, f64::sqrt)),
    ("abs", |arguments| one(arguments, f64::abs)),
    ("round", |arguments| one(arguments, f64::round)),
    ("sin", |arguments| one(arguments, |angle| angle.to_radians().portable_sin())),
    ("cos", |arguments| one(arguments, |angle| angle.to_radians().portable_cos())),
    ("tan", |arguments| one(arguments, |angle| angle.to_radians().portable_tan())),
    ("atan", |arguments| one(arguments, |slope| slope.portable_atan().to_degrees())),
    ("min", |arguments| arguments.iter().copied().reduce(f64::min)),
    ("max", |arguments| arguments.iter().copied().reduce(f64::max)),
];

/// How long to hold a walk, so as to come to rest where an instant character does after so many `seconds`.
fn hold(seconds: f64, start_lag: f64, stop_lag: f64) -> f64 {
    let lags = start_lag + stop_lag;
    // In a shorter walk, it never gets up to speed.
    if seconds >= lags { seconds + start_lag - stop_lag } else { 2.0 * start_lag * (seconds / lags).sqrt() }
}

fn one(arguments: &[f64], function: fn(f64) -> f64) -> Option<f64> {
    if let [argument] = *arguments { Some(function(argument)) } else { None }
}

#[derive(Clone, Debug)]
pub(super) enum Expression {
    Number(f64),
    Name(String),
    Call(String, Vec<Expression>),
    Operation(char, Box<[Expression; 2]>),
}

impl Expression {
    pub(super) fn parse(text: &str) -> Result<Self> {
        if text.len() > MAX_CHARACTERS {
            return Err(Error::new(format!("arithmetic is limited to {MAX_CHARACTERS} characters"))
                .help("name its parts in [params]"));
        }
        sum.parse(text).map_err(|_| {
            Error::new(format!("`{text}` is not a number or arithmetic")).help(
                "write a number with a decimal point and no unit, or something like \"params.radius + 2\"",
            )
        })
    }

    pub(super) fn evaluate(&self, look_up: &mut dyn FnMut(&str) -> Result<f64>) -> Result<f64> {
        Ok(match self {
            Self::Number(number) => *number,
            Self::Name(name) if name.eq_ignore_ascii_case("pi") => PI,
            Self::Name(name) => look_up(name)?,
            Self::Call(name, arguments) if name.eq_ignore_ascii_case("hold") && arguments.len() == 1 => hold(
                arguments[0].evaluate(look_up)?,
                look_up("character.start_lag")?,
                look_up("character.stop_lag")?,
            ),
            Self::Call(name, arguments) => {
                let function = choose("function", name, FUNCTIONS)?;
                let values =
                    arguments.iter().map(|each| each.evaluate(look_up)).collect::<Result<Vec<_>>>()?;
                // `min` and `max` would hide a NaN.
                if values.iter().any(|value| value.is_nan()) {
                    return Ok(f64::NAN);
                }
                function(&values).ok_or_else(|| Error::new(format!("`{name}` takes one number")))?
            }
            Self::Operation(operator, operands) => {
                let (left, right) = (operands[0].evaluate(look_up)?, operands[1].evaluate(look_up)?);
                match operator {
                    '+' => left + right,
                    '-' => left - right,
                    '*' => left * right,
                    '/' => left / right,
                    _ => left.portable_powf(right),
                }
            }
        })
    }

    fn operation(left: Self, (operator, right): (char, Self)) -> Self {
        Self::Operation(operator, Box::new([left, right]))
    }
}

fn chain(
    input: &mut &str,
    operators: [char; 2],
    mut operand: fn(&mut &str) -> ModalResult<Expression>,
) -> ModalResult<Expression> {
    let first = operand.parse_next(input)?;
    let rest: Vec<_> = repeat(0.., (one_of(operators), operand)).parse_next(input)?;
    Ok(rest.into_iter().fold(first, Expression::operation))
}

fn sum(input: &mut &str) -> ModalResult<Expression> {
    chain(input, ['+', '-'], product)
}

fn product(input: &mut &str) -> ModalResult<Expression> {
    chain(input, ['*', '/'], power)
}

fn power(input: &mut &str) -> ModalResult<Expression> {
    if let Some(sign) = preceded(multispace0, opt(one_of(['+', '-']))).parse_next(input)? {
        return Ok(Expression::operation(Expression::Number(0.0), (sign, power(input)?)));
    }
    let number = preceded(peek(one_of(('0'..='9', '.'))), float).map(Expression::Number);
    let base = alt((number, delimited('(', sum, ')'), name_or_call)).parse_next(input)?;
    let exponent = preceded(multispace0, opt(('^', power))).parse_next(input)?;
    Ok(exponent.into_iter().fold(base, Expression::operation))
}

fn name_or_call(input: &mut &str) -> ModalResult<Expression> {
    let name = take_while(1.., |letter: char| letter.is_alphanumeric() || "_.".contains(letter))
        .parse_next(input)?
        .to_owned();
    let arguments =
        preceded(multispace0, opt(delimited('(', separated(1.., sum, ','), ')'))).parse_next(input)?;
    Ok(match arguments {
        Some(arguments) => Expression::Call(name, arguments),
        None => Expression::Name(name),
    })
}

#[cfg(test)]
mod tests;
