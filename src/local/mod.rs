//! Checks on a developer's own machine: hooks, the merge gate and its figures.
