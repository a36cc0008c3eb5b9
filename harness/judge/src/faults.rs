//! The failures that are not a limit on a metric.

use gravlab_core::field::Aim;
use gravlab_core::solid::Side;
use gravlab_course::{Body, Breakdown, EventKind, GROUND_CLEARANCE, Progress, Trace, figure, figures_apart};

use crate::crossing::{TOUCHING, crosses};
use crate::moment::Moment;
use crate::reason::{Fault, Reason, at};
use crate::setback;
use crate::timeline::{Stride, Timeline};

pub(crate) fn find(run: &Timeline, trace: &Trace) -> Vec<Reason> {
    let space = off_into_space(run);
    let end = wrong_end(run).filter(|_| space.is_none());
    let through = through_the_ground(run).or_else(|| in_by_a_hole(run));
    [breakdown(run, trace), through, space, missed_checkpoint(run), end].into_iter().flatten().collect()
}

fn breakdown(run: &Timeline, trace: &Trace) -> Option<Reason> {
    /// How much of a course's end a recording from elsewhere may lack, s.
    const SLACK: f64 = 0.1;
    let (time, duration) = (run.end_time(), run.course.duration());
    let text = match &trace.breakdown {
        Some(Breakdown::Panic(message)) => format!("panicked at {}: {message}", at(time)),
        Some(Breakdown::NonFinite) => format!("went non-finite at {}", at(time)),
        None if run.moments.len() < trace.rows.len() => format!("went non-finite at {}", at(time)),
        None if run.moments.is_empty() || time < duration - SLACK => {
            format!("the trace stops at {}, and the course lasts {}", at(time), at(duration))
        }
        None => too_few_rows(run)?,
    };
    Some(Reason::new(Fault::Breakdown, time, text))
}

fn through_the_ground(run: &Timeline) -> Option<Reason> {
    let bodies = run.course.bodies();
    // Only a body that moves against its planet can reach a capsule that has not come to it.
    let several_move = bodies.len() > 1 && !bodies.iter().all(Body::is_still);
    let might_cross = |stride: &Stride| {
        let length = stride.shift().length();
        several_move
            || stride.is_teleport()
            || stride.to.centre_gap <= 0.0
            || stride.from.centre_gap + stride.to.centre_gap <= length + TOUCHING
    };
    let leaving: Vec<_> = bodies.iter().map(|body| time_inside(run, body)).collect();
    run.strides().filter(might_cross).find_map(|stride| {
        let solid =
            bodies.iter().zip(&leaving).filter(|&(_, &left)| stride.time() > left).map(|(body, _)| body);
        let crossed = solid.filter(|body| body.exists_at(stride.time())).find(|body| {
            let from = body.place_at(stride.from.row.time).to_local(stride.origin().position);
            crosses(body.surface(), from, body.place_at(stride.time()).to_local(stride.to.row.place.position))
        })?;
        let text = format!("went through the surface of `{}` at {}", crossed.name(), at(stride.time()));
        Some(Reason::new(Fault::ThroughTheGround, stride.time(), text))
    })
}

/// In words, if a trace has too few rows to show what happened between them.
pub(crate) fn too_few_rows(run: &Timeline) -> Option<String> {
    /// Between rows, s: on average, and anywhere. The ticks of a slow course may be longer.
    const MEAN: f64 = 0.05;
    const LONGEST: f64 = 0.25;
    let tick = 1.01 / run.course.tick_rate();
    let longest = run.strides().max_by(|a, b| a.seconds().total_cmp(&b.seconds()))?;
    (run.row_length() > MEAN.max(tick) || longest.seconds() > LONGEST.max(tick)).then(|| {
        let [from, to] = [longest.from.row.time, longest.time()].map(at);
        let rows = run.moments.len();
        format!("the trace has too few rows to judge: {rows} in all, and none between {from} and {to}")
    })
}

/// Getting inside a planet that has holes crosses no surface.
fn in_by_a_hole(run: &Timeline) -> Option<Reason> {
    /// Looking is slow on a large mesh, s.
    const BETWEEN_LOOKS: f64 = 0.2;
    let is_inside = |Moment { row, planet: index, .. }: &Moment| {
        let planet = &run.course.bodies()[*index];
        planet.solid().side() == Side::Both
            && planet.down() != Some(Aim::Flat)
            && !run.course.spec().planets[*index].hollow
            && planet.surface().encloses(planet.place_at(row.time).to_local(row.place.position))
    };
    let mut was_inside = true;
    let stretches = run.moments.chunks((BETWEEN_LOOKS / run.row_length()).clamp(1.0, 1e6) as usize);
    let is_entered = |stretch: &&[Moment]| {
        let was = std::mem::replace(&mut was_inside, stretch.last().is_some_and(is_inside));
        was_inside && !was
    };
    let mut ways_in =
        stretches.filter(is_entered).filter_map(|stretch| stretch.iter().find(|each| is_inside(each)));
    // A course may put it there.
    let is_sent = |time: f64| run.strides().any(|stride| stride.time() == time && stride.is_teleport());
    let Moment { row, planet, .. } = ways_in.find(|moment| !is_sent(moment.row.time))?;
    let text = format!("got inside `{}` by a hole at {}", run.course.bodies()[*planet].name(), at(row.time));
    Some(Reason::new(Fault::ThroughTheGround, row.time, text))
}

/// When the centre is first out of a body that the course starts it inside, s. That crossing is asked for.
fn time_inside(run: &Timeline, body: &Body) -> f64 {
    let is_out = |Moment { row, .. }: &&Moment| {
        body.surface().nearest_signed(body.place_at(row.time).to_local(row.place.position)).distance
            > TOUCHING
    };
    if !run.course.spec().start.inside {
        return f64::NEG_INFINITY;
    }
    run.moments.iter().find(is_out).map_or(f64::INFINITY, |moment| moment.row.time)
}

fn off_into_space(run: &Timeline) -> Option<Reason> {
    let (course, first, last) = (&run.course, run.moments.first()?, run.moments.last()?);
    let character = course.character();
    let flung = |speed: f64| 3.0 * speed * speed / (2.0 * course.weakest_gravity());
    let from_events = run.strides().filter_map(|stride| match stride.event() {
        Some(EventKind::Launch(velocity)) => Some(stride.to.gap + flung(velocity.length())),
        Some(EventKind::Teleport(_) | EventKind::Removal) => Some(stride.to.clearance),
        None => (stride.input().thrust > 0.0).then(|| stride.to.clearance + flung(stride.rise())),
    });
    let jumps = f64::from(character.jump_height) * f64::from(1 + character.air_jumps);
    let bound = from_events.fold(first.clearance, f64::max) + 3.0 * jumps + 2.0;
    (last.gap > bound).then(|| {
        let (time, flight) = setback::last_flight(run);
        let text = format!("{flight}, and went off into space: it ended {} m out", figure(last.clearance));
        Reason::new(Fault::OffIntoSpace, time, text)
    })
}

fn missed_checkpoint(run: &Timeline) -> Option<Reason> {
    /// Being closest this soon means that it never drew nearer, s.
    const SETTING_OUT: f64 = 1.0;
    let (mut progress, mut closest, mut set_out) = (Progress::default(), (f64::INFINITY, 0.0), 0.0);
    for stride in run.strides() {
        let (passed, time) = (progress.passed, stride.time());
        let (from, to) = (stride.change.carried.position, stride.to.row.place.position);
        let miss = progress.advance(&run.course, time, from, to)?;
        if progress.passed > passed {
            (closest, set_out) = ((miss, time), time);
        } else if miss < closest.0 {
            closest = (miss, time);
        }
    }
    let (checkpoint, (miss, time)) = (run.course.checkpoints().get(progress.passed)?, closest);
    let (name, [miss, _]) = (&checkpoint.name, figures_apart(miss, checkpoint.within));
    let (time, text) = match setback::first(run, set_out) {
        Some((time, words)) => {
            (time, format!("{words}, and never reached `{name}`: it came no closer than {miss} m"))
        }
        // The way to the far side of a slab leads away from it at first, and that is no trouble.
        None if time < set_out + SETTING_OUT => {
            let end = run.end_time();
            (end, format!("never reached `{name}`: by {} it had come no closer than {miss} m", at(end)))
        }
        None => (time, format!("never reached `{name}`: it came closest at {}, {miss} m away", at(time))),
    };
    Some(Reason::new(Fault::Checkpoint, time, text))
}

fn wrong_end(run: &Timeline) -> Option<Reason> {
    let (bodies, wanted, last) = (run.course.bodies(), run.course.end_on()?, run.moments.last()?);
    let (end, name) = (last.row.time, bodies[wanted].name());
    let outcome = format!("it was not on `{name}`");
    let (time, text) = match (last.ground, setback::cut_short(run, &outcome)) {
        (Some(ground), _) if ground == wanted => return None,
        // At the foot of a ramp it is on both.
        (Some(_), _) if last.planet == wanted && last.clearance < GROUND_CLEARANCE => return None,
        (Some(ground), _) => (
            end,
            format!("was on `{}` at the end, at {}, and not on `{name}`", bodies[ground].name(), at(end)),
        ),
        (None, Some(text)) => (end, text),
        (None, None) => {
            let ((time, flight), height) = (setback::last_flight(run), figure(last.clearance));
            (time, format!("{flight}, and was still {height} m up at the end, so {outcome}"))
        }
    };
    Some(Reason::new(Fault::WrongEnd, time, text))
}
