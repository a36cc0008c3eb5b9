//! Saving a number that may be infinite.

use serde::{Deserialize, Deserializer};

/// For serde's `deserialize_with`. JSON has no infinity, and writes `null` for one.
pub fn unlimited<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Written {
        Number(f32),
        Null,
    }

    if !from.is_human_readable() {
        return f32::deserialize(from);
    }
    Ok(if let Written::Number(number) = Written::deserialize(from)? { number } else { f32::INFINITY })
}
