//! What became of the loose props.

use gravlab_core::glam::DVec3;
use gravlab_core::solid::{Primitive, Solid};
use gravlab_course::{Body, Place, angle_between};

use super::readings::Emit;
use crate::moment::Moment;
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

/// Tells how deep in a fixed body is any loose prop that the character has lately touched, m. Give it each moment in turn.
pub(super) fn depth_driven_in(run: &Timeline) -> impl FnMut(&Moment) -> f64 {
    /// s.
    const LATELY: f64 = 0.25;
    let (bodies, reach) = (run.course.bodies(), f64::from(run.course.character().capsule.half_height()));
    let mut props: Vec<_> =
        bodies.iter().filter(|body| body.mass().is_some()).map(|prop| (prop, f64::MIN)).collect();
    move |Moment { row, .. }| {
        let mut deepest = 0_f64;
        for (prop, touched_at) in props.iter_mut().filter(|(prop, _)| prop.exists_at(row.time)) {
            let (place, surface) = (prop.place_at(row.time), prop.surface());
            let centre = place.to_local(row.place.position);
            if surface.distance_at_least(centre) <= reach && surface.nearest(centre).distance <= reach {
                *touched_at = row.time;
            }
            let is_fixed = |body: &&Body| !body.is_tracked() && body.exists_at(row.time);
            for other in bodies.iter().take_while(|_| row.time - *touched_at <= LATELY).filter(is_fixed) {
                deepest = deepest.max(depth(prop, other.place_at(row.time).inverse() * place, other));
            }
        }
        deepest
    }
}

/// How deep a prop's outermost points are in another body, in whose frame it is at `place`.
fn depth(prop: &Body, place: Place, other: &Body) -> f64 {
    let (least, greatest) = prop.solid().bounds();
    let is_hollow_elsewhere = other.is_hollow() && !other.surface().encloses(place.position);
    if other.surface().distance_at_least(place.position) > least.abs().max(greatest.abs()).length()
        || is_hollow_elsewhere
    {
        return 0.0;
    }
    let (points, radius) = prop.surface().derived(outermost);
    let depths =
        points.iter().map(|&point| radius - other.surface().nearest_signed(place.to_world(point)).distance);
    depths.fold(0.0, f64::max)
}

/// Points that stand for a shape, and how far beyond them it reaches.
fn outermost(solid: &Solid) -> (Vec<DVec3>, f64) {
    let ways = (0..27).map(|index| DVec3::from([index % 3, index / 3 % 3, index / 9].map(f64::from)) - 1.0);
    let farthest = |way: DVec3| {
        let vertices = solid.mesh().vertices.iter().map(|vertex| vertex.as_dvec3());
        vertices.max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)))
    };
    match solid.primitive() {
        Some(Primitive::Sphere { radius }) => (vec![DVec3::ZERO], radius),
        Some(Primitive::Box { half_size }) => (ways.map(|way| way * half_size).collect(), 0.0),
        _ => (ways.filter_map(farthest).collect(), 0.0),
    }
}
