//! Following a rule for down, and turning the body to it.

use glam::{Quat, Vec3};

use crate::{Bearing, BodyFilter, BodyId, Character, DownRule, Pose, Ray, Surroundings, Tick, heading};

/// The up that a rule gives a character. Any mover can use it to get the same gravity and heading.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Upright<D> {
    up: Option<Vec3>,
    body: Option<BodyId>,
    /// Its way of finding down.
    // Stored walkers have the fields' whole state under the other name.
    #[cfg_attr(feature = "serde", serde(alias = "smoothing"))]
    pub rule: D,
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

/// Whether a body is near enough to `up` for its feet to be its lowest part: 10 degrees.
#[inline]
pub fn is_near(pose: Pose, up: Vec3) -> bool {
    pose.up().dot(up) > 0.985
}

impl<D: DownRule> Upright<D> {
    /// One that has not asked yet.
    pub fn new(rule: D) -> Self {
        Self { up: None, body: None, rule }
    }

    /// The unit direction last found. While the rule has no answer, it stays as it was.
    pub fn up(&self) -> Vec3 {
        self.up.unwrap_or(Vec3::Y)
    }

    /// The body that pulls that way.
    pub fn body(&self) -> Option<BodyId> {
        self.body
    }

    /// Starts again from the body's own up, as after a teleport.
    pub fn forget(&mut self) {
        (self.up, self.body) = (None, None);
    }

    /// Asks the rule, for a capsule that has come to `tick.pose` at the sideways `walk` and the upward `rise`, in m/s.
    /// A change that going round its own radius explains is gradual.
    pub fn follow(
        &mut self,
        tick: &Tick,
        world: &dyn Surroundings,
        walk: Vec3,
        rise: f32,
        ground: Option<BodyId>,
    ) -> Bend {
        /// Covers rounding, and a field's own slow movement, rad.
        const SLACK: f32 = 0.002;
        let before = self.up.unwrap_or_else(|| tick.pose.up());
        let found =
            self.rule.find_down(tick, &Bearing { up: before, planet: self.body, ground, walk, rise }, world);
        let away = found.map_or(before, |down| -down.direction);
        let after = if (away.length_squared() - 1.0).abs() < 1e-5 { away } else { away.normalize_or(before) };
        (self.up, self.body) = (Some(after), found.map_or(self.body, |down| down.planet));
        let turn = heading::between(before, after, tick.pose.forward());
        let explained = walk.length() * tick.dt / tick.character.capsule.radius + SLACK;
        if found.is_some_and(|down| down.is_smoothed) || before.distance(after) <= explained {
            Bend::Gradual(turn)
        } else {
            Bend::Abrupt(turn)
        }
    }

    /// See [`CharacterController::rename_bodies`](crate::CharacterController::rename_bodies).
    pub fn rename_bodies(&mut self, rename: &mut dyn FnMut(&mut BodyId)) {
        self.rule.rename_planets(rename);
        self.body.iter_mut().for_each(rename);
    }

    /// Turns its memory of up with the ground that carries it.
    pub fn carry(&mut self, turn: Quat) {
        self.up = self.up.map(|up| turn * up);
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
