//! Single values, in the spellings that people use.

use super::read::{Many, Read, Reader, schema};
use crate::base::diagnostic::Error;
use crate::base::glob::{Glob, Globs};
use crate::base::measure::{Money, Ratio, Time};
use crate::base::order::Order;
use crate::base::text::{grouped, quoted};
use crate::base::yaml::{Node, Value};

const MAX_DURATION: Time = Time::minutes(30 * 24 * 60);
const MAX_DOLLARS: f64 = 1e6;

impl Read for String {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let help = if node.entries().is_empty() { "Write it out, or remove the key." } else { "Put it in quotes." };
        let text = node.text().filter(|text| !text.trim().is_empty() && !text.contains('\0'));
        reader.expect(text.map(str::to_owned), node, "text", help)
    }
}

impl Read for bool {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let value = match word(node).as_str() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => None,
        };
        reader.expect(value, node, "true or false", "Accepted: `true`, `false`.")
    }
}

/// The node's text without letter case or space around it.
pub fn word(node: &Node) -> String {
    node.text().unwrap_or_default().trim().to_lowercase()
}

fn parse_number(text: &str) -> Option<f64> {
    text.trim().replace('_', "").parse().ok().filter(|number: &f64| number.is_finite())
}

/// The value of a flag or an input.
pub fn parse_whole(
    name: &str,
    text: &str,
    range: std::ops::RangeInclusive<u32>,
) -> crate::base::diagnostic::Result<u32> {
    let number =
        parse_number(text).filter(|number| number.fract() == 0.0 && *number >= 0.0).map(|number| number as u32);
    number.filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = (range.start(), grouped((*range.end()).into()));
        Error::input(format!("`{name}` must be a whole number from {least} to {most}, but is {}", quoted(text)), "")
    })
}

fn number_help(node: &Node, examples: &str) -> String {
    let comma = "A comma is ambiguous: use a point for decimals, and no thousands separator. ";
    format!("{}Write it like {examples}.", if word(node).contains(',') { comma } else { "" })
}

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Whole<const MIN: u32, const MAX: u32>(pub u32);

pub fn read_whole(node: &Node, reader: &mut Reader, min: u32, max: u32) -> Option<u32> {
    let number =
        parse_number(&word(node)).filter(|n| n.fract() == 0.0 && (f64::from(min)..=f64::from(max)).contains(n));
    let wanted = format!("a whole number from {min} to {}", grouped(max.into()));
    reader.expect(number.map(|number| number as u32), node, &wanted, &number_help(node, &format!("`{}`", min.max(4))))
}

impl<const MIN: u32, const MAX: u32> Read for Whole<MIN, MAX> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        read_whole(node, reader, MIN, MAX).map(Self)
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl<const MIN: u32, const MAX: u32> schemars::JsonSchema for Whole<MIN, MAX> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("Whole{MIN}To{MAX}").into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": "integer", "minimum": MIN, "maximum": MAX })
    }
}

/// `90s`, `1.5m`, `1h 10m`.
pub fn parse_duration(text: &str) -> Option<Time> {
    // In lower case, because the library reads `M` as months.
    let duration = humantime::parse_duration(&text.trim().to_lowercase()).ok()?;
    u64::try_from(duration.as_micros().div_ceil(1_000)).ok().map(Time).filter(|&time| time <= MAX_DURATION)
}

impl Read for Time {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let text = word(node);
        let help = match parse_number(&text) {
            Some(0.0) => return Some(Self::ZERO),
            Some(1e-3..1e6) => format!("It needs a unit. Did you mean `{text}s` or `{text}m`?"),
            _ => number_help(node, "`90s`, `1.5m` or `1h 10m`, up to 30 days"),
        };
        reader.expect(parse_duration(&text), node, "a duration", &help)
    }
}

schema!(Time, {
    "title": "duration",
    "anyOf": [{ "type": "string", "pattern": r"^\s*(\d+(\.\d+)?\s*[A-Za-z]+\s*)+$" }, { "const": 0 }]
});

/// A duration that something is allowed, which cannot be none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timeout(pub Time);

impl Read for Timeout {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let time = Some(Time::read(node, reader)?).filter(|&time| time > Time::ZERO);
        reader.expect(
            time.map(Self),
            node,
            "longer than 0s",
            "Write it like `10m`, or remove the key to have no limit.",
        )
    }
}

schema!(Timeout, { "title": "duration", "type": "string", "pattern": r"^\s*(\d+(\.\d+)?\s*[A-Za-z]+\s*)+$" });

impl Read for Money {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let text = word(node);
        let dollars = parse_number(text.trim_start_matches('$').trim_end_matches("usd"));
        let money = dollars.filter(|dollars| (0.0..=MAX_DOLLARS).contains(dollars)).map(Self::from_dollars);
        reader.expect(money, node, "an amount of dollars", &number_help(node, "`2` or `0.006`"))
    }
}

schema!(Money, { "title": "dollars", "type": ["number", "string"], "minimum": 0, "pattern": r"^\$?\d*\.?\d+$" });

/// A multiplier: `1.6` or `1.6x`.
pub fn read_factor(node: &Node, reader: &mut Reader, min: f64, max: f64) -> Option<Ratio> {
    let factor = parse_number(word(node).trim_end_matches(['x', '×'])).filter(|factor| (min..=max).contains(factor));
    let wanted = format!("a number from {min} to {max}");
    reader.expect(factor.map(Ratio::from_f64), node, &wanted, &number_help(node, "`1` or `1.6`"))
}

/// How fast a machine is. 1 is the reference machine.
#[derive(Clone, Copy, Debug)]
pub struct Speed(pub Ratio);

impl Default for Speed {
    fn default() -> Self {
        Self(Ratio::ONE)
    }
}

impl Read for Speed {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        read_factor(node, reader, 0.01, 100.0).map(Self)
    }
}

schema!(Speed, { "type": "number", "minimum": 0.01, "maximum": 100 });

/// `15%`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Percent(pub Ratio);

impl Percent {
    pub fn parse(text: &str) -> Option<Self> {
        let number = text.strip_suffix('%').and_then(parse_number).or(parse_number(text).filter(|&bare| bare == 0.0))?;
        (0.0..=1_000.0).contains(&number).then(|| Self(Ratio::from_f64(number / 100.0)))
    }
}

impl Read for Percent {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        reader.expect(Self::parse(&word(node)), node, "a percentage", &number_help(node, "`15%`"))
    }
}

schema!(Percent, { "title": "percentage", "type": "string", "pattern": r"^\d+(\.\d+)?\s*%$" });

/// Memory, in MiB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Memory(pub u32);

impl Read for Memory {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let text = word(node);
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let mebibytes = match unit {
            "m" | "mb" | "mi" | "mib" => parse_number(number),
            "g" | "gb" | "gi" | "gib" => parse_number(number).map(|gibibytes| gibibytes * 1024.0),
            _ => None,
        };
        let memory = mebibytes.filter(|&size| size >= 1.0).map(|size| Self(size as u32));
        reader.expect(memory, node, "an amount of memory", &number_help(node, "`16GB` or `512MB`"))
    }
}

schema!(Memory, { "title": "memory", "type": "string", "pattern": r"^\d+(\.\d+)?\s*[MmGg][Ii]?[Bb]?$" });

impl Read for Glob {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let text = String::read(node, reader)?;
        let invalid = |help: String| reader.error(node.place, &format!("{} is not a valid glob", quoted(&text)), &help);
        Glob::new(text.trim()).map_err(invalid).ok()
    }
}

impl Read for Globs {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        if matches!(&node.value, Value::List(items) if items.is_empty()) {
            reader.error(node.place, "the list of globs is empty", "Add a glob, or remove the key.");
            return None;
        }
        Many::read(node, reader).map(|globs| Self::new(globs.0))
    }
}

schema!(Glob, { "title": "glob", "type": "string" });
schema!(Globs, [generator] { "title": "globs", "allOf": [generator.subschema_for::<Many<Glob>>()] });

/// Globs for changed paths.
#[derive(Clone, Debug)]
pub struct PathRules(Globs);

impl std::ops::Deref for PathRules {
    type Target = Globs;
    fn deref(&self) -> &Globs {
        &self.0
    }
}

impl Read for PathRules {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        Globs::read(node, reader).map(|globs| Self(Globs::new(globs.iter().flat_map(Glob::as_path_rule).collect())))
    }
}

schema!(PathRules, [generator] { "allOf": [generator.subschema_for::<Globs>()] });

/// A path with `/` between folders, and no `./` or closing slash. The top folder is empty.
#[derive(Clone, Debug, Default)]
pub struct Path(pub String);

impl Read for Path {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let text = String::read(node, reader)?.trim().replace('\\', "/");
        let parts: Vec<&str> = text.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        Some(Self(format!("{}{}", if text.starts_with('/') { "/" } else { "" }, parts.join("/"))))
    }
}

schema!(Path, { "title": "path", "type": "string" });

/// Any value, kept for the workflow. A number that would change its spelling, such as `3.10`, stays text.
#[derive(Clone, Debug, Default)]
pub struct AnyValue(pub serde_json::Value);

impl Read for AnyValue {
    fn read(node: &Node, _: &mut Reader) -> Option<Self> {
        Some(Self(json(node)))
    }
}

fn json(node: &Node) -> serde_json::Value {
    match &node.value {
        Value::Null => serde_json::Value::Null,
        Value::Scalar { text, plain } => match (text.parse::<i32>(), text.to_lowercase().parse::<bool>()) {
            (Ok(number), _) if *plain && number.to_string() == *text => number.into(),
            (_, Ok(flag)) if *plain => flag.into(),
            _ => text.as_str().into(),
        },
        Value::List(items) => items.iter().map(json).collect(),
        Value::Map(entries) => {
            let mut entries: Vec<_> = entries.iter().collect();
            entries.order_by_key(|entry| &entry.key);
            entries.into_iter().map(|entry| (entry.key.clone(), json(&entry.node))).collect()
        }
    }
}

schema!(AnyValue, {});
