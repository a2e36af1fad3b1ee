//! Whether everything planned passed.
