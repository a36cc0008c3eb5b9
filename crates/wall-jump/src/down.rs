//! Down is world -Y.

use gravlab_core::{Bearing, Down, DownRule, Surroundings, Tick};

use crate::WallJump;
use crate::update::UP;

impl DownRule for WallJump {
    fn find_down(&mut self, _: &Tick, _: &Bearing, _: &dyn Surroundings) -> Option<Down> {
        Some(Down::new(-UP, None))
    }
}
