//! The plugin that a game adds.

use std::marker::PhantomData;

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;
use bevy_transform_interpolation::{TransformEasingSystems, reset_easing_states_on_transform_change};

use crate::backend::{Backend, Driven, Eventful, Shared};
use crate::{Level, animate, destination, ease, events, fit, follow, gravity, mark, place, steering, think};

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
    /// Hands their answers to the engine, and pulls what is [`Pulled`](crate::Pulled). The [`events`] follow the engine's step.
    Apply,
    /// In `PostUpdate`, moves the cameras that [`Follow`](crate::Follow).
    Follow,
}

impl<B> WalkerPlugin<B> {
    /// Whether it runs in Bevy's own fixed ticks, which it can place between frames.
    fn is_fixed(&self) -> bool {
        [FixedPreUpdate.intern(), FixedUpdate.intern(), FixedPostUpdate.intern()].contains(&self.schedule)
    }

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
        let (schedule, time_passes) = (self.schedule, think::time_passes::<B>);
        let own_components =
            (place::locate, place::resume, fit::shapes::<B>, fit::remove_bodies::<B>, fit::warn::<B>);
        let by_hierarchy = (fit::hierarchy::<B>, fit::pulled::<B>, fit::water::<B>);
        app.init_resource::<Level>()
            .init_resource::<Eventful>()
            .init_resource::<Driven>()
            .init_resource::<destination::Navigation<B>>()
            .init_resource::<animate::Kept>()
            .configure_sets(
                schedule,
                (Shared::Fit, Mark, (Think, Apply).chain().run_if(time_passes), Shared::Keep, Shared::Settle)
                    .chain(),
            )
            .configure_sets(schedule, (Shared::Animate, Shared::Mark).chain().in_set(Mark))
            .add_systems(
                schedule,
                (
                    (fit::model::<B>, own_components, by_hierarchy).chain().in_set(Shared::Fit),
                    (animate::watch_before_step, animate::drive::<B>).chain().in_set(Shared::Animate),
                    mark::mark::<B>.in_set(Shared::Mark),
                    (destination::steer::<B>, think::think::<B>).chain().in_set(Think),
                    gravity::pull::<B>.in_set(Shared::Pull).in_set(Apply),
                    animate::keep.in_set(Shared::Keep),
                    (animate::restore, place::settle::<B>, think::tell::<B>).chain().in_set(Shared::Settle),
                ),
            )
            .add_systems(Startup, move |schedules: Res<Schedules>| check_engine::<B>(&schedules, schedule))
            .add_systems(PostUpdate, follow::follow::<B>.in_set(Follow).before(TransformSystems::Propagate))
            .add_systems(Last, steering::forget_in_a_pause::<B>);
        if self.is_fixed() {
            let before_ticks = (
                ease::undraw.before(reset_easing_states_on_transform_change).before(animate::watch_frame),
                animate::watch_frame,
                steering::add_up_turns,
                (ease::ease::<B>, ease::begin_smoothing).run_if(ease::is_out_of_step),
            );
            app.add_systems(
                RunFixedMainLoop,
                (
                    before_ticks.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
                    (ease::draw_smoothed, ease::note_drawn).chain().after(TransformEasingSystems::Ease),
                ),
            )
            .add_systems(FixedLast, (animate::watch_after_step, ease::smooth));
        } else {
            app.add_systems(schedule, animate::watch_after_step.after(Shared::Settle));
        }
        events::register(app);
        B::build(app, self.schedule);
        #[cfg(feature = "gltf")]
        crate::model::install(app);
        #[cfg(feature = "reflect")]
        {
            use crate::level::{
                Climbable, FieldSource, GroundSurface, JumpWall, LevelBody, LevelCollider, OneWay, Planet,
                Pulled, Water,
            };
            use crate::walker::{Blocking, Bodiless, Walker};
            app.register_type::<(Walker, crate::Steering, Blocking, Bodiless, crate::Follow, Pulled)>();
            app.register_type::<(crate::CameraZone, crate::Destination, OneWay, Climbable, Water)>();
            app.register_type::<(Planet, LevelBody, LevelCollider, FieldSource, JumpWall, GroundSurface)>();
        }
    }

    fn finish(&self, app: &mut App) {
        ease::add_missing_plugins(app);
    }
}

/// In another schedule than the engine's, walkers and the level would each keep their own time.
fn check_engine<B: Backend>(schedules: &Schedules, schedule: InternedScheduleLabel) -> Result {
    let has_engine =
        schedules.get(schedule).is_some_and(|own| own.graph().system_sets.get_key(B::own_set()).is_some());
    let mend = format!("add it as `{}`, or give its schedule to `WalkerPlugin::new`", B::HOW_TO_ADD);
    if has_engine {
        Ok(())
    } else {
        Err(format!("the physics engine does not run in {schedule:?}, where walkers do: {mend}").into())
    }
}
