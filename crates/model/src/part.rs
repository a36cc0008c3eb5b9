//! What a node of a model is in its level, as its name or its custom properties say.

use gravlab_core::field::Aim;
use serde_json::Value;

/// The custom property that holds a node's words.
const WORDS_KEY: &str = "gravlab";
/// The one that holds a loose prop's mass, kg.
const MASS_KEY: &str = "gravlab_mass";
/// The one that holds a planet's strength.
const STRENGTH_KEY: &str = "gravlab_strength";

const USUAL_MASS: f32 = 20.0;

/// What a marked node, with the unmarked nodes under it, is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// Gravity pulls toward it.
    Planet {
        /// Where that points, if the mark says.
        down: Option<Aim>,
        /// Whether it is walked on from inside.
        hollow: bool,
        /// Multiplies gravity.
        strength: f32,
    },
    /// A fixed obstacle.
    Prop {
        /// Whether it allows a wall jump.
        wall_jump: bool,
    },
    /// A body that falls and can be pushed.
    Loose {
        /// In kg.
        mass: f32,
    },
    /// It is only seen.
    Decor,
}

impl Part {
    /// The mark on a node, if it has one. A property overrides the name. The error says how to mend it.
    pub fn of(name: &str, properties: &Value) -> Result<Option<Self>, String> {
        let within = |key: &str, value: &Value, most: f64| {
            let mend = || format!("`{name}` has a `{key}` that is not a number from 0.001 to {most}");
            value
                .as_f64()
                .filter(|value| (0.001..=most).contains(value))
                .map(|value| value as f32)
                .ok_or_else(mend)
        };
        let mut part = match properties.get(WORDS_KEY).map(|words| words.as_str().unwrap_or_default()) {
            None => Self::from_words(name),
            Some(words) => Some(Self::from_words(words).ok_or_else(|| {
                format!(
                    "`{name}` has `{WORDS_KEY}` set to `{words}`; give it prop, walljump, loose, decor, or planet \
                     and then any of surface, centre, flat and hollow"
                )
            })?),
        };
        if let Some(mass) = properties.get(MASS_KEY) {
            if !matches!(part, None | Some(Self::Loose { .. })) {
                return Err(format!("`{name}` is not loose, so remove its `{MASS_KEY}`"));
            }
            part = Some(Self::Loose { mass: within(MASS_KEY, mass, 1e6)? });
        }
        if let Some(given) = properties.get(STRENGTH_KEY) {
            let Some(Self::Planet { strength, .. }) = &mut part else {
                return Err(format!("`{name}` has a `{STRENGTH_KEY}`, so mark it as a planet"));
            };
            *strength = within(STRENGTH_KEY, given, 1000.0)?;
        }
        Ok(part)
    }

    /// What has no mark, in a model with these marks: a prop, or the one planet if nothing is marked as one.
    pub fn unmarked(mut marks: impl Iterator<Item = Self>, hollow: bool) -> Self {
        if marks.any(|mark| matches!(mark, Self::Planet { .. })) {
            Self::Prop { wall_jump: false }
        } else {
            Self::Planet { down: None, hollow, strength: 1.0 }
        }
    }

    /// Only the last words count, so that `prop_plane` and `flat_rock` are plain names.
    fn from_words(text: &str) -> Option<Self> {
        let (mut down, mut hollow) = (None, false);
        let text = text.to_lowercase();
        // Blender numbers its copies, as in `Moon-planet.001`.
        for word in text.rsplit(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()) {
            match word {
                "surface" => down = Some(Aim::Surface),
                "centre" | "center" => down = Some(Aim::Centre),
                "flat" => down = Some(Aim::Flat),
                "hollow" => hollow = true,
                "planet" => return Some(Self::Planet { down, hollow, strength: 1.0 }),
                _ if hollow || down.is_some() => return None,
                "prop" | "walljump" => return Some(Self::Prop { wall_jump: word == "walljump" }),
                "loose" => return Some(Self::Loose { mass: USUAL_MASS }),
                "decor" => return Some(Self::Decor),
                _ => return None,
            }
        }
        None
    }
}

#[cfg(test)]
mod tests;
