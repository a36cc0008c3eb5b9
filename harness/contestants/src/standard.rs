//! The standard line-up: one registration for each technique and rival.

use gravlab_sim::{Contestant, Package};

use crate::rival::{avian_slide, rapier_kcc, tnua};

/// The lines that are not blank, only a comment, or an attribute, which a port leaves out.
fn lines_of_code(files: &[&str]) -> u32 {
    let is_code = |line: &&str| !(line.is_empty() || line.starts_with("//") || line.starts_with("#["));
    files.iter().flat_map(|file| file.lines()).map(str::trim).filter(is_code).count() as u32
}

/// Enters a technique's crate.
macro_rules! technique {
    ($name:literal, $krate:ident::$controller:ident, $about:literal) => {
        Contestant::new($name, $krate::$controller::default()).described($about).packaged(Package {
            controller: concat!(stringify!($krate), "::", stringify!($controller)),
            lines: lines_of_code($krate::SOURCE),
        })
    };
}

/// Enters each article's technique twice: repaired, and as published.
macro_rules! articles {
    ($($name:literal, $krate:ident::$controller:ident, $about:literal;)+) => {
        [$(
            technique!($name, $krate::$controller, $about),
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
    let own = technique!(
        "gravity-field",
        gravlab_gravity_field::GravityField,
        "Our own entry: a full walker, which takes down from gravity fields"
    );
    let rivals = [rapier_kcc::contestant(), avian_slide::contestant()];
    articles.into_iter().chain([own]).chain(rivals).chain(tnua::contestant()).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn blanks_comments_and_attributes_are_not_code() {
        assert_eq!(super::lines_of_code(&["//! a\r\n\r\nlet a = 1; // b\n  /// c\n#[d]\n\t\n  a / 2"]), 2);
    }
}
