//! The `answer` stage.
