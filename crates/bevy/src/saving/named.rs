//! Serde for techniques and moves, whose types a walker does not know.

use std::any::Any;
use std::fmt;
use std::sync::{LazyLock, PoisonError, RwLock};

use gravlab_core::CharacterController;
use gravlab_core::actor::SpecialMove;
use gravlab_moves::*;
use serde::de::{self, DeserializeOwned, DeserializeSeed, MapAccess, Visitor};
use serde::ser::{self, Serializer};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Named, SavedWalker};
use crate::Walker;

/// One type that can be saved as a `T`.
struct Kind<T: ?Sized> {
    name: &'static str,
    save: fn(&T) -> Option<&dyn erased_serde::Serialize>,
    load: fn(&mut dyn erased_serde::Deserializer) -> erased_serde::Result<Box<T>>,
}

/// A trait whose types are registered. Serde has no place to pass a registry, so each has one for the whole program.
trait Registered: 'static {
    /// The call that registers one more.
    const MEND: &str;

    fn kinds() -> &'static RwLock<Vec<Kind<Self>>>;
}

impl Registered for dyn CharacterController {
    const MEND: &str = "Walker::register_technique";

    fn kinds() -> &'static RwLock<Vec<Kind<Self>>> {
        static KINDS: RwLock<Vec<Kind<dyn CharacterController>>> = RwLock::new(Vec::new());
        &KINDS
    }
}

impl Registered for dyn SpecialMove {
    const MEND: &str = "Walker::register_move";

    fn kinds() -> &'static RwLock<Vec<Kind<Self>>> {
        macro_rules! kinds { ($($name:ident),+) => { vec![$(move_kind::<$name>(stringify!($name))),+] }; }
        static KINDS: LazyLock<RwLock<Vec<Kind<dyn SpecialMove>>>> = LazyLock::new(|| {
            RwLock::new(kinds!(
                Carry,
                Climb,
                Crouch,
                Dash,
                Footing,
                GroundPound,
                Jetpack,
                KnockBack,
                LaunchStar,
                LedgeGrab,
                LongJump,
                Swim,
                Throw,
                TripleJump,
                WallSlide
            ))
        });
        &KINDS
    }
}

fn move_kind<M: SpecialMove + Serialize + DeserializeOwned>(name: &'static str) -> Kind<dyn SpecialMove> {
    Kind {
        name,
        save: |own| Some((own as &dyn Any).downcast_ref::<M>()?),
        load: |from| Ok(Box::new(erased_serde::deserialize::<M>(from)?)),
    }
}

fn register<T: Registered + ?Sized>(kind: Kind<T>) {
    let mut kinds = T::kinds().write().unwrap_or_else(PoisonError::into_inner);
    kinds.retain(|known| known.name != kind.name);
    kinds.push(kind);
}

impl Walker {
    /// Lets a walker with this technique be saved as it is, as a Bevy scene does. Saves hold the `name`, so keep it.
    pub fn register_technique<T: CharacterController + Serialize + DeserializeOwned>(name: &'static str) {
        register::<dyn CharacterController>(Kind {
            name,
            save: |own| Some(own.downcast_ref::<T>()?),
            load: |from| Ok(Box::new(erased_serde::deserialize::<T>(from)?)),
        });
    }

    /// Lets a walker with this move of your own be saved. Saves hold the `name`, so keep it.
    pub fn register_move<M: SpecialMove + Serialize + DeserializeOwned>(name: &'static str) {
        register(move_kind::<M>(name));
    }
}

impl<T: Registered + ?Sized> Serialize for Named<Box<T>> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let kinds = T::kinds().read().unwrap_or_else(PoisonError::into_inner);
        let entry = kinds.iter().find_map(|kind| Some((kind.name, (kind.save)(&self.0)?)));
        to.collect_map([entry.ok_or_else(|| {
            ser::Error::custom(format!(
                "a part of this walker has no name to be saved under: give it one with `{}`",
                T::MEND
            ))
        })?])
    }
}

impl<'de, T: ?Sized> DeserializeSeed<'de> for &Kind<T> {
    type Value = Named<Box<T>>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Named<Box<T>>, D::Error> {
        (self.load)(&mut <dyn erased_serde::Deserializer>::erase(from)).map(Named).map_err(de::Error::custom)
    }
}

impl<'de, T: Registered + ?Sized> Deserialize<'de> for Named<Box<T>> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Entry(&T::kinds().read().unwrap_or_else(PoisonError::into_inner)))
    }
}

struct Entry<'a, T: ?Sized>(&'a [Kind<T>]);

impl<'de, T: Registered + ?Sized> Visitor<'de> for Entry<'_, T> {
    type Value = Named<Box<T>>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("one name with its value")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Named<Box<T>>, A::Error> {
        let name: String = map.next_key()?.ok_or_else(|| de::Error::invalid_length(0, &self))?;
        let unknown = || {
            de::Error::custom(format!("nothing is registered as `{name}`: call `{}` before loading", T::MEND))
        };
        map.next_value_seed(self.0.iter().find(|kind| kind.name == name).ok_or_else(unknown)?)
    }
}

impl Serialize for Walker {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        SavedWalker::of(self, Named(self.controller.clone())).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Walker {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let saved = SavedWalker::<Named<Box<dyn CharacterController>>>::deserialize(from)?;
        Ok(saved.load(|Named(controller)| controller))
    }
}
