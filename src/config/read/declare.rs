//! Macros that declare the config's shapes.

/// Declares a map with fixed keys. A key's one line gives its field, its reader, its JSON Schema and, with its doc
/// comment, its entry in the reference.
///
/// After `=>` comes the key's [`Effect`](super::Effect), for `forecast`. It holds for all that is below the key. A key
/// without one is taken to cost an unknown amount.
macro_rules! section {
    (
        $(#[$doc:meta])* pub struct $name:ident $(includes $included:ident: $included_type:ty)? where {
            $($(#[$field_doc:meta])* $field:ident: $type:ty $(=> $effect:ident $(($entry:ty))?)?,)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default)]
        #[cfg_attr(not(target_arch = "wasm32"), derive(schemars::JsonSchema))]
        #[cfg_attr(not(target_arch = "wasm32"), schemars(rename_all = "kebab-case", deny_unknown_fields))]
        pub struct $name {
            $(#[cfg_attr(not(target_arch = "wasm32"), schemars(flatten))] pub $included: $included_type,)?
            $($(#[$field_doc])* pub $field: Option<$type>,)*
        }

        impl $name {
            /// Whether no key is given.
            pub fn is_blank(&self) -> bool {
                $(self.$included.is_blank() &&)? $(self.$field.is_none())&&*
            }

            /// Takes every key that `other` gives.
            pub fn overlay(&mut self, other: &Self) {
                $(self.$included.overlay(&other.$included);)?
                $(if other.$field.is_some() { self.$field = other.$field.clone(); })*
            }
        }

        impl $crate::config::read::Section for $name {
            fn keys() -> Vec<$crate::config::read::Key> {
                use $crate::config::read::{Effect, Key};
                let own = vec![$(Key {
                    field: stringify!($field),
                    effect: [$(Effect::$effect$((<$entry>::keys))?,)? Effect::Unknown][0],
                }),*];
                [$(<$included_type>::keys(),)? own].concat()
            }

            fn set(&mut self, field: &str, node: &$crate::base::yaml::Node, reader: &mut $crate::config::read::Reader) {
                $(self.$included.set(field, node, reader);)?
                $(if field == stringify!($field) { self.$field = $crate::config::read::Read::read(node, reader); })*
            }
        }

        impl $crate::config::read::Read for $name {
            fn read(node: &$crate::base::yaml::Node, reader: &mut $crate::config::read::Reader) -> Option<Self> {
                let mut section = Self::default();
                let keys = <Self as $crate::config::read::Section>::keys();
                $crate::config::read::read_section(&mut section, &keys, node, reader).map(|()| section)
            }
        }
    };
}
pub(crate) use section;

/// Declares a choice between fixed words, read in any letter case. Each word is its variant's name in kebab case
/// wherever the choice also derives serde's traits.
macro_rules! choice {
    ($(#[$doc:meta])* pub enum $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            pub const WORDS: &[&str] = &[$($word),*];

            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }

            pub fn from_word(word: &str) -> Option<Self> {
                Self::WORDS.iter().position(|known| known.eq_ignore_ascii_case(word.trim())).map(|index| Self::ALL[index])
            }
        }

        impl $crate::config::read::Read for $name {
            fn read(node: &$crate::base::yaml::Node, reader: &mut $crate::config::read::Reader) -> Option<Self> {
                let word = node.text().unwrap_or_default();
                let help = $crate::base::text::choose_from(word, Self::WORDS);
                reader.expect(Self::from_word(word), node, "one of the accepted values", &help)
            }
        }

        $crate::config::read::schema!($name, { "enum": Self::WORDS });
    };
}
pub(crate) use choice;

/// Gives a hand-read type its JSON Schema. `[T]` after the type names the generator, for `subschema_for::<T>()`.
macro_rules! schema {
    ($(<$parameter:ident>)? $name:path, $([$generator:ident])? { $($json:tt)* }) => {
        #[cfg(not(target_arch = "wasm32"))]
        impl$(<$parameter: schemars::JsonSchema>)? schemars::JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema(_generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $(let $generator = _generator;)?
                schemars::json_schema!({ $($json)* })
            }
        }
    };
}
pub(crate) use schema;
