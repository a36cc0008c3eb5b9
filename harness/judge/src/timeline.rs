//! A whole trace set against its course, tick by tick.

use gravlab_core::glam::{DQuat, DVec2, DVec3, Vec2};
use gravlab_core::{Momentum, Portable, Pose, Smoother};
use gravlab_course::{Course, EventKind, Input, Place, Trace, angle_between};

use crate::moment::Moment;

/// What every metric is measured from.
pub struct Timeline {
    /// With its loose props and NPCs going where the trace says.
    pub course: Course,
    /// One for each row, up to the first that is not finite.
    pub moments: Vec<Moment>,
    /// One for each moment, or nothing if the trace has no camera.
    pub(crate) camera: Vec<Place>,
    /// One for each moment.
    pub(crate) stated: Vec<Stated>,
    /// `moves[n]` leads from `moments[n]` to `moments[n + 1]`.
    moves: Vec<Move>,
}

/// What a game would make of one moment.
pub(crate) struct Stated {
    pub(crate) drawn: Place,
    /// The part of the walk that is asked for that its feel has yet to give, to its right and forward, m/s.
    pub(crate) to_gain: DVec2,
}

/// The change between two rows.
pub(crate) struct Move {
    /// Where it began, carried along with the nearest planet to the time of its end.
    pub(crate) carried: Place,
    /// The last event that came just before it, and where that left the body. Few moves have one.
    disturbance: Option<Box<(EventKind, Place)>>,
    /// The turn of the body's up over the nearest planet, as an axis times degrees.
    pub(crate) swing: DVec3,
    /// How far the lift or other prop that it stood on carried its foot over the planet.
    pub(crate) ride: DVec3,
    /// How far that prop turned about the intended up, degrees.
    ride_twist: f64,
}

/// A [`Move`] with the moments at its ends.
#[derive(Clone, Copy)]
pub(crate) struct Stride<'a> {
    /// The index of `to` among the moments.
    pub(crate) index: usize,
    pub(crate) from: &'a Moment,
    pub(crate) to: &'a Moment,
    pub(crate) change: &'a Move,
}

impl Timeline {
    /// Sets each row of a trace against its course.
    pub fn new(course: &Course, trace: &Trace) -> Self {
        let course = course.replaying(trace);
        let finite = trace.rows.iter().enumerate().take_while(|&(index, row)| {
            let others = trace.props.iter().chain([&trace.camera]).filter_map(|places| places.get(index));
            row.time.is_finite() && others.chain([&row.place]).all(Place::is_sound)
        });
        let mut moments = Vec::<Moment>::with_capacity(trace.rows.len());
        // It cannot be asked to turn faster than its feel allows.
        let most = f64::from(course.character().feel.turn_speed).to_degrees();
        for mut row in finite.map(|(_, &row)| row) {
            row.input.turn = row.input.turn.clamp(-most, most);
            moments.push(Moment::after(moments.last(), &course, row, trace.ride_height));
        }
        let mut events = course.events().iter().peekable();
        let change = |pair: &[Moment]| {
            let (from, to) = (&pair[0], &pair[1]);
            let (mut origin, mut event) = (from.row.place, None);
            // Half a tick of slack, for a recording whose clock is not exactly the course's.
            while let Some(due) =
                events.next_if(|due| (due.tick as f64 + 0.5) / course.tick_rate() < to.row.time)
            {
                if let EventKind::Teleport(anchor) = due.kind {
                    origin = anchor.at(course.bodies(), from.row.time);
                }
                event = Some(due.kind);
            }
            let before = if from.planet == to.planet {
                from.planet_place
            } else {
                course.bodies()[to.planet].place_at(from.row.time)
            };
            let carried =
                if before == to.planet_place { origin } else { to.planet_place * before.inverse() * origin };
            let (old, new) = (carried.up(), to.row.place.up());
            let swing =
                old.cross(new).normalize_or(to.row.place.rotation * DVec3::Z) * angle_between(old, new);
            // A loose prop rolls and an NPC turns beneath its feet, so neither is a frame to keep to.
            let prop = from.ground.filter(|&body| body != from.planet && !course.bodies()[body].is_tracked());
            let ridden = prop.map(|prop| from.ride(&course, prop, from.foot(&course), to.row.time));
            let (ride, turn) = ridden.unwrap_or_default();
            let ride_twist = (turn * turn.w.signum()).to_scaled_axis().dot(to.up).to_degrees();
            let disturbance = event.map(|event| Box::new((event, origin)));
            Move { carried, disturbance, swing, ride, ride_twist }
        };
        let moves = moments.windows(2).map(change).collect();
        let camera =
            trace.camera.iter().map(|&place| Place { rotation: place.rotation.normalize(), ..place });
        let camera =
            camera.take(if trace.camera.len() < moments.len() { 0 } else { moments.len() }).collect();
        let run = Self { course, moments, camera, moves, stated: Vec::new() };
        Self { stated: run.follow_stated(), ..run }
    }

    /// The walk that the stated feel gives, and the pose that the plugins would draw.
    fn follow_stated(&self) -> Vec<Stated> {
        let character = self.course.character();
        let (mut smoother, mut momentum) = (Smoother::default(), Momentum::default());
        let later = self.strides().map(|stride| {
            let (to, dt, mut intent) =
                (stride.to.row.place, stride.seconds() as f32, stride.input().to_intent());
            if stride.is_teleport() {
                (smoother, momentum) = Default::default();
            }
            if let Some(normal) = character.plane.map(|normal| to.rotation.as_quat().inverse() * normal) {
                intent.walk =
                    intent.walk.reject_from_normalized(Vec2::new(normal.x, -normal.z).normalize_or_zero());
            }
            let walk = momentum.steer(&character, &intent, stride.from.ground.is_some(), dt);
            let is_walking = stride.is_grounded() && stride.event().is_none() && !stride.is_press();
            // As seen from where it ends, so that single precision is enough anywhere.
            let mut carried = stride.change.carried;
            carried.position += stride.change.ride;
            let ends = [(to.inverse() * carried).to_pose(), Pose::default()];
            let offset = smoother.follow(ends, is_walking.then_some(walk), character.capsule, dt);
            Stated {
                drawn: if offset == Pose::default() { to } else { to * Place::from(offset) },
                to_gain: (intent.walk * character.speed - walk).as_dvec2(),
            }
        });
        let first = self.moments.first().map(|first| Stated { drawn: first.row.place, to_gain: DVec2::ZERO });
        first.into_iter().chain(later).collect()
    }

    pub(crate) fn strides(&self) -> impl DoubleEndedIterator<Item = Stride<'_>> {
        self.strides_from(1)
    }

    /// The strides that end at this moment or later.
    pub(crate) fn strides_from(&self, index: usize) -> impl DoubleEndedIterator<Item = Stride<'_>> {
        (index.max(1)..self.moments.len()).map(|index| Stride {
            index,
            from: &self.moments[index - 1],
            to: &self.moments[index],
            change: &self.moves[index - 1],
        })
    }

    /// The planet that it is on, or whose prop it is on.
    pub(crate) fn ground_planet(&self, moment: &Moment) -> Option<usize> {
        moment.ground.map(|body| self.course.bodies()[body].carrier().unwrap_or(body))
    }

    /// The longest that the stated feel takes over a change of walk, s.
    pub(crate) fn response_time(&self) -> f64 {
        self.course.character().feel.longest_change().into()
    }

    /// The mean time from one row to the next, s.
    pub(crate) fn row_length(&self) -> f64 {
        self.end_time() / self.moves.len().max(1) as f64
    }

    pub(crate) fn end_time(&self) -> f64 {
        self.moments.last().map_or(0.0, |moment| moment.row.time)
    }
}

impl Stride<'_> {
    /// Where it began. After a teleport, that is not the row before.
    pub(crate) fn origin(&self) -> Place {
        self.change.disturbance.as_ref().map_or(self.from.row.place, |each| each.1)
    }

    /// The last event that came just before it.
    pub(crate) fn event(&self) -> Option<EventKind> {
        self.change.disturbance.as_ref().map(|each| each.0)
    }

    /// When it ends, s.
    pub(crate) fn time(&self) -> f64 {
        self.to.row.time
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.to.row.time - self.from.row.time
    }

    pub(crate) fn input(&self) -> Input {
        self.to.row.input
    }

    /// The step of the capsule's centre over the nearest planet, in world axes.
    pub(crate) fn shift(&self) -> DVec3 {
        self.to.row.place.position - self.change.carried.position
    }

    pub(crate) fn velocity(&self) -> DVec3 {
        self.shift() / self.seconds()
    }

    /// Its velocity over what it stands on.
    pub(crate) fn own_velocity(&self) -> DVec3 {
        (self.shift() - self.change.ride) / self.seconds()
    }

    /// The intended up, halfway through.
    pub(crate) fn up(&self) -> DVec3 {
        (self.from.up + self.to.up).normalize_or(self.to.up)
    }

    /// The part of a vector that lies along the ground.
    pub(crate) fn level(&self, vector: DVec3) -> DVec3 {
        vector.reject_from_normalized(self.up())
    }

    /// Its turn about its own up, degrees: in the world, and over what it stands on or else the planet.
    pub(crate) fn twists(&self) -> [f64; 2] {
        let [in_the_world, over_the_planet] = [self.origin(), self.change.carried].map(|before| {
            let turn = before.rotation.inverse() * self.to.row.place.rotation;
            if turn.y == 0.0 { 0.0 } else { 2.0 * (turn.y / turn.w).portable_atan().to_degrees() }
        });
        [in_the_world, over_the_planet - self.change.ride_twist]
    }

    /// Speed along the intended up, m/s.
    pub(crate) fn rise(&self) -> f64 {
        self.velocity().dot(self.up())
    }

    /// The unit direction in which it is asked to walk, halfway through.
    pub(crate) fn wanted_direction(&self) -> Option<DVec3> {
        let walk = self.input().walk;
        let toward = |rotation: DQuat| rotation * DVec3::new(walk.x, 0.0, -walk.y);
        (toward(self.change.carried.rotation) + toward(self.to.row.place.rotation)).try_normalize()
    }

    pub(crate) fn is_grounded(&self) -> bool {
        self.from.ground.is_some() && self.to.ground.is_some() && !self.is_teleport()
    }

    pub(crate) fn is_landing(&self) -> bool {
        self.from.ground.is_none() && self.to.ground.is_some()
    }

    pub(crate) fn is_press(&self) -> bool {
        self.input().jump && (self.index == 1 || !self.from.row.input.jump)
    }

    /// Whether a press, thrust or an event acts on it.
    pub(crate) fn is_driven(&self) -> bool {
        self.is_press() || self.input().thrust > 0.0 || self.event().is_some()
    }

    /// Whether it is suddenly asked to walk some other way.
    pub(crate) fn walk_changes(&self) -> bool {
        /// More than a pilot's correction, as a share of full speed.
        const SUDDEN: f64 = 0.1;
        self.input().walk.distance(self.from.row.input.walk) >= SUDDEN
    }

    /// The turn of the nearest planet during it.
    pub(crate) fn carried_turn(&self) -> DQuat {
        self.change.carried.rotation * self.origin().rotation.inverse()
    }

    pub(crate) fn is_teleport(&self) -> bool {
        self.origin() != self.from.row.place
    }

    /// Whether the intended up changed by more than going round any edge could explain.
    pub(crate) fn up_jumps(&self) -> bool {
        /// Covers the rounding of a mesh's nearest point, degrees.
        const SLACK: f64 = 1.0;
        if self.from.planet != self.to.planet || self.is_teleport() {
            return true;
        }
        let before =
            self.to.planet_place.rotation * (self.from.planet_place.rotation.inverse() * self.from.up);
        let orbit = (self.shift().length() / self.from.altitude.min(self.to.altitude).abs()).to_degrees();
        // The cheap test first: nearly every tick turns by less than the slack.
        before.dot(self.to.up) < (orbit + SLACK).min(180.0).to_radians().portable_cos()
    }
}
