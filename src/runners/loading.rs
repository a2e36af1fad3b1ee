//! What makes a command load a hook.

/// A change to one variable of the command's environment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub name: String,
    pub text: String,
    how: Joining,
}

/// What becomes of a value that is there already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Joining {
    Replace,
    Keep,
    Before(char),
    After(char),
}

impl Edit {
    pub fn applied_to(&self, value: Option<&str>) -> String {
        match (value, self.how) {
            (Some(value), Joining::Before(separator)) => format!("{}{separator}{value}", self.text),
            (Some(value), Joining::After(separator)) => format!("{value}{separator}{}", self.text),
            (Some(value), Joining::Keep) => value.to_owned(),
            _ => self.text.clone(),
        }
    }
}

pub struct Loading {
    /// The hook's folder for this start, with `/` between its parts.
    pub folder: String,
    /// The Node that runs ci-planner, for a hook that is a program of its own.
    pub node: String,
    pub windows: bool,
    /// The team's command.
    pub run: String,
    /// Where one start names tests for another, a number that is the same in all the plan's jobs.
    pub seed: Option<u32>,
    pub edits: Vec<Edit>,
}

impl Loading {
    pub fn new(folder: &str, node: &str, windows: bool, run: &str) -> Self {
        let folder = if windows { folder.replace('\\', "/") } else { folder.to_owned() };
        Self { folder, node: node.to_owned(), windows, run: run.to_owned(), seed: None, edits: Vec::new() }
    }

    fn edit(&mut self, name: &str, text: String, how: Joining) {
        self.edits.push(Edit { name: name.to_owned(), text, how });
    }

    pub fn set(&mut self, name: &str, text: impl Into<String>) {
        self.edit(name, text.into(), Joining::Replace);
    }

    /// Sets a variable unless the team has.
    pub fn offer(&mut self, name: &str, text: impl Into<String>) {
        self.edit(name, text.into(), Joining::Keep);
    }

    pub fn append(&mut self, name: &str, separator: char, text: impl Into<String>) {
        self.edit(name, text.into(), Joining::After(separator));
    }

    /// Makes each `NAME=value` of the command start with `entry`. `separator` is written as sh reads it.
    pub fn keep_in_assignments(&mut self, name: &str, entry: &str, separator: &str) {
        let variable = format!("CI_PLANNER_{name}");
        let run = leading_assignments(&self.run, name, &variable, separator, self.windows);
        if run != self.run {
            self.run = run;
            self.set(&variable, entry);
        }
    }

    /// For a runner without plugins, whose hook is a program of the same name.
    pub fn stand_first_on_path(&mut self) {
        self.search_first("PATH", format!("{}/bin", self.folder));
        self.set("CI_PLANNER_NODE", self.node.clone());
    }

    /// Puts a folder first in a list such as `PATH`.
    pub fn search_first(&mut self, name: &str, folder: impl Into<String>) {
        self.edit(name, folder.into(), Joining::Before(if self.windows { ';' } else { ':' }));
    }
}

/// The command, with the value of `variable` at the start of each `NAME=value`.
pub fn leading_assignments(command: &str, name: &str, variable: &str, separator: &str, windows: bool) -> String {
    let (assignment, mut run) = (format!("{name}="), command.to_owned());
    let ends_word = |sign: char| sign.is_whitespace() || ";&|".contains(sign);
    for (at, _) in command.rmatch_indices(&assignment) {
        let (before, value) = (&command[..at], &command[at + assignment.len()..]);
        let starts_word = before.chars().next_back().is_none_or(|sign| ends_word(sign) || "(\"'".contains(sign));
        let is_for_cmd = before.trim_end_matches('"').to_lowercase().ends_with("set ");
        if starts_word && is_for_cmd && windows {
            run.insert_str(at + assignment.len(), &format!("%{variable}%{}", separator.trim_start_matches('\\')));
        } else if starts_word && !is_for_cmd {
            let after_quotes = ["\"\"", "''"].iter().find_map(|quotes| value.strip_prefix(quotes)).unwrap_or(value);
            let separator = if after_quotes.chars().next().is_none_or(ends_word) { "" } else { separator };
            run.insert_str(at + assignment.len(), &format!("\"${variable}\"{separator}"));
        }
    }
    run
}
