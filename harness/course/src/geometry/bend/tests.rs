use std::f64::consts::FRAC_PI_2;

use gravlab_core::solid::tessellate::tiled_box;

use super::*;

#[test]
fn a_quarter_turn_forward_is_on_the_equator() {
    let place = FlatMap { radius: 10.0 }.wrap(DVec3::new(0.0, 2.0, -10.0 * FRAC_PI_2));
    assert!(place.position.abs_diff_eq(DVec3::NEG_Z * 12.0, 1e-9));
    assert!(place.up().abs_diff_eq(DVec3::NEG_Z, 1e-9));
}

#[test]
fn a_bent_slab_stays_closed_and_its_top_follows_the_sphere() {
    let slab = tiled_box(DVec3::new(2.0, 0.5, 8.0), f64::INFINITY);
    let bent = FlatMap { radius: 10.0 }.bend(&slab, Place::default(), 100_000).unwrap();
    assert!(bent.is_closed());
    let top = bent.corners().filter(|corners| corners.iter().all(|corner| corner.length() > 10.49));
    let sags: Vec<_> = top.map(|[a, b, c]| 10.5 - ((a + b + c) / 3.0).length()).collect();
    assert!(sags.len() > 100 && sags.iter().all(|&sag| sag < SAG));
}

#[test]
fn a_wall_takes_triangles_in_proportion_to_its_length() {
    let count = |half_length| {
        let wall = tiled_box(DVec3::new(0.1, 1.0, half_length), f64::INFINITY);
        let bent = FlatMap { radius: 10.0 }.bend(&wall, Place::default(), 100_000).unwrap();
        assert!(bent.is_closed());
        bent.triangles.len()
    };
    // Halving cuts 4 m into 16 pieces and 16 m into 64. Each of eight long triangles takes two for a piece.
    assert!(count(2.0) <= 16 * 16 && count(8.0) <= 16 * 64);
}
