//! Sparks and dust.

use bevy::prelude::*;
use gravlab_avian::prelude::*;
use gravlab_galaxy_rules::{Cheer, Hero, Occasion};

use super::kit::{Finish, Kit, Shape};

/// s.
const LIFE: f32 = 0.6;

#[derive(Component)]
struct Spark {
    /// m/s.
    velocity: Vec3,
    /// s.
    age: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (strike, fly));
}

fn strike(
    (mut cheers, mut landings): (MessageReader<Cheer>, MessageReader<Landed>),
    hero: Single<(&Walker, &Transform), With<Hero>>,
    mut kit: Kit,
    mut commands: Commands,
) {
    let cheers = cheers.read().map(|cheer| match cheer.occasion {
        Occasion::Coin => (cheer.place, 0xffe14d, 6),
        Occasion::Prize => (cheer.place, 0x7dffd0, 30),
        Occasion::Stomp => (cheer.place, 0xd29aff, 20),
        Occasion::Hurt => (cheer.place, 0xff5a4d, 12),
    });
    let dust =
        landings.read().map(|landing| (landing.contact.point, 0xffffff, landing.contact.speed as u32 / 2));
    let trail = (hero.0.status().stance == Stance::Flown).then_some((hero.1.translation, 0xffc928, 2));
    for (place, colour, count) in cheers.chain(dust).chain(trail) {
        for _ in 0..count {
            let velocity = Vec3::from([(); 3].map(|()| fastrand::f32() - 0.5)).normalize_or_zero()
                * (2.0 + 0.15 * count as f32);
            commands.spawn((
                Spark { velocity, age: 0.0 },
                kit.part(Shape::Star, Finish::Glow(colour), place.into(), [0.0; 3]),
            ));
        }
    }
}

fn fly(time: Res<Time>, mut sparks: Query<(Entity, &mut Spark, &mut Transform)>, mut commands: Commands) {
    for (entity, mut spark, mut transform) in &mut sparks {
        spark.age += time.delta_secs();
        transform.translation += spark.velocity * time.delta_secs();
        transform.rotation = Quat::from_scaled_axis(spark.velocity * (1.0 + spark.age));
        transform.scale = Vec3::new(0.22, 0.22, 0.08) * (1.0 - spark.age / LIFE);
        if spark.age > LIFE {
            commands.entity(entity).despawn();
        }
    }
}
