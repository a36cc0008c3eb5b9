//! It rises no higher than its jumps, launches, thrust and ground allow.

use gravlab_course::figure;

use super::reach::{GRACE, Reach, blow};
use crate::moment::Moment;
use crate::reason::{Fault, Reason};
use crate::timeline::{Stride, Timeline};

/// What it has to spend. Heights are along the intended up, summed from the start.
#[derive(Default)]
struct Budget {
    height: f64,
    /// The highest that it could get, and the same by its latest stretch on the ground alone.
    ceiling: f64,
    next_ceiling: f64,
    renewed_at: f64,
    /// When and how high it last stood, and how fast that ground could then throw it upward.
    stood: (f64, f64, f64),
    /// The part of the ceiling that comes of its speed along the ground, and when it last met a curve or a slope that could turn that upward.
    run_up: f64,
    bent_at: Option<f64>,
    asked_at: Option<f64>,
    air_jumps: u32,
}

pub(super) fn find(run: &Timeline, reach: &Reach) -> Option<Reason> {
    /// Rows miss the take-off, and a solver adds a little.
    const SLACK: f64 = 1.2;
    let character = run.course.character();
    let (mut budget, mut worst) = (Budget::default(), None::<Reason>);
    // The time and height of the last thing that could lift it.
    let mut base = (0.0, 0.0);
    for stride in reach.strides(run) {
        budget.allow(stride, reach, character.air_jumps, character.wall_jumps);
        budget.height += stride.rise() * stride.seconds();
        let is_standing = stride.to.ground.is_some();
        let leeway =
            if is_standing { reach.step() } else { reach.step() / 2.0 } + (-stride.from.gap).max(0.0);
        let unspent =
            if budget.bent_at.is_some_and(|bent| bent >= base.0 - GRACE) { 0.0 } else { budget.run_up };
        let (risen, allowed) =
            (budget.height - base.1, SLACK * (budget.ceiling - unspent - base.1).max(0.0) + leeway);
        if risen > allowed {
            let [rose, explained] = [risen, allowed].map(figure);
            let what = format!("took off, and rose {rose} m; its jumps and its speed explain {explained} m");
            let reason = Reason::at(Fault::RoseTooHigh, base.0, what);
            // A bounce only looks wrong, unless it gains ground that was out of reach.
            if is_standing {
                return Some(reason);
            }
            reason.keep_if_worse(risen / allowed, &mut worst);
        }
        if budget.is_borne(stride.to, reach) || stride.event().is_some() {
            base = (stride.time(), budget.height);
        }
    }
    worst
}

impl Budget {
    /// Whether it is on something that can lift it: ground, a slope, or the front of a step.
    fn is_borne(&self, moment: &Moment, reach: &Reach) -> bool {
        /// The cosine of the steepest slope that a push can climb.
        const SLOPING: f64 = 0.1;
        let is_low = self.height < self.stood.1 + reach.step();
        let can_lift = is_low || moment.normal.dot(moment.up) > SLOPING || moment.passing_speed > 0.0;
        moment.ground.is_some() || moment.is_held && can_lift
    }

    /// Raises the ceiling by all that could throw it upward in a stride.
    fn allow(&mut self, stride: Stride, reach: &Reach, air_jumps: u32, wall_jumps: bool) {
        let (Stride { from, to, .. }, input, time) = (stride, stride.input(), stride.time());
        let level_speed = stride.level(stride.velocity()).length().max(reach.speed * input.walk.length());
        if from.ground.is_some() {
            let cosine = from.normal.dot(from.up).max(0.5);
            let upward = level_speed * (1.0 - cosine * cosine).max(0.0).sqrt() / cosine + from.passing_speed;
            self.stood = (time, self.height, upward);
            self.air_jumps = air_jumps;
        }
        let (blow, is_curving) = (blow(stride), from.up.distance(to.up) > 1e-3 * stride.seconds());
        if is_curving || to.is_held && to.normal.dot(to.up) < 0.999 || blow > 0.0 {
            self.bent_at = Some(time);
        }
        if input.jump {
            self.asked_at = Some(time);
        }
        // A recording may also show the press a row or two after the take-off.
        let since_it_stood = time - self.stood.0;
        let is_late_press = since_it_stood <= GRACE
            && (self.height <= self.stood.1
                || stride.is_press() && since_it_stood < 2.5 * stride.seconds() && self.air_jumps == 0);
        // Wedged in a slot or a funnel, it may jump out.
        let has_footing = from.ground.is_some()
            || from.is_propped()
            || is_late_press
            || wall_jumps && (from.is_held || to.is_held);
        let spends_air_jump = stride.is_press() && !has_footing && self.air_jumps > 0;
        self.air_jumps -= u32::from(spends_air_jump);
        let jumps =
            spends_air_jump || has_footing && self.asked_at.is_some_and(|asked| time - asked <= GRACE);

        // Its speed so far is honest, and after a change of up any of it may lead upward.
        let is_redirected =
            input.thrust > 0.0 || stride.up_jumps() || reach.is_contested(to) || to.is_weightless;
        if jumps || is_redirected || from.is_held && self.is_borne(from, reach) || blow > 0.0 {
            let speed = stride.velocity().length() + input.thrust * stride.seconds();
            let redirected = if is_redirected { speed } else { 0.0 };
            let take_off = if jumps { (2.0 * reach.gravity * reach.jump_height).sqrt() } else { 0.0 };
            let upward = redirected.max(self.stood.2 + take_off) + blow + reach.sway;
            let highest = self.height + (upward * upward + level_speed * level_speed) / (2.0 * reach.gravity);
            self.run_up = level_speed * level_speed / (2.0 * reach.gravity);
            (self.ceiling, self.next_ceiling) = (self.ceiling.max(highest), self.next_ceiling.max(highest));
        }
        // What it landed with may bounce it, but not for long.
        if from.ground.is_none() {
            (self.renewed_at, self.next_ceiling) = (time, self.ceiling);
        } else if time - self.renewed_at > GRACE / 2.0 {
            (self.renewed_at, self.ceiling, self.next_ceiling) = (time, self.next_ceiling, self.height);
        }
    }
}
