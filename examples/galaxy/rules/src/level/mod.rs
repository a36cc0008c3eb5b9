//! The level, built from code so that the game needs no files.

mod atlas;
mod fortress;
mod piece;
mod site;
mod worlds;

use bevy::prelude::*;

pub(crate) use self::atlas::{Atlas, Spot, Stage};
pub use self::piece::{Decoration, Paint, Piece};
use self::site::Site;
use crate::area::Area;

pub(crate) fn build(mut commands: Commands) -> Result {
    let mut atlas = Atlas::default();
    for area in Area::ALL {
        let mut site = Site::new(&mut commands, area);
        let start = match area {
            Area::Meadow => worlds::meadow(&mut site, Vec3::ZERO),
            Area::Cube => worlds::cube(&mut site, Vec3::new(-22.0, -8.0, -58.0)),
            Area::Ring => worlds::ring(&mut site, Vec3::new(30.0, 6.0, -95.0)),
            Area::Hollow => worlds::hollow(&mut site, Vec3::new(85.0, -20.0, -60.0)),
            Area::Spinner => worlds::spinner(&mut site, Vec3::new(60.0, 25.0, -5.0)),
            Area::Orbit => worlds::orbit(&mut site, Vec3::new(55.0, -5.0, 70.0)),
            Area::Lagoon => worlds::lagoon(&mut site, Vec3::new(12.0, -55.0, 85.0)),
            Area::Hills => worlds::hills(&mut site, Vec3::new(-30.0, -15.0, 70.0))?,
            Area::Fortress => fortress::build(&mut site, Vec3::new(-60.0, -10.0, 135.0)),
        };
        atlas.add(start, site.route);
    }
    commands.insert_resource(atlas);
    Ok(())
}
