//! A scripted player. It has a stick and a jump button, as a person does, and knows the way.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use gravlab_avian::avian3d::prelude::*;
use gravlab_avian::prelude::*;

use crate::area::Area;
use crate::enemy::Enemy;
use crate::hero::Hero;
use crate::level::{Atlas, Spot, Stage};
use crate::machines::Pad;
use crate::progress::Progress;

/// Plays the game, in place of a person.
pub struct BotPlugin;

impl Plugin for BotPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(FixedUpdate, play);
    }
}

#[derive(Default)]
struct Bot {
    /// The area and the count of falls that `stage` belongs to.
    attempt: (Area, u32),
    stage: usize,
    has_left_ground: bool,
    /// The way that it last pushed off a wall.
    rebound: Option<Vec3>,
    was_jumping: bool,
}

/// What it does in one tick.
#[derive(Default)]
struct Hands {
    /// In world space. Beyond a length of 1, the stick is pushed all the way.
    push: Vec3,
    jump: bool,
}

#[derive(SystemParam)]
struct Eyes<'w, 's> {
    hero: Single<'w, 's, (&'static Walker, &'static Position), With<Hero>>,
    bodies: Query<'w, 's, (&'static Position, &'static Rotation, &'static LinearVelocity)>,
    enemies: Query<'w, 's, &'static Position, With<Enemy>>,
}

impl Eyes<'_, '_> {
    fn status(&self) -> &Status {
        self.hero.0.status()
    }

    fn feet(&self) -> Vec3 {
        self.hero.1.0 - self.status().up * Hero::CAPSULE.half_height()
    }

    fn place(&self, spot: Spot) -> Option<Vec3> {
        let (position, rotation, _) = self.bodies.get(spot.body).ok()?;
        Some(position.0 + rotation.0 * spot.place.translation)
    }

    /// The way to `point`, along the ground.
    fn way_to(&self, point: Vec3) -> Vec3 {
        (point - self.feet()).reject_from_normalized(self.status().up)
    }
}

fn play(
    (atlas, progress): (Res<Atlas>, Res<Progress>),
    eyes: Eyes,
    mut steering: Single<&mut Steering, With<Hero>>,
    mut bot: Local<Bot>,
) {
    if bot.attempt != (progress.area, progress.falls) {
        *bot = Bot { attempt: (progress.area, progress.falls), ..default() };
    }
    let is_flying = eyes.hero.0.special::<LaunchStar>().is_some_and(LaunchStar::is_active);
    let stage = atlas.route_of(progress.area).get(bot.stage).filter(|_| !is_flying);
    let Hands { push, jump } = stage.map_or(Hands::default(), |&stage| {
        bot.has_left_ground |= eyes.status().ground().is_none();
        bot.perform(stage, &eyes).unwrap_or_else(|| {
            (bot.stage, bot.has_left_ground, bot.rebound) = (bot.stage + 1, false, None);
            Hands { push: eyes.status().walk() / eyes.hero.0.character.speed, jump: false }
        })
    });
    bot.was_jumping = jump;
    // As if its camera always had the way that it wants to go on its right.
    let view = Quat::from_rotation_arc(Vec3::X, push.normalize_or(Vec3::X));
    steering.stick.release();
    steering.set_stick(Vec2::X * push.length().min(1.0), view, jump);
}

impl Bot {
    /// `None` once the stage is done.
    fn perform(&mut self, stage: Stage, eyes: &Eyes) -> Option<Hands> {
        let (status, feet) = (eyes.status(), eyes.feet());
        let is_grounded = status.ground().is_some();
        // A jump needs a new press, and is held on the way up for its full height.
        let is_held_up = eyes.hero.0.special::<Swim>().is_some_and(Swim::is_active)
            || eyes.hero.0.special::<LedgeGrab>().is_some_and(LedgeGrab::is_active);
        let hop = if is_grounded || is_held_up {
            !self.was_jumping
        } else {
            self.was_jumping && status.rise() > 0.0
        };
        // The less it can steer in the air, the sooner it must brake, s.
        let lead = 0.15 + 0.4 * (1.0 - eyes.hero.0.character.feel.air_control);
        match stage {
            Stage::Walk(spot) => {
                // Aiming above it leads over an edge, and not only up to one.
                let push = eyes.way_to(eyes.place(spot.raised(Hero::CAPSULE.half_height()))?) * 2.0;
                (eyes.place(spot)?.distance(feet) > 0.6).then_some(Hands { push, jump: false })
            }
            Stage::Jump(spot) => {
                let goal = eyes.place(spot)?;
                // It tries again if it has come down short of a ledge.
                self.has_left_ground &= !is_grounded || (goal - feet).dot(status.up) < 1.0;
                let push = eyes.way_to(goal) - status.walk() * lead;
                (!is_grounded || !self.has_left_ground).then_some(Hands { push, jump: hop })
            }
            Stage::Push(body, spot) => {
                let (position, goal) = (eyes.bodies.get(body).ok()?.0.0, eyes.place(spot)?);
                let behind = position - (goal - position).reject_from(status.up).normalize_or_zero() * 0.5;
                (position.distance(goal) > 0.8 * Pad::RADIUS)
                    .then(|| Hands { push: eyes.way_to(behind), jump: false })
            }
            Stage::StompAll => {
                let nearest = eyes
                    .enemies
                    .iter()
                    .map(|enemy| enemy.0)
                    .min_by_key(|enemy| (enemy.distance(feet) * 100.0) as u32)?;
                let (way, is_near) = (eyes.way_to(nearest), nearest.distance(feet) < 4.5);
                Some(Hands { push: way - status.walk() * lead, jump: hop && is_near })
            }
            Stage::Await(press) => {
                let (position, _, velocity) = eyes.bodies.get(press).ok()?;
                (velocity.y < 0.0 || !(2.8..4.0).contains(&(position.y - feet.y))).then(Hands::default)
            }
            Stage::Climb(spot) => {
                let goal = eyes.place(spot)?;
                let wall =
                    status.contacts().find(|touch| touch.kind == TouchingKind::Wall).filter(|_| !is_grounded);
                if status.jump == Some(Jump::Wall) {
                    self.rebound = Some(status.walk().normalize_or_zero());
                }
                let push =
                    self.rebound.filter(|_| feet.y < goal.y && !is_grounded).unwrap_or(eyes.way_to(goal));
                let kick = wall.is_some_and(|wall| wall.normal.dot(push) < 0.0) && status.rise() < 3.0;
                let jump = if kick { !self.was_jumping } else { hop };
                (!is_grounded || feet.y < goal.y - 0.1).then_some(Hands { push, jump })
            }
        }
    }
}
