//! Each metric's readings over time. A metric that emits nothing does not apply.

pub(crate) mod camera;
pub(crate) mod feel;
pub(crate) mod flight;
pub(crate) mod ground;
pub(crate) mod props;
pub(crate) mod readings;
pub(crate) mod smoothness;
pub(crate) mod tilt;
pub(crate) mod travel;
