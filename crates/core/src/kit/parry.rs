//! What an engine's adapter needs of parry's shapes.

/// Writes those functions for the `parry` that is in scope. The engines use different versions of it, so
/// they cannot share a compiled copy.
#[macro_export]
macro_rules! parry_shapes {
    () => {
        use parry::bounding_volume::Aabb;
        use parry::math::Pose as ParryPose;
        use parry::query;
        use parry::shape::{Capsule, Segment, Shape, SharedShape, TriMeshFlags, Triangle, TypedShape};
        use $crate::Outline;
        use $crate::axis::{Approach, Axis};
        use $crate::glam::Vec3;
        use $crate::solid::{Mesh, Primitive, Side, Solid};

        /// The shape for a planet's or a prop's collider: parry's own where it has one, and otherwise a mesh
        /// whose seams a character does not trip on.
        #[doc(alias("collider", "trimesh"))]
        pub fn shape(solid: &Solid) -> SharedShape {
            match solid.filled_primitive() {
                Some(Primitive::Sphere { radius }) => SharedShape::ball(radius as f32),
                Some(Primitive::Box { half_size }) => {
                    SharedShape::cuboid(half_size.x as f32, half_size.y as f32, half_size.z as f32)
                }
                Some(Primitive::RoundedBox { half_size, round }) => {
                    let core = (half_size - round).as_vec3();
                    SharedShape::round_cuboid(core.x, core.y, core.z, round as f32)
                }
                Some(Primitive::Cylinder { radius, half_height }) => {
                    SharedShape::cylinder(half_height as f32, radius as f32)
                }
                Some(Primitive::Capsule { radius, half_segment }) => {
                    SharedShape::capsule_y(half_segment as f32, radius as f32)
                }
                _ => {
                    let Mesh { vertices, triangles, .. } = solid.mesh().clone();
                    // Mending the seams between triangles takes an outside to tell them by.
                    let mended = TriMeshFlags::FIX_INTERNAL_EDGES | TriMeshFlags::ORIENTED;
                    let flags = if solid.side() == Side::Both { TriMeshFlags::empty() } else { mended };
                    SharedShape::trimesh_with_flags(vertices, triangles, flags)
                        .expect("a solid has triangles")
                }
            }
        }

        pub(crate) fn has_size(shape: &dyn Shape, capsule: $crate::Capsule) -> bool {
            let size = shape.as_capsule().map(|has| (has.radius, has.segment.b.y.abs()));
            size == Some((capsule.radius, capsule.half_segment()))
        }

        /// The outline of one shape, at `place` in its body's frame.
        pub(crate) fn outline_of(shape: &dyn Shape, place: &ParryPose) -> Outline {
            let exact = |primitive| Outline::Exact(primitive, Side::Outside);
            match shape.as_typed_shape() {
                TypedShape::Ball(ball) if place.translation == Vec3::ZERO => {
                    exact(Primitive::Sphere { radius: ball.radius.into() })
                }
                TypedShape::Cuboid(cuboid) if *place == ParryPose::IDENTITY => {
                    exact(Primitive::Box { half_size: cuboid.half_extents.as_dvec3() })
                }
                TypedShape::RoundCuboid(rounded) if *place == ParryPose::IDENTITY => {
                    let round = f64::from(rounded.border_radius);
                    exact(Primitive::RoundedBox {
                        half_size: rounded.inner_shape.half_extents.as_dvec3() + round,
                        round,
                    })
                }
                TypedShape::Capsule(Capsule { segment, radius })
                    if *place == ParryPose::IDENTITY
                        && segment.a == -segment.b
                        && segment.a.with_y(0.0) == Vec3::ZERO =>
                {
                    exact(Primitive::Capsule {
                        radius: (*radius).into(),
                        half_segment: segment.a.y.abs().into(),
                    })
                }
                _ => {
                    let bounds = shape.compute_aabb(place);
                    // A half-space has no end.
                    Outline::Within(bounds.mins.max(Vec3::splat(-1e6)), bounds.maxs.min(Vec3::splat(1e6)))
                }
            }
        }

        /// Gives `found` the point, normal and distance of each piece of a shape that is within reach of an axis.
        pub(crate) fn approaches(
            shape: &dyn Shape,
            mut axis: Axis,
            reach: f32,
            found: &mut impl FnMut(Vec3, Vec3, f32),
        ) {
            let mut exact = |near: Option<Approach>| {
                near.into_iter().for_each(|near| found(near.point, near.normal, near.distance))
            };
            let bounds = around(axis, reach);
            match shape.as_typed_shape() {
                TypedShape::Ball(ball) => return exact(axis.approach_ball(ball.radius, reach)),
                TypedShape::TriMesh(mesh) => {
                    let near = mesh.bvh().intersect_aabb(&bounds);
                    return near.for_each(|triangle| {
                        exact(axis.approach(*mesh.triangle(triangle).vertices(), reach))
                    });
                }
                TypedShape::HeightField(field) => {
                    let mut each = |_, triangle: &Triangle| exact(axis.approach(*triangle.vertices(), reach));
                    return field.map_elements_in_local_aabb(&bounds, &mut each);
                }
                TypedShape::Voxels(voxels) => {
                    let half = voxels.voxel_size().abs() / 2.0;
                    let filled =
                        voxels.voxels_intersecting_local_aabb(&bounds).filter(|it| !it.state.is_empty());
                    return filled.for_each(|it| {
                        let near =
                            axis.approach_convex(|point| point.clamp(it.center - half, it.center + half));
                        exact(near.filter(|near| near.distance <= reach))
                    });
                }
                // Their closest points have a closed form, where the general method leaves noise in the normal.
                TypedShape::Cuboid(_)
                | TypedShape::Cylinder(_)
                | TypedShape::Capsule(_)
                | TypedShape::Cone(_) => {
                    if let Some(near) =
                        axis.approach_convex(|point| shape.project_local_point(point, true).point)
                    {
                        return exact(Some(near).filter(|near| near.distance <= reach));
                    }
                    // The general method finds nothing for an end that only just touches.
                    let more = (axis.to - axis.from) / 200.0;
                    axis = Axis { from: axis.from - more, to: axis.to + more };
                }
                TypedShape::RoundCuboid(rounded) => {
                    let core = rounded.inner_shape.half_extents;
                    if let Some(near) = axis.approach_rounded_box(core, rounded.border_radius) {
                        return exact(Some(near).filter(|near| near.distance <= reach));
                    }
                }
                _ => {}
            }
            let Some(parts) = shape.as_composite_shape() else {
                let (unmoved, segment) = (&ParryPose::IDENTITY, Segment::new(axis.from, axis.to));
                if let Ok(Some(near)) = query::contact(unmoved, shape, unmoved, &segment, reach)
                    && near.normal1.is_normalized()
                {
                    found(near.point1, near.normal1, near.dist);
                }
                return;
            };
            for part in parts.bvh().intersect_aabb(&bounds) {
                parts.map_part_at(part, &mut |place, part, _| {
                    let place = place.unwrap_or(&ParryPose::IDENTITY);
                    let mut placed: &mut dyn FnMut(Vec3, Vec3, f32) = &mut |point, normal, distance| {
                        found(place * point, place.rotation * normal, distance)
                    };
                    approaches(part, seen_from(place, axis), reach, &mut placed);
                });
            }
        }

        pub(crate) fn around(axis: Axis, reach: f32) -> Aabb {
            let (least, greatest) = axis.bounds(reach);
            Aabb::new(least, greatest)
        }

        pub(crate) fn seen_from(place: &ParryPose, Axis { from, to }: Axis) -> Axis {
            Axis { from: place.inverse_transform_point(from), to: place.inverse_transform_point(to) }
        }
    };
}
