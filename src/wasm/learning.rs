//! Reports and the timing store.
