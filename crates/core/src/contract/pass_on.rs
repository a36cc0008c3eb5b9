//! Wrapping one `Surroundings` in another.

/// In an `impl Surroundings` that wraps another, passes the named methods on to the field that holds it.
#[macro_export]
macro_rules! pass_on {
    ($world:tt: $($method:ident),+) => {
        $($crate::pass_on!($world.$method);)+
    };
    ($world:tt.$method:ident($($name:ident: $type:ty),*) $(-> $answer:ty)?) => {
        fn $method(&self, $($name: $type),*) $(-> $answer)? {
            self.$world.$method($($name),*)
        }
    };
    ($world:tt.cast_ray) => {
        $crate::pass_on!($world.cast_ray(ray: $crate::Ray, filter: $crate::BodyFilter) -> Option<$crate::Hit>);
    };
    ($world:tt.cast_capsule) => {
        $crate::pass_on!($world.cast_capsule(capsule: $crate::Capsule, from: $crate::Pose, way: $crate::glam::Vec3, reach: f32) -> Option<$crate::Hit>);
    };
    ($world:tt.closest_point) => {
        $crate::pass_on!($world.closest_point(point: $crate::glam::Vec3, reach: f32, filter: $crate::BodyFilter) -> Option<$crate::Hit>);
    };
    ($world:tt.overlaps) => {
        $crate::pass_on!($world.overlaps(capsule: $crate::Capsule, at: $crate::Pose, margin: f32, each: &mut dyn FnMut($crate::Contact)));
    };
    ($world:tt.motion) => { $crate::pass_on!($world.motion(body: $crate::BodyId) -> Option<$crate::Motion>); };
    ($world:tt.bodies_near) => {
        $crate::pass_on!($world.bodies_near(point: $crate::glam::Vec3, reach: f32, each: &mut dyn FnMut($crate::BodyId)));
    };
    ($world:tt.collider_at) => { $crate::pass_on!($world.collider_at(body: $crate::BodyId, point: $crate::glam::Vec3) -> $crate::ColliderId); };
    ($world:tt.is_dynamic) => { $crate::pass_on!($world.is_dynamic(body: $crate::BodyId) -> bool); };
    ($world:tt.sensors) => {
        $crate::pass_on!($world.sensors(capsule: $crate::Capsule, at: $crate::Pose, later: f32, each: &mut dyn FnMut($crate::ColliderId)));
    };
    ($world:tt.pieces) => { $crate::pass_on!($world.pieces(each: &mut dyn FnMut($crate::Piece))); };
    ($world:tt.overview) => { $crate::pass_on!($world.overview() -> $crate::Overview); };
    ($world:tt.marks) => { $crate::pass_on!($world.marks() -> &$crate::Marks); };
}
