//! The `[[npc]]` tables.

use gravlab_core::Character;

use super::bodies::Level;
use super::inputs::span;
use super::numbers::Clock;
use super::route::{check_clear, standing};
use crate::arithmetic::Bounds;
use crate::caps::NPCS;
use crate::error::{Result, each_under, under};
use crate::model::{Input, Npc, first_tick_from};
use crate::spec::CourseSpec;

/// Works them out, and adds each one's body to the level.
pub(super) fn npcs(
    spec: &CourseSpec,
    level: &mut Level,
    character: Character,
    clock: Clock,
) -> Result<Vec<Npc>> {
    let mut count = 0;
    each_under("npc", &spec.npcs, NPCS, |given| {
        count += 1;
        let anchor = standing(&given.feet, &given.up, &given.facing, level, character)?;
        check_clear(anchor, character, level, "")?;
        let walk = under("walk", || level.scope.each("walk", &given.walk, Bounds::ANY))?;
        let [from, to] = span("walk", &given.from, &given.to, level.scope)?
            .map(|time| first_tick_from(time, clock.tick_rate));
        let name = given.name.clone().unwrap_or_else(|| format!("npc {count}"));
        Ok(Npc {
            body: level.add_npc(&name, anchor, character.capsule)?,
            input: Input::new(walk.into(), 0.0, false).clamped(),
            ticks: from..to,
        })
    })
}
