//! The playground, and the timeline as a picture.
