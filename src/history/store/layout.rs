//! The store's JSON has one line for each key, and so for each unit. That keeps a committed store's diffs small.

use super::values::MAX_NUMBER;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use std::io::{Result, Write};

pub fn to_text(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    value
        .serialize(&mut Serializer::with_formatter(&mut bytes, LinePerKey::default()))
        .expect("the store has only text for keys, and memory takes any write");
    String::from_utf8(bytes).expect("JSON is UTF-8") + "\n"
}

#[derive(Default)]
struct LinePerKey {
    depth: usize,
    /// Whether the object that is about to end has a key.
    has_keys: bool,
}

impl LinePerKey {
    fn new_line<W: ?Sized + Write>(&self, writer: &mut W) -> Result<()> {
        writer.write_all(b"\n")?;
        (0..self.depth).try_for_each(|_| writer.write_all(b"  "))
    }
}

impl Formatter for LinePerKey {
    /// To the thousandth, without a needless `.0`, and never a number that reading would refuse.
    fn write_f64<W: ?Sized + Write>(&mut self, writer: &mut W, value: f64) -> Result<()> {
        write!(writer, "{}", (value.clamp(-MAX_NUMBER, MAX_NUMBER) * 1e3).round() / 1e3 + 0.0)
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, writer: &mut W, first: bool) -> Result<()> {
        writer.write_all(if first { b"" } else { b", " })
    }

    fn begin_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> Result<()> {
        (self.depth, self.has_keys) = (self.depth + 1, false);
        writer.write_all(b"{")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, writer: &mut W, first: bool) -> Result<()> {
        self.has_keys = true;
        writer.write_all(if first { b"" } else { b"," })?;
        self.new_line(writer)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, writer: &mut W) -> Result<()> {
        writer.write_all(b": ")
    }

    fn end_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> Result<()> {
        self.depth -= 1;
        if std::mem::replace(&mut self.has_keys, true) {
            self.new_line(writer)?;
        }
        writer.write_all(b"}")
    }
}
