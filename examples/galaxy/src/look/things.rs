//! Pickups, exits and decorations.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use gravlab_galaxy_rules::{Coin, Decoration, Exit, Gem, Goal, Locked};

use super::kit::Finish::{Glass, Glow, Haze, Matt, Shiny};
use super::kit::Shape::{Ball, Block, Cone, Disc, Globe, Hoop, Jewel, Star};
use super::kit::{Kit, Part};

const GOLD: u32 = 0xffc928;

/// Turns about its parent's up, rad/s.
#[derive(Component)]
struct Spin(f32);

/// Whether a part is seen while its parent is [`Locked`], or once it is not.
#[derive(Component, PartialEq)]
enum Seen {
    WhileLocked,
    OnceOpen,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (dress, spin, unlock));
}

type Undressed = (Or<(With<Coin>, With<Gem>, With<Exit>, With<Goal>, With<Decoration>)>, Without<Visibility>);
type Kinds = (Has<Coin>, Has<Gem>, Option<&'static Exit>, Option<&'static Decoration>);

fn dress(things: Query<(Entity, Kinds), Undressed>, mut kit: Kit, mut commands: Commands) {
    for (thing, kinds) in &things {
        commands.entity(thing).insert(Visibility::default()).with_children(|parts| match kinds {
            (true, ..) => {
                _ = parts
                    .spawn((on_edge(kit.part(Disc, Shiny(GOLD), [0.0; 3], [0.38, 0.05, 0.38])), Spin(3.0)))
            }
            (_, true, ..) => gem(parts, &mut kit),
            (.., Some(&kind), _) => exit(parts, &mut kit, kind),
            (.., Some(&kind)) => decoration(kind, thing.index_u32(), &mut kit)
                .into_iter()
                .for_each(|part| _ = parts.spawn(part)),
            _ => _ = parts.spawn((kit.part(Star, Shiny(GOLD), [0.0, 0.3, 0.0], [1.7, 1.7, 0.6]), Spin(1.2))),
        });
    }
}

fn on_edge(mut part: Part) -> Part {
    part.2.rotate_x(FRAC_PI_2);
    part
}

fn beam(kit: &mut Kit, colour: u32) -> (Part, Seen) {
    (kit.part(Disc, Haze(colour), [0.0, 7.0, 0.0], [0.3, 7.0, 0.3]), Seen::OnceOpen)
}

fn gem(parts: &mut ChildSpawnerCommands, kit: &mut Kit) {
    parts.spawn((kit.part(Jewel, Shiny(0x2de8a4), [0.0; 3], [0.5, 0.75, 0.5]), Spin(1.5)));
    parts.spawn(beam(kit, 0x0f6a4a));
    for height in [-0.6, 0.0, 0.6] {
        parts.spawn((
            kit.part(Hoop, Matt(0x3a3a4a), [0.0, height, 0.0], [0.95, 0.7, 0.95]),
            Seen::WhileLocked,
        ));
    }
}

fn exit(parts: &mut ChildSpawnerCommands, kit: &mut Kit, kind: Exit) {
    parts.spawn(beam(kit, 0x8a6a1a));
    match kind {
        Exit::Star => {
            parts.spawn(kit.part(Hoop, Shiny(0xff8a2a), [0.0, -0.8, 0.0], [1.3, 1.0, 1.3]));
            parts.spawn((kit.part(Star, Matt(0x77748c), [0.0; 3], [0.55, 0.55, 0.2]), Seen::WhileLocked));
            parts.spawn((
                kit.part(Star, Shiny(0xff9a2a), [0.0, 0.3, 0.0], [1.1, 1.1, 0.4]),
                Seen::OnceOpen,
                Spin(4.0),
            ));
        }
        Exit::Pipe => {
            parts.spawn(kit.part(Disc, Shiny(0x1fa84a), [0.0, -0.9, 0.0], [1.0, 0.4, 1.0]));
            parts.spawn(kit.part(Hoop, Shiny(0x27c457), [0.0, -0.5, 0.0], [1.2, 1.6, 1.2]));
            parts.spawn((
                kit.part(Disc, Matt(0x77748c), [0.0, -0.5, 0.0], [0.97, 0.05, 0.97]),
                Seen::WhileLocked,
            ));
            parts.spawn((
                kit.part(Disc, Glow(0x04120a), [0.0, -0.5, 0.0], [0.97, 0.05, 0.97]),
                Seen::OnceOpen,
            ));
        }
    }
}

/// `variety` chooses among colours.
fn decoration(kind: Decoration, variety: u32, kit: &mut Kit) -> Vec<Part> {
    let one_of = |colours: [u32; 3]| colours[variety as usize % colours.len()];
    match kind {
        Decoration::Leaves => vec![
            kit.part(Cone, Matt(0x1f8a4c), [0.0, 0.6, 0.0], [1.3, 0.9, 1.3]),
            kit.part(Cone, Matt(0x2ba35a), [0.0, 1.5, 0.0], [0.9, 0.7, 0.9]),
        ],
        Decoration::Flower => {
            vec![on_edge(kit.part(
                Star,
                Matt(one_of([0xffffff, 0xff7fb5, 0xffe14d])),
                [0.0, 0.08, 0.0],
                [0.22, 0.22, 0.08],
            ))]
        }
        Decoration::Crystal => {
            vec![kit.part(Jewel, Shiny(one_of([0x6ff0ff, 0xff7ff0, 0xb5ff8a])), [0.0; 3], [0.25, 0.8, 0.25])]
        }
        Decoration::Pad => vec![
            kit.part(Disc, Shiny(0xe8362e), [0.0; 3], [1.3, 0.03, 1.3]),
            kit.part(Hoop, Matt(0xffffff), [0.0; 3], [1.5, 0.4, 1.5]),
        ],
        Decoration::Sun => {
            let halo = [5.6, 6.4, 7.4].map(|radius| kit.part(Ball, Haze(0x6a3810), [0.0; 3], [radius; 3]));
            halo.into_iter().chain([kit.part(Ball, Glow(0xffe98a), [0.0; 3], [5.0; 3])]).collect()
        }
        Decoration::Flag => vec![
            kit.part(Disc, Matt(0xffffff), [-1.4, 0.4, 0.0], [0.05, 1.3, 0.05]),
            kit.part(Block, Shiny(0x2de8a4), [-1.4, 1.35, -0.45], [0.02, 0.3, 0.45]),
        ],
        Decoration::Arrow => [0.0, 2.4]
            .into_iter()
            .flat_map(|height| [(Cone, height + 0.8, 0.6), (Disc, height, 0.22)])
            .map(|(shape, height, radius)| {
                kit.part(shape, Haze(0x1a6a8a), [-2.0, height, 0.0], [0.05, 0.4, radius])
            })
            .collect(),
        Decoration::Sea => vec![kit.part(Globe, Glass(0x1f8fe8), [0.0; 3], [1.0; 3])],
        Decoration::Lava => vec![kit.part(Block, Glow(0xff5a1f), [0.0; 3], [0.5; 3])],
    }
}

fn spin(time: Res<Time>, mut parts: Query<(&Spin, &mut Transform)>) {
    for (Spin(rate), mut transform) in &mut parts {
        transform.rotate_y(rate * time.delta_secs());
    }
}

fn unlock(mut parts: Query<(&Seen, &ChildOf, &mut Visibility)>, locked: Query<(), With<Locked>>) {
    for (seen, owner, mut visibility) in &mut parts {
        let is_seen = locked.contains(owner.parent()) == (*seen == Seen::WhileLocked);
        visibility.set_if_neq(if is_seen { Visibility::Inherited } else { Visibility::Hidden });
    }
}
