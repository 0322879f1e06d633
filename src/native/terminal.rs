//! Writing to a terminal, which would obey escapes in a document's or a model's text.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use crate::diagnostic::{Code, Error, Result};

/// The text without control characters and direction overrides. Lines and tabs stay.
pub fn inert(text: &str) -> String {
    text.replace(is_obeyed, "")
}

/// JSON with those characters escaped instead, so that a program still gets them.
pub fn inert_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        match is_obeyed(c) {
            true => escaped.push_str(&format!("\\u{:04x}", u32::from(c))),
            false => escaped.push(c),
        }
    }
    escaped
}

fn is_obeyed(c: char) -> bool {
    (c.is_control() && !matches!(c, '\n' | '\t'))
        || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Writes a line of results to standard output, or is [`Code::Cancelled`] if nobody reads it.
pub fn print(line: impl Display) -> Result<()> {
    writeln!(io::stdout().lock(), "{}", inert(&line.to_string())).map_err(|error| {
        let code =
            if error.kind() == io::ErrorKind::BrokenPipe { Code::Cancelled } else { Code::Io };
        Error::new(code, format!("The output could not be written: {error}."))
    })
}

/// Writes a line for the user to standard error.
pub fn tell(line: impl Display) {
    // With no standard error there is nobody to tell.
    let _ = writeln!(io::stderr().lock(), "{}", inert(&line.to_string()));
}

pub fn warn(warning: impl Display) {
    tell(format_args!("warning: {warning}"));
}

/// Shows a person how far the work has got, in place of what was shown before.
pub fn status(line: &str) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r{line:40}\r");
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn escapes_lose_their_power() {
        assert_eq!(super::inert("a\u{1B}[2Jb\u{9B}c\r\u{202E}d\n\te"), "a[2Jbcd\n\te");
    }
}
