//! A plan as step outputs.
