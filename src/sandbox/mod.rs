//! What the playground decides: examples' workloads, dropped files and the baseline.
