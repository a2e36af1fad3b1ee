//! Workflow runs, through GitHub's API.
