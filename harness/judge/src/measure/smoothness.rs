//! Jitter and lurches on the ground.

use std::collections::VecDeque;

use gravlab_core::glam::DVec3;
use gravlab_course::Place;

use super::readings::Emit;
use crate::timeline::{Stride, Timeline};

/// Which pose is watched: the trace's own, or the one that a game would draw.
pub(crate) const RAW: bool = true;
pub(crate) const DRAWN: bool = false;

fn watched(run: &Timeline, stride: Stride, is_raw: bool) -> Place {
    if is_raw { stride.to.row.place } else { run.stated[stride.index].drawn }
}

pub(crate) fn shake<const IS_RAW: bool>(run: &Timeline, emit: Emit) {
    root_mean_square(jitter_of_point(run, IS_RAW, DVec3::ZERO), emit);
}

pub(crate) fn tilt_shake<const IS_RAW: bool>(run: &Timeline, emit: Emit) {
    let up = |stride: Stride| stride.to.planet_place.rotation.inverse() * watched(run, stride, IS_RAW).up();
    root_mean_square(jitter(run, IS_RAW, up), &mut |time, radians| emit(time, radians.to_degrees()));
}

pub(crate) fn shake_peak<const IS_RAW: bool>(run: &Timeline, emit: Emit) {
    let crown = DVec3::Y * f64::from(run.course.character().capsule.half_height());
    let mut readings: Vec<_> = lately(run, jitter_of_point(run, IS_RAW, crown)).collect();
    hops(run, &mut |time, shake| readings.push((time, shake)));
    readings.sort_by(|a, b| a.0.total_cmp(&b.0));
    readings.into_iter().for_each(|(time, shake)| emit(time, shake));
}

/// The jitter of a point of the body, less the travel of whatever carries it.
fn jitter_of_point(run: &Timeline, is_raw: bool, point: DVec3) -> Vec<(f64, f64)> {
    let mut ridden = DVec3::ZERO;
    jitter(run, is_raw, |stride @ Stride { to, change, .. }| {
        ridden += to.planet_place.rotation.inverse() * change.ride;
        to.planet_place.to_local(watched(run, stride, is_raw).to_world(point)) - ridden
    })
}

/// Emits half the height of each hop that nothing asked for, once it has gone up and down twice on one spot.
fn hops(run: &Timeline, emit: Emit) {
    /// A smaller turn back is the jitter's business, m.
    const SEEN: f64 = 0.02;
    /// The longest that the hops may take, s.
    const WINDOW: f64 = 2.0;
    let radius = f64::from(run.course.character().capsule.radius);
    // The time and height of each top and bottom, and of the one that it is heading for.
    let (mut turns, mut height, mut across, mut way) = (vec![(0.0, 0.0)], 0.0, DVec3::ZERO, 1.0);
    for stride in run.strides() {
        height += stride.rise() * stride.seconds();
        across += stride.level(stride.shift());
        let is_asked = stride.input().jump || stride.input().thrust > 0.0 || stride.event().is_some();
        if is_asked || stride.to.passing_speed > SEEN || across.length() > radius || stride.up_jumps() {
            turns.clear();
            across = DVec3::ZERO;
        }
        match turns.last_mut() {
            Some(last) if (height - last.1) * way >= 0.0 => *last = (stride.time(), height),
            Some(last) if (height - last.1).abs() < SEEN => continue,
            _ => {
                way = -way;
                turns.push((stride.time(), height));
                if let Some(&[first, a, b, c, last, _]) = turns.last_chunk()
                    && last.0 - first.0 <= WINDOW
                {
                    let swings = [first.1 - a.1, a.1 - b.1, b.1 - c.1, c.1 - last.1].map(f64::abs);
                    emit(stride.time(), swings.into_iter().fold(f64::MAX, f64::min) / 2.0);
                }
            }
        }
    }
}

/// Turns squares into the root of their mean over the last quarter second.
pub(super) fn lately(run: &Timeline, squares: Vec<(f64, f64)>) -> impl Iterator<Item = (f64, f64)> {
    /// Long enough that one jolt is not a shake, s.
    const WINDOW: f64 = 0.25;
    let (mut recent, mut sum) = (VecDeque::<(f64, f64)>::new(), 0.0);
    let fewest = (WINDOW * run.moments.len() as f64 / run.end_time()).floor();
    squares.into_iter().map(move |(time, square)| {
        recent.push_back((time, square));
        sum += square;
        while let Some((_, old)) = recent.pop_front_if(|&mut (then, _)| then <= time - WINDOW) {
            sum -= old;
        }
        (time, (sum / fewest.max(recent.len() as f64)).max(0.0).sqrt())
    })
}

/// Emits the root of the mean so far of some squares.
fn root_mean_square(squares: Vec<(f64, f64)>, emit: Emit) {
    let mut sum = 0.0;
    for (index, (time, square)) in squares.into_iter().enumerate() {
        sum += square;
        emit(time, (sum / (index + 1) as f64).sqrt());
    }
}

/// At each time, the square of what is left of `signal` once its smooth part is taken away.
///
/// A fourth difference is blind to any cubic, and so very nearly to the curve of a planet. It is
/// scaled so that a signal which flips between +a and -a on every tick reads a.
///
/// It reads as it would at the course's own rate. Of a finer trace it takes rows a tick apart.
pub(super) fn jitter(
    run: &Timeline,
    is_raw: bool,
    mut signal: impl FnMut(Stride) -> DVec3,
) -> Vec<(f64, f64)> {
    /// More readings in a row than two jolts could spoil.
    const PERSISTENT: usize = 9;
    let tick = run.course.tick_rate().recip();
    let apart = (tick / run.row_length()).round().clamp(1.0, 1e4) as usize;
    let (mut recent, mut squares, mut readings) = (VecDeque::new(), [0.0; PERSISTENT], Vec::new());
    for stride in run.strides() {
        let value = signal(stride);
        // A sudden change in what is asked is rightly a corner.
        let is_steered = stride.walk_changes() || stride.is_press();
        if is_steered || !stride.is_grounded() || stride.from.planet != stride.to.planet {
            recent.clear();
            squares = [0.0; PERSISTENT];
            continue;
        }
        recent.push_back((stride.time(), value));
        if recent.len() <= 4 * apart {
            continue;
        }
        let rows: [_; 5] = std::array::from_fn(|index| recent[index * apart]);
        recent.pop_front();
        // Divided differences, so that the rows need not be evenly spaced.
        let (mut sum, mut weights) = (DVec3::ZERO, 0.0);
        for (index, &(time, value)) in rows.iter().enumerate() {
            let others = rows.iter().enumerate().filter(|&(other, _)| other != index);
            let weight = others.map(|(_, &(other_time, _))| time - other_time).product::<f64>().recip();
            sum += (value - rows[0].1) * weight;
            weights += weight.abs();
        }
        let square = (sum / weights).length_squared();
        squares.rotate_left(1);
        squares[PERSISTENT - 1] = square;
        // A jolt's mean square grows as the cube of the time between rows. A jitter that never lets up does not.
        let jolt = square * (4.0 * tick / (rows[4].0 - rows[0].0)).powi(3);
        // A smoothed pose cannot jitter as much at any rate.
        let reading = if is_raw { jolt.max(squares.into_iter().fold(square, f64::min)) } else { jolt };
        readings.push((stride.time(), reading));
    }
    readings
}

pub(crate) fn step_ratio(run: &Timeline, emit: Emit) {
    let speed = f64::from(run.course.character().speed);
    for stride in run.strides().filter(|stride| stride.is_grounded() && !stride.input().jump) {
        emit(stride.time(), stride.own_velocity().length() / speed);
    }
}
