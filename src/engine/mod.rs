//! Ingesting and asking: the only orchestration.

pub mod ask;
mod find;
#[cfg(feature = "full")]
pub mod ingest;
mod library;
mod omissions;
mod retrieval;
pub mod site;

pub use self::find::{Found, MAX_FOUND, find};
pub use self::library::{Indexed, Library};
pub use self::omissions::{omissions, unread_scans};
pub use self::retrieval::{MAX_QUESTION, Retrieval, Tuning, check_question};
