//! Where it went, and whether that is where it was asked to go.

use gravlab_core::glam::{DVec2, DVec3};

use super::readings::{Emit, GETTING_GOING, INSTANT, running_mean, running_total};
use crate::moment::Moment;
use crate::timeline::{Stride, Timeline};

pub(crate) fn distance(run: &Timeline, emit: Emit) {
    running_total(run, emit, |stride| stride.shift().length());
}

pub(crate) fn speed(run: &Timeline, emit: Emit) {
    let mut held_for = 0.0;
    running_mean(run, emit, |stride| {
        held_for = if stride.walk_changes() { 0.0 } else { held_for + stride.seconds() };
        // Getting up to speed is `input_delay`'s business.
        let counts = stride.is_grounded() && held_for > GETTING_GOING - INSTANT;
        let to_gain = run.stated[stride.index].to_gain.dot(stride.input().walk.normalize_or_zero());
        stride.wanted_direction().filter(|_| counts).map(|wanted| stride.own_velocity().dot(wanted) + to_gain)
    });
}

pub(crate) fn heading_drift(run: &Timeline, emit: Emit) {
    running_total(run, &mut |time, sum| emit(time, sum.abs()), |stride| {
        // On the ground it should turn with what it stands on; in the air it should not.
        let twist = stride.twists()[usize::from(stride.is_grounded())];
        let unasked = twist - stride.input().turn * stride.seconds();
        // A whole turn in one tick cannot be seen.
        unasked - 360.0 * (unasked / 360.0).round()
    });
}

/// Each moment's offset from the start, in the frame of the planet that it started on.
fn offsets<'a>(run: &'a Timeline, first: &'a Moment) -> impl Iterator<Item = (f64, DVec3)> + 'a {
    let (planet, start) =
        (&run.course.bodies()[first.planet], first.planet_place.to_local(first.row.place.position));
    run.moments.iter().map(move |moment| {
        let place = if moment.planet == first.planet {
            moment.planet_place
        } else {
            planet.place_at(moment.row.time)
        };
        (moment.row.time, place.to_local(moment.row.place.position) - start)
    })
}

pub(crate) fn displacement(run: &Timeline, emit: Emit) {
    let Some(first) = run.moments.first() else { return };
    offsets(run, first).for_each(|(time, offset)| emit(time, offset.length()));
}

pub(crate) fn sideways_drift(run: &Timeline, emit: Emit) {
    let mut walks = run.strides().map(|stride| stride.input().walk).filter(|&walk| walk != DVec2::ZERO);
    let (Some(first), Some(walk)) = (run.moments.first(), walks.next()) else { return };
    let straight = walks.all(|other| other.perp_dot(walk).abs() < 1e-9);
    if !straight || run.strides().any(|stride| stride.input().turn != 0.0 || stride.is_teleport()) {
        return;
    }
    let across =
        first.up.cross(first.row.place.rotation * DVec3::new(walk.x, 0.0, -walk.y)).normalize_or_zero();
    let across = first.planet_place.rotation.inverse() * across;
    offsets(run, first).for_each(|(time, offset)| emit(time, offset.dot(across).abs()));
}

pub(crate) fn input_delay(run: &Timeline, emit: Emit) {
    /// Rising this fast is a jump that has begun, m/s.
    const TAKING_OFF: f64 = 0.5;
    let [speed, start_time] =
        [run.course.character().speed, run.course.character().feel.start_time].map(f64::from);
    // Half of the speed that its feel gives it by then.
    let under_way = |stride: Stride, asked: f64| {
        let speed = speed * ((stride.time() - asked) / start_time).min(1.0);
        stride.wanted_direction().is_none_or(|wanted| {
            stride.own_velocity().dot(wanted) >= speed * stride.input().walk.length() / 2.0
        })
    };
    let (mut walk_asked, mut jump_asked) = (None, None);
    for stride in run.strides() {
        let began = stride.from.row.time;
        if stride.from.ground.is_some() {
            if stride.input().walk != DVec2::ZERO
                && (stride.index == 1 || stride.from.row.input.walk == DVec2::ZERO)
            {
                walk_asked = Some(began);
            }
            if stride.is_press() {
                jump_asked = jump_asked.or(Some(began));
            }
        }
        if let Some(asked) = walk_asked {
            emit(stride.time(), began - asked);
            walk_asked = walk_asked.filter(|_| !under_way(stride, asked));
        }
        if let Some(asked) = jump_asked {
            emit(stride.time(), began - asked);
            jump_asked = jump_asked.filter(|_| stride.rise() < TAKING_OFF);
        }
    }
}

pub(crate) fn stuck_time(run: &Timeline, emit: Emit) {
    let radius = f64::from(run.course.character().capsule.radius);
    let (mut moved, mut seconds) = (DVec3::ZERO, 0.0);
    for stride in run.strides() {
        (moved, seconds) = (moved + stride.shift() - stride.change.ride, seconds + stride.seconds());
        if moved.length() > radius || stride.input().walk == DVec2::ZERO {
            (moved, seconds) = (DVec3::ZERO, 0.0);
        }
        emit(stride.time(), seconds);
    }
}

pub(crate) fn plane_drift(run: &Timeline, emit: Emit) {
    let (Some(normal), Some(first)) = (run.course.character().plane, run.moments.first()) else { return };
    let mut origin = first.row.place.position;
    for stride in run.strides() {
        if stride.is_teleport() {
            origin = stride.origin().position;
        }
        emit(stride.time(), (stride.to.row.place.position - origin).dot(normal.as_dvec3()).abs());
    }
}
