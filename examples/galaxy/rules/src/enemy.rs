//! Grumps: walkers that chase the hero, and can be stomped on.

use bevy::prelude::*;
use gravlab_avian::prelude::*;
use gravlab_gravity_field::GravityField;

use crate::GRAVITY;
use crate::area::Area;
use crate::hero::Hero;
use crate::pickups::Solved;
use crate::progress::{Cheer, Occasion, Progress};

/// A grump.
#[derive(Component)]
pub struct Enemy;

impl Enemy {
    /// Its size.
    pub const CAPSULE: Capsule = Capsule { height: 1.2, radius: 0.6 };

    pub(crate) fn bundle() -> impl Bundle {
        let character = Character::default()
            .with_capsule(Self::CAPSULE)
            .with_speed(3.0)
            .with_jump_height(0.0)
            .with_gravity(GRAVITY);
        (Self, Walker::new(GravityField::default()).with_character(character), Blocking)
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(clash).add_systems(FixedUpdate, prowl);
}

fn prowl(
    hero: Single<(Entity, &Transform), With<Hero>>,
    mut enemies: Query<(Entity, &Transform, &mut Steering, Has<Destination>), With<Enemy>>,
    mut commands: Commands,
) {
    /// How near the hero must come to be chased, and how far it must get to escape, m.
    const SIGHT: [f32; 2] = [9.0, 14.0];
    for (enemy, own, mut steering, is_chasing) in &mut enemies {
        if hero.1.translation.distance(own.translation) < SIGHT[usize::from(is_chasing)] {
            commands.entity(enemy).insert_if_new(Destination::entity(hero.0));
        } else {
            commands.entity(enemy).remove::<Destination>();
            steering.set(Intent::new(Vec2::Y * 0.5, 0.7, false));
        }
    }
}

fn clash(
    touched: On<Touched>,
    hero: Single<(Entity, &mut Walker, &Transform), With<Hero>>,
    enemies: Query<(&Area, &Transform), With<Enemy>>,
    (mut progress, mut cheers): (ResMut<Progress>, MessageWriter<Cheer>),
    mut commands: Commands,
) -> Result {
    /// m/s.
    const BOUNCE: f32 = 10.0;
    let (hero, mut walker, place) = hero.into_inner();
    // Either may be the one that notices.
    let other = match (touched.entity, touched.other) {
        (own, other) | (other, own) if own == hero => other,
        _ => return Ok(()),
    };
    let Ok((&area, enemy)) = enemies.get(other) else { return Ok(()) };
    let (status, away) = (walker.status().clone(), place.translation - enemy.translation);
    if away.dot(status.up) > Enemy::CAPSULE.radius {
        walker.launch(status.walk() + status.up * BOUNCE);
        progress.stomps += 1;
        cheers.write(Cheer { occasion: Occasion::Stomp, place: enemy.translation });
        commands.entity(other).despawn();
        if enemies.iter().filter(|(own, _)| **own == area).count() == 1 {
            commands.trigger(Solved(area));
        }
    } else {
        let blow = away.reject_from(status.up).normalize_or_zero() * 10.0 + status.up * 6.0;
        walker.special_mut::<KnockBack>().ok_or("the hero cannot be knocked back")?.start(blow);
        cheers.write(Cheer { occasion: Occasion::Hurt, place: place.translation });
    }
    Ok(())
}
