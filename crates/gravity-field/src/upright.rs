//! Following the fields' up, and turning the body to it.

use gravlab_core::field::Pull;
use gravlab_core::glam::{Quat, Vec3};
use gravlab_core::{BodyFilter, BodyId, Capsule, Character, Pose, Ray, Surroundings, heading};

use crate::smoothing::Smoothing;

/// The fields are read this far toward the present down, in radii. That favours the ground it has over a
/// rival at the same distance, so it does not flip to and fro between two.
const HYSTERESIS: f32 = 0.05;

/// The up that the fields give a character. Any mover can use it to get the same gravity and heading.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Upright {
    up: Option<Vec3>,
    body: Option<BodyId>,
    smoothing: Option<Smoothing>,
}

/// How up changed, with the rotation that takes the old to the new.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Bend {
    /// As going round a curve or an edge explains.
    Gradual(Quat),
    /// By more than that: another field or face has taken over.
    Abrupt(Quat),
}

impl Upright {
    /// The unit direction last found. Where no field reaches, it stays as it was.
    pub fn up(&self) -> Vec3 {
        self.up.unwrap_or(Vec3::Y)
    }

    /// The body whose field that was.
    pub fn body(&self) -> Option<BodyId> {
        self.body
    }

    /// Reads the fields at `pose`, for a capsule of `radius` that has `moved` so far sideways since
    /// the last look, both in m. A change that going round its own radius explains is gradual.
    pub fn look(&mut self, world: &dyn Surroundings, pose: Pose, radius: f32, moved: f32) -> Bend {
        let pull = self.pull(world, pose, radius);
        self.smoothing = None;
        self.take(pull, pose, moved / radius)
    }

    /// As [`look`](Self::look), for a capsule that has gone at the sideways `velocity` for `seconds`. On a
    /// mesh, up then turns smoothly from facet to facet, and still turns fully at a real edge.
    pub fn follow(
        &mut self,
        world: &dyn Surroundings,
        pose: Pose,
        capsule: Capsule,
        velocity: Vec3,
        seconds: f32,
    ) -> Bend {
        let (pull, speed) = (self.pull(world, pose, capsule.radius), velocity.length());
        let faceted = pull.filter(|pull| pull.is_faceted);
        if let (Some(here), Some(before), Some(mut smoothing)) = (faceted, self.up, self.smoothing)
            && here.body == self.body
        {
            let delay = Smoothing::delay(capsule.half_height(), speed);
            let later = Pose { position: pose.position + velocity * delay, ..pose };
            let ahead = (speed > 0.0).then(|| self.pull(world, later, capsule.radius)).flatten();
            let ahead = ahead.filter(|ahead| ahead.body == here.body).unwrap_or(here);
            if let Some(up) = smoothing.follow(-here.down, -ahead.down, delay, seconds) {
                (self.up, self.smoothing) = (Some(up), Some(smoothing));
                return Bend::Gradual(heading::between(before, up, pose.forward()));
            }
        }
        self.smoothing = faceted.map(|pull| Smoothing::new(-pull.down));
        self.take(pull, pose, speed * seconds / capsule.radius)
    }

    fn pull(&self, world: &dyn Surroundings, pose: Pose, radius: f32) -> Option<Pull> {
        let before = self.up.unwrap_or_else(|| pose.up());
        // Turning shifts the body, which must not hand it back to the ground that it is leaving.
        let hysteresis = radius * HYSTERESIS.max(before.distance(pose.up()).min(1.0) / 2.0);
        world.marks().fields().pull_at(pose.position - before * hysteresis, Some(world))
    }

    /// Takes up from `pull`. A change of up to `explained` rad is gradual.
    fn take(&mut self, pull: Option<Pull>, pose: Pose, explained: f32) -> Bend {
        /// Covers rounding, and a field's own slow movement, rad.
        const SLACK: f32 = 0.002;
        let before = self.up.unwrap_or_else(|| pose.up());
        let after = pull.map_or(before, |pull| -pull.down);
        (self.up, self.body) = (Some(after), pull.map_or(self.body, |pull| pull.body));
        let turn = heading::between(before, after, pose.forward());
        if before.distance(after) <= explained + SLACK { Bend::Gradual(turn) } else { Bend::Abrupt(turn) }
    }

    /// Turns its memory of up with the ground that carries it.
    pub fn carry(&mut self, turn: Quat) {
        self.up = self.up.map(|up| turn * up);
        self.smoothing.iter_mut().for_each(|smoothing| smoothing.turn(turn));
    }

    /// Whether a body is near enough to `up` for its feet to be its lowest part: 10 degrees.
    pub fn is_near(pose: Pose, up: Vec3) -> bool {
        pose.up().dot(up) > 0.985
    }

    /// The body's rotation after `seconds`. It follows a gradual bend exactly, and eases out of any
    /// lean that is left at up to `righting` rad/s: or faster, if it is `falling` at a speed that
    /// would otherwise land it leaning.
    #[expect(
        clippy::too_many_arguments,
        reason = "each is a separate fact, and a struct would only rename them"
    )]
    pub fn turn(
        &self,
        world: &dyn Surroundings,
        character: &Character,
        pose: Pose,
        bend: Bend,
        falling: Option<f32>,
        righting: f32,
        seconds: f32,
    ) -> Quat {
        /// The last of a lean dies away at this rate, 1/s, but never slower than `SLOWEST`, rad/s.
        const EASING: f32 = 15.0;
        const SLOWEST: f32 = 1.0;
        /// The most that it hurries for a landing, as a multiple of `righting`.
        const HURRY: f32 = 3.0;
        /// Nearer than this to upside down, the shortest way round is mostly rounding error.
        const OVERTURNED: f32 = -0.9998;

        let up = self.up();
        let rotation = if let Bend::Gradual(turn) = bend { turn * pose.rotation } else { pose.rotation };
        let own = rotation * Vec3::Y;
        if own.distance(up) <= SLOWEST * seconds {
            return heading::align(rotation, up);
        }
        let lean = own.angle_between(up);
        let mut rate = (lean * EASING).max(SLOWEST).min(righting);
        if let Some(left) = falling.and_then(|speed| time_to_land(world, character, pose.position, up, speed))
        {
            rate = rate.max((lean / left.max(seconds)).min(HURRY * righting));
        }
        // A half turn is always a roll to the left, which keeps the facing.
        let toward = if own.dot(up) < OVERTURNED { rotation * Vec3::NEG_X } else { up };
        // One swing from where it was, because the bend would twist a body that leans.
        heading::align(pose.rotation, heading::approach(rotation, toward, rate * seconds) * Vec3::Y)
    }
}

fn time_to_land(
    world: &dyn Surroundings,
    character: &Character,
    from: Vec3,
    up: Vec3,
    speed: f32,
) -> Option<f32> {
    /// Any longer, and the usual turn is done in time, s.
    const SOON: f32 = 1.0;
    /// Any slower is no landing, but a walk into an inside corner, which needs no hurry, m/s.
    const LANDING: f32 = 3.0;
    let (gravity, half_height) = (character.gravity, character.capsule.half_height());
    let reach = half_height + speed.max(0.0) * SOON + gravity * SOON * SOON / 2.0;
    let drop =
        (world.cast_ray(Ray::new(from, -up, reach), BodyFilter::Everything)?.distance - half_height).max(0.0);
    let impact = (speed * speed + 2.0 * gravity * drop).sqrt();
    (impact > LANDING).then_some((impact - speed) / gravity)
}
