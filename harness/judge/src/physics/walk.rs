//! It goes the way that it is asked, at about that speed, and can get away from where it sticks.

use gravlab_core::glam::DVec3;
use gravlab_course::{Course, GROUND_CLEARANCE, Metric, figure};

use super::reach::{Reach, blow};
use crate::moment::Moment;
use crate::reason::{Fault, Reason};
use crate::timeline::{Stride, Timeline};

/// The time allowed to take up a new walk, s.
const GETTING_GOING: f64 = 0.5;
/// Its velocity is averaged over this long, s.
const WINDOW: f64 = 0.25;
/// How far that may be from what is asked, as a share of its speed.
const ASTRAY: f64 = 0.35;
/// The cosine of the gentlest slope that a walker may slide down: 45 degrees, which is many engines' limit.
const SLIDE: f64 = 0.707;

pub(super) fn find(run: &Timeline, reach: &Reach) -> Option<Reason> {
    let (mut worst, mut window) = (None::<Reason>, Vec::<Stride>::new());
    let getting_going = GETTING_GOING + run.response_time();
    // A jump may be shifted round a corner.
    let nudge = 2.0 * reach.radius * f64::from(run.course.character().feel.corner_nudge) / WINDOW;
    // On the ground, when it should be under control. In the air, how fast it may go.
    let (mut settled_at, mut flying_speed, mut was_thrown) = (0_f64, reach.speed, false);
    // When its walk last changed, its velocity then, and that in the last stride.
    let (mut changed_at, mut before, mut latest) = (0.0, DVec3::ZERO, DVec3::ZERO);
    for stride in reach.strides(run) {
        let (speed, is_grounded) = (stride.level(stride.velocity()).length(), stride.is_grounded());
        let is_thrown = blow(stride) > 3.0 * stride.change.ride.length() / stride.seconds() + 0.1
            || stride.event().is_some();
        was_thrown |= is_thrown || stride.up_jumps() || stride.input().thrust > 0.0;
        if stride.walk_changes() {
            (changed_at, before) = (stride.time(), latest);
            window.clear();
        }
        latest = stride.level(stride.own_velocity());
        let is_sliding = is_grounded && stride.to.normal.dot(stride.to.up) < SLIDE && stride.rise() < 0.0;
        if is_thrown || is_sliding || stride.is_landing() || stride.up_jumps() {
            /// The least friction with which a skid ends.
            const SLIPPERY: f64 = 0.25;
            let skids = is_thrown || was_thrown && speed > (1.0 + ASTRAY) * reach.speed;
            let skid = if skids { speed / (SLIPPERY * reach.gravity) } else { 0.0 };
            settled_at = settled_at.max(stride.time() + getting_going + skid);
        }
        // What it touches, or a change of down, may turn a fall sideways.
        let is_deflected = stride.to.is_held
            || stride.from.is_held
            || stride.up_jumps()
            || reach.is_contested(stride.to)
            || stride.to.tilt() > 10.0;
        let turned = stride.rise().abs() * stride.from.up.distance(stride.to.up);
        flying_speed = if is_deflected || is_thrown { speed.max(reach.speed) } else { flying_speed + turned };

        if window.last().is_some_and(|last| last.is_grounded() != is_grounded)
            || is_grounded && stride.time() < settled_at
            || !is_grounded && is_deflected
        {
            window.clear();
            continue;
        }
        window.push(stride);
        let (began, seconds) = (window[0].from.row.time, stride.time() - window[0].from.row.time);
        if seconds < WINDOW {
            continue;
        }
        let mean = |of: &dyn Fn(Stride) -> DVec3| {
            window.iter().map(|&each| of(each) * each.seconds()).sum::<DVec3>() / seconds
        };
        let (went, asked) =
            (mean(&|each| each.level(each.own_velocity())), mean(&|each| asked(&run.course, each)));
        let to_gain = |each: Stride| {
            let own = run.stated[each.index].to_gain;
            each.to.row.place.rotation * DVec3::new(own.x, 0.0, -own.y)
        };
        let is_getting_going = began < changed_at + getting_going;
        let miss = match (is_grounded, is_getting_going) {
            (false, _) => went.length() - flying_speed - reach.sway - nudge,
            (true, false) => went.distance(asked),
            (true, true) => off_the_way(went, before, asked).min(went.distance(asked - mean(&to_gain))),
        };
        let allowed = ASTRAY * reach.speed.max(1.0);
        let is_backward = went.dot(asked) < -asked.length_squared() / 2.0 && asked != DVec3::ZERO;
        if miss > allowed && is_grounded && window.iter().any(|&each| is_obstructed(&run.course, each, reach))
        {
            settled_at = stride.time() + getting_going;
        } else if miss > allowed {
            let [went, asked, off, most] = [went.length(), asked.length(), miss, allowed].map(figure);
            let what = if is_grounded {
                format!("went at {went} m/s when asked for {asked}")
            } else {
                format!("flew at {went} m/s")
            };
            let off =
                format!("was {off} m/s off its walk with nothing in its way; at most {most} m/s is allowed");
            let reason = Reason::at(Fault::Strayed, began, format!("{what}, and {off}"));
            if is_backward && is_grounded && !is_getting_going {
                return Some(reason);
            }
            reason.keep_if_worse(miss / allowed, &mut worst);
        }
        window.clear();
    }
    worst
}

/// To stick is rough, but to have no way out is broken. It looks at a run that has `reasons` to be called stuck.
pub(super) fn trap(run: &Timeline, reach: &Reach, reasons: &[Reason]) -> Option<Reason> {
    let stuck = reasons.iter().find(|reason| reason.fault == Fault::Limit(Metric::StuckTime))?;
    // Back from the end, for as long as it was in one place: how far it was asked to go each of four ways.
    let (mut moved, mut tried, mut since) = (DVec3::ZERO, [0.0; 4], None);
    let (up, plane) = (run.moments.last()?.up, run.course.character().plane);
    let only_way = plane.and_then(|normal| up.cross(normal.as_dvec3()).try_normalize());
    let (across, along) = only_way.map_or(up.any_orthonormal_pair(), |way| (way, way));
    for stride in run.strides().rev() {
        moved += stride.level(stride.own_velocity()) * stride.seconds();
        if moved.length() > reach.height {
            break;
        }
        for (sum, way) in tried.iter_mut().zip([across, along, -across, -along]) {
            *sum += asked(&run.course, stride).dot(way).max(0.0) * stride.seconds();
        }
        since = Some(stride.from.row.time);
    }
    let time = since.filter(|_| tried.iter().all(|&way| way > 2.0 * reach.height))?.max(stuck.time);
    Some(Reason::at(Fault::Trapped, time, "was trapped, whichever way it was asked to go".into()))
}

/// How far a velocity is from those that lead from one to another: straight, or by way of a stop.
fn off_the_way(velocity: DVec3, from: DVec3, to: DVec3) -> f64 {
    let off = |(from, to): (DVec3, DVec3)| {
        let share = (velocity - from).dot(to - from) / from.distance_squared(to).max(f64::EPSILON);
        velocity.distance(from.lerp(to, share.clamp(0.0, 1.0)))
    };
    [(from, to), (from, DVec3::ZERO), (DVec3::ZERO, to)].map(off).into_iter().fold(f64::MAX, f64::min)
}

/// The velocity that it is asked for, along the ground and within its plane.
fn asked(course: &Course, stride: Stride) -> DVec3 {
    let (character, way) = (course.character(), stride.level(stride.wanted_direction().unwrap_or_default()));
    let asked = way.normalize_or_zero() * f64::from(character.speed) * stride.input().walk.length().min(1.0);
    character.plane.map_or(asked, |normal| asked.reject_from(normal.as_dvec3()))
}

/// Whether a wall, a step, a steep slope or a prop is just ahead of it.
fn is_obstructed(course: &Course, stride: Stride, reach: &Reach) -> bool {
    let (mut row, look) = (stride.to.row, reach.radius / 2.0);
    let lift = stride.to.up * (look / 2.0 + GROUND_CLEARANCE - stride.to.gap.max(0.0));
    row.place.position += lift + asked(course, stride).normalize_or_zero() * look;
    Moment::after(Some(stride.to), course, row, 0.0).is_held
}
