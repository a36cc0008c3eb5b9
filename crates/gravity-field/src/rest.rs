//! Standing still at almost no cost.
//!
//! A tick that changes nothing would change nothing again, until what it reads is different. So the result
//! is the same whether or not that tick is worked out, and the character wakes on the very tick that it must.

use gravlab_core::field::Pull;
use gravlab_core::glam::Vec3;
use gravlab_core::{BodyKind, Character, Fingerprint, Intent, Pose, Step, Surroundings, Tick};

use crate::settings::Settings;

/// Rotations and directions that differ by less than this differ only by rounding.
pub(crate) const ROUNDING: f32 = 1e-6;

/// Where a character has come to rest.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Rest {
    pub(crate) pose: Pose,
    /// Those under which a tick was last found to change nothing.
    #[cfg_attr(feature = "reflect", reflect(ignore, clone))]
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) conditions: Option<Conditions>,
}

/// Everything else that a tick at rest reads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conditions {
    level: Fingerprint,
    /// Of the fields. While it is the same, so is `pull`.
    edition: u64,
    pull: Option<Pull>,
    character: Character,
    settings: Settings,
    dt: f32,
}

impl Conditions {
    /// `None` if anything near is loose or moving.
    pub(crate) fn of(tick: &Tick, settings: Settings, world: &dyn Surroundings) -> Option<Self> {
        let (level, fields) = (level_near(tick, world)?, world.marks().fields());
        let pull = fields.pull_at(tick.pose.position, Some(world));
        Some(Self {
            level,
            edition: fields.edition(),
            pull,
            character: tick.character,
            settings,
            dt: tick.dt,
        })
    }

    /// Whether they are the same in this tick.
    #[inline]
    pub(crate) fn hold(&self, tick: &Tick, settings: &Settings, world: &dyn Surroundings) -> bool {
        let fields = world.marks().fields();
        (&self.character, &self.settings, self.dt) == (&tick.character, settings, tick.dt)
            && level_near(tick, world) == Some(self.level)
            && (fields.edition() == self.edition
                || fields.pull_at(tick.pose.position, Some(world)) == self.pull)
    }
}

fn level_near(tick: &Tick, world: &dyn Surroundings) -> Option<Fingerprint> {
    let capsule = tick.character.capsule;
    world.fingerprint(
        tick.pose.position,
        capsule.half_height() + capsule.radius + world.top_speed()? * tick.dt,
    )
}

impl Rest {
    /// The rest that a tick shows, if nothing was asked of it, and it stayed on still ground and touched nothing else.
    #[inline]
    pub(crate) fn shown_by(tick: &Tick, step: &Step) -> Option<Self> {
        let rest = Self { pose: tick.pose, conditions: None };
        let has_stayed = rest.is_undisturbed_by(tick)
            && rest.is_at(step.pose)
            && (step.velocity, step.kind, step.crushed_by) == (Vec3::ZERO, BodyKind::Kinematic, None)
            && step.ground.is_some()
            && step.contacts.is_some_and(|contacts| contacts.iter().count() == 1);
        has_stayed.then_some(rest)
    }

    #[inline]
    pub(crate) fn is_undisturbed_by(&self, tick: &Tick) -> bool {
        tick.intent == Intent::default()
            && tick.disturbance.is_none()
            && !tick.is_forced
            && self.is_at(tick.pose)
    }

    fn is_at(&self, pose: Pose) -> bool {
        pose.position == self.pose.position && pose.rotation.abs_diff_eq(self.pose.rotation, ROUNDING)
    }
}
