//! Macros that declare the config's shapes.

/// Declares a map with fixed keys. One declaration gives the reader, the JSON Schema and the reference page.
macro_rules! section {
    (
        $(#[$doc:meta])* pub struct $name:ident $(includes $included:ident: $included_type:ty)? where {
            $($(#[$field_doc:meta])* $field:ident: $type:ty,)*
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
            fn keys(&self) -> Vec<&'static str> {
                [$(self.$included.keys(),)? vec![$(stringify!($field)),*]].concat()
            }

            fn set(&mut self, field: &str, node: &$crate::base::yaml::Node, reader: &mut $crate::config::read::Reader) {
                $(self.$included.set(field, node, reader);)?
                $(if field == stringify!($field) { self.$field = $crate::config::read::Read::read(node, reader); })*
            }
        }

        impl $crate::config::read::Read for $name {
            fn read(node: &$crate::base::yaml::Node, reader: &mut $crate::config::read::Reader) -> Option<Self> {
                let mut section = Self::default();
                $crate::config::read::read_section(&mut section, node, reader).map(|()| section)
            }
        }
    };
}
pub(crate) use section;

/// Declares a choice between fixed words, read in any letter case.
macro_rules! choice {
    ($(#[$doc:meta])* pub enum $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize, tsify::Tsify)]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $word)] $variant,)*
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
