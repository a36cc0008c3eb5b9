//! What became of the loose props.

use gravlab_course::{Place, angle_between};

use super::readings::Emit;
use crate::timeline::Timeline;

/// Emits the greatest that `reading` is for any loose prop. It is given the prop's place at the start, before
/// the stride and after it, over the planet that it started on, and the stride's seconds.
fn greatest(run: &Timeline, emit: Emit, reading: impl Fn([Place; 3], f64) -> f64) {
    let bodies = run.course.bodies();
    let loose: Vec<_> =
        bodies.iter().filter_map(|body| body.mass().and(body.carrier()).zip(Some(body))).collect();
    for stride in run.strides().take_while(|_| !loose.is_empty()) {
        let readings =
            loose.iter().filter(|(_, body)| body.exists_at(stride.time())).map(|&(planet, body)| {
                let over_planet = |time| bodies[planet].place_at(time).inverse() * body.place_at(time);
                reading([0.0, stride.from.row.time, stride.time()].map(over_planet), stride.seconds())
            });
        readings.reduce(f64::max).into_iter().for_each(|value| emit(stride.time(), value));
    }
}

pub(crate) fn travel(run: &Timeline, emit: Emit) {
    greatest(run, emit, |[start, _, now], _| start.position.distance(now.position));
}

pub(crate) fn speed(run: &Timeline, emit: Emit) {
    greatest(run, emit, |[_, before, now], seconds| before.position.distance(now.position) / seconds);
}

pub(crate) fn tilt(run: &Timeline, emit: Emit) {
    greatest(run, emit, |[start, _, now], _| angle_between(start.up(), now.up()));
}
