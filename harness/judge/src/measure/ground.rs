//! How well it keeps to the ground.

use gravlab_core::glam::DVec2;
use gravlab_course::Row;

use super::props;
use super::readings::{Emit, GETTING_GOING, INSTANT, SETTLING, running_mean, stretch};
use crate::moment::Moment;
use crate::timeline::Timeline;

pub(crate) fn share(run: &Timeline, emit: Emit) {
    running_mean(run, emit, |stride| Some(stride.to.ground.is_some().into()));
}

pub(crate) fn penetration(run: &Timeline, emit: Emit) {
    let (mut driven_in, mut deepest) = (props::depth_driven_in(run), 0.0);
    let half_segment = f64::from(run.course.character().capsule.half_segment());
    for (moment, drawn) in run.moments.iter().zip(run.stated.iter().map(|stated| stated.drawn)) {
        let (own, mut depth) = (moment.row.place, (-moment.gap).max(driven_in(moment)).max(0.0));
        // The drawn pose takes a search of its own, so only where it could be the deepest yet.
        let apart = own.position.distance(drawn.position) + own.up().distance(drawn.up()) * half_segment;
        if apart > 0.0 && apart - moment.gap > deepest {
            let row = Row::new(moment.row.time, drawn, moment.row.input);
            depth = depth.max(-Moment::after(Some(moment), &run.course, row, 0.0).gap);
        }
        deepest = depth.max(deepest);
        emit(moment.row.time, depth);
    }
}

pub(crate) fn overlap_time(run: &Timeline, emit: Emit) {
    /// Solvers leave less than this, and nobody sees it, m.
    const UNSEEN: f64 = 0.02;
    stretch(run, emit, |stride| stride.to.gap < -UNSEEN);
}

pub(crate) fn climb(run: &Timeline, emit: Emit) {
    for moment in run.moments.iter().filter(|moment| moment.ground.is_some()) {
        emit(moment.row.time, (moment.clearance - moment.ground_clearance).max(0.0));
    }
}

pub(crate) fn bump(run: &Timeline, emit: Emit) {
    let (mut lowest, mut highest, mut grounded_for) = (f64::INFINITY, f64::NEG_INFINITY, 0.0);
    for stride in run.strides() {
        grounded_for = if stride.is_grounded() { grounded_for + stride.seconds() } else { 0.0 };
        // The first tick of a jump may not have cleared the ground yet.
        if grounded_for > SETTLING - INSTANT && !stride.input().jump {
            (lowest, highest) =
                (lowest.min(stride.to.ground_clearance), highest.max(stride.to.ground_clearance));
            emit(stride.time(), highest - lowest);
        }
    }
}

pub(crate) fn idle_drift(run: &Timeline, emit: Emit) {
    let (mut idle_for, mut anchor) = (0.0, None);
    for stride in run.strides() {
        let idle = stride.is_grounded() && stride.input().walk == DVec2::ZERO && !stride.input().jump;
        let Some(ground) = stride.to.ground.filter(|_| idle) else {
            (idle_for, anchor) = (0.0, None);
            continue;
        };
        idle_for += stride.seconds();
        // The skid that its feel asks for is no drift.
        anchor.take_if(|_| run.stated[stride.index - 1].to_gain != DVec2::ZERO);
        if idle_for > GETTING_GOING - INSTANT {
            let on = |body: usize| {
                run.course.bodies()[body].place_at(stride.time()).to_local(stride.to.foot(&run.course))
            };
            let &mut (body, start) = anchor.get_or_insert_with(|| (ground, on(ground)));
            emit(stride.time(), on(body).distance(start));
        }
    }
}
