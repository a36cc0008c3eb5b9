//! Saving a whole walker, and loading it into a level that was spawned afresh.

use bevy::prelude::*;
use gravlab_bevy::prelude::*;
use gravlab_gravity_field::GravityField;
use serde::{Deserialize, Serialize};

use crate::stage::*;

pub fn register_techniques() {
    Walker::register_technique::<GravityField>("gravity-field");
    Walker::register_technique::<gravlab_raycast_normal::RaycastNormal>("raycast-normal");
    Walker::register_technique::<gravlab_centre_attractor::CentreAttractor>("centre-attractor");
    Walker::register_technique::<gravlab_hybrid::Hybrid>("hybrid");
    Walker::register_technique::<gravlab_pivot::Pivot>("pivot");
    Walker::register_technique::<gravlab_nearest_planet::NearestPlanet>("nearest-planet");
    Walker::register_technique::<gravlab_down_ray::DownRay>("down-ray");
    Walker::register_technique::<gravlab_summed_gravity::SummedGravity>("summed-gravity");
    Walker::register_technique::<gravlab_wall_jump::WallJump>("wall-jump");
}

#[test]
fn a_walker_goes_on_with_its_moves_in_a_level_that_was_spawned_in_another_order() {
    register_techniques();
    let planets = [block([200.0; 3], [0.0, -100.0, 0.0]).planet(), ball(10.0, [400.0, 0.0, 0.0]).planet()];
    with_each(&GAMES, "", |mut stage, walker| {
        planets.iter().for_each(|planet| _ = stage.add(planet.clone()));
        let walker = stage.settled(walker.with_move(Crouch::default()).with_move(Dash::default()), [0.0; 3]);
        stage.special::<Crouch>(walker).is_held = true;
        stage.run(0.3);
        stage.special::<Dash>(walker).start(Vec3::X);
        stage.run(0.05);
        let text = serde_json::to_string(stage.of(walker)).unwrap();

        let mut fresh = Stage::new(stage.host);
        planets.iter().rev().for_each(|planet| _ = fresh.add(planet.clone()));
        let loaded = fresh.walker(hero(), [0.0; 3]);
        fresh.entity(loaded).insert((serde_json::from_str::<Walker>(&text).unwrap(), Transform::IDENTITY));
        let (kept, again) = (stage.path(walker, 0.5), fresh.path(loaded, 0.5));
        require("it is crouched and has dashed", kept[29].y < 0.5 && kept[29].x > 1.0)?;
        kept.iter().zip(&again).try_for_each(|(&kept, &again)| at("its place", again, kept, 0.03))?;
        near("its events", fresh.events(loaded).count() as f32, 0.0, 0.0)
    });
}

#[test]
fn a_walker_that_the_last_release_saved_loads_where_it_was() {
    let text = include_str!("../stored/walkers-1/GravityField.json");
    on_each(&PLUGINS, |mut stage| {
        stage.add(ball(10.0, [400.0, 100.0, 0.0]).planet());
        stage.floor();
        let walker =
            stage.spawn(Walker::from(serde_json::from_str::<SavedWalker<GravityField>>(text).unwrap()));
        // It had walked and jumped for 0.2 s.
        stage.steer(walker, Vec2::Y, false);
        stage.tick();
        near("its walk", stage.place(walker).z, -5.0 * (0.2 + DT), 0.02)?;
        stage.run(1.5);
        near("its height", stage.place(walker).y, 0.9, 0.02)
    });
}

#[derive(Clone, Serialize, Deserialize)]
struct Hover(f32);

impl SpecialMove for Hover {
    fn update(&mut self, control: &mut Control, _: &dyn Surroundings) {
        control.set_rise(self.0);
    }
}

#[test]
fn a_move_of_ones_own_is_saved_or_the_error_says_how() {
    let saved = hero().with_move(Hover(2.0)).save::<GravityField>().unwrap();
    assert!(serde_json::to_string(&saved).unwrap_err().to_string().contains("Walker::register_move"));
    Walker::register_move::<Hover>("hover");
    let text = serde_json::to_string(&saved).unwrap();
    let load = |text: &str| serde_json::from_str::<SavedWalker<GravityField>>(text).map(Walker::from);
    assert_eq!(load(&text).unwrap().special::<Hover>().unwrap().0, 2.0);
    assert!(load(&text.replace("hover", "glide")).err().unwrap().to_string().contains("`glide`"));
}

#[test]
fn a_field_of_unlimited_range_and_any_solid_are_saved_as_json() {
    let source = FieldSource(vec![Field::new(FieldShape::Point)]);
    let again: FieldSource = serde_json::from_str(&serde_json::to_string(&source).unwrap()).unwrap();
    assert_eq!((again.0[0].range, again.0), (f32::INFINITY, source.0));

    for solid in [
        Solid::sphere(3.0).hollow(),
        Solid::torus(5.0, 1.0),
        Solid::capsule(1.0, 5.0),
        Solid::cylinder(1.0, 5.0),
        Solid::rounded_cuboid(Vec3::new(2.0, 3.0, 4.0), 0.5),
    ] {
        let again: LevelCollider =
            serde_json::from_str(&serde_json::to_string(&LevelCollider(solid.clone())).unwrap()).unwrap();
        assert_eq!((again.0.primitive(), again.0.side()), (solid.primitive(), solid.side()));
    }
}
