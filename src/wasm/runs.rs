//! Workflow runs, through GitHub's API.

use super::{give, take};
use crate::diagnostic::Result;
use crate::github::{Site, SiteClues};
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = locateSite)]
pub fn locate_site(clues: &Ts<SiteClues>) -> Result<Option<Ts<Site>>> {
    Site::locate(&take(clues)?).as_ref().map(give).transpose()
}
