//! Where the world and its bodies are, and what moves them.

use std::sync::Arc;

use gravlab_core::glam::DQuat;

use crate::arithmetic::{Bounds, Scope, Vector};
use crate::caps::ENTRIES;
use crate::error::{Error, Result, each_under, under};
use crate::geometry::{Place, rotation_from_degrees};
use crate::model::{Animation, Bob, Keyframe, Orbit, Path};
use crate::settings::{MASS, Settings};
use crate::spec::{self, Common, Prop, World};

/// The file's own `[world]`, then the one that settings put around it.
pub(super) fn world_frames(world: &World, scope: &Scope, settings: &Settings) -> Result<[Path; 2]> {
    let own = under("world", || {
        let start = place(&world.position, &world.rotation, scope)?;
        Ok(Path {
            velocity: scope.vector("velocity", &world.velocity, Bounds::VELOCITY)?,
            ..Path::fixed(start)
        })
    })?;
    let start = Place::new(
        settings.vector("world.position"),
        rotation_from_degrees(settings.vector("world.rotation")),
    );
    Ok([own, Path { velocity: settings.vector("world.velocity"), ..Path::fixed(start) }])
}

pub(super) fn place(position: &Vector, rotation: &Vector, scope: &Scope) -> Result<Place> {
    let position = scope.vector("position", position, Bounds::PLACE)?;
    Ok(Place::new(position, rotation_from_degrees(scope.vector("rotation", rotation, Bounds::ANGLE)?)))
}

pub(super) fn path(body: Common, scope: &Scope) -> Result<Path> {
    let spin = |spin| scope.vector("spin", spin, Bounds::TURN_RATE).map(|spin| spin.map(f64::to_radians));
    let orbit = body.orbit.as_ref().map(|orbit| {
        under("orbit", || {
            Ok(Orbit {
                around: scope.vector("around", &orbit.around, Bounds::PLACE)?,
                spin: spin(&orbit.spin)?,
            })
        })
    });
    let bob = body.bob.as_ref().map(|bob| {
        under("bob", || {
            let offset = scope.vector("offset", &bob.offset, Bounds::PLACE)?;
            Ok(Bob { offset, period: scope.number("period", &bob.period, Bounds::PERIOD)? })
        })
    });
    let animated = body.animation.as_ref().map(|given| under("animation", || animation(given, scope)));
    Ok(Path {
        start: place(body.position, body.rotation, scope)?,
        velocity: scope.vector("velocity", body.velocity, Bounds::VELOCITY)?,
        spin: spin(body.spin)?,
        orbit: orbit.transpose()?,
        bob: bob.transpose()?,
        animation: animated.transpose()?.map(Arc::new),
        kinematic: body.kinematic,
    })
}

/// The mass of a prop that is loose, kg.
pub(super) fn loose_mass(prop: &Prop, scope: &Scope) -> Result<Option<f64>> {
    let mass = scope.optional("mass", &prop.mass, MASS)?;
    let scripted = [
        ("orbit", prop.orbit.is_some()),
        ("bob", prop.bob.is_some()),
        ("animation", prop.animation.is_some()),
        ("kinematic", prop.kinematic),
    ];
    match scripted.into_iter().find(|&(_, is_given)| is_given && mass.is_some()) {
        Some((key, _)) => {
            Err(Error::new(format!("a prop with a `mass` is loose, so `{key}` cannot move it"))
                .help("leave out one of them; `velocity` and `spin` give a loose prop its start")
                .under(key))
        }
        None => Ok(mass),
    }
}

fn animation(given: &spec::Animation, scope: &Scope) -> Result<Animation> {
    let mut before = None::<Keyframe>;
    let keyframes = each_under("keyframes", &given.keyframes, ENTRIES, |given| {
        let keyframe = Keyframe {
            time: scope.number("at", &given.at, Bounds::TIME)?,
            offset: scope.vector("offset", &given.offset, Bounds::PLACE)?,
            turn: scope.vector("turn", &given.turn, Bounds::ANGLE)?.map(f64::to_radians),
        };
        before.replace(keyframe).map_or(Ok(()), |before| check_follows(before, keyframe))?;
        Ok(keyframe)
    })?;
    let [first, .., last] = keyframes[..] else {
        return Err(Error::new("an animation needs at least two keyframes")
            .help("give `keyframes = [{ at = 0 }, { at = 1, offset = [0, 2, 0] }]`, or the like")
            .under("keyframes"));
    };
    let turns = [first, last].map(|keyframe| DQuat::from_scaled_axis(keyframe.turn));
    if given.repeat && (first.offset.distance(last.offset) > 1e-6 || turns[0].angle_between(turns[1]) > 1e-6)
    {
        return Err(Error::new("the body would jump when its animation repeats")
            .help("end with a keyframe that has the first one's `offset` and `turn`")
            .under("repeat"));
    }
    let pivot = scope.vector("pivot", &given.pivot, Bounds::PLACE)?;
    Ok(Animation { keyframes, pivot, ease: given.ease, repeat: given.repeat })
}

fn check_follows(before: Keyframe, keyframe: Keyframe) -> Result<()> {
    let seconds = keyframe.time - before.time;
    if seconds <= 0.0 {
        return Err(Error::new(format!(
            "a keyframe at {} s follows one at {} s",
            keyframe.time, before.time
        ))
        .help("give each keyframe a later `at` than the one before")
        .under("at"));
    }
    let [speed, turn_rate] =
        [keyframe.offset.distance(before.offset), keyframe.turn.distance(before.turn).to_degrees()]
            .map(|way| way / seconds);
    if Bounds::VELOCITY.check("", speed).and(Bounds::TURN_RATE.check("", turn_rate)).is_err() {
        return Err(Error::new("the body would move too fast on its way to this keyframe")
            .help(format!("give it more time: the limits are {} and {}", Bounds::VELOCITY, Bounds::TURN_RATE))
            .under("at"));
    }
    Ok(())
}
