//! One of Bevy's meshes as a planet.

use bevy::prelude::*;
use gravlab_bevy::prelude::*;
use gravlab_core::solid::{MeshError, Side};
use gravlab_gravity_field::GravityField;

use crate::game::{ENGINES, Kind, game_by_ticks, position, rigid_body, run};

#[test]
fn a_bevy_mesh_becomes_a_planet_that_can_be_walked_round() {
    // Bevy's cuboid has split vertices, as an exported model does.
    let cube = LevelCollider::from_mesh(&Cuboid::from_length(8.0).into()).unwrap();
    assert_eq!((cube.0.side(), cube.0.mesh().vertices.len()), (Side::Outside, 8));
    let lines = Mesh::from(Segment3d::default());
    assert_eq!(LevelCollider::from_mesh(&lines).err(), Some(MeshError::NotTriangles));

    for engine in ENGINES {
        let mut app = game_by_ticks(engine, 60.0);
        rigid_body(
            &mut app.world_mut().spawn((Planet::SURFACE, Transform::IDENTITY, cube.clone())),
            engine,
            Kind::Fixed,
        );
        let mut steering = Steering::default();
        steering.set(Intent::new(Vec2::Y, 0.0, false));
        let hero = (Walker::new(GravityField::default()), steering, Transform::from_xyz(0.0, 4.9, 0.0));
        let hero = app.world_mut().spawn(hero).id();
        // Two faces' widths and two quarter turns about an edge, at 5 m/s.
        run(&mut app, (60.0 * (16.0 + 0.9 * std::f32::consts::PI) / 5.0) as u32);
        assert!(
            position(&app, hero).abs_diff_eq(Vec3::NEG_Y * 4.9, 0.15),
            "{engine}: {}",
            position(&app, hero)
        );
    }
}
