//! What the plugins make of a game's planets and props.

use bevy::prelude::*;
use gravlab_avian::avian3d::prelude as avian;
use gravlab_bevy::Level;
use gravlab_bevy::prelude::*;
use gravlab_core::field::{Field, Shape};
use gravlab_core::{CharacterController, Step, Surroundings, Tick};
use gravlab_rapier::bevy_rapier3d::prelude as rapier;
use gravlab_sim::Engine;

use crate::game::{ENGINES, Kind, collider, game_by_ticks, position, rigid_body, run, set_velocity};

fn planet(app: &mut App, engine: Engine, kind: Kind, rest: impl Bundle) -> Entity {
    let mut planet = app.world_mut().spawn((Planet::SURFACE, Transform::IDENTITY));
    rigid_body(planet.insert(rest), engine, kind);
    planet.id()
}

fn only_field(app: &mut App) -> Field {
    app.update();
    let fields: Vec<_> = app.world().resource::<Level>().fields().iter().cloned().collect();
    assert_eq!(fields.len(), 1);
    fields[0].clone()
}

#[test]
fn an_engines_own_box_and_capsule_imply_exact_fields_even_when_turned_and_scaled() {
    let place = Transform::from_rotation(Quat::from_rotation_x(0.7)).with_scale(Vec3::splat(2.0));
    for engine in ENGINES {
        let mut app = game_by_ticks(engine, 60.0);
        let body = planet(&mut app, engine, Kind::Fixed, place);
        collider(&mut app.world_mut().entity_mut(body), engine, &Solid::cuboid(Vec3::new(2.0, 4.0, 6.0)));
        let Shape::Cube { half_size } = only_field(&mut app).shape else { panic!("{engine}") };
        assert!(half_size.abs_diff_eq(Vec3::new(2.0, 4.0, 6.0), 1e-4), "{engine}: {half_size}");

        match engine {
            Engine::Avian => app.world_mut().entity_mut(body).insert(avian::Collider::capsule(1.0, 6.0)),
            _ => app.world_mut().entity_mut(body).insert(rapier::Collider::capsule_y(3.0, 1.0)),
        };
        let Field { shape: Shape::Segment { half_length }, offset, .. } = only_field(&mut app) else {
            panic!("{engine}")
        };
        assert!((half_length - 6.0).abs() < 1e-4 && (offset - 2.0).abs() < 1e-4, "{engine}");
    }
}

#[test]
fn a_slowly_spinning_planet_turns_about_its_origin_and_never_stops() {
    let corners = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::ONE].map(|corner| corner * 8.0);
    let lopsided = Solid::from_triangles(&corners, &[[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]).unwrap();
    for engine in ENGINES {
        let mut app = game_by_ticks(engine, 60.0);
        let body = planet(&mut app, engine, Kind::Kinematic, LevelCollider(lopsided.clone()));
        set_velocity(&mut app.world_mut().entity_mut(body), engine, Vec3::ZERO, Vec3::Y * 0.02);
        run(&mut app, 300);
        let end = app.world().get::<Transform>(body).unwrap();
        assert!(end.translation.length() < 1e-4, "{engine}: {}", end.translation);
        assert!(end.rotation.abs_diff_eq(Quat::from_rotation_y(0.1), 1e-4), "{engine}: {}", end.rotation);
    }
}

#[test]
fn a_walkers_own_friction_applies_unless_the_game_gives_the_ground_less() {
    /// Is thrown along the ground at 6 m/s, and then only falls.
    #[derive(Clone)]
    struct Puck(f32);
    impl CharacterController for Puck {
        fn step(&mut self, tick: &Tick, _: &dyn Surroundings) -> Step {
            let velocity = tick.velocity + Vec3::new(std::mem::take(&mut self.0), -10.0 * tick.dt, 0.0);
            Step::dynamic(tick.pose, velocity, 1.2)
        }
    }
    for (engine, ice) in ENGINES.into_iter().flat_map(|engine| [(engine, None), (engine, Some(0.3))]) {
        let mut app = game_by_ticks(engine, 60.0);
        let floor = planet(&mut app, engine, Kind::Fixed, Transform::from_xyz(0.0, -1.0, 0.0));
        let mut floor = app.world_mut().entity_mut(floor);
        collider(&mut floor, engine, &Solid::cuboid(Vec3::new(40.0, 2.0, 40.0)));
        match (ice, engine) {
            (Some(ice), Engine::Avian) => _ = floor.insert(avian::Friction::new(ice)),
            (Some(ice), _) => _ = floor.insert(rapier::Friction::new(ice)),
            (None, _) => {}
        }
        let puck = app.world_mut().spawn((Walker::new(Puck(6.0)), Transform::from_xyz(0.0, 0.9, 0.0))).id();
        run(&mut app, 180);
        let (slid, expected) = (position(&app, puck).x, 6.0 * 6.0 / (2.0 * ice.unwrap_or(1.2) * 10.0));
        assert!((slid / expected - 1.0).abs() < 0.1, "{engine}: {slid} m, and v^2 / 2 mu g is {expected}");
    }
}
