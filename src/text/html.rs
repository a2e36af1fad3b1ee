//! A document as HTML.
