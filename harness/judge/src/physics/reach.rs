//! The numbers that the rules share.

use gravlab_course::EventKind;

use crate::moment::Moment;
use crate::timeline::{Stride, Timeline};

/// How long a cause may take to show, s: a press that waits for the ground, or a late press that is forgiven.
pub(super) const GRACE: f64 = 0.3;

/// What a character and its level make possible. Metres and seconds.
pub(super) struct Reach {
    pub(super) height: f64,
    pub(super) radius: f64,
    pub(super) speed: f64,
    pub(super) jump_height: f64,
    /// The weakest that is meant to be anywhere.
    pub(super) gravity: f64,
    /// How much the velocity of the planet underfoot changes in the run. A character may be left behind by that.
    pub(super) sway: f64,
    /// Until then, it may be pushed out of the solid that it starts in.
    free_at: f64,
}

impl Reach {
    pub(super) fn of(run: &Timeline) -> Self {
        let (course, character) = (&run.course, run.course.character());
        let mut carried = run
            .strides()
            .map(|stride| (stride.change.carried.position - stride.origin().position) / stride.seconds());
        let first = carried.next().unwrap_or_default();
        Self {
            height: character.capsule.height.into(),
            radius: character.capsule.radius.into(),
            speed: character.speed.into(),
            jump_height: character.jump_height.into(),
            gravity: course.weakest_gravity(),
            sway: carried.map(|velocity| velocity.distance(first)).fold(0.0, f64::max),
            free_at: if course.spec().start.inside { 2.0 * GRACE } else { 0.0 },
        }
    }

    /// The strides to which the rules apply.
    pub(super) fn strides<'a>(&self, run: &'a Timeline) -> impl Iterator<Item = Stride<'a>> {
        run.strides().skip_while(|stride| stride.time() <= self.free_at)
    }

    /// The highest step that a walk may take in one row.
    pub(super) fn step(&self) -> f64 {
        self.height / 3.0
    }

    /// Whether another planet is near enough to be pulling it too, so that the intended down says little of its flight.
    pub(super) fn is_contested(&self, moment: &Moment) -> bool {
        moment.next_planet < 3.0 * moment.altitude.abs() + 2.0 * self.jump_height + self.height
    }
}

/// The speed that a launch or a moving body may have given it in a stride.
pub(super) fn blow(stride: Stride) -> f64 {
    /// A surface squeezes a body out of a narrowing gap faster than it moves itself.
    const SQUEEZE: f64 = 3.0;
    let launch = if let Some(EventKind::Launch(velocity)) = stride.event() { velocity.length() } else { 0.0 };
    launch + SQUEEZE * stride.from.passing_speed.max(stride.to.passing_speed)
}
