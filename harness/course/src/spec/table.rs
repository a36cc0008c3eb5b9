//! Declaring the tables of a course file.

/// Declares a table: its required keys, a semicolon, then the keys that may be left out.
macro_rules! table {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {
            $($(#[$required_attribute:meta])* $required:ident: $required_type:ty,)*;
            $($(#[$optional_attribute:meta])* $optional:ident: $optional_type:ty,)*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$required_attribute])* pub $required: $required_type,)*
            $(
                $(#[$optional_attribute])*
                #[serde(default, skip_serializing_if = "crate::spec::table::is_default")]
                pub $optional: $optional_type,
            )*
        }

        impl $name {
            /// The table with only its required keys.
            pub fn new($($required: impl Into<$required_type>),*) -> Self {
                Self { $($required: $required.into(),)* $($optional: Default::default(),)* }
            }
        }
    };
}

/// Declares a table that has a `kind`. Each kind has the name of its constructor, then keys as in `table!`.
macro_rules! kinds {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident {$(
            $(#[$kind_attribute:meta])*
            $kind:ident by $constructor:ident {
                $($(#[$required_attribute:meta])* $required:ident: $required_type:ty,)*;
                $($(#[$optional_attribute:meta])* $optional:ident: $optional_type:ty,)*
            },
        )+}
    ) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        $(#[$attribute])*
        ///
        /// Each kind has a constructor that takes its required keys. Set the others through a pattern.
        #[serde(rename_all = "lowercase")]
        #[non_exhaustive]
        pub enum $name {$(
            $(#[$kind_attribute])*
            #[non_exhaustive]
            $kind {
                $($(#[$required_attribute])* $required: $required_type,)*
                $($(#[$optional_attribute])* $optional: $optional_type,)*
            },
        )+}

        impl $name {$(
            #[doc = concat!("A [`", stringify!($kind), "`](Self::", stringify!($kind), ").")]
            pub fn $constructor($($required: impl Into<$required_type>),*) -> Self {
                Self::$kind { $($required: $required.into(),)* $($optional: None,)* }
            }
        )+}
    };
}

pub(super) use {kinds, table};

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
