//! The playground, and the timeline as a picture.

use super::Page;
use super::planning::Planned;
use crate::render::svg;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Planned {
    /// The timeline, as a standalone SVG file.
    pub fn svg(&self) -> String {
        svg::picture(self.public())
    }
}

#[wasm_bindgen]
impl Page {
    /// A fragment of HTML, with all names escaped.
    pub fn html(&self) -> String {
        self.0.html()
    }
}
