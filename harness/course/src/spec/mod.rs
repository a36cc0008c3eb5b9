//! A course as its file states it: plain data that code can build and change.
//!
//! Each type is one table of the file, and each field one key. Units are metres, seconds and degrees.
//! Nothing is checked until it becomes a [`Course`](crate::Course).
//!
//! ```
//! # use gravlab_course as gravlab;
//! use gravlab::spec::{CourseSpec, Input, Planet, Shape, Start};
//! use gravlab::{Course, Settings};
//!
//! let mut spec = CourseSpec::new(2, Planet::new(Shape::sphere("params.radius")), Start::new([0, 10, 0]));
//! spec.params.insert("radius".into(), 10.into());
//! let mut forward = Input::new();
//! forward.walk = [0.into(), 1.into()];
//! spec.inputs.push(forward);
//!
//! let course = Course::new(spec, &Settings::new())?;
//! let longer = course.edited(|spec| spec.duration = 5.into())?;
//! assert_eq!((course.ticks(), longer.ticks()), (120, 300));
//! assert!(longer.spec().to_toml().contains("duration = 5"));
//! # Ok::<(), gravlab_course::Error>(())
//! ```

mod body;
mod camera;
mod course;
mod expect;
mod field;
mod route;
mod shape;
mod table;

pub(crate) use body::Common;
pub use body::{Animation, Bob, Down, Ease, Keyframe, Orbit, Planet, Prop, World};
pub use camera::Camera;
pub use course::{Character, CourseSpec};
pub use expect::{Expect, Limits};
pub use field::{Blend, Field, FieldShape};
pub use route::{Checkpoint, Event, Input, Npc, Pilot, Start, Teleport};
pub use shape::Shape;

pub use crate::arithmetic::{Number, Vector};
