//! Values by name.

use rustc_hash::FxHashMap;

/// In the order in which the names came, which never depends on a hash.
#[derive(Clone, Debug, Default)]
pub struct Table<T> {
    rows: Vec<(String, T)>,
    index: FxHashMap<String, usize>,
}

impl<T: Default> Table<T> {
    pub fn with_capacity(rows: usize) -> Self {
        Self { rows: Vec::with_capacity(rows), index: FxHashMap::with_capacity_and_hasher(rows, Default::default()) }
    }

    pub fn rows(&self) -> &[(String, T)] {
        &self.rows
    }

    pub fn names(&self) -> Vec<&str> {
        self.rows.iter().map(|row| row.0.as_str()).collect()
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.rows.iter_mut().map(|row| &mut row.1)
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.index.get(name).map(|&row| &self.rows[row].1)
    }

    /// The place of the name's row, which is added if there is none.
    pub fn place(&mut self, name: &str) -> usize {
        self.index.get(name).copied().unwrap_or_else(|| {
            self.index.insert(name.to_owned(), self.rows.len());
            self.rows.push((name.to_owned(), T::default()));
            self.rows.len() - 1
        })
    }

    pub fn entry(&mut self, name: &str) -> &mut T {
        let row = self.place(name);
        &mut self.rows[row].1
    }

    pub fn retain(&mut self, keep: &dyn Fn(&str, &T) -> bool) {
        if !self.rows.iter().all(|row| keep(&row.0, &row.1)) {
            for (name, value) in std::mem::take(self).rows.into_iter().filter(|row| keep(&row.0, &row.1)) {
                *self.entry(&name) = value;
            }
        }
    }
}
