//! Defaults and builders, for types that `..default()` cannot make because they may grow.

/// Gives a type a method for each field, which returns it with that field changed.
#[macro_export]
macro_rules! builders {
    ($name:ty { $($method:ident => $field:ident: $type:ty,)* }) => {
        impl $name {$(
            #[doc = concat!("The same with another [`", stringify!($field), "`](Self::", stringify!($field), ").")]
            #[must_use]
            pub fn $method(mut self, $field: $type) -> Self {
                self.$field = $field;
                self
            }
        )*}
    };
}

/// Declares a struct that a game may save, and that may gain fields, with its `Default` and its [`builders!`](crate::builders).
///
/// Each field is `name: Type = default`, and then `=> with_name` if it has a builder. The struct has `Reflect`
/// and serde under the calling crate's own `reflect` and `serde` features.
#[macro_export]
macro_rules! saved_struct {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {
            $(
                $(#[$field_attribute:meta])*
                $visibility:vis $field:ident: $type:ty = $default:expr $(=> $builder:ident)?,
            )+
        }
    ) => {
        #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        $(#[$attribute])*
        #[non_exhaustive]
        pub struct $name {
            $($(#[$field_attribute])* $visibility $field: $type,)+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default),+ }
            }
        }

        $crate::builders!($name { $($($builder => $field: $type,)?)+ });
    };
}
