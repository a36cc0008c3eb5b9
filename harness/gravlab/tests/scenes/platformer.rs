//! One-way platforms, ledges, ladders, water and carrying, along any up.

use bevy::prelude::*;
use gravlab_bevy::prelude::*;

use crate::stage::*;
use crate::worlds::*;

const ROUND: [Globe; 4] = [Globe::Flat, Globe::Sphere, Globe::Hollow, Globe::Moving];

fn height(site: &Site, walker: Thing, x: f32, z: f32) -> f32 {
    site.offset(walker, [x, 0.9, z]).y
}

fn hold(site: &mut Site, walker: Thing, walk: Vec2, jump: bool, seconds: f32) {
    site.stage.steer(walker, walk, jump);
    site.stage.run(seconds);
}

fn up_and_back_down(mut site: Site, walker: Walker) -> Check {
    let platform = site.part([4.0, 0.2, 4.0], [0.0, 1.4, 0.0]);
    site.stage.entity(platform).insert(OneWay);
    let walker = site.walker(walker, [0.0; 3]);
    site.stage.run(0.5);
    near("its height, with its head through the platform", height(&site, walker, 0.0, 0.0), 0.0, 0.03)?;
    hold(&mut site, walker, Vec2::ZERO, true, 0.5);
    hold(&mut site, walker, Vec2::ZERO, false, 1.0);
    near("its height on the platform", height(&site, walker, 0.0, 0.0), 1.5, 0.03)?;
    site.stage.of(walker).drop_through();
    site.stage.run(1.0);
    near("its height after a drop", height(&site, walker, 0.0, 0.0), 0.0, 0.03)
}

#[test]
fn it_jumps_up_through_a_one_way_platform_and_drops_from_it() {
    on_worlds(&ROUND, &GAMES, |site| up_and_back_down(site, hero()));
    // `hybrid` stands only on planets, and `wall-jump` has no down but -Y.
    with_each(&GAMES, "hybrid wall-jump", |stage, walker| {
        up_and_back_down(Site::new(stage.host, Globe::Sphere), walker)
    });
}

#[test]
fn a_one_way_platform_catches_a_fast_fall_and_a_drop_stops_at_the_next() {
    on_worlds(&[Globe::Flat], &GAMES, |mut site| {
        for height in [3.0, 6.0] {
            let platform = site.part([4.0, 0.05, 4.0], [0.0, height - 0.025, 0.0]);
            site.stage.entity(platform).insert(OneWay);
        }
        let walker = site.walker(hero(), [0.0, 40.0, 0.0]);
        site.stage.run(3.0);
        near("its height", height(&site, walker, 0.0, 0.0), 6.0, 0.02)?;
        site.stage.of(walker).drop_through();
        site.stage.run(1.0);
        near("its height after a drop", height(&site, walker, 0.0, 0.0), 3.0, 0.02)
    });
}

fn up_a_ladder(mut site: Site, walker: Walker) -> Check {
    let tower = site.part([3.0, 10.0, 3.0], [0.0; 3]);
    site.stage.entity(tower).insert(Climbable);
    let walker = site.walker(walker.with_move(Climb::default()), [0.0, 0.0, 2.5]);
    hold(&mut site, walker, Vec2::Y, false, 0.7);
    let before = height(&site, walker, 0.0, 0.0);
    site.stage.run(0.8);
    near("its climb in 0.8 s", height(&site, walker, 0.0, 0.0) - before, 2.0, 0.1)?;
    let before = site.offset(walker, [0.0; 3]);
    hold(&mut site, walker, Vec2::ZERO, false, 1.0);
    at("where it holds on", site.offset(walker, [0.0; 3]), before, 0.06)?;
    site.stage.steer(walker, Vec2::Y, false);
    for _ in 0..120 {
        site.stage.tick();
        if site.offset(walker, [0.0; 3]).z < 0.5 {
            break;
        }
    }
    hold(&mut site, walker, Vec2::ZERO, false, 0.5);
    near("its height on top", height(&site, walker, 0.0, 0.0), 5.0, 0.05)?;
    require("it has let go", !site.stage.special::<Climb>(walker).is_active())
}

#[test]
fn it_climbs_a_marked_wall_and_over_the_top() {
    on_worlds(&ROUND, &GAMES, |site| up_a_ladder(site, hero()));
    with_each(&PLUGINS, "hybrid pivot raycast-normal wall-jump", |stage, walker| {
        up_a_ladder(Site::new(stage.host, Globe::Sphere), walker)
    });
}

#[test]
fn it_climbs_no_other_wall_and_a_jump_lets_go() {
    for is_marked in [false, true] {
        on_worlds(&[Globe::Flat], &GAMES, |mut site| {
            let tower = site.part([3.0, 20.0, 3.0], [0.0; 3]);
            is_marked.then(|| site.stage.entity(tower).insert(Climbable).id());
            let walker = site.walker(hero().with_move(Climb::default()), [0.0, 0.0, 2.0]);
            hold(&mut site, walker, Vec2::Y, false, 2.0);
            near("its height", height(&site, walker, 0.0, 0.0), if is_marked { 4.9 } else { 0.0 }, 0.15)?;
            hold(&mut site, walker, Vec2::NEG_Y, true, 0.1);
            hold(&mut site, walker, Vec2::ZERO, false, 1.5);
            near("its height after a jump", height(&site, walker, 0.0, 0.0), 0.0, 0.02)
        });
    }
}

fn over_a_ledge(mut site: Site, walker: Walker) -> Check {
    site.part([4.0, 6.4, 3.0], [0.0; 3]);
    let walker = site.walker(walker.with_move(LedgeGrab::default()), [0.0, 2.2, 1.7]);
    hold(&mut site, walker, Vec2::Y, false, 1.0);
    hold(&mut site, walker, Vec2::ZERO, false, 1.0);
    let crown = site.stage.pose(walker) * Transform::from_xyz(0.0, 0.9, -0.8);
    let hands = site.over([0.0; 3]).compute_affine().inverse().transform_point3(crown.translation);
    near("the height of its hands", hands.y, 3.2, 0.06)?;
    hold(&mut site, walker, Vec2::X, false, 2.0);
    near("where the ledge ends", site.offset(walker, [0.0; 3]).x, 1.8, 0.25)?;
    hold(&mut site, walker, Vec2::NEG_X, false, 0.8);
    hold(&mut site, walker, Vec2::ZERO, true, 0.1);
    hold(&mut site, walker, Vec2::ZERO, false, 1.5);
    near("its height on top", height(&site, walker, 0.0, 0.0), 3.2, 0.05)
}

#[test]
fn it_catches_a_ledge_moves_along_it_and_climbs_up() {
    on_worlds(&ROUND, &GAMES, |site| over_a_ledge(site, hero()));
    // `nearest-planet` slides up over a ledge by itself.
    with_each(&PLUGINS, "hybrid pivot raycast-normal wall-jump nearest-planet", |stage, walker| {
        over_a_ledge(Site::new(stage.host, Globe::Sphere), walker)
    });
}

#[test]
fn it_catches_no_ledge_without_room_and_lets_go_when_pulled_away() {
    for has_room in [false, true] {
        on_worlds(&[Globe::Flat], &GAMES, |mut site| {
            site.part([4.0, 6.4, 3.0], [0.0; 3]);
            site.part([4.0, 1.0, 3.0], [0.0, if has_room { 7.0 } else { 4.7 }, 0.0]);
            let walker = site.walker(hero().with_move(LedgeGrab::default()), [0.0, 0.0, 2.2]);
            site.stage.run(0.3);
            hold(&mut site, walker, Vec2::Y, true, 1.5);
            near("its height", height(&site, walker, 0.0, 0.0), if has_room { 1.4 } else { 0.0 }, 0.03)?;
            hold(&mut site, walker, Vec2::NEG_Y, false, 1.0);
            near("its height afterwards", height(&site, walker, 0.0, 0.0), 0.0, 0.03)
        });
    }
}

fn in_a_sea(mut site: Site, walker: Walker) -> Check {
    let sea = (Water, Transform::IDENTITY, site.stage.under(site.planet));
    site.stage.shaped(sea, Some(Solid::sphere(RADIUS + 4.0)), None);
    let walker = site.walker(walker.with_move(Swim::default()), [0.0, 7.0, 0.0]);
    let feet = |site: &Site| site.stage.place(walker).distance(site.stage.place(site.planet)) - RADIUS - 0.9;
    site.stage.run(4.0);
    near("where it floats", feet(&site), 4.0 - 0.7 * 1.8, 0.06)?;
    hold(&mut site, walker, Vec2::Y, false, 1.0);
    let before = site.offset(walker, [0.0; 3]);
    site.stage.run(1.0);
    near("its speed", site.offset(walker, [0.0; 3]).distance(before), 3.0, 0.2)?;
    near("where it swims", feet(&site), 4.0 - 0.7 * 1.8, 0.08)?;
    site.stage.special::<Swim>(walker).is_diving = true;
    hold(&mut site, walker, Vec2::ZERO, false, 1.5);
    near("where it dives to", feet(&site), 0.0, 0.06)?;
    site.stage.special::<Swim>(walker).is_diving = false;
    site.stage.run(3.5);
    near("where it comes up to", feet(&site), 4.0 - 0.7 * 1.8, 0.06)?;
    hold(&mut site, walker, Vec2::ZERO, true, 0.47);
    // Some techniques pull less, this far up.
    require(&format!("its feet are out of the water, and not at {}", feet(&site)), feet(&site) > 4.8)
}

#[test]
fn it_floats_swims_dives_and_leaps_out() {
    on_worlds(&[Globe::Sphere, Globe::Moving], &GAMES, |site| in_a_sea(site, hero()));
    with_each(&PLUGINS, "wall-jump", |stage, walker| in_a_sea(Site::new(stage.host, Globe::Sphere), walker));
}

#[test]
fn it_carries_a_crate_overhead_and_throws_it() {
    on_each(&HOSTS, |mut stage| {
        let load = stage.add(block([0.6; 3], [0.0, 0.3, -1.0]).being(Role::Loose(10.0, Vec3::ZERO)));
        let behind = stage.add(block([0.6; 3], [0.0, 0.3, 0.8]).being(Role::Loose(10.0, Vec3::ZERO)));
        let walker = stage.standing(hero().with_move(Carry::default()));
        stage.run(2.5);
        stage.special::<Carry>(walker).pick_up();
        stage.run(0.7);
        require("it has the one in front", stage.special::<Carry>(walker).load() == Some(stage.body(load)))?;
        stage.steer(walker, Vec2::Y, true);
        stage.run(1.5);
        near("its walk", stage.place(walker).z, -7.5, 0.1)?;
        at("the load", stage.place(load) - stage.place(walker), Vec3::Y * 1.4, 0.1)?;
        stage.steer(walker, Vec2::ZERO, false);
        stage.run(0.3);
        stage.special::<Carry>(walker).throw();
        let from = stage.place(load);
        stage.run(0.5);
        let (sin, cos) = 25_f32.to_radians().sin_cos();
        let arc = Vec3::new(0.0, sin, -cos) * 9.0 * 0.5 - Vec3::Y * GRAVITY * 0.125;
        at("its flight", stage.place(load) - from, arc, 0.2)?;
        at("the other", stage.place(behind), Vec3::new(0.0, 0.3, 0.8), 0.02)
    });
}

#[test]
fn a_load_stays_overhead_round_a_planet_and_is_lost_at_a_low_door() {
    on_worlds(&[Globe::Sphere, Globe::Hollow], &PLUGINS, |mut site| {
        site.part([6.0, 3.0, 0.5], [0.0, 3.5, -25.0]);
        let load = ball(0.3, site.over([0.0, 0.3, -1.0]).translation.into());
        let load = site.stage.add(load.being(Role::Loose(10.0, Vec3::ZERO)));
        let walker = site.walker(hero().with_move(Carry::default()), [0.0; 3]);
        site.stage.run(0.3);
        site.stage.special::<Carry>(walker).pick_up();
        site.stage.run(0.7);
        hold(&mut site, walker, Vec2::Y, false, 3.0);
        at("the load", site.stage.place(load), site.stage.pose(walker).transform_point(Vec3::Y * 1.4), 0.1)?;
        site.stage.run(3.5);
        require("it has lost it", site.stage.special::<Carry>(walker).load().is_none())
    });
}

/// Written with the prelude alone: it turns to face the wall that is on its right.
#[derive(Clone)]
struct FaceTheWall;

impl SpecialMove for FaceTheWall {
    fn update(&mut self, control: &mut Control, world: &dyn Surroundings) {
        let ray = LevelRay::new(control.pose.position, control.pose.rotation * Vec3::X, 3.0);
        let hit: Option<LevelHit> = world.cast_ray(ray, BodyFilter::Everything);
        hit.inspect(|hit| control.face(-hit.normal));
    }
}

#[test]
fn a_move_asks_the_level_and_turns_the_body() {
    with_each(&HOSTS, "", |mut stage, walker| {
        stage.add(block([1.0, 4.0, 4.0], [3.0, 2.0, 0.0]));
        let walker = stage.standing(walker.with_move(FaceTheWall));
        at("the way that it faces", *stage.pose(walker).forward(), Vec3::X, 0.01)
    });
}
