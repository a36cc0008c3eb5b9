//! What the tests share.

use gravlab::{Contestant, Course, Engine, Metric, Registry, Settings, Verdict};

pub const ENGINES: [Engine; 2] = [Engine::Rapier, Engine::Avian];

pub fn contestant(name: &str) -> Contestant {
    Registry::standard().get(name).unwrap().clone()
}
