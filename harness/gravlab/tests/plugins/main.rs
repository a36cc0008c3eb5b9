//! Both plugins, in ordinary Bevy apps with no window.

mod courses;
mod game;
mod level;
mod programs;
mod walkers;
