//! The whole file, and its `[character]`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::body::{Planet, Prop, World};
use super::camera::Camera;
use super::expect::Expect;
use super::field::Field;
use super::route::{Checkpoint, Event, Input, Npc, Pilot, Start};
use super::table::{is_default, table};
use crate::arithmetic::{Number, Vector};
use crate::document::{Document, Version, write};

/// A whole course file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CourseSpec {
    #[serde(default)]
    version: Version,
    /// What results call it. Default: the file's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// What it exposes, in a sentence.
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    /// What a game must need for it to matter. The first is the main one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
    /// The length of a run.
    pub duration: Number,
    /// Ticks a second. Default 60.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tick_rate: Option<Number>,
    /// Numbers that arithmetic and `--set` can name, as `params.NAME`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub params: BTreeMap<String, Number>,
    /// The character that every contestant is given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub character: Character,
    /// Places and moves the whole course.
    #[serde(default, skip_serializing_if = "is_default")]
    pub world: World,
    /// At least one.
    #[serde(rename = "planet")]
    pub planets: Vec<Planet>,
    /// Obstacles, which ride on planets.
    #[serde(rename = "prop", default, skip_serializing_if = "is_default")]
    pub props: Vec<Prop>,
    /// Authored gravity. A planet with none on it implies its own.
    #[serde(rename = "field", default, skip_serializing_if = "is_default")]
    pub fields: Vec<Field>,
    /// Other characters, which block this one.
    #[serde(rename = "npc", default, skip_serializing_if = "is_default")]
    pub npcs: Vec<Npc>,
    /// Follows the character. A course with a `stick` has one even without this.
    #[serde(default, skip_serializing_if = "is_default")]
    pub camera: Option<Camera>,
    /// Where the character begins.
    pub start: Start,
    /// What the player presses.
    #[serde(rename = "input", default, skip_serializing_if = "is_default")]
    pub inputs: Vec<Input>,
    /// Steers for the checkpoints.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pilot: Option<Pilot>,
    /// Places to pass, in order.
    #[serde(rename = "checkpoint", default, skip_serializing_if = "is_default")]
    pub checkpoints: Vec<Checkpoint>,
    /// What is done to the character or the level on the way.
    #[serde(rename = "event", default, skip_serializing_if = "is_default")]
    pub events: Vec<Event>,
    /// What must come of it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub expect: Expect,
}

table! {
    /// The `[character]` table. What it leaves out is as in [`gravlab_core::Character::default`].
    #[derive(Default)]
    pub struct Character {;
        /// Of the whole capsule.
        height: Option<Number>,
        /// Of the capsule.
        radius: Option<Number>,
        /// Of the capsule's centre over the ground.
        speed: Option<Number>,
        /// Of a standing jump.
        jump_height: Option<Number>,
        /// The strength of gravity.
        gravity: Option<Number>,
        /// Jumps allowed in the air: 1 is a double jump.
        air_jumps: Option<Number>,
        /// Whether it may jump off the props that allow it.
        wall_jumps: bool,
        /// What it weighs on loose props, and its share of a blow, kg.
        mass: Option<Number>,
        /// The normal of a plane through its start, to which it keeps.
        plane: Option<Vector>,
        /// A preset for the keys below: `instant`, `galaxy` or `precise`. [`gravlab_core::Feel`] explains them.
        feel: Option<String>,
        /// From rest to nine tenths of its speed.
        start_time: Option<Number>,
        /// From a walk to a tenth of its speed.
        stop_time: Option<Number>,
        /// From a walk to nine tenths of the opposite one.
        reverse_time: Option<Number>,
        /// The fastest that it turns, degrees/s.
        turn_speed: Option<Number>,
        /// The share of a change of walk that it makes in a quarter second in the air.
        air_control: Option<Number>,
        /// The height of a tapped jump over that of a held one.
        tap_ratio: Option<Number>,
        /// Multiplies gravity on the way down.
        fall_gravity: Option<Number>,
        /// In its own heights a second.
        fastest_fall: Option<Number>,
        /// How far a jump is shifted round a corner, as a share of its width.
        corner_nudge: Option<Number>,
    }
}

impl CourseSpec {
    /// The least that a course can be: a character that stands still on one planet.
    pub fn new(duration: impl Into<Number>, planet: Planet, start: Start) -> Self {
        Self { duration: duration.into(), planets: vec![planet], start, ..Self::default() }
    }

    /// The text of its file.
    pub fn to_toml(&self) -> String {
        write(self)
    }
}

impl Document for CourseSpec {
    const NAME: &'static str = "the course";

    fn mend_missing(owner: &str, key: &str) -> String {
        const SPHERE: &str = "{ kind = \"sphere\", radius = 10.0 }";
        let example = match (owner, key) {
            (_, "planet") => return format!("add `[[planet]]`, and under it `shape = {SPHERE}`"),
            (_, "start") => return "add `[start]`, and under it `feet = [0.0, 10.0, 0.0]`".into(),
            ("Field", "shape") => "{ kind = \"point\" }",
            (_, "shape") => SPHERE,
            ("kind of field", "kind") => "\"point\"",
            (_, "kind") => "\"sphere\"",
            ("sheet", "size") => "[4.0, 3.0]",
            (_, "size") => "[10.0, 10.0, 10.0]",
            ("capsule", "height") => "20.0",
            ("Event" | "Keyframe", "at") => "1.0",
            (_, "keyframes") => "[{ at = 1 }, { at = 2, offset = [0, 1, 0] }]",
            (_, "at" | "feet" | "spin") => "[0.0, 10.0, 0.0]",
            (_, "offset") => "[0.0, 1.0, 0.0]",
            (_, "points") => "[[0, 0, 0], [0, 5, 0]]",
            (_, "file") => "\"rock.glb\"",
            (_, "angle") => "30.0",
            (_, "steps") => "8",
            _ => "5.0",
        };
        format!("add `{key} = {example}`, or the like")
    }
}
