//! The keys that can be set in any course.

use gravlab_core::{Character, Feel};

use crate::arithmetic::{Bounds, Number};
use crate::error::Result;
use crate::names::choose;
use crate::spec;

pub(crate) const NUDGE: Bounds = Bounds::new(-10.0, 10.0, "m");
pub(crate) const MASS: Bounds = Bounds::new(0.001, 1e9, "kg");
pub(crate) const DEFAULT_TICK_RATE: f64 = 60.0;
/// The tick rates that can be asked for.
pub const TICK_RATE: Bounds = Bounds::new(1.0, 10_000.0, "Hz");

/// A number under `[character]`.
pub struct CharacterNumber {
    /// Its key there.
    pub key: &'static str,
    /// What it may be.
    pub bounds: Bounds,
    /// Where a course gives it.
    pub(crate) given: fn(&mut spec::Character) -> &mut Option<Number>,
    /// Where a character holds it.
    place: fn(&mut Character) -> &mut f32,
}

impl CharacterNumber {
    /// What `--set` calls it.
    pub fn name(&self) -> String {
        format!("character.{}", self.key)
    }

    /// Whether files have it in degrees, and code in radians.
    pub fn is_angular(&self) -> bool {
        self.key == "turn_speed"
    }

    /// A character's, in the units of files.
    pub fn of(&self, mut character: Character) -> f64 {
        let value = *(self.place)(&mut character);
        // Through text, so that 1.8 in single precision stays 1.8.
        let text = if self.is_angular() { format!("{:.5e}", value.to_degrees()) } else { value.to_string() };
        text.parse().unwrap_or(f64::NAN)
    }

    pub(crate) fn set(&self, character: &mut Character, value: f64) {
        *(self.place)(character) = if self.is_angular() { (value as f32).to_radians() } else { value as f32 };
    }
}

macro_rules! numbers {
    ($($key:ident in $bounds:expr => |$character:ident| $place:expr;)+) => {
        [$(CharacterNumber {
            key: stringify!($key), bounds: $bounds, given: |character| &mut character.$key, place: |$character| $place,
        }),+]
    };
}

const TIME: Bounds = Bounds::new(0.0, 60.0, "s");
const SHARE: Bounds = Bounds::new(0.0, 1.0, "");
pub(crate) const AIR_JUMPS: Bounds = Bounds::count(0, 1000);

pub(crate) const BODY_NUMBERS: [CharacterNumber; 6] = numbers! {
    height in Bounds::new(0.02, 1000.0, "m") => |own| &mut own.capsule.height;
    radius in Bounds::new(0.01, 500.0, "m") => |own| &mut own.capsule.radius;
    speed in Bounds::new(0.0, 1000.0, "m/s") => |own| &mut own.speed;
    jump_height in Bounds::new(0.0, 10_000.0, "m") => |own| &mut own.jump_height;
    gravity in Bounds::new(0.001, 10_000.0, "m/s^2") => |own| &mut own.gravity;
    mass in MASS => |own| &mut own.mass;
};

/// The numbers of a character's feel, each of which overrides the preset's.
pub const FEEL_NUMBERS: [CharacterNumber; 9] = numbers! {
    start_time in TIME => |own| &mut own.feel.start_time;
    stop_time in TIME => |own| &mut own.feel.stop_time;
    reverse_time in TIME => |own| { let time = own.feel.reversal(); own.feel.reverse_time.insert(time) };
    turn_speed in Bounds::new(1.0, 180_000.0, "degrees/s") => |own| &mut own.feel.turn_speed;
    air_control in SHARE => |own| &mut own.feel.air_control;
    tap_ratio in SHARE => |own| &mut own.feel.tap_ratio;
    fall_gravity in Bounds::new(1.0, 10.0, "") => |own| &mut own.feel.fall_gravity;
    fastest_fall in Bounds::new(0.01, 1e6, "heights/s") => |own| &mut own.feel.fastest_fall;
    corner_nudge in Bounds::new(0.0, 0.5, "") => |own| &mut own.feel.corner_nudge;
};

pub(crate) fn character_numbers() -> impl Iterator<Item = CharacterNumber> {
    BODY_NUMBERS.into_iter().chain(FEEL_NUMBERS)
}

/// The preset of this name.
pub fn feel_named(name: &str) -> Result<Feel> {
    choose("feel", name, Feel::PRESETS)
}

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
    let character = character_numbers().map(|number| {
        [
            number.name(),
            if number.key == "reverse_time" {
                String::new()
            } else {
                number.of(Character::default()).to_string()
            },
            format!("Unless the course gives its own ({})", number.bounds),
        ]
    });
    let others = [
        ["character.feel", "instant", "A preset for start_time to corner_nudge (instant, galaxy, precise)"],
        ["character.air_jumps", "0", "Unless the course gives its own (a whole number from 0 to 1000)"],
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
