//! Words for people. Users' names pass through here on their way to a terminal, a log or Markdown.

mod document;
mod html;
mod markdown;
mod terminal;
mod width;
mod words;

pub use document::{Align, Document, Stroke, Table, Tone};
pub use terminal::Terminal;
pub use width::{clipped, padded, shortened, width_of};
pub use words::{choose_from, closest, count, file_name, grouped, listed, percent, printable, quoted, shell_word};
