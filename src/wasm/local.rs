//! Local checks and the merge gate.
