use bevy::math::DVec3;
use gravlab_core::solid::Mesh;

use super::*;

#[test]
fn a_loose_part_weighs_what_it_is_marked_even_if_its_mesh_is_open() {
    let [origin, x, y, z] = [DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::Z].map(|corner| corner + DVec3::X * 3.0);
    let faces = [[origin, y, x], [origin, x, z], [origin, z, y], [x, y, z]];
    for count in [4, 3] {
        let solid = Solid::from_mesh(Mesh::weld(faces.into_iter().take(count))).unwrap();
        let mut world = World::new();
        let &ColliderDensity(density) = world.spawn(Avian::mass(5.0, &solid)).get().unwrap();
        let mass = Avian::collider(&solid).mass(density);
        assert!((mass - 5.0).abs() < 1e-3, "with {count} faces it weighs {mass} kg");
    }
}
