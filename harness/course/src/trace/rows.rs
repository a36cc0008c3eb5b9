//! A trace and its rows, how one is made, and its course as it was in that run.

use std::sync::Arc;

use crate::geometry::Place;
use crate::model::{Course, Input, Parts, Track};

/// A character's poses over time. The first row is the start.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// In order of time.
    pub rows: Vec<Row>,
    /// How far above the ground a contestant that floats means to ride, m. At most 0.5 counts.
    pub ride_height: f64,
    /// For each of the course's loose props and NPCs, in its order: its place at each row.
    pub props: Vec<Vec<Place>>,
    /// The camera's place at each row, or nothing if the course has none. It looks along its own -Z.
    pub camera: Vec<Place>,
    /// Whether it was read from x, y and an angle.
    pub is_2d: bool,
    /// How far the rounding of its file's numbers may move the character, m.
    pub grain: f64,
    /// Why it ends early, if it does.
    pub breakdown: Option<Breakdown>,
}

/// A character after one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// Seconds since the start.
    pub time: f64,
    /// The capsule's centre and rotation, in world space.
    pub place: Place,
    /// What was asked for since the row before.
    pub input: Input,
}

/// What stops a run before its end.
#[derive(Clone, Debug, PartialEq)]
pub enum Breakdown {
    /// A pose or a velocity was not finite, or too large for an engine.
    NonFinite,
    /// The contestant or the engine panicked, with this message.
    Panic(String),
}

impl Row {
    /// A row from its parts.
    pub fn new(time: f64, place: Place, input: Input) -> Self {
        Self { time, place, input }
    }
}

impl Trace {
    /// A trace of these rows.
    pub fn new(rows: Vec<Row>) -> Self {
        Self { rows, ..Self::default() }
    }
}

/// Something that can attempt a course. It lets `Verdict::run` take a contestant, of which the judge knows nothing.
pub trait Attempt {
    /// What it runs on.
    type Engine: Copy;

    /// Why it cannot attempt this course on this engine, if it cannot.
    fn why_unsupported(&self, course: &Course, engine: Self::Engine) -> Option<String>;

    /// Runs the course.
    fn attempt(&self, course: &Course, engine: Self::Engine) -> Trace;
}

impl Course {
    /// The same course, with its loose props and NPCs going where `trace` says that they went.
    #[must_use]
    pub fn replaying(&self, trace: &Trace) -> Self {
        if trace.props.is_empty() {
            return self.clone();
        }
        let mut parts = Parts::clone(&self.0);
        for (index, places) in self.tracked().zip(&trace.props) {
            let timed = trace.rows.iter().zip(places).take_while(|(_, place)| place.is_sound());
            let track: Vec<_> = timed
                .map(|(row, place)| (row.time, Place { rotation: place.rotation.normalize(), ..*place }))
                .collect();
            parts.bodies[index].track = (!track.is_empty()).then(|| Arc::new(Track(track)));
        }
        Self(Arc::new(parts))
    }
}
