//! Pushing dynamic bodies, being pushed by them and weighing on them.

use glam::Vec3;

use crate::{
    BodyFilter, BodyId, BodyKind, Capsule, Contact, Motion, Pose, Ray, Step, Surroundings, Tick, Touch,
};

/// A contact whose normal is within this cosine of up or of down is not pushed sideways: 45 degrees.
const UPRIGHT: f32 = 0.707;
/// Bodies that close more slowly than this only touch, m/s.
const STILL: f32 = 0.01;
/// The coefficient of friction of its feet.
const FOOTING: f32 = 1.0;
/// Feet that slip more slowly than this show only the solver's error, m/s.
const CREEP: f32 = 0.3;
/// How far a solver lets one body rest in another, m.
const SINKING: f32 = 0.01;

/// Lets a controller share the world with dynamic bodies, by mass.
///
/// The controller walks as if they stood still. While it touches one, its body is handed to the engine's
/// solver, with its weight and with a speed that its [`push_force`](crate::Character::push_force) changes.
/// So the engine shares each blow, and a crate that is jammed stops the character.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("crate", "rigid body interaction"))]
pub struct Pusher {
    ground: Option<BodyId>,
    /// The body that it moves with.
    carrier: Option<BodyId>,
    /// Where it began the last tick.
    position: Option<Vec3>,
    /// The direction in which the engine has its velocity, and the speed that the controller had there.
    lent: Option<(Vec3, f32)>,
    /// Where its sole is on dynamic ground, in that body's frame.
    foothold: Option<Vec3>,
}

/// The dynamic bodies that a capsule touches, or will within the tick.
#[derive(Default)]
struct Met {
    any: bool,
    underfoot: Option<Contact>,
    /// The one that closes on it fastest.
    beside: Option<Contact>,
}

impl Pusher {
    /// The step that `walk` takes, changed for the dynamic bodies that it meets. Call it once a tick.
    pub fn around(
        &mut self,
        tick: &Tick,
        world: &dyn Surroundings,
        walk: impl FnOnce(&Tick, &dyn Surroundings) -> Step,
    ) -> Step {
        if !world.overview().has_dynamic_bodies {
            *self = Self::default();
            return walk(tick, world);
        }
        let before = if tick.disturbance.is_none() { *self } else { Self::default() };
        let mut own = *tick;
        own.pose.position += before.regain_foothold(tick, world).unwrap_or_default();
        if let Some((across, speed)) = before.lent {
            own.velocity += across * (speed - own.velocity.dot(across));
        }
        let with = before.carrier.and_then(|body| world.motion(body)).unwrap_or_default();
        let frozen = Frozen { world, ground: before.ground, with };
        let mut step = walk(&own, &frozen);

        let carrier = step.ground.or(step.planet).or(before.carrier.filter(|&body| !frozen.is_dynamic(body)));
        *self = Self { ground: step.ground, carrier, position: Some(tick.pose.position), ..Self::default() };
        let carried = carrier.map_or(Vec3::ZERO, |body| world.carrying(body, step.pose.position, tick.dt));
        let wish = tick.intent.direction(step.pose.rotation) * tick.character.speed;
        let met = Met::by(&step, tick, world, carried, wish);
        if met.any && step.kind == BodyKind::Kinematic {
            self.weigh(&mut step, met.underfoot, tick, world);
        }
        let Some(contact) = met.beside else { return step };

        let across = contact.normal.reject_from_normalized(step.up).normalize();
        let (wanted, actual) = ((carried + wish).dot(across), before.velocity(tick).dot(across));
        let most = tick.character.push_force / tick.character.mass * tick.dt;
        let lets_go = before.lent.is_some() && wanted > actual;
        let speed = if lets_go { wanted } else { actual + (wanted - actual).max(-most).min(most) };
        let theirs = world.carrying(contact.body, contact.point, tick.dt).dot(across);
        if wish.dot(across) < -most || wanted.min(speed) < theirs - STILL {
            // It would only bounce ahead of what shoves it, and be hit again.
            let mut speed = speed.min(theirs.max(wanted));
            let (blow, radius) = ((carried.dot(across) - speed) * tick.dt, tick.character.capsule.radius);
            if blow > radius / 2.0 {
                // A solver would let so hard a blow go through a body that has nowhere to go.
                speed += (blow - room_behind(&contact, -across, blow, world).max(radius / 8.0)) / tick.dt;
            }
            // The engine now moves it that way, so the controller's own stride would count twice.
            let stride = (step.pose.position - tick.pose.position).dot(across);
            // So would a step back by which it only keeps a margin.
            step.pose.position -= across
                * if before.lent.is_some() { stride.min(contact.gap.max(0.0)) } else { contact.gap.min(0.0) };
            self.lent = Some((across, step.velocity.dot(across)));
            step.velocity += across * (speed - step.velocity.dot(across));
            step.kind = BodyKind::Dynamic { friction: 0.0 };
        }
        step
    }

    pub(crate) fn bodies_mut(&mut self) -> impl Iterator<Item = &mut BodyId> {
        self.ground.iter_mut().chain(&mut self.carrier)
    }

    /// Hands a kinematic step to the solver, with its weight. That also keeps it from riding up what it leans on.
    fn weigh(&mut self, step: &mut Step, underfoot: Option<Contact>, tick: &Tick, world: &dyn Surroundings) {
        let weight = -step.up * tick.character.gravity * tick.dt;
        step.kind = BodyKind::Dynamic { friction: 0.0 };
        match underfoot {
            Some(ground) if is_prop(ground.body, world) => {
                // Once it moves with the ground, its velocity and height are the solver's. Setting them
                // afresh on each tick would feed a light body's rocking, until it toppled.
                let carried = world.carrying(ground.body, ground.point, tick.dt);
                let holds = tick.velocity.distance(carried) < CREEP;
                step.velocity = if holds { tick.velocity } else { carried } + weight;
                let lift = (step.pose.position - tick.pose.position).dot(ground.normal);
                if lift.abs() < SINKING {
                    step.pose.position -= ground.normal * lift;
                }
                step.kind = BodyKind::Dynamic { friction: FOOTING };
                let frame = world.motion(ground.body).unwrap_or_default().pose;
                self.foothold = Some(frame.to_own(sole(step.pose, tick)));
            }
            // Along the normal, or it would creep down a slope that has no friction.
            Some(ground) => step.velocity += weight.project_onto_normalized(ground.normal),
            None => {}
        }
    }

    /// The shift that undoes the little that a solver lets its feet slip.
    fn regain_foothold(&self, tick: &Tick, world: &dyn Surroundings) -> Option<Vec3> {
        let (place, frame) =
            (self.foothold.filter(|_| self.lent.is_none())?, world.motion(self.ground?)?.pose);
        let slip = sole(tick.pose, tick) - frame.position - frame.rotation * place;
        Some(-slip.reject_from_normalized(tick.pose.up())).filter(|shift| shift.length() < CREEP * tick.dt)
    }

    /// How the body is really moving. The engine knows only while it has been moving it.
    fn velocity(&self, tick: &Tick) -> Vec3 {
        let from = self.position.filter(|_| self.lent.is_none());
        from.map_or(tick.velocity, |from| (tick.pose.position - from) / tick.dt)
    }
}

/// The level as the controller sees it. Dynamic bodies, but for the `ground`, seem to move `with` the
/// surroundings and never to overlap, since the engine parts them from the capsule by mass.
struct Frozen<'a> {
    world: &'a dyn Surroundings,
    ground: Option<BodyId>,
    with: Motion,
}

impl Frozen<'_> {
    fn is_frozen(&self, body: BodyId) -> bool {
        self.ground != Some(body) && self.is_dynamic(body)
    }
}

impl Surroundings for Frozen<'_> {
    fn overlaps(&self, capsule: Capsule, at: Pose, margin: f32, each: &mut dyn FnMut(Contact)) {
        self.world.overlaps(capsule, at, margin, &mut |contact| {
            let is_left_to_the_engine = contact.gap < 0.0 && self.is_frozen(contact.body);
            each(if is_left_to_the_engine { Contact { gap: 0.0, ..contact } } else { contact });
        });
    }

    fn motion(&self, body: BodyId) -> Option<Motion> {
        if self.is_frozen(body) { Some(self.with) } else { self.world.motion(body) }
    }

    fn is_dynamic(&self, body: BodyId) -> bool {
        is_prop(body, self.world)
    }

    crate::pass_on!(world: cast_ray, cast_capsule, closest_point, bodies_near, collider_at);
    crate::pass_on!(world: sensors, pieces, overview, marks);
}

/// Whether a character pushes and weighs on a body.
fn is_prop(body: BodyId, world: &dyn Surroundings) -> bool {
    world.is_dynamic(body) && world.planet(body).is_none()
}

/// How far the body of a `contact` can go along `way` before it meets another, up to `most`, m.
fn room_behind(contact: &Contact, way: Vec3, most: f32, world: &dyn Surroundings) -> f32 {
    /// No thicker body is looked through, m.
    const THICKEST: f32 = 10.0;
    let from = |point: Vec3, reach| {
        world.cast_ray(Ray::new(point + way * SINKING / 10.0, way, reach), BodyFilter::Everything)
    };
    match from(contact.point, THICKEST) {
        Some(back) if back.body == contact.body => from(back.point, most).map_or(most, |next| next.distance),
        Some(_) => 0.0,
        None => most,
    }
}

fn sole(pose: Pose, tick: &Tick) -> Vec3 {
    pose.position - pose.up() * tick.character.capsule.half_height()
}

impl Met {
    fn by(step: &Step, tick: &Tick, world: &dyn Surroundings, carried: Vec3, wish: Vec3) -> Self {
        let (capsule, mut met, mut fastest) = (tick.character.capsule, Self::default(), f32::MIN);
        let reach = (world.overview().top_speed.unwrap_or(0.0) * tick.dt).min(capsule.height);
        world.overlaps(capsule, step.pose, Touch::MARGIN + reach, &mut |contact| {
            let facing = contact.normal.dot(step.up);
            let is_underfoot = step.ground == Some(contact.body) && facing > 0.0;
            // Weight on a dynamic planet would drive it away, since the character does not pull it back.
            if is_underfoot && (is_prop(contact.body, world) || !world.is_dynamic(contact.body)) {
                contact.keep_if_closer(&mut met.underfoot);
            }
            if !is_prop(contact.body, world) {
                return;
            }
            let approach =
                (world.carrying(contact.body, contact.point, tick.dt) - carried).dot(contact.normal);
            if contact.gap > Touch::MARGIN + approach.max(0.0) * tick.dt {
                return;
            }
            met.any = true;
            let closing = approach - wish.dot(contact.normal);
            if !is_underfoot && facing.abs() < UPRIGHT && closing > fastest {
                (met.beside, fastest) = (Some(contact), closing);
            }
        });
        met
    }
}
