//! The keys that can be set in any course.

use gravlab_core::Character;

use crate::arithmetic::{Bounds, Number};
use crate::spec;

pub(crate) const DURATION: Bounds = Bounds::new(0.0, 1e12, "s");
pub(crate) const NUDGE: Bounds = Bounds::new(-10.0, 10.0, "m");
pub(crate) const MASS: Bounds = Bounds::new(0.001, 1e9, "kg");
pub(crate) const DEFAULT_TICK_RATE: f64 = 60.0;
/// The tick rates that can be asked for.
pub const TICK_RATE: Bounds = Bounds::new(1.0, 10_000.0, "Hz");

/// A number under `[character]`.
pub(crate) struct CharacterNumber {
    key: &'static str,
    pub(crate) bounds: Bounds,
    /// Where a course gives it.
    pub(crate) given: fn(&mut spec::Character) -> &mut Option<Number>,
    of: fn(Character) -> f32,
}

impl CharacterNumber {
    pub(crate) fn name(&self) -> String {
        format!("character.{}", self.key)
    }

    pub(crate) fn default(&self) -> f64 {
        // Through text, so that 1.8 in single precision stays 1.8.
        (self.of)(Character::default()).to_string().parse().unwrap_or(f64::NAN)
    }
}

pub(crate) const CHARACTER_NUMBERS: [CharacterNumber; 7] = [
    CharacterNumber {
        key: "height",
        given: |character| &mut character.height,
        bounds: Bounds::new(0.02, 1000.0, "m"),
        of: |character| character.capsule.height,
    },
    CharacterNumber {
        key: "radius",
        given: |character| &mut character.radius,
        bounds: Bounds::new(0.01, 500.0, "m"),
        of: |character| character.capsule.radius,
    },
    CharacterNumber {
        key: "speed",
        given: |character| &mut character.speed,
        bounds: Bounds::new(0.0, 1000.0, "m/s"),
        of: |character| character.speed,
    },
    CharacterNumber {
        key: "jump_height",
        given: |character| &mut character.jump_height,
        bounds: Bounds::new(0.0, 10_000.0, "m"),
        of: |character| character.jump_height,
    },
    CharacterNumber {
        key: "gravity",
        given: |character| &mut character.gravity,
        bounds: Bounds::new(0.001, 10_000.0, "m/s^2"),
        of: |character| character.gravity,
    },
    CharacterNumber {
        key: "air_jumps",
        given: |character| &mut character.air_jumps,
        bounds: Bounds::count(0, 1000),
        of: |character| character.air_jumps as f32,
    },
    CharacterNumber {
        key: "mass",
        given: |character| &mut character.mass,
        bounds: MASS,
        of: |character| character.mass,
    },
];

pub(super) const VECTORS: [(&str, Bounds); 5] = [
    ("character.plane", Bounds::ANY),
    ("world.rotation", Bounds::ANGLE),
    ("world.position", Bounds::PLACE),
    ("world.velocity", Bounds::VELOCITY),
    ("start.nudge", NUDGE),
];

/// The keys that every course has.
pub fn course_keys() -> impl Iterator<Item = String> {
    describe_course_keys().map(|[key, ..]| key)
}

/// The key, default and meaning of everything that can be set in any course.
pub fn describe_course_keys() -> impl Iterator<Item = [String; 3]> {
    let character = CHARACTER_NUMBERS.iter().map(|number| {
        [
            number.name(),
            number.default().to_string(),
            format!("Unless the course gives its own ({})", number.bounds),
        ]
    });
    let others = [
        ["character.wall_jumps", "false", "Unless the course gives its own (true, false)"],
        [
            "character.plane",
            "",
            "The normal of a plane to keep to, as in 0,0,1, unless the course gives its own",
        ],
        ["tick_rate", "60", "Ticks a second, unless the course gives its own"],
        ["given", "fields", "What the level provides (colliders, centres, fields); the same as --given"],
        ["duration", "", "The length of a run, s"],
        ["world.rotation", "0,0,0", "Turns the whole course, in degrees about X, then Y, then Z"],
        ["world.position", "0,0,0", "Shifts the whole course, m"],
        ["world.velocity", "0,0,0", "Moves the whole course steadily, m/s"],
        ["start.nudge", "0,0,0", "Shifts the start along the character's own axes, m"],
    ];
    character.chain(others.map(|row| row.map(str::to_owned)))
}
