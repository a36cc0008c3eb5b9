use super::*;

#[test]
fn a_count_is_never_below_the_triangles_that_are_made_nor_far_above() {
    for radius in [0.3, 2.0, 11.0] {
        let half_size = DVec3::splat(2.0 * radius);
        for shape in [
            Primitive::Sphere { radius },
            Primitive::Box { half_size },
            Primitive::Torus { radius, tube: radius / 3.0 },
            Primitive::Cylinder { radius, half_height: 1.0 },
            Primitive::Capsule { radius, half_segment: 1.0 },
            Primitive::RoundedBox { half_size, round: radius },
        ] {
            let made = primitive(shape).triangles.len();
            assert!((made..=made * 5 / 4).contains(&count(shape)), "{shape:?}: {} for {made}", count(shape));
        }
    }
}
