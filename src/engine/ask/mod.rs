//! Answering a question.
