use super::*;

const CORNERS: [Vec3; 4] = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
const OUTWARD: [[u32; 3]; 4] = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];

#[test]
fn a_closed_mesh_faces_the_side_that_is_walked_on_however_it_was_wound_or_split() {
    let split: Vec<_> = OUTWARD.as_flattened().iter().map(|&index| CORNERS[index as usize]).collect();
    for solid in [
        Solid::from_triangles(&CORNERS, &OUTWARD),
        Solid::from_triangles(&CORNERS, &OUTWARD.map(|[a, b, c]| [a, c, b])),
        Solid::from_triangles(&split, &[0, 3, 6, 9].map(|first| [first, first + 1, first + 2])),
    ] {
        let solid = solid.unwrap();
        let hollow = solid.clone().hollow();
        assert_eq!([&solid, &hollow].map(|each| 6.0 * each.mesh().volume()), [1.0, -1.0]);
        assert_eq!((solid.mesh().vertices.len(), hollow.side()), (4, Side::Inside));
    }
}

#[test]
fn an_open_mesh_has_two_sides_and_a_broken_one_is_refused() {
    assert_eq!(Solid::from_triangles(&CORNERS, &OUTWARD[1..]).unwrap().hollow().side(), Side::Both);
    let error = |vertices: &[Vec3], triangles: &[[u32; 3]]| Solid::from_triangles(vertices, triangles).err();
    assert_eq!(error(&CORNERS[..3], &OUTWARD), Some(MeshError::BadTriangle(1)));
    assert_eq!(error(&[Vec3::NAN; 4], &OUTWARD), Some(MeshError::BadTriangle(0)));
    assert_eq!(error(&CORNERS, &[[0, 1, 1]]), Some(MeshError::NoArea));
}

#[test]
fn a_shape_of_no_size_still_has_triangles_for_an_engine() {
    for size in [0.0, -1.0, f32::NAN] {
        assert!(!Solid::torus(size, size).mesh().triangles.is_empty());
    }
}
