//! A timeline as SVG.
