//! YAML as a tree whose nodes know their place.

use crate::base::diagnostic::{Diagnostic, Place, Source};
use crate::base::text::{grouped, quoted};
use rustc_hash::{FxHashMap, FxHashSet};
use saphyr_parser::{Event, Parser, ScalarStyle, ScanError, Span, StrInput};

pub const MAX_BYTES: usize = 4 << 20;
pub const MAX_DEPTH: usize = 32;
/// What a file may come to with its aliases written out.
const MAX_EXPANDED_BYTES: usize = 8 * MAX_BYTES;
const NODE_BYTES: usize = 32;

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub value: Value,
    pub place: Place,
}

#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Null,
    /// `plain` is false where the text was quoted, and so is neither a number nor a boolean.
    Scalar {
        text: String,
        plain: bool,
    },
    List(Vec<Node>),
    Map(Vec<MapEntry>),
}

#[derive(Clone, Debug)]
pub struct MapEntry {
    pub key: String,
    pub place: Place,
    pub node: Node,
}

impl Node {
    /// A value that came from no file.
    pub fn scalar(text: &str) -> Self {
        Self { value: Value::Scalar { text: text.to_owned(), plain: true }, place: Place::default() }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Scalar { text, .. } = &self.value { Some(text) } else { None }
    }

    /// Empty unless this is a list.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// Empty unless this is a map.
    pub fn entries(&self) -> &[MapEntry] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| entry.key.eq_ignore_ascii_case(key)).map(|entry| &entry.node)
    }
}

/// Repeated keys are all kept, in order, for the reader to judge. Merge keys (`<<`) are applied.
pub fn parse(source: &Source) -> Result<Node, Diagnostic> {
    if source.text.len() > MAX_BYTES {
        let message = format!("the file has {} bytes, past the limit of 4 MiB", grouped(source.text.len() as u64));
        return Err(Diagnostic::new(message, "Make sure that this is the right file.").in_file(&source.path));
    }
    if let Some(offset) = source.content().find('\0') {
        return Err(Diagnostic::new("the file is not text", "Save it as UTF-8.").at(source, source.place_of(offset)));
    }
    let parser = Parser::new_from_str(source.content());
    TreeBuilder { source, parser, anchors: FxHashMap::default(), size: 0 }.stream()
}

struct Anchored {
    node: Node,
    size: usize,
}

struct TreeBuilder<'a> {
    source: &'a Source,
    parser: Parser<'a, StrInput<'a>>,
    anchors: FxHashMap<usize, Anchored>,
    size: usize,
}

impl<'a> TreeBuilder<'a> {
    fn stream(mut self) -> Result<Node, Diagnostic> {
        let mut root = Node { value: Value::Null, place: Place::point(1, 1) };
        loop {
            match self.next()? {
                (Event::StreamEnd, _) => return Ok(root),
                (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
                (event, place) => match (self.node(event, place, 0)?, &root.value) {
                    (Node { value: Value::Null, .. }, _) => {}
                    (node, Value::Null) => root = node,
                    _ => {
                        return Err(self.error(
                            place,
                            "a second YAML document starts here",
                            "Remove the `---` above it.",
                        ));
                    }
                },
            }
        }
    }

    fn next(&mut self) -> Result<(Event<'a>, Place), Diagnostic> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => Ok((event, place(span))),
            Some(Err(error)) => Err(self.syntax_error(&error)),
            None => Ok((Event::StreamEnd, Place::default())),
        }
    }

    fn node(&mut self, event: Event<'a>, place: Place, depth: usize) -> Result<Node, Diagnostic> {
        if depth > MAX_DEPTH {
            return Err(self.too_deep(place));
        }
        let size_before = self.size;
        let (value, anchor) = match event {
            Event::Alias(anchor) => return self.alias(anchor, place, depth),
            Event::Scalar(_, _, _, Some(tag)) if !tag.is_yaml_core_schema() => {
                return Err(self.error(place, "YAML reads a leading `!` as a tag", "Put the value in quotes."));
            }
            Event::Scalar(text, style, anchor, tag) => {
                self.grow(text.len(), place)?;
                let plain = style == ScalarStyle::Plain && tag.is_none();
                let null = plain && matches!(&*text, "" | "~" | "null" | "Null" | "NULL");
                (if null { Value::Null } else { Value::Scalar { text: text.into_owned(), plain } }, anchor)
            }
            Event::SequenceStart(anchor, _) => (Value::List(self.children(depth)?), anchor),
            Event::MappingStart(anchor, _) => (self.map(depth)?, anchor),
            _ => (Value::Null, 0),
        };
        self.grow(NODE_BYTES, place)?;
        let node = Node { value, place };
        if anchor != 0 {
            self.anchors.insert(anchor, Anchored { node: node.clone(), size: self.size - size_before });
        }
        Ok(node)
    }

    fn children(&mut self, depth: usize) -> Result<Vec<Node>, Diagnostic> {
        let mut children = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd | Event::MappingEnd | Event::StreamEnd, _) => return Ok(children),
                (event, place) => children.push(self.node(event, place, depth + 1)?),
            }
        }
    }

    fn map(&mut self, depth: usize) -> Result<Value, Diagnostic> {
        let (mut entries, mut merged) = (Vec::new(), Vec::new());
        let mut children = self.children(depth)?.into_iter();
        while let (Some(key), Some(node)) = (children.next(), children.next()) {
            match key.value {
                Value::Scalar { text, plain: true } if text == "<<" => {
                    let maps = if node.items().is_empty() { std::slice::from_ref(&node) } else { node.items() };
                    if maps.iter().any(|map| !matches!(map.value, Value::Map(_))) {
                        return Err(self.error(node.place, "only a map can be merged", "Write `<<: *name`."));
                    }
                    merged.extend(maps.iter().flat_map(Node::entries).cloned());
                }
                Value::Scalar { text, .. } => entries.push(MapEntry { key: text, place: key.place, node }),
                _ => {
                    return Err(self.error(
                        key.place,
                        "a key must be text",
                        "Put it, or the value around it, in quotes.",
                    ));
                }
            }
        }
        if !merged.is_empty() {
            let mut taken: FxHashSet<String> = entries.iter().map(|entry| entry.key.clone()).collect();
            entries.extend(merged.into_iter().filter(|entry| taken.insert(entry.key.clone())));
        }
        Ok(Value::Map(entries))
    }

    fn alias(&mut self, anchor: usize, place: Place, depth: usize) -> Result<Node, Diagnostic> {
        let Some(size) = self.anchors.get(&anchor).map(|anchored| anchored.size) else {
            return Err(self.error(place, "this alias is inside the value that it names", "Write the value out."));
        };
        self.grow(size, place)?;
        let node = &self.anchors[&anchor].node;
        if depth + height(node) > MAX_DEPTH { Err(self.too_deep(place)) } else { Ok(node.clone()) }
    }

    fn grow(&mut self, bytes: usize, place: Place) -> Result<(), Diagnostic> {
        self.size += bytes;
        if self.size > MAX_EXPANDED_BYTES {
            return Err(self.error(
                place,
                "the file grows past 32 MiB when it is read",
                "Use fewer values and aliases.",
            ));
        }
        Ok(())
    }

    fn too_deep(&self, place: Place) -> Diagnostic {
        self.error(place, &format!("values are nested more than {MAX_DEPTH} deep"), "Flatten them.")
    }

    fn syntax_error(&self, error: &ScanError) -> Diagnostic {
        let place = Place::point(error.marker().line(), error.marker().col() + 1);
        let line = self.source.content().lines().nth(error.marker().line().saturating_sub(1)).unwrap_or_default();
        let help = match line.chars().find(|c| matches!(c, '\t' | '\u{a0}' | '“' | '”' | '‘' | '’')) {
            Some('\t') => "Indent with spaces: YAML allows no tabs there.".into(),
            Some('\u{a0}') => "The line has a no-break space. Type a plain one.".into(),
            Some(curly) => format!("Type a straight quote in place of {}.", quoted(&curly.to_string())),
            None => {
                "Look at the indentation, and put quotes around a value that holds `: `, `{`, `*` or `!`.".to_owned()
            }
        };
        self.error(place, &format!("this is not valid YAML: {}", error.info()), &help)
    }

    fn error(&self, place: Place, message: &str, help: &str) -> Diagnostic {
        Diagnostic::new(message, help).at(self.source, place)
    }
}

fn height(node: &Node) -> usize {
    let children = node.items().iter().chain(node.entries().iter().map(|entry| &entry.node));
    children.map(|child| height(child) + 1).max().unwrap_or(0)
}

fn place(span: Span) -> Place {
    let end = Place::point(span.end.line(), span.end.col() + 1);
    Place { end_line: end.line, end_column: end.column, ..Place::point(span.start.line(), span.start.col() + 1) }
}
