use std::f64::consts::PI;

use gravlab_core::solid::Primitive;
use gravlab_core::solid::tessellate::{SAG, faceted, primitive, tiled_box};

use super::*;
use crate::geometry::nearest::on_primitive;

fn assert_solid(mesh: &Mesh, volume: f64) {
    assert!(mesh.is_closed());
    assert!((mesh.volume() / volume - 1.0).abs() < 0.005, "{} against {volume}", mesh.volume());
}

#[test]
fn every_primitive_is_closed_has_its_volume_and_lies_on_its_surface() {
    for (shape, volume) in [
        (Primitive::Sphere { radius: 10.0 }, 4.0 / 3.0 * PI * 1000.0),
        (Primitive::Box { half_size: DVec3::new(1.0, 2.0, 3.0) }, 48.0),
        (Primitive::Torus { radius: 10.0, tube: 3.0 }, 2.0 * PI * PI * 90.0),
        (Primitive::Cylinder { radius: 4.0, half_height: 3.0 }, PI * 96.0),
        (Primitive::Capsule { radius: 3.0, half_segment: 2.0 }, PI * 72.0),
        // A box of 2 by 4 by 6, a slab on each face, a quarter cylinder on each edge, and a ball.
        (
            Primitive::RoundedBox { half_size: DVec3::new(2.0, 3.0, 4.0), round: 1.0 },
            48.0 + 88.0 + 12.0 * PI + 4.0 / 3.0 * PI,
        ),
    ] {
        let mesh = primitive(shape);
        assert_solid(&mesh, volume);
        for [a, b, c] in mesh.corners() {
            let nearest = on_primitive(shape, (a + b + c) / 3.0).unwrap();
            assert!(nearest.distance.abs() <= SAG, "{shape:?} sags by {}", nearest.distance);
            assert!(nearest.away.dot((b - a).cross(c - a).normalize()) > 0.99);
        }
    }
}

#[test]
fn stairs_ramps_and_tiles_are_closed_and_have_their_volumes() {
    assert_solid(&climb(vec![DVec2::new(4.0, 3.0)], 2.0, 5.0), (6.0 + 6.0) * 5.0);
    assert_solid(&climb(vec![DVec2::new(4.0, 3.0)], 0.0, 5.0), 30.0);
    let two_steps = [(0.0, 1.0), (1.0, 1.0), (1.0, 2.0), (2.0, 2.0)].map(DVec2::from);
    assert_solid(&climb(two_steps.to_vec(), 0.0, 2.0), 6.0);
    let tiles = tiled_box(DVec3::new(2.0, 0.5, 1.0), 1.0);
    assert_solid(&tiles, 8.0);
    assert_eq!(tiles.triangles.len(), 2 * 2 * (8 + 4 + 2));
}

#[test]
fn faceted_spheres_have_the_usual_face_counts() {
    assert_eq!([1, 2, 4].map(|subdivisions| faceted(subdivisions, |_| 1.0).triangles.len()), [80, 320, 5120]);
}
