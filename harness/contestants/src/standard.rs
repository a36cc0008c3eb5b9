//! The standard line-up: one registration for each technique and rival.

use gravlab_gravity_field::FieldRule;
use gravlab_sim::Contestant;

use crate::lines::{WALKER, package};
use crate::rival;

/// Enters each article's technique twice: repaired, and as published.
macro_rules! articles {
    ($($name:literal, $krate:ident::$controller:ident, $about:literal;)+) => {
        [$(
            Contestant::new($name, $krate::$controller::default())
                .described($about)
                .packaged(package(concat!(stringify!($krate), "::", stringify!($controller)), $krate::RULE_SOURCE, $krate::SOURCE)),
            Contestant::new(concat!($name, ":published"), $krate::$controller::new($krate::Settings::published()))
                .described("As its article has it, quirks included"),
        )+]
    };
}

/// In the order in which tables show them.
pub(crate) fn line_up() -> Vec<Contestant> {
    let articles = articles! {
        "raycast-normal", gravlab_raycast_normal::RaycastNormal,
            "Down is the smoothed normal of the nearest collider";
        "centre-attractor", gravlab_centre_attractor::CentreAttractor,
            "Down is the centre of the planet last touched";
        "hybrid", gravlab_hybrid::Hybrid,
            "Gravity grows in flight; on the ground it is attached to the planet";
        "pivot", gravlab_pivot::Pivot,
            "Rotates about one centre; a ray gives the terrain's height";
        "nearest-planet", gravlab_nearest_planet::NearestPlanet,
            "Down is the nearest centre, reconsidered during a jump";
        "down-ray", gravlab_down_ray::DownRay,
            "Down is the normal under the feet";
        "summed-gravity", gravlab_summed_gravity::SummedGravity,
            "Every planet pulls, and it walks by force";
        "wall-jump", gravlab_wall_jump::WallJump,
            "A flat-world platformer: the control that planets must defeat";
    };
    let rivals = [
        rival::rapier_kcc::contestant(),
        rival::avian_slide::contestant(),
        #[cfg(feature = "tnua")]
        rival::tnua::contestant(),
    ];
    articles.into_iter().chain([intended()]).chain(rivals).collect()
}

/// Our own entry. Where a level gives all its fields, this one's down is the one that the level intends.
pub fn intended() -> Contestant {
    let package =
        package("gravlab_gravity_field::GravityField", gravlab_gravity_field::RULE_SOURCE, &[WALKER]);
    Contestant::from_rule("gravity-field", FieldRule::default())
        .described("Our own entry: down from gravity fields, on the shared mover")
        .packaged(package)
}
