//! It turns only as it is asked, and is upright when it stands.

use std::collections::VecDeque;

use gravlab_core::Portable;
use gravlab_course::{Bound, Metric, figure};

use crate::measure::readings::settled;
use crate::reason::{Fault, Reason};
use crate::timeline::{Stride, Timeline};

/// Whether the course has said for itself how much is too much.
fn is_limited(run: &Timeline, metric: Metric) -> bool {
    run.course.limits().iter().any(|limit| (limit.metric, limit.bound) == (metric, Bound::Max))
}

pub(super) fn spin(run: &Timeline) -> Option<Reason> {
    /// Degrees, and then a share of the turning that was asked for.
    const ALLOWED: f64 = 15.0;
    const SHARE: f64 = 0.1;
    /// Degrees to and fro, in about this many seconds.
    const TWITCH: f64 = 60.0;
    const LATELY: f64 = 0.5;
    /// While up swings by more than this in a row, its heading has little meaning, degrees.
    const TUMBLING: f64 = 20.0;
    // A pilot or a stick steers as well by the walk, so a body need not follow its turn.
    let must_turn = run.course.pilot_from().is_none() && run.course.camera().is_none();
    let (mut drift, mut allowed, mut began, mut worst) = (0_f64, ALLOWED, None, (1.0, 0.0, 0.0));
    // To twitch to and fro adds up to no drift, so its recent turning counts too, whichever way it went.
    let mut twitch = 0.0;
    for stride in run.strides().filter(|stride| stride.change.swing.length() < TUMBLING) {
        let asked = stride.input().turn * stride.seconds();
        // It may or may not turn with what is under it.
        let unasked = stride.twists().map(|twist| {
            let unasked = twist - if must_turn { asked } else { twist.clamp(asked.min(0.0), asked.max(0.0)) };
            unasked - 360.0 * (unasked / 360.0).round()
        });
        let unasked = 0_f64.clamp(unasked[0].min(unasked[1]), unasked[0].max(unasked[1]));
        (drift, allowed) = (drift + unasked, allowed + SHARE * asked.abs());
        twitch = twitch * (-stride.seconds() / LATELY).portable_exp() + unasked.abs();
        for (turned, allowed) in [(drift.abs(), allowed), (twitch, TWITCH.max(allowed))] {
            if turned / allowed > worst.0 {
                (worst, began) = ((turned / allowed, turned, allowed), began.or(Some(stride.time())));
            }
        }
    }
    let (time, [drift, allowed]) =
        (began.filter(|_| !is_limited(run, Metric::HeadingDrift))?, [worst.1, worst.2].map(figure));
    let what = format!(
        "had turned otherwise than asked, in all by {drift} degrees; at most {allowed} degrees is allowed"
    );
    Some(Reason::at(Fault::Spun, time, what).rough(worst.0))
}

pub(super) fn lean(run: &Timeline) -> Option<Reason> {
    let wedged = run.strides().filter(|stride| {
        stride.to.ground.is_none() && stride.to.is_propped() && stride.own_velocity().length() < 0.1
    });
    lasting_lean(run, settled(run)).or_else(|| lasting_lean(run, wedged))
}

fn lasting_lean<'a>(run: &Timeline, standing: impl Iterator<Item = Stride<'a>>) -> Option<Reason> {
    /// Degrees.
    const ALLOWED: f64 = 10.0;
    const OVERTURNED: f64 = 120.0;
    /// A shorter lean is a turn that lags, as at an edge, s on the ground.
    const LASTING: f64 = 0.5;
    // The leans of that long, less any that a later and lesser one outlasts.
    let (mut least, mut stood, mut began, mut worst) = (VecDeque::from([(0.0, 0.0)]), 0.0, None, ALLOWED);
    for stride in standing {
        let tilt = stride.to.tilt();
        stood += stride.seconds();
        while least.pop_back_if(|&mut (_, other)| other >= tilt).is_some() {}
        least.push_back((stood, tilt));
        while least.pop_front_if(|&mut (then, _)| stood - then > LASTING).is_some() {}
        if least[0].1 > worst && stood > LASTING {
            (worst, began) = (least[0].1, began.or(Some(stride.time())));
        }
    }
    let what =
        format!("stood leaning, by up to {} degrees; at most {ALLOWED} degrees is allowed", figure(worst));
    let reason = Reason::at(Fault::Leaned, began?, what);
    if worst > OVERTURNED {
        Some(reason)
    } else {
        (!is_limited(run, Metric::UpError)).then(|| reason.rough(worst / ALLOWED))
    }
}
