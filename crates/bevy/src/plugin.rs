//! The plugin that a game adds.

use std::marker::PhantomData;

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;

use crate::backend::{Backend, SideOn, StepLength};
use crate::think::{self, Eventful};
use crate::{Level, events, follow, gravity, mark};

/// Moves every [`Walker`](crate::Walker) on one engine.
pub struct WalkerPlugin<B> {
    schedule: InternedScheduleLabel,
    engine: PhantomData<B>,
}

/// The plugin's systems. The first three run in this order, just before the engine's step.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WalkerSystems {
    /// Gathers planets, fields and walls into the [`Level`].
    Mark,
    /// Steps every controller, in parallel. To steer once a tick, run before this.
    Think,
    /// Hands their answers to the engine, pulls what is [`Pulled`](crate::Pulled), and sends the [`events`].
    Apply,
    /// In `PostUpdate`, moves the cameras that [`Follow`](crate::Follow).
    Follow,
}

/// Within [`WalkerSystems`], what an engine's own systems must come before or after.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shared {
    /// Reads the planets.
    Mark,
    /// Works out each pulled body's acceleration.
    Pull,
    /// Sends the events. An observer may then do anything, so this is last.
    Tell,
}

impl<B> WalkerPlugin<B> {
    /// For a game whose physics runs in this schedule, which should have a fixed step.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), engine: PhantomData }
    }
}

impl<B: Backend> Default for WalkerPlugin<B> {
    fn default() -> Self {
        Self::new(B::usual_schedule())
    }
}

impl<B: Backend> Plugin for WalkerPlugin<B> {
    fn build(&self, app: &mut App) {
        use WalkerSystems::{Apply, Follow, Mark, Think};
        let time_passes = |step: Res<StepLength>| step.0 > 0.0;
        app.init_resource::<Level>()
            .init_resource::<StepLength>()
            .init_resource::<Eventful>()
            .init_resource::<SideOn>()
            .configure_sets(self.schedule, (Mark, Think, Apply).chain().run_if(time_passes))
            .add_systems(
                self.schedule,
                (
                    mark::mark::<B>.in_set(Shared::Mark).in_set(Mark),
                    (think::together::<B>, think::in_turns::<B>, think::bodiless::<B>).chain().in_set(Think),
                    (gravity::pull::<B>.in_set(Shared::Pull), think::tell::<B>.in_set(Shared::Tell))
                        .in_set(Apply),
                ),
            )
            .add_systems(PostUpdate, follow::follow::<B>.in_set(Follow).before(TransformSystems::Propagate));
        events::register(app);
        B::build(app, self.schedule);
        #[cfg(feature = "gltf")]
        crate::model::install(app);
        #[cfg(feature = "reflect")]
        {
            use crate::level::{
                FieldSource, GroundSurface, JumpWall, LevelBody, LevelCollider, Planet, Pulled,
            };
            use crate::walker::{Blocking, Bodiless, Walker};
            app.register_type::<(Walker, crate::Steering, Blocking, Bodiless, crate::Follow, Pulled)>();
            app.register_type::<(Planet, LevelBody, LevelCollider, FieldSource, JumpWall, GroundSurface)>();
        }
    }
}
