//! One description of a controller's settings, which drives flags, files and sliders alike.

use std::ops::RangeInclusive;

/// One setting of a controller, lent for reading or changing.
#[non_exhaustive]
pub struct Setting<'a> {
    /// Its name in flags and files.
    pub key: &'static str,
    /// What it does, in a line.
    pub about: &'static str,
    /// The value itself.
    pub value: Value<'a>,
}

/// The value of a [`Setting`].
#[non_exhaustive]
pub enum Value<'a> {
    /// A quantity.
    Number(Number<'a>),
    /// One of a few named options.
    Choice(&'a mut dyn Choice),
}

impl<'a> Setting<'a> {
    /// A quantity, shown in the unit that the code uses.
    pub fn number(
        key: &'static str,
        unit: &'static str,
        range: RangeInclusive<f32>,
        value: &'a mut f32,
    ) -> Self {
        Number { unit, range, value, is_angle: false }.named(key)
    }

    /// An angle that is stored in radians, and shown and limited in degrees.
    pub fn angle(key: &'static str, range: RangeInclusive<f32>, value: &'a mut f32) -> Self {
        Number { unit: "degrees", range, value, is_angle: true }.named(key)
    }

    /// A turning speed that is stored in rad/s, and shown and limited in degrees/s.
    pub fn turn_rate(key: &'static str, range: RangeInclusive<f32>, value: &'a mut f32) -> Self {
        Number { unit: "degrees/s", range, value, is_angle: true }.named(key)
    }

    /// One of a few named options. A `bool` is one.
    pub fn choice(key: &'static str, value: &'a mut dyn Choice) -> Self {
        Self { key, about: "", value: Value::Choice(value) }
    }

    /// Those of `all` that have these keys.
    pub fn only(all: Vec<Self>, keys: &[&str]) -> Vec<Self> {
        all.into_iter().filter(|setting| keys.contains(&setting.key)).collect()
    }

    /// Says what it does.
    #[must_use]
    pub fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }
}

/// A quantity with a unit and a range, as a user sees it.
pub struct Number<'a> {
    /// Its unit, or nothing for a pure number.
    pub unit: &'static str,
    /// The values that make sense.
    pub range: RangeInclusive<f32>,
    value: &'a mut f32,
    is_angle: bool,
}

impl<'a> Number<'a> {
    fn named(self, key: &'static str) -> Setting<'a> {
        Setting { key, about: "", value: Value::Number(self) }
    }

    /// The value, in [`unit`](Self::unit).
    pub fn get(&self) -> f32 {
        if self.is_angle { self.value.to_degrees() } else { *self.value }
    }

    /// Changes the value, in [`unit`](Self::unit), to the nearest one in range. NaN changes nothing.
    pub fn set(&mut self, value: f32) {
        if !value.is_nan() {
            let value = value.clamp(*self.range.start(), *self.range.end());
            // The very conversion that code would use, so that both give the same bits.
            *self.value = if self.is_angle { value.to_radians() } else { value };
        }
    }
}

/// A value that is one of a few named options. [`choice!`](crate::choice) declares such an enum.
pub trait Choice {
    /// The name of every option.
    fn options(&self) -> &'static [&'static str];
    /// The name of the current one.
    fn selected(&self) -> &'static str;
    /// Changes to the option of this name. Any other name changes nothing.
    fn select(&mut self, option: &str);
}

impl Choice for bool {
    fn options(&self) -> &'static [&'static str] {
        &["true", "false"]
    }

    fn selected(&self) -> &'static str {
        if *self { "true" } else { "false" }
    }

    fn select(&mut self, option: &str) {
        *self = option.parse().unwrap_or(*self);
    }
}

/// Declares an enum whose variants have names, and implements [`Choice`] for it.
#[macro_export]
macro_rules! choice {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident {
            $($(#[$variant_attribute:meta])* $variant:ident = $option:literal,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name {
            $($(#[$variant_attribute])* $variant,)+
        }

        impl $crate::settings::Choice for $name {
            fn options(&self) -> &'static [&'static str] {
                &[$($option),+]
            }

            fn selected(&self) -> &'static str {
                match self {
                    $(Self::$variant => $option,)+
                }
            }

            fn select(&mut self, option: &str) {
                match option {
                    $($option => *self = Self::$variant,)+
                    _ => {}
                }
            }
        }
    };
}

/// Declares a struct of settings, with its `Default` and the `describe` that
/// [`CharacterController::settings`](crate::CharacterController::settings) returns.
///
/// After each default comes the [`Setting`] constructor to use, less its key and value. The first
/// line of a field's docs is what `gravlab list settings` and the viewer say of it.
///
/// ```
/// gravlab_core::settings! {
///     /// How my controller behaves.
///     pub struct Settings {
///         /// The deepest drop that it follows down.
///         ///
///         /// Too low, and it hops down slopes.
///         snap: f32 = 0.5 => number("m", 0.0..=5.0),
///         /// Whether it jumps.
///         jump: bool = true => choice(),
///     }
/// }
///
/// let mut settings = Settings::default();
/// assert_eq!(settings.snap, 0.5);
/// assert_eq!(settings.describe()[1].about, "Whether it jumps");
/// ```
#[macro_export]
macro_rules! settings {
    (@unit number $unit:expr, $range:expr) => { concat!(" ", $unit) };
    (@unit angle $range:expr) => { " rad" };
    (@unit turn_rate $range:expr) => { " rad/s" };
    (@unit choice) => { "" };
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {
            $(
                #[doc = $about:literal]
                $(#[$more:meta])*
                $key:ident: $type:ty = $default:expr => $kind:ident($($argument:expr),*),
            )+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        $visibility struct $name {
            $(
                #[doc = $about]
                $(#[$more])*
                #[doc = ""]
                #[doc = concat!(
                    " Default: `", stringify!($default), "`", $crate::settings!(@unit $kind $($argument),*)
                )]
                pub $key: $type,
            )+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default),+ }
            }
        }

        impl $name {
            /// Describes each setting, and lends it for reading or changing.
            $visibility fn describe(&mut self) -> Vec<$crate::settings::Setting<'_>> {
                vec![$(
                    $crate::settings::Setting::$kind(stringify!($key), $($argument,)* &mut self.$key)
                        .about($about.trim().trim_end_matches('.'))
                ),+]
            }
        }
    };
}
