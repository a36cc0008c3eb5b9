use super::*;

#[test]
fn an_even_scale_keeps_an_exact_field_and_an_uneven_one_keeps_the_side() {
    let cave = Outline::of(&Solid::torus(5.0, 1.0).hollow());
    let even = cave.scaled(Vec3::splat(2.0)).implied_field(Aim::Surface);
    assert_eq!((even.shape, even.offset, even.inverted), (Shape::Torus { radius: 10.0 }, 2.0, true));
    let corner = Vec3::new(6.0, 3.0, 12.0);
    assert_eq!(cave.scaled(Vec3::new(-1.0, 3.0, 2.0)), Outline::Hollow(-corner, corner));
}
