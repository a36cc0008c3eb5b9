//! The game, played with no window.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use gravlab_avian::prelude::*;
use gravlab_galaxy_rules::{Area, BotPlugin, Gem, Hero, Order, Progress, RulesPlugin, Technique};

const FRAME_RATE: f32 = 50.0;

fn game(start: Area, player: impl Plugin) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, RulesPlugin { start }))
        .add_plugins(player)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(FRAME_RATE.recip())));
    app.finish();
    app.update();
    app
}

fn run(app: &mut App, seconds: f32) {
    (0..(seconds * FRAME_RATE) as u32).for_each(|_| app.update());
}

fn progress(app: &App) -> Progress {
    app.world().resource::<Progress>().clone()
}

fn hero(app: &mut App) -> (Mut<'_, Walker>, Mut<'_, Steering>, &Transform) {
    let world = app.world_mut();
    world.query_filtered::<(&mut Walker, &mut Steering, &Transform), With<Hero>>().single_mut(world).unwrap()
}

#[test]
fn a_scripted_player_wins_with_gravity_field_and_never_falls() {
    let mut app = game(Area::Meadow, BotPlugin);
    let gems = app.world_mut().query::<&Gem>().iter(app.world()).count();
    let mut visited = vec![Area::Meadow];
    while !progress(&app).has_won {
        app.update();
        let (now, place) = (progress(&app), hero(&mut app).2.translation);
        assert!(now.seconds < 300.0 && now.falls == 0, "stopped at {place}: {now:?}");
        visited.push(now.area);
    }
    visited.dedup();
    let end = progress(&app);
    println!("{end:?}");
    assert_eq!((visited, end.gems as usize, end.stomps), (Area::ALL.to_vec(), gems, 3));
    assert_eq!(app.world().resource::<Technique>().name, "gravity-field");
}

#[test]
fn each_technique_takes_over_in_mid_play_and_walks_on() {
    for swaps in 1..=Technique::ALL.len() {
        let mut app = game(Area::Meadow, |_: &mut App| {});
        run(&mut app, 0.2);
        (0..swaps).for_each(|_| app.world_mut().trigger(Order::Swap));
        let (name, start) = (app.world().resource::<Technique>().name, hero(&mut app).2.translation);
        assert_eq!(name, Technique::ALL[swaps % Technique::ALL.len()].name);
        hero(&mut app).1.set(Intent::new(Vec2::Y, 0.0, false));
        run(&mut app, 0.5);
        let end = hero(&mut app).2.translation;
        // Half a second takes it steadily to nine tenths of 7 m/s, which covers 1.6 m.
        assert!((1.4..1.8).contains(&start.distance(end)), "{name}: {end}");
        assert!((end.length() - start.length()).abs() < 0.3, "{name} has left the ground: {end}");
    }
}

#[test]
fn the_lava_and_a_press_each_send_the_hero_back() {
    let mut app = game(Area::Fortress, |_: &mut App| {});
    let start = *hero(&mut app).2;
    for (falls, right) in [(1, 13.7), (2, 24.0)] {
        hero(&mut app).0.teleport(start.with_translation(start.translation + Vec3::X * right));
        run(&mut app, 2.0);
        assert_eq!(progress(&app).falls, falls);
        assert!(hero(&mut app).2.translation.abs_diff_eq(start.translation, 0.05));
    }
}
