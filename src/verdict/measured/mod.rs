//! What a workflow run really took and cost.
