//! What the report says of each standard contestant that no run can measure.

use gravlab_sim::{Contestant, Engine};

pub(crate) struct Notes {
    name: &'static str,
    pub(crate) source: &'static str,
    /// Why it fails where it does.
    pub(crate) weakness: &'static str,
}

const OURS: &str = "gravity-field";
const ORBITS: &str = "The article “How I do planet gravitation and orbits”.";

const NOTES: [Notes; 12] = [
    Notes {
        name: "raycast-normal",
        source: "The Unity tutorial that opens “Super Mario Galaxy has a unique character control system”.",
        weakness: "Every face of a planet is floor, however steep. Its smoothing lags, so it runs on into the air at a sharp edge.",
    },
    Notes {
        name: "centre-attractor",
        source: "The article “Spherical Gravity in Unity”.",
        weakness: "The centre is the wrong way on a cube, on a ring and indoors. A jump that only comes near another planet falls back.",
    },
    Notes {
        name: "hybrid",
        source: ORBITS,
        weakness: "Once attached it keeps its distance from the centre, and so goes through hills, stairs, walls and crates.",
    },
    Notes {
        name: "pivot",
        source: ORBITS,
        weakness: "It has no collisions, so it walks through walls and pops up steps. It never leaves its planet.",
    },
    Notes {
        name: "nearest-planet",
        source: "The article “Mario Galaxy style physics in Godot”.",
        weakness: "The nearest centre is not the nearest ground, so a small moon steals a low hop. It leans on cubes, and is upside down inside a sphere.",
    },
    Notes {
        name: "down-ray",
        source: "“How I do planet gravitation and orbits” and “Mario Galaxy style physics in Godot” both try it and drop it.",
        weakness: "It jerks at every edge of a mesh. At a sharp edge the ray misses, and it walks off into space.",
    },
    Notes {
        name: "summed-gravity",
        source: ORBITS,
        weakness: "Neighbouring planets tilt its down, and cancel it between them. At speed it goes into orbit.",
    },
    Notes {
        name: "wall-jump",
        source: "The article “2.5D Platformer: Wall Jumping”.",
        weakness: "Down never changes, so it walks off the side of any planet.",
    },
    Notes {
        name: OURS,
        source: "gravlab's own authors, who also wrote the courses. The idea is that of Super Mario Galaxy.",
        weakness: "It is only as good as its fields. Its head jolts on steps, and where down changes at once.",
    },
    Notes {
        name: "rapier-kcc",
        source: "Rapier's `KinematicCharacterController`. gravlab adds the fields, the turning and the jump.",
        weakness: "It loses its place on moving ground, and can catch on flat ground for a tick.",
    },
    Notes {
        name: "avian-slide",
        source: "Avian's `MoveAndSlide`. gravlab adds the fields, the turning, the jump and a ground.",
        weakness: "It has no rule for steps, steep faces or being squeezed, so it climbs some that it should not, and sticks in creases.",
    },
    Notes {
        name: "tnua",
        source: "The bevy-tnua crate. gravlab adds the fields and the turning.",
        weakness: "It floats on a spring, which lags on steps and edges, and leaves it less room in tight places.",
    },
];

impl Notes {
    /// `None` for a user's own.
    pub(crate) fn on(contestant: &Contestant) -> Option<&'static Self> {
        NOTES.iter().find(|notes| notes.name == contestant.technique())
    }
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
    whose
        .map(Into::into)
        .into_iter()
        .chain(is_limited.then(|| format!("{} only", contestant.home_engine())))
        .collect()
}
