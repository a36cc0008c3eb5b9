//! Coins, and the gems that open each area's exit.

use bevy::prelude::*;
use gravlab_avian::prelude::*;

use crate::area::Area;
use crate::hero::Hero;
use crate::progress::{Cheer, Occasion, Progress};
use crate::travel::Exit;

/// A sensor that is worth one coin.
#[derive(Component)]
pub struct Coin;

/// A sensor that opens its area's [`Exit`].
#[derive(Component)]
pub struct Gem;

/// A [`Gem`] or an [`Exit`] that must still be earned.
#[derive(Component)]
pub struct Locked;

/// The task that holds this area's gem is done.
#[derive(Event)]
pub(crate) struct Solved(pub(crate) Area);

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(collect).add_observer(free_gem);
}

type Pickup = (Or<(With<Coin>, With<Gem>)>, Without<Locked>);

fn collect(
    entered: On<EnteredSensor>,
    hero: Single<Entity, With<Hero>>,
    pickups: Query<(&Area, &GlobalTransform, Has<Gem>), Pickup>,
    exits: Query<(Entity, &Area), With<Exit>>,
    (mut progress, mut cheers): (ResMut<Progress>, MessageWriter<Cheer>),
    mut commands: Commands,
) {
    let Some((area, place, is_gem)) = pickups.get(entered.sensor).ok().filter(|_| entered.entity == *hero)
    else {
        return;
    };
    commands.entity(entered.sensor).despawn();
    cheers.write(Cheer {
        occasion: if is_gem { Occasion::Prize } else { Occasion::Coin },
        place: place.translation(),
    });
    if is_gem {
        progress.gems += 1;
        for (exit, _) in exits.iter().filter(|(_, own)| *own == area) {
            commands.entity(exit).remove::<Locked>();
        }
    } else {
        progress.coins += 1;
    }
}

type Held = (With<Gem>, With<Locked>);

fn free_gem(
    solved: On<Solved>,
    gems: Query<(Entity, &Area, &GlobalTransform), Held>,
    mut cheers: MessageWriter<Cheer>,
    mut commands: Commands,
) {
    for (gem, _, place) in gems.iter().filter(|(_, area, _)| **area == solved.0) {
        commands.entity(gem).remove::<Locked>();
        cheers.write(Cheer { occasion: Occasion::Prize, place: place.translation() });
    }
}
