//! The elements of an XML report, with the text between them passed over unless it is asked for.

use super::duration;
use super::report::WRITE_IT_AGAIN;
use crate::base::diagnostic::{Diagnostic, Error, Result, Source};
use crate::base::text::{listed, printable};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

pub enum Tag<'a> {
    Open(Element<'a>),
    Close,
}

pub struct Element<'a>(BytesStart<'a>);

impl Element<'_> {
    pub fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }

    /// Whether its first attributes are these, in this order.
    pub fn starts_with(&self, keys: &[&str]) -> bool {
        let mut attributes = self.0.attributes();
        attributes
            .with_checks(false)
            .flatten()
            .map(|attribute| attribute.key.0)
            .take(keys.len())
            .eq(keys.iter().copied())
    }

    /// Empty if it is absent.
    pub fn get(&self, key: &str) -> String {
        let mut attributes = self.0.attributes();
        let Some(found) = attributes.with_checks(false).flatten().find(|attribute| attribute.key.0 == key) else {
            return String::new();
        };
        found.normalized_value(XmlVersion::Implicit1_0).unwrap_or(found.value).into_owned()
    }
}

pub struct Tags<'a> {
    source: &'a Source,
    reader: Reader<&'a [u8]>,
    /// How many elements are open.
    pub depth: usize,
    unclear_times: Vec<String>,
}

impl<'a> Tags<'a> {
    pub fn new(source: &'a Source) -> Self {
        let mut reader = Reader::from_str(source.content());
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        Self { source, reader, depth: 0, unclear_times: Vec::new() }
    }

    /// `None` at the end of a whole document.
    pub fn next(&mut self) -> Result<Option<Tag<'a>>> {
        loop {
            match self.reader.read_event() {
                Ok(Event::Start(start)) => {
                    self.depth += 1;
                    return Ok(Some(Tag::Open(Element(start))));
                }
                Ok(Event::End(_)) => {
                    self.depth -= 1;
                    return Ok(Some(Tag::Close));
                }
                Ok(Event::Eof) if self.depth == 0 => return Ok(None),
                Ok(Event::Eof) => return Err(self.broken("the report is cut short", self.reader.buffer_position())),
                Ok(_) => {}
                Err(error) => {
                    let at_end = self.reader.buffer_position() + 1 >= self.source.content().len() as u64;
                    let cut_short = at_end && matches!(error, quick_xml::Error::Syntax(_));
                    let message =
                        if cut_short { "the report is cut short" } else { "the report is not well-formed XML" };
                    return Err(self.broken(message, self.reader.error_position()));
                }
            }
        }
    }

    /// The text at the start of the element that has just opened.
    pub fn text(&self) -> String {
        let rest = &self.source.content()[self.reader.buffer_position() as usize..];
        if self.source.content()[..self.reader.buffer_position() as usize].ends_with("/>") {
            return String::new();
        }
        match rest.trim_start().strip_prefix("<![CDATA[") {
            Some(data) => data.split("]]>").next().unwrap_or_default().to_owned(),
            None => {
                let spelled = rest.split('<').next().unwrap_or_default();
                quick_xml::escape::unescape(spelled).unwrap_or(spelled.into()).into_owned()
            }
        }
    }

    fn broken(&self, message: &str, offset: u64) -> Error {
        Diagnostic::new(message, WRITE_IT_AGAIN).at(self.source, self.source.place_of(offset as usize)).into()
    }

    /// A value that cannot be read is noted and left out.
    pub fn seconds(&mut self, element: &Element, key: &str) -> Option<f64> {
        let text = element.get(key);
        let seconds = duration::parse(&text);
        if seconds.is_none() && !text.trim().is_empty() {
            self.unclear_times.push(format!("{key}=\"{text}\""));
        }
        seconds
    }

    /// A sentence about the times that were left out, if any were.
    pub fn warning(&self) -> Option<String> {
        let (path, values) = (printable(&self.source.path), listed(&self.unclear_times, 3));
        (!self.unclear_times.is_empty()).then(|| {
            format!("{path}: left out {values}, as ambiguous or no duration. Have the tool write times like `1234.5`.")
        })
    }
}
