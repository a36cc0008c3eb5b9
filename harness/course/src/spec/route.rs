//! The tables that say where the character starts, what it is asked to do and what is done to it.

use super::table::table;
use crate::arithmetic::{Number, Vector};

table! {
    /// The `[start]` table.
    #[derive(Default)]
    pub struct Start {
        /// Where its soles are.
        feet: Vector,;
        /// Its own up. Default: the intended one.
        up: Option<Vector>,
        /// Its own forward. Default -Z.
        facing: Option<Vector>,
        /// A shift along its own axes.
        nudge: Vector,
        /// Whether it may start inside a solid, which is otherwise taken for a mistake.
        inside: bool,
    }
}

table! {
    /// An `[[input]]`: something that the player holds for a while.
    #[derive(Default)]
    pub struct Input {;
        /// When it begins.
        from: Number,
        /// When it ends. Default: with the run.
        to: Option<Number>,
        /// Holds it for only the first half of each such period.
        every: Option<Number>,
        /// Right and forward, as shares of the walking speed.
        walk: [Number; 2],
        /// To the left, degrees/s.
        turn: Number,
        /// Whether jump is held.
        jump: bool,
        /// Right and forward as the camera sees them. The character walks and faces that way.
        stick: [Number; 2],
        /// The acceleration of a jetpack along the character's up, m/s².
        thrust: Number,
    }
}

table! {
    /// An `[[npc]]`: another character of the same build, which the same contestant moves.
    pub struct Npc {
        /// Where its soles are.
        feet: Vector,;
        /// What other tables and messages call it.
        name: Option<String>,
        /// Its own up. Default: the intended one.
        up: Option<Vector>,
        /// Its own forward. Default -Z.
        facing: Option<Vector>,
        /// Right and forward, as shares of the walking speed.
        walk: [Number; 2],
        /// When it begins to walk.
        from: Number,
        /// When it stops. Default: with the run.
        to: Option<Number>,
    }
}

table! {
    /// The `[pilot]` table. It walks and turns toward the next checkpoint.
    #[derive(Default)]
    pub struct Pilot {;
        /// When it takes over.
        from: Number,
    }
}

table! {
    /// A `[[checkpoint]]`.
    pub struct Checkpoint {
        /// The place that the capsule's centre must pass near.
        at: Vector,;
        /// What reasons call it.
        name: Option<String>,
        /// How near is near enough. Default 1 m.
        within: Option<Number>,
        /// The name of the planet that carries it. Default: the nearest, or with `bend` the first.
        on: Option<String>,
        /// Whether it is placed on that planet's flat map.
        bend: bool,
        /// Whether the pilot jumps on passing it.
        jump: bool,
    }
}

table! {
    /// An `[[event]]`. It has exactly one of `launch`, `teleport` and `remove`.
    pub struct Event {
        /// When it happens.
        at: Number,;
        /// Gives the character this velocity, along its own axes.
        launch: Option<Vector>,
        /// Puts the character somewhere else.
        teleport: Option<Teleport>,
        /// Takes away the planet or prop of this name.
        remove: Option<String>,
    }
}

table! {
    /// An event's `teleport`.
    pub struct Teleport {
        /// Where its soles are put.
        feet: Vector,;
        /// Its own up. Default: the intended one.
        up: Option<Vector>,
        /// Its own forward. Default -Z.
        facing: Option<Vector>,
    }
}
