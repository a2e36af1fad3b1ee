//! How a command talks to its user: through a terminal, or through a workflow's log, summary and outputs.

use super::exchange::Host;
use super::need::Say;
use crate::base::diagnostic::{Error, Result};
use crate::base::text::{Document, Terminal, printable};
use serde::Serialize;

/// GitHub shows no more error annotations than this for one step.
const MAX_ANNOTATIONS: usize = 10;
const WIDEST: usize = 120;

/// On the command line, results go to standard output and everything else to standard error.
#[derive(Clone, Copy)]
pub struct Ui<'a>(pub &'a Host);

impl Ui<'_> {
    pub fn terminal(self) -> Terminal {
        let terminal = self.0.machine().stdout;
        match self.0.is_action() {
            true => Terminal { colour: false, width: WIDEST },
            false => Terminal { width: terminal.width.min(WIDEST), ..terminal },
        }
    }

    /// The result for people. The Action also adds it to the job summary.
    pub fn show(self, page: &Document) {
        self.print(&page.terminal(self.terminal()));
        if self.0.is_action() {
            self.0.say(Say::Summary { markdown: page.markdown() });
        }
    }

    /// The result as it is. A workflow's runner sees no command in it.
    pub fn print(self, text: &str) {
        let mut text = format!("{}\n", text.strip_suffix('\n').unwrap_or(text));
        let looks_like_command = |line: &str| line.trim_start().starts_with("::") || line.contains("##[");
        if self.0.is_action() && text.split(['\n', '\r']).any(looks_like_command) {
            let resume = self.0.nonce();
            text = format!("::stop-commands::{resume}\n{text}::{resume}::\n");
        }
        self.0.say(Say::Stdout { text });
    }

    pub fn print_json(self, value: &impl Serialize) -> Result<()> {
        let mut value = serde_json::to_value(value).map_err(|error| Error::internal(error.to_string()))?;
        drop_empty_fractions(&mut value);
        self.print(&format!("{value:#}"));
        Ok(())
    }

    /// One line of progress. On the command line it never mixes with the result.
    pub fn log(self, line: &str) {
        match self.0.is_action() {
            true => self.print(&printable(line)),
            false => self.0.say(Say::Stderr { text: format!("{}\n", printable(line)) }),
        }
    }

    pub fn warn(self, message: &str) {
        match self.0.is_action() {
            true => self.0.say(Say::Warning { message: message.to_owned() }),
            false => self.labelled("warning", 33, message),
        }
    }

    /// Marks a line of a file, which is named from the repository's top folder. The command line has no such marks.
    pub fn annotate(self, file: &str, line: u32, message: String) {
        if self.0.is_action() {
            self.0.say(Say::Error { message, file: Some(file.to_owned()), line: Some(line.max(1)), column: None });
        }
    }

    pub fn fail(self, error: &Error) {
        if !self.0.is_action() {
            return error.diagnostics.iter().for_each(|diagnostic| self.labelled("error", 31, &diagnostic.to_string()));
        }
        let placed: Vec<_> = error.diagnostics.iter().filter_map(|found| Some((found, found.place?))).collect();
        if placed.is_empty() {
            return self.0.say(Say::Error { message: error.to_string(), file: None, line: None, column: None });
        }
        self.print(&error.to_string());
        for (found, place) in placed.into_iter().take(MAX_ANNOTATIONS) {
            let (message, file) = (format!("{}\n{}", found.message, found.help), found.file.clone());
            self.0.say(Say::Error { message, file, line: Some(place.line), column: Some(place.column) });
        }
    }

    fn labelled(self, label: &str, colour: u8, message: &str) {
        let has_colour = self.0.machine().stderr.is_some_and(|terminal| terminal.colour);
        let lead = if has_colour { format!("\x1b[1;{colour}m{label}:\x1b[0m") } else { format!("{label}:") };
        let lines: Vec<_> = message.split('\n').map(printable).collect();
        self.0.say(Say::Stderr { text: format!("{lead} {}\n", lines.join("\n")) });
    }

    /// Folds what is logged during `body` under a title.
    pub async fn fold<T>(self, title: &str, body: impl Future<Output = T>) -> T {
        if !self.0.is_action() {
            self.log(&format!("> {title}"));
            return body.await;
        }
        self.0.say(Say::Fold { title: Some(printable(title).into_owned()) });
        let result = body.await;
        // The runner sees the end of a group only at the start of a line.
        self.log("");
        self.0.say(Say::Fold { title: None });
        result
    }

    /// A step output. The command line has none.
    pub fn output(self, name: &str, value: impl ToString) {
        if self.0.is_action() {
            self.0.say(Say::Output { name: name.to_owned(), value: value.to_string() });
        }
    }
}

/// `60`, not `60.0`, as the library's callers see it too.
fn drop_empty_fractions(value: &mut serde_json::Value) {
    use serde_json::Value;
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_empty_fractions),
        Value::Object(fields) => fields.values_mut().for_each(drop_empty_fractions),
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) = number.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 1e15) {
                *value = (whole as i64).into();
            }
        }
        _ => {}
    }
}
