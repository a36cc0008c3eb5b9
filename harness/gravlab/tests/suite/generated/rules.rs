//! What must hold of every generated run. The judge's geometry decides, and not the mover's.

use std::cell::LazyCell;
use std::fmt;

use gravlab::gravlab_core::Step;
use gravlab::gravlab_core::glam::DVec3;
use gravlab::gravlab_core::mover::Rules;
use gravlab::{Contestant, Course, Engine, Verdict};
use gravlab_course::{Place, Row, Trace};
use gravlab_gravity_field::Settings;
use gravlab_judge::{Fault, Moment};
use gravlab_sim::Simulation;

use super::scenario::{ESCAPE_FROM, IDLE_FROM, ONE_TRY, Scenario, parse};

/// What closes on it may squeeze it out this much faster.
const SQUEEZE: f64 = 3.0;
/// It goes a stride forward, then one and a half down. Along a slope of 63 degrees, that makes two.
const SLOPES: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    StaysFinite,
    /// It never goes into or through anything. In a crush, that holds of what is fixed.
    StaysOut,
    IsCrushedOnlyByWhatMoves,
    /// Its speed is explained by its walk, a jump, a fall, a launch, its turning and what pushes it.
    GainsNoSpeed,
    RestsWhenIdle,
    /// When it stays in one place, something is under it, and it knows that it stands.
    NeverHangs,
    /// A walk is stopped only by something in the way, and some way always leads out.
    CanLeave,
}

#[derive(Clone)]
pub struct Violation {
    pub rule: Rule,
    time: f64,
    what: String,
}

impl fmt::Display for Violation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?} at {:.3} s: {}", self.rule, self.time, self.what)
    }
}

/// One tick's end.
struct Sample {
    moment: Moment,
    step: Step,
    /// Its place on the first planet, which carries everything.
    local: Place,
}

/// A run so far.
struct Run<'a> {
    course: &'a Course,
    radius: f64,
    samples: Vec<Sample>,
    /// When it last stood on something, and when it was last launched, s.
    stood_at: f64,
    launch: f64,
    /// The speed that flight explains. After a landing, that is a skid which its grip stops, m/s.
    flight: f64,
    /// The greatest speed of a prop that has come close to it, m/s.
    pushed: f64,
}

type Check = Result<(), (Rule, String)>;

fn require(holds: bool, rule: Rule, what: impl FnOnce() -> String) -> Check {
    if holds { Ok(()) } else { Err((rule, what())) }
}

pub fn first_violation(scenario: &Scenario, walker: &Contestant, engine: Engine) -> Option<Violation> {
    let course = parse(&scenario.text()).unwrap();
    let fixed = LazyCell::new(|| parse(&scenario.fixed_text()).unwrap());
    let radius = course.character().capsule.radius.into();
    let mut run = Run {
        course: &course,
        radius,
        samples: Vec::new(),
        stood_at: 0.0,
        launch: 0.0,
        flight: 0.0,
        pushed: 0.0,
    };
    let mut simulation = Simulation::new(&course, engine);
    simulation.add(walker);
    run.record(&simulation);

    let (mut was_crushed, mut has_escaped) = (false, false);
    let mut check = || {
        while simulation.ticks() < course.ticks() && !has_escaped {
            simulation.step();
            require(!simulation.runners()[0].has_broken_down(), Rule::StaysFinite, String::new)?;
            run.record(&simulation);
            let now = run.now();
            was_crushed |= now.step.crushed_by.is_some();
            require(!was_crushed || run.pushed > 0.0, Rule::IsCrushedOnlyByWhatMoves, String::new)?;
            // What has crushed it may hold it inside for good.
            let gap = if was_crushed { Moment::of(&fixed, now.moment.row, 0.0).gap } else { now.moment.gap };
            require(gap > -run.depth_allowed(), Rule::StaysOut, || {
                format!("{:.3} radii deep", -gap / radius)
            })?;
            if !was_crushed {
                run.check_speed()?;
            }
            if run.pushed == 0.0 {
                run.check_standstill()?;
                run.check_idle()?;
            }
            has_escaped = run.has_escaped();
        }
        run.check_crossing(if was_crushed { &fixed } else { &course })?;
        // One that starts in a pocket came by no way.
        let has_come = run
            .samples
            .iter()
            .any(|sample| sample.local.position.distance(run.samples[0].local.position) > 2.0 * radius);
        require(has_escaped || !has_come || run.pushed > 0.0, Rule::CanLeave, || "no way led out".into())
    };
    let (rule, what) = check().err()?;
    Some(Violation { rule, time: simulation.time(), what })
}

impl Run<'_> {
    fn record(&mut self, simulation: &Simulation) {
        let (row, step) = (simulation.row(0), simulation.runners()[0].last_step());
        let (course, dt) = (self.course, self.course.time_of(1));
        let home = |time| course.bodies()[0].place_at(time);
        let local = home(row.time).inverse() * row.place;
        for mover in course.bodies().iter().filter(|body| body.name().starts_with("mover")) {
            let seen = |time| mover.place_at(time).to_local(home(time).to_world(local.position));
            let travel = seen(row.time)
                .distance(seen(row.time - dt))
                .max(seen(row.time).distance(seen(row.time + dt)));
            let own = self.samples.last().map_or(0.0, |last| last.local.position.distance(local.position));
            // Ground that it is dropping to already carries it.
            let snap = if self.samples.last().is_some_and(|last| self.is_dropping(last)) {
                Rules::default().sized_for(course.character().capsule).snap
            } else {
                0.0
            };
            let reach = f64::from(course.character().capsule.height + snap) + travel + own;
            if mover.surface().nearest(seen(row.time)).distance < reach {
                // Its ends are farther from the hub of a spinning prop than its centre may be.
                let turn = |time| mover.place_at(time).rotation.inverse() * home(time).rotation;
                self.pushed = self
                    .pushed
                    .max((travel + reach * turn(row.time).angle_between(turn(row.time - dt))) / dt)
                    .max(1e-9);
            }
        }
        if self.samples.last().is_some_and(|last| last.step.ground.is_some()) {
            self.stood_at = row.time - dt;
        }
        for event in course
            .spec()
            .events
            .iter()
            .zip(course.events())
            .filter(|(_, due)| due.tick + 1 == simulation.ticks())
        {
            if let gravlab_course::EventKind::Launch(velocity) = event.1.kind {
                self.launch = velocity.length();
            }
        }
        self.samples.push(Sample { moment: Moment::of(course, row, 0.0), step, local });
    }

    fn now(&self) -> &Sample {
        self.samples.last().unwrap()
    }

    /// Whether it is following the ground down, and has not reached it.
    fn is_dropping(&self, sample: &Sample) -> bool {
        sample.step.ground.is_some() && sample.moment.gap > self.radius / 50.0
    }

    /// The samples of the last `seconds`, if it has run so long.
    fn last(&self, seconds: f64) -> Option<&[Sample]> {
        let ticks = (seconds * self.course.tick_rate()).ceil() as usize;
        self.samples.get(self.samples.len().checked_sub(ticks + 1)?..)
    }

    /// The engines get a ring or a hollow sphere as triangles, which may be 5 mm from the true shape.
    fn shape_error(&self) -> f64 {
        let is_exact = |body: &gravlab_course::Body| {
            body.solid().primitive().is_none()
                || body.solid().filled_primitive().is_some()
                    && !format!("{:?}", body.solid().primitive()).contains("Torus")
        };
        if self.course.bodies().iter().all(is_exact) { 0.0 } else { 0.005 }
    }

    fn depth_allowed(&self) -> f64 {
        self.radius / 25.0 + self.shape_error()
    }

    fn check_speed(&mut self) -> Check {
        let [.., before, now] = &self.samples[..] else { return Ok(()) };
        let (character, dt) = (self.course.character(), self.course.time_of(1));
        let [walk, gravity, jump] =
            [character.speed, character.gravity, character.jump_height].map(f64::from);
        let swing =
            now.local.up().distance(before.local.up()) * f64::from(character.capsule.half_segment()) / dt;
        let is_walking = before.step.ground.is_some()
            && now.step.ground.is_some()
            && !now.moment.row.input.jump
            && now.moment.row.time - self.stood_at < 1.5 * dt;
        let flight = (2.0 * gravity * jump).sqrt() + gravity * (now.moment.row.time - self.stood_at + dt);
        let home = &self.course.bodies()[0];
        let spin = home.place_at(0.0).rotation.angle_between(home.place_at(dt).rotation) / dt;
        let skid = (self.flight - f64::from(Settings::default().acceleration) * dt).max(0.0);
        self.flight = if is_walking { skid } else { flight + 2.0 * spin * now.local.position.length() };
        let (own, jostling) = (
            walk.max(2.5 * self.radius) + self.launch,
            SQUEEZE * (swing + self.pushed) + self.radius / 50.0 / dt,
        );
        let velocity = (now.local.position - before.local.position) / dt;
        // Open ground adds speed up or down, and none sideways.
        let touches_one = |sample: &Sample| sample.step.contacts.is_some_and(|all| all.iter().count() == 1);
        let is_in_the_open = is_walking && touches_one(before) && touches_one(now);
        let up = home.place_at(now.moment.row.time).rotation.inverse() * now.step.up.as_dvec3();
        let (sideways, allowed) = (velocity.reject_from(up).length(), own + self.flight + jostling);
        require(!is_in_the_open || sideways <= allowed, Rule::GainsNoSpeed, || {
            format!("{sideways:.2} m/s sideways, where {allowed:.2} is explained")
        })?;
        let allowed = SLOPES * own + self.flight * if is_walking { SLOPES } else { 1.0 } + jostling;
        let speed = velocity.length();
        require(speed <= allowed, Rule::GainsNoSpeed, || {
            format!("{speed:.2} m/s, where {allowed:.2} is explained")
        })
    }

    fn path_length(samples: &[Sample]) -> f64 {
        samples.windows(2).map(|pair| pair[0].local.position.distance(pair[1].local.position)).sum()
    }

    /// Rounding moves it by this much in some ticks, m.
    fn rounding(&self, samples: &[Sample]) -> f64 {
        4.0 * f64::from(f32::EPSILON) * self.now().moment.row.place.position.length() * samples.len() as f64
    }

    fn check_idle(&self) -> Check {
        let time = self.now().moment.row.time;
        // Friction ends the skid after a launch within v / (μ g).
        let braking = f64::from(Settings::default().skid_friction * self.course.character().gravity);
        let settling = (0.2 + self.launch / braking).max(0.9);
        let has_stood =
            self.last(settling).is_some_and(|idle| idle.iter().all(|sample| sample.step.ground.is_some()));
        let Some(last) =
            self.last(0.2).filter(|_| has_stood && (IDLE_FROM + 1.1..=ESCAPE_FROM).contains(&time))
        else {
            return Ok(());
        };
        let path = Self::path_length(last);
        // Near an edge it may still be turning one way toward up. A turn to and fro explains nothing.
        let swing = last[0].local.up().distance(self.now().local.up())
            * f64::from(self.course.character().capsule.half_segment());
        // As up turns, an edge may stop holding it. Then it drops one way, faster than it walks and so not by creep.
        let descent =
            |from: &Sample, to: &Sample| (from.local.position - to.local.position).dot(to.local.up());
        let stride = f64::from(self.course.character().speed) * self.course.time_of(1);
        let has_dropped = last.windows(2).any(|pair| descent(&pair[0], &pair[1]) > stride);
        let drop = if has_dropped { descent(&last[0], self.now()).max(0.0) } else { 0.0 };
        require(
            path <= self.radius / 50.0 + SQUEEZE * swing + SLOPES * drop + self.rounding(last),
            Rule::RestsWhenIdle,
            || format!("it moved {:.3} radii", path / self.radius),
        )
    }

    /// The capsule's gap from the level, if it were shifted.
    fn gap_after(&self, shift: DVec3) -> f64 {
        let row = self.now().moment.row;
        let place = Place::new(row.place.position + shift, row.place.rotation);
        Moment::of(self.course, Row::new(row.time, place, row.input), 0.0).gap
    }

    /// Looks for the cause, when it has stayed in one place for a while.
    fn check_standstill(&self) -> Check {
        let is_still = |last: &&[Sample]| {
            last[0].local.position.distance(self.now().local.position) < self.radius / 100.0
                && Self::path_length(last) < self.radius / 100.0 + self.rounding(last)
        };
        let Some(last) = self.last(0.15).filter(is_still).filter(|_| self.samples.len().is_multiple_of(4))
        else {
            return Ok(());
        };
        let (Sample { moment, step, .. }, probe) = (self.now(), self.radius / 5.0);
        let (up, unclear) = (step.up.as_dvec3(), self.radius / 100.0 + self.shape_error());
        require(last.iter().any(|sample| sample.step.ground.is_some()), Rule::NeverHangs, || {
            "it is held, but cannot jump".into()
        })?;
        let is_held = self.gap_after(-up * 5.0 * probe).min(self.gap_after(-up * probe)) < self.shape_error();
        require(is_held, Rule::NeverHangs, || "nothing is under it".into())?;

        let input = moment.row.input;
        if input.walk.length() < 0.3
            || last.iter().any(|sample| sample.moment.row.input != input)
            || input.turn != 0.0
        {
            return Ok(());
        }
        let upright = gravlab::gravlab_core::heading::align(step.pose.rotation, step.up).as_dquat();
        let way = (upright * DVec3::new(input.walk.x, 0.0, -input.walk.y)).normalize();
        // On the level or up a gentle slope, with room all the way.
        let is_free = |slope: f64| {
            [0.25, 0.5, 1.0]
                .iter()
                .all(|share| self.gap_after((way + up * slope) * probe * share) > unclear * share)
        };
        require(!is_free(0.1) && !is_free(0.5), Rule::CanLeave, || "nothing is in its way".into())
    }

    fn has_escaped(&self) -> bool {
        // Each try starts where the last one ended.
        let tries = self.samples.iter().skip((ESCAPE_FROM * self.course.tick_rate()) as usize);
        let mut starts = tries.step_by((ONE_TRY * self.course.tick_rate()) as usize);
        // A slow giant does not walk its radius in one try, and a low jump cannot leave a true pit.
        let character = self.course.character();
        let far = self.radius.min((0.3 * character.speed).min(0.8 * character.jump_height).into());
        starts.any(|from| from.local.position.distance(self.now().local.position) > far)
    }

    /// A shorter move than its radius cannot take its centre across a surface unseen.
    fn check_crossing(&self, course: &Course) -> Check {
        let is_long =
            |pair: &[Sample]| Self::path_length(pair) + self.pushed / course.tick_rate() > self.radius;
        if !self.samples.windows(2).any(is_long) {
            return Ok(());
        }
        let verdict =
            Verdict::of(course, &Trace::new(self.samples.iter().map(|sample| sample.moment.row).collect()));
        let crossing = verdict.reasons.iter().find(|reason| reason.fault == Fault::ThroughTheGround);
        crossing.map_or(Ok(()), |reason| Err((Rule::StaysOut, reason.text.clone())))
    }
}
