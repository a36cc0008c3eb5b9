//! Builders, for types that `..default()` cannot make because they may grow.

/// Gives a type a method for each field, which returns it with that field changed.
#[macro_export]
macro_rules! builders {
    ($name:ty { $($method:ident => $field:ident: $type:ty,)+ }) => {
        impl $name {$(
            #[doc = concat!("The same with another [`", stringify!($field), "`](Self::", stringify!($field), ").")]
            #[must_use]
            pub fn $method(mut self, $field: $type) -> Self {
                self.$field = $field;
                self
            }
        )+}
    };
}
