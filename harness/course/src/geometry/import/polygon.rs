//! Cutting a face into triangles.

use gravlab_core::glam::DVec3;

/// Triangles that cover a face and no more, wound as it is. It may be concave, and need not be quite flat.
pub(super) fn triangulate(corners: &[DVec3]) -> Vec<[DVec3; 3]> {
    let fan = || corners[1..].windows(2).map(|edge| [corners[0], edge[0], edge[1]]);
    let facing = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a);
    let normal = fan().map(facing).sum::<DVec3>().normalize_or_zero();
    let bend = |index: usize| facing([0, 1, 2].map(|step| corners[(index + step) % corners.len()]));
    if normal == DVec3::ZERO || (0..corners.len()).all(|index| bend(index).dot(normal) > 0.0) {
        return fan().collect();
    }
    let (across, along) = normal.any_orthonormal_pair();
    let flat = corners.iter().map(|&corner| [across, along].map(|axis| (corner - corners[0]).dot(axis)));
    let mut indices = Vec::<usize>::new();
    earcut::Earcut::new().earcut(flat, &[], &mut indices);
    let wound = |triangle: &[usize; 3]| {
        let [a, b, c] = triangle.map(|index| corners[index]);
        if facing([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] }
    };
    indices.as_chunks().0.iter().map(wound).collect()
}
