//! What of a page needs OCR, and how the lines that it reads join the page's own.

mod mend;
mod survey;
mod typeset;

pub use self::mend::{mend, settle_bullets, unknown_characters};
pub use self::survey::{Need, Survey};
pub use self::typeset::typeset;
