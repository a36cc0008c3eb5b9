//! The hero and the grumps. Each is animated from its walker's status and events alone.

use std::f32::consts::TAU;

use bevy::prelude::*;
use gravlab_avian::prelude::*;
use gravlab_galaxy_rules::{Enemy, Hero};

use super::kit::Finish::{Glow, Matt, Shiny};
use super::kit::Kit;
use super::kit::Shape::{Ball, Block, Cone, Disc, Hoop, Star};

/// A walker's looks, with its origin at the soles.
#[derive(Component, Default)]
struct Figure {
    /// How far through its steps it is, rad.
    stride: f32,
    /// The share by which it is taller than usual. Below zero it is squashed.
    stretch: f32,
    /// Its walk of a moment ago, m/s. It leans toward the change since.
    recent: Vec3,
}

/// A hand or a foot, and where it is at rest.
#[derive(Component)]
enum Limb {
    Hand(Vec3),
    Foot(Vec3),
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (dress, react, animate).chain());
}

fn dress(walkers: Query<(Entity, &Walker, Has<Hero>), Added<Walker>>, mut kit: Kit, mut commands: Commands) {
    for (entity, walker, is_hero) in &walkers {
        commands.entity(entity).insert(Visibility::default());
        let soles = Transform::from_xyz(0.0, -walker.capsule().half_height(), 0.0);
        let mut figure = commands.spawn((Figure::default(), ChildOf(entity), soles, Visibility::default()));
        figure.with_children(|parts| if is_hero { hero(parts, &mut kit) } else { grump(parts, &mut kit) });
    }
}

fn hero(parts: &mut ChildSpawnerCommands, kit: &mut Kit) {
    const SUIT: u32 = 0xfdfdff;
    const RED: u32 = 0xf0413a;
    for (shape, finish, place, size) in [
        (Ball, Matt(RED), [0.0, 0.55, 0.0], [0.32, 0.36, 0.29]),
        (Ball, Shiny(SUIT), [0.0, 1.12, 0.0], [0.42, 0.38, 0.4]),
        (Ball, Shiny(0x161c48), [0.0, 1.12, -0.17], [0.33, 0.24, 0.28]),
        (Hoop, Matt(0xffc928), [0.0, 0.8, 0.0], [0.32, 0.6, 0.3]),
        (Block, Matt(0x3f7be8), [0.0, 0.58, 0.3], [0.2, 0.2, 0.1]),
        (Disc, Matt(SUIT), [0.0, 1.58, 0.0], [0.015, 0.12, 0.015]),
        (Star, Glow(0xffe14d), [0.0, 1.78, 0.0], [0.14, 0.14, 0.06]),
    ] {
        parts.spawn(kit.part(shape, finish, place, size));
    }
    for side in [-1.0, 1.0] {
        let (hand, foot) = ([0.45 * side, 0.55, 0.0], [0.17 * side, 0.1, -0.04]);
        parts.spawn(kit.part(Ball, Glow(0x8ff5ff), [0.12 * side, 1.14, -0.42], [0.045, 0.08, 0.03]));
        parts.spawn((kit.part(Ball, Matt(SUIT), hand, [0.12; 3]), Limb::Hand(hand.into())));
        parts.spawn((kit.part(Ball, Matt(0x3f7be8), foot, [0.14, 0.11, 0.2]), Limb::Foot(foot.into())));
    }
}

fn grump(parts: &mut ChildSpawnerCommands, kit: &mut Kit) {
    let radius = Enemy::CAPSULE.radius;
    parts.spawn(kit.part(
        Ball,
        Matt(0x8a3fd0),
        [0.0, radius + 0.05, 0.0],
        [radius + 0.05, radius - 0.05, radius],
    ));
    for side in [-1.0, 1.0] {
        let foot = [0.3 * side, 0.1, -0.05];
        parts.spawn(kit.part(Ball, Glow(0xffffff), [0.2 * side, 0.8, -0.5], [0.14, 0.16, 0.08]));
        parts.spawn(kit.part(Ball, Glow(0x14101e), [0.17 * side, 0.77, -0.57], [0.06, 0.08, 0.04]));
        let mut brow = kit.part(Block, Matt(0x14101e), [0.2 * side, 0.96, -0.5], [0.18, 0.04, 0.05]);
        brow.2.rotate_z(0.45 * side);
        parts.spawn(brow);
        parts.spawn(kit.part(Cone, Matt(0xfff3df), [0.42 * side, 1.12, 0.0], [0.1, 0.16, 0.1]));
        parts.spawn((kit.part(Ball, Matt(0xff9a2a), foot, [0.2, 0.12, 0.27]), Limb::Foot(foot.into())));
    }
}

fn react(
    mut jumps: MessageReader<Jumped>,
    mut landings: MessageReader<Landed>,
    mut figures: Query<(&mut Figure, &ChildOf)>,
) {
    let stretches = jumps.read().map(|jump| (jump.entity, 0.3));
    let squashes = landings.read().map(|landing| (landing.entity, -(landing.contact.speed / 35.0).min(0.5)));
    for (walker, stretch) in squashes.chain(stretches) {
        for (mut figure, _) in figures.iter_mut().filter(|(_, owner)| owner.parent() == walker) {
            figure.stretch = stretch;
        }
    }
}

fn animate(
    time: Res<Time>,
    walkers: Query<(&Walker, &GlobalTransform)>,
    mut figures: Query<(&mut Figure, &ChildOf, &Children, &mut Transform)>,
    mut limbs: Query<(&Limb, &mut Transform), Without<Figure>>,
) -> Result {
    /// Two steps, m.
    const STRIDE: f32 = 2.4;
    let (dt, now) = (time.delta_secs(), time.elapsed_secs_wrapped());
    for (mut figure, owner, parts, mut transform) in &mut figures {
        let (walker, body) = walkers.get(owner.parent())?;
        let (status, speed) = (walker.status(), walker.status().walk().length());
        let effort = (speed / walker.character.speed).min(1.0);
        figure.stride = (figure.stride + TAU * speed * dt / STRIDE) % TAU;
        let slip = status.slip();
        figure.stretch.smooth_nudge(&if slip == Some(Slip::Skid) { -0.2 } else { 0.0 }, 9.0, dt);
        figure.recent.smooth_nudge(&status.walk(), 8.0, dt);
        let gain = body.rotation().inverse() * (status.walk() - figure.recent) / walker.character.speed;
        let lean = (gain.with_y(0.0) * 1.2 + Vec3::NEG_Z * 0.15 * effort).clamp_length_max(0.6);

        let height = 1.0 + figure.stretch + 0.02 * (3.0 * now).sin();
        transform.scale = Vec3::new(height.sqrt().recip(), height, height.sqrt().recip());
        let is_whirling = walker.special::<LaunchStar>().is_some_and(LaunchStar::is_active)
            || walker.special::<GroundPound>().is_some_and(GroundPound::is_active);
        if is_whirling {
            transform.rotate_y(14.0 * dt);
        } else {
            transform.rotation.smooth_nudge(&Quat::from_scaled_axis(Vec3::Y.cross(lean)), 14.0, dt);
        }

        let stance = if walker.special::<Swim>().is_some_and(Swim::is_active) {
            Stance::Walking
        } else {
            status.stance
        };
        let is_reaching = walker.special::<Carry>().is_some_and(|carry| carry.load().is_some())
            || stance == Stance::Flown && !is_whirling;
        let mut limbs = limbs.iter_many_mut(parts);
        while let Some((limb, mut place)) = limbs.fetch_next() {
            let (Limb::Hand(rest) | Limb::Foot(rest)) = *limb;
            let side = rest.x.signum();
            let (swing, lift) = (figure.stride.sin() * side * effort, figure.stride.cos() * side * effort);
            let offset = match (limb, stance) {
                (Limb::Hand(_), _) if is_reaching => Vec3::new(-0.1 * side, 0.95, -0.3),
                (Limb::Foot(_), _) if slip.is_some() => Vec3::new(0.12 * side, 0.0, 0.15 * side),
                (Limb::Hand(_), _) if slip.is_some() => Vec3::new(0.25 * side, 0.3, -0.15),
                (Limb::Foot(_), Stance::Walking) => Vec3::new(0.0, 0.2 * lift.max(0.0), -0.38 * swing),
                (Limb::Hand(_), Stance::Walking) => Vec3::new(0.0, 0.05, 0.34 * swing),
                (Limb::Foot(_), Stance::Rising) => Vec3::new(0.0, 0.1, 0.25 * side),
                (Limb::Hand(_), Stance::Rising) => Vec3::new(0.0, 0.35 + 0.45 * side, -0.1),
                (Limb::Hand(_), Stance::Falling | Stance::Flown) => Vec3::new(0.2 * side, 0.45, 0.0),
                _ => Vec3::ZERO,
            };
            place.translation.smooth_nudge(&(rest + offset), 30.0, dt);
        }
    }
    Ok(())
}
