//! What a file in `formats` tells the reader about its format.

use super::json::RawFields;
use super::outline::KeptKeys;
use super::report::CaseBlock;
use super::xml::Tags;
use crate::base::diagnostic::{Result, Source};

pub struct Format {
    /// For people, as in "Reports can be JUnit XML or TRX".
    pub name: &'static str,
    pub syntax: Syntax,
}

pub enum Syntax {
    /// It is known by the name of its root element.
    Xml { roots: &'static [&'static str], read: fn(&mut Tags) -> Result<Vec<CaseBlock>> },
    /// One object, of which `read` sees only the `keys`. It gives `None` for an object of another format.
    Json { keys: KeptKeys<'static>, read: fn(&RawFields) -> Option<Vec<CaseBlock>> },
    /// Any other text.
    Text { recognises: fn(&str) -> bool, read: fn(&Source) -> Result<Vec<CaseBlock>> },
}
