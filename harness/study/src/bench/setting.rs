//! A scene that is ready for a crowd, and whether a crowd in it is doing its job.

use gravlab_course::{Course, Input, Place, Result, Row, Settings};
use gravlab_judge::Moment;

use super::scene::Scene;

/// Time for characters to drop to the ground and spread out before anything is measured, in ticks.
pub(super) const SETTLING: usize = 20;
const USUAL_PLANETS: usize = 100;

/// A scene, built for a number of characters. Cheap to make many crowds from.
#[derive(Clone)]
pub struct Setting {
    pub(super) scene: Scene,
    pub(super) course: Course,
    pub(super) starts: Vec<Place>,
}

impl Setting {
    /// The scene with the usual number of planets.
    pub fn new(scene: Scene, characters: usize, settings: &Settings) -> Result<Self> {
        Self::with_planets(scene, characters, USUAL_PLANETS, settings)
    }

    /// The scene, in which [`Scene::Hopping`] has this many planets.
    pub fn with_planets(
        scene: Scene,
        characters: usize,
        planets: usize,
        settings: &Settings,
    ) -> Result<Self> {
        let (course, starts) = scene.build(characters, planets, settings)?;
        Ok(Self { scene, course, starts })
    }
}

/// How far each of a crowd has got.
pub(super) struct Ranges {
    pub(super) setting: Setting,
    /// Where each was last seen, and the farthest that it has been seen from its start, m.
    seen: Vec<(Place, f64)>,
}

impl Ranges {
    pub(super) fn new(setting: &Setting) -> Self {
        Self { setting: setting.clone(), seen: setting.starts.iter().map(|&start| (start, 0.0)).collect() }
    }

    pub(super) fn see(&mut self, character: usize, place: Place) {
        let distance = self.setting.starts[character].position.distance(place.position);
        self.seen[character] = (place, self.seen[character].1.max(distance));
    }

    /// Whether a character has got somewhere, or stayed put if it is idle, and is where it should be: on the ground
    /// or, if it hops, within a jump of it.
    pub(super) fn has_held(&self, character: usize, ride_height: f64) -> bool {
        /// Stairs and hills leave a fair walker this far up at times, m.
        const ON_THE_GROUND: f64 = 0.3;
        let (Setting { scene, course, .. }, (place, farthest)) = (&self.setting, self.seen[character]);
        let highest = if *scene == Scene::Hopping {
            3.0 * f64::from(course.character().jump_height)
        } else {
            ON_THE_GROUND
        };
        let moment = Moment::of(course, Row::new(0.0, place, Input::default()), ride_height);
        // The course knows only where the crates began.
        let gap = if *scene == Scene::Props { moment.clearance } else { moment.gap - ride_height };
        let has_moved = farthest > f64::from(course.character().capsule.radius) + ride_height;
        has_moved != (*scene == Scene::Idle) && (-ON_THE_GROUND..highest).contains(&gap)
    }
}
