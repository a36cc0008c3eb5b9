//! One contestant's run, recorded so that it can be scrubbed.

use bevy::math::Vec3;
use gravlab_core::Pose;
use gravlab_course::{Course, Input, Place, Trace, figures_apart};
use gravlab_judge::{Grade, Moment, Verdict};
use gravlab_sim::{Contestant, Engine, Probe, Runner, Simulation};

/// Everything that is drawn of one tick.
pub(crate) struct Frame {
    pub(crate) moment: Moment,
    /// Where a game would draw it.
    drawn: Pose,
    pub(crate) chosen_up: Vec3,
    /// Over the nearest planet, m/s.
    pub(crate) speed: f64,
    pub(crate) probes: Box<[Probe]>,
    /// The course's loose props and NPCs, in its order.
    pub(crate) props: Box<[Place]>,
    /// The course's own camera, if it has one.
    pub(crate) camera: Option<Pose>,
}

impl Frame {
    /// How deep it is in its planet, if that is deep enough to hide it, m.
    pub(crate) fn depth(&self, course: &Course) -> Option<f32> {
        Some(-self.moment.clearance as f32).filter(|&depth| depth > course.character().capsule.radius)
    }
}

pub(crate) struct Take {
    pub(crate) contestant: Contestant,
    pub(crate) engine: Engine,
    /// Never empty.
    pub(crate) frames: Vec<Frame>,
    /// `None` while it is being played.
    pub(crate) verdict: Option<Verdict>,
    pub(crate) live: Option<Simulation>,
}

impl Take {
    fn empty(contestant: &Contestant, engine: Engine) -> Self {
        let engine = if contestant.runs_on(engine) { engine } else { contestant.home_engine() };
        Self { contestant: contestant.clone(), engine, frames: Vec::new(), verdict: None, live: None }
    }

    /// Runs the whole course, exactly as `gravlab run` does.
    pub(crate) fn scripted(contestant: &Contestant, course: &Course, engine: Engine) -> Self {
        let mut take = Self::empty(contestant, engine);
        let trace = contestant
            .record_watching(course, take.engine, |simulation| record(&mut take.frames, course, simulation));
        take.verdict = Verdict::unsupported(contestant, course, take.engine)
            .or_else(|| Some(Verdict::of(course, &trace)));
        take
    }

    /// Plays what has been `played` so far, and then waits for [`play`](Self::play).
    pub(crate) fn live(contestant: &Contestant, course: &Course, engine: Engine, played: &[Input]) -> Self {
        let mut take = Self::empty(contestant, engine);
        let simulation = take.live.insert(Simulation::new(course, take.engine));
        simulation.add(contestant);
        record(&mut take.frames, course, simulation);
        played.iter().for_each(|&input| take.play(course, input));
        take
    }

    pub(crate) fn play(&mut self, course: &Course, input: Input) {
        if let Some(simulation) = &mut self.live {
            simulation.step_with(|_| input);
            record(&mut self.frames, course, simulation);
        }
    }

    pub(crate) fn colour(&self) -> [u8; 3] {
        gravlab_contestants::colour(self.contestant.name())
    }

    /// Its grade, or in play where it is.
    pub(crate) fn state(&self, course: &Course) -> String {
        let has_broken_down = self.live.iter().flat_map(Simulation::runners).any(Runner::has_broken_down);
        match (&self.verdict, self.last().moment.ground) {
            (Some(Verdict { grade: Some(Grade::Rough), severity: Some(severity), .. }), _) => {
                format!("rough ×{}", figures_apart(*severity, 1.0)[0])
            }
            (Some(verdict), _) => {
                verdict.grade.map_or(verdict.outcome.to_string(), |grade| grade.to_string())
            }
            _ if has_broken_down => "has broken down".into(),
            (None, Some(body)) => format!("on {}", course.bodies()[body].name()),
            (None, None) => "in the air".into(),
        }
    }

    /// Where the course's own camera is between ticks, if it has one.
    pub(crate) fn camera_at(&self, ticks: f64) -> Option<Pose> {
        self.last().camera.map(|last| self.between_frames(ticks, |frame| frame.camera.unwrap_or(last).into()))
    }

    pub(crate) fn last(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    /// The frame at or just before a time that is counted in ticks.
    pub(crate) fn frame_at(&self, ticks: f64) -> &Frame {
        self.frames.get(ticks as usize).unwrap_or(self.last())
    }

    /// Its drawn pose between ticks.
    pub(crate) fn pose_at(&self, ticks: f64) -> Pose {
        self.between_frames(ticks, |frame| frame.drawn.into())
    }

    /// Likewise for one of its loose props or NPCs.
    pub(crate) fn prop_at(&self, prop: usize, ticks: f64) -> Pose {
        self.between_frames(ticks, |frame| frame.props[prop])
    }

    fn between_frames(&self, ticks: f64, place: impl Fn(&Frame) -> Place) -> Pose {
        let [from, to] = [ticks, ticks + 1.0].map(|ticks| place(self.frame_at(ticks)).to_pose());
        let share = ticks.fract() as f32;
        Pose::new(from.position.lerp(to.position, share), from.rotation.slerp(to.rotation, share))
    }
}

fn record(frames: &mut Vec<Frame>, course: &Course, simulation: &mut Simulation) {
    let (row, props) = (simulation.row(0), simulation.props().collect::<Box<[_]>>());
    let mut now = Trace::new(vec![row]);
    now.props = props.iter().map(|&place| vec![place]).collect();
    let runner = &mut simulation.runners_mut()[0];
    runner.record_probes();
    let moment = Moment::after(
        frames.last().map(|last| &last.moment),
        &course.replaying(&now),
        row,
        runner.ride_height(),
    );
    let local = |moment_then: &Moment| {
        course.bodies()[moment.planet].place_at(moment_then.row.time).to_local(moment_then.row.place.position)
    };
    let speed =
        frames.last().map_or(0.0, |last| local(&last.moment).distance(local(&moment)) * course.tick_rate());
    frames.push(Frame {
        moment,
        drawn: runner.drawn(),
        chosen_up: runner.last_step().up,
        speed,
        probes: runner.probes().into(),
        props,
        camera: runner.camera(),
    });
}
