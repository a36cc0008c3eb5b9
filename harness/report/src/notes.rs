//! What the report says of each standard contestant that no run can measure.

use gravlab_sim::{Contestant, Engine, MOVER};
use gravlab_study::{Blame, Cell, Culprit};

pub(crate) struct Notes {
    name: &'static str,
    pub(crate) source: &'static str,
    /// Its rule for down in a sentence, and then why that fails where it does.
    down: &'static str,
    /// Why its way of moving does.
    moving: &'static str,
}

const OURS: &str = "gravity-field";
const FIELDS: &str = "Its down comes from the level's gravity fields. It is only as good as they are.";
const SOLVER: &str = "It steps its position and leaves the rest to the engine's solver, with no rule for steps, slopes or staying on the ground.";
const ORBITS: &str = "The article “How I do planet gravitation and orbits”.";

const NOTES: [Notes; 12] = [
    Notes {
        name: "raycast-normal",
        source: "The Unity tutorial that opens “Super Mario Galaxy has a unique character control system”.",
        down: "Its down is the nearest face's normal, smoothed. So every face of a planet is floor, down lags at an edge, and it knows no deck or field.",
        moving: SOLVER,
    },
    Notes {
        name: "centre-attractor",
        source: "The article “Spherical Gravity in Unity”.",
        down: "Its down is the centre of the planet last touched. That is the wrong way on a cube, a ring, a flat floor or indoors, and a jump that only comes near another planet falls back.",
        moving: SOLVER,
    },
    Notes {
        name: "hybrid",
        source: ORBITS,
        down: "Its down is a planet's centre, chosen only now and then. That is the wrong way on a cube, a ring, a flat floor or indoors, and late on a short hop.",
        moving: "Once attached it keeps its distance from the centre, and so goes through hills, stairs, walls and crates. In the air its gravity grows with time.",
    },
    Notes {
        name: "pivot",
        source: ORBITS,
        down: "Its down is the centre of the planet that it began on, for good. It never takes another, and leans wherever the ground is not round.",
        moving: "It swings about the centre with no collisions, so it walks through walls and pops up steps.",
    },
    Notes {
        name: "nearest-planet",
        source: "The article “Mario Galaxy style physics in Godot”.",
        down: "Its down is the nearest centre, which is not the nearest ground. A small moon steals a low hop, it leans on cubes and flat floors, and is upside down inside a sphere.",
        moving: "It slides out of whatever it overlaps, with no rule for steps or crushes. It dives at a new planet, and keeps no sideways speed.",
    },
    Notes {
        name: "down-ray",
        source: "“How I do planet gravitation and orbits” and “Mario Galaxy style physics in Godot” both try it and drop it.",
        down: "Its down is the normal under its feet. That jerks at every edge of a mesh, tips on a ramp, and never finds another planet. Past a sharp edge the ray misses.",
        moving: SOLVER,
    },
    Notes {
        name: "summed-gravity",
        source: ORBITS,
        down: "Its down is the sum of every planet's pull on its centre. Neighbours tilt it, it cancels between them, and it is the wrong way on a cube, a ring or indoors.",
        moving: "Forces alone move it, with no rule for steps or staying on the ground. Its gravity fades with height, and at speed it goes into orbit.",
    },
    Notes {
        name: "wall-jump",
        source: "The article “2.5D Platformer: Wall Jumping”.",
        down: "Its down never changes, so it walks off the side of any planet.",
        moving: "It slides out of whatever it overlaps, with no rule for steps or crushes, and keeps no sideways speed.",
    },
    Notes {
        name: OURS,
        source: "gravlab's own authors, who also wrote the courses. The idea is that of Super Mario Galaxy.",
        down: FIELDS,
        moving: "The shared mover follows the ground exactly, so the head jolts on steps and bumps, and where down changes at once.",
    },
    Notes {
        name: "rapier-kcc",
        source: "Rapier's `KinematicCharacterController`. gravlab adds the fields, the turning and the jump.",
        down: FIELDS,
        moving: "It loses its place on moving ground, and can catch on flat ground for a tick.",
    },
    Notes {
        name: "avian-slide",
        source: "Avian's `MoveAndSlide`. gravlab adds the fields, the turning, the jump and a ground.",
        down: FIELDS,
        moving: "It has no rule for steps, steep faces or being squeezed, so it climbs some that it should not, and sticks in creases.",
    },
    Notes {
        name: "tnua",
        source: "The bevy-tnua crate. gravlab adds the fields and the turning.",
        down: FIELDS,
        moving: "It floats on a spring, which lags on steps and edges, and leaves it less room in tight places.",
    },
];

impl Notes {
    /// `None` for a user's own.
    pub(crate) fn on(contestant: &Contestant) -> Option<&'static Self> {
        Self::named(contestant.technique())
    }

    /// Its rule for down, in a sentence.
    pub(crate) fn rule(&self) -> &'static str {
        self.down.split_inclusive(". ").next().unwrap_or_default()
    }

    fn named(name: &str) -> Option<&'static Self> {
        NOTES.iter().find(|notes| notes.name == name)
    }
}

/// Why that part of a contestant fails where it does. It is empty for a user's own.
pub(crate) fn cause(contestant: &str, culprit: Culprit) -> String {
    let plain = contestant.split(':').next().unwrap_or_default();
    let (finder, mover) = plain.split_once('+').unwrap_or((plain, plain));
    let down = Notes::named(finder).filter(|_| culprit != Culprit::Moving).map(|notes| notes.down);
    let moving = Notes::named(if mover == MOVER { OURS } else { mover }).filter(|_| culprit != Culprit::Down);
    let quirks = contestant.ends_with(":published").then_some("It also has its article's quirks.");
    [down, moving.map(|notes| notes.moving), quirks].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// Whose a failure is, what shows that, and the cause.
pub(crate) fn blamed(cell: &Cell) -> Option<String> {
    let Blame { culprit, paired, reference } = cell.blame?;
    let whose = match culprit {
        Culprit::Down => "Its rule for down is",
        Culprit::Moving => "Its way of moving is",
        Culprit::Both => "Both its rule for down and its way of moving are",
    };
    let shown = if cell.controller.ends_with("+mover") {
        format!("With the level's intended down, our mover is {reference} here.")
    } else {
        format!("On our mover its down is {paired} here, and the level's intended down is {reference}.")
    };
    Some(format!("{whose} at fault. {} {shown}", cause(&cell.controller, culprit)).replace("  ", " "))
}

/// Whose it is, and whether it ran on fewer than all of `engines`.
pub(crate) fn badges(contestant: &Contestant, engines: &[Engine]) -> Vec<String> {
    let whose = match Notes::on(contestant) {
        _ if contestant.recordings().is_some() => Some("recorded"),
        None => Some("yours"),
        Some(_) if contestant.is_preset() => Some("published"),
        Some(_) if contestant.is_rival() => Some("rival"),
        Some(notes) => (notes.name == OURS).then_some("ours"),
    };
    let is_limited = !engines.iter().all(|&engine| contestant.runs_on(engine));
    let only = is_limited.then(|| format!("{} only", contestant.home_engine()));
    whose.map(Into::into).into_iter().chain(only).collect()
}
