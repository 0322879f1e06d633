//! Ingesting and asking: the only orchestration.

pub mod ask;
mod find;
mod library;
pub mod reply;
mod retrieval;
pub mod site;

pub use self::find::{Found, MAX_FOUND, find};
pub use self::library::{Indexed, Library};
pub use self::retrieval::{MAX_QUESTION, Retrieval, Tuning, check_question};
