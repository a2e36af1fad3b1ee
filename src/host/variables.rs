//! Environment variables.

use indexmap::IndexMap;

#[derive(Clone, Debug, Default)]
pub struct Variables {
    /// Windows ignores the case of names, and usually spells one `Path`.
    windows: bool,
    by_key: IndexMap<String, (String, String)>,
}

impl Variables {
    pub fn new(windows: bool) -> Self {
        Self { windows, by_key: IndexMap::new() }
    }

    fn key(&self, name: &str) -> String {
        if self.windows { name.to_uppercase() } else { name.to_owned() }
    }

    /// An empty one counts as absent.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.by_key.get(&self.key(name)).map(|(_, value)| value.as_str()).filter(|value| !value.is_empty())
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.by_key.entry(self.key(name)).or_insert_with(|| (name.to_owned(), String::new())).1 = value.to_owned();
    }

    pub fn retain(&mut self, keeps: impl Fn(&str) -> bool) {
        self.by_key.retain(|key, _| keeps(key));
    }

    pub fn prepend_to_path(&mut self, folder: &str) {
        let separator = if self.windows { ';' } else { ':' };
        let path = self.get("PATH").map_or(folder.to_owned(), |path| format!("{folder}{separator}{path}"));
        self.set("PATH", &path);
    }

    pub fn pairs(self) -> Vec<(String, String)> {
        self.by_key.into_values().collect()
    }
}
