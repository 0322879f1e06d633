//! Cuts a byte stream into payloads, wherever the network split it.

use std::mem;

/// Reads server-sent events and lines of JSON alike, since a server that fails in the middle of
/// one may go on in the other.
#[derive(Default)]
pub struct Framer {
    line: Vec<u8>,
    after_carriage_return: bool,
    /// The data of the event, or the lines of the JSON value, read so far.
    payload: String,
}

impl Framer {
    /// The payloads that these bytes complete.
    pub fn push(&mut self, bytes: &[u8]) -> Vec<String> {
        let mut payloads = Vec::new();
        for &byte in bytes {
            let after_carriage_return =
                mem::replace(&mut self.after_carriage_return, byte == b'\r');
            match byte {
                b'\n' if after_carriage_return => {}
                b'\n' | b'\r' => payloads.extend(self.end_line()),
                _ => self.line.push(byte),
            }
        }
        payloads
    }

    /// What the stream ended with, if it lacked its last line break.
    pub fn finish(mut self) -> Option<String> {
        self.end_line().or_else(|| self.take_payload())
    }

    fn end_line(&mut self) -> Option<String> {
        let bytes = mem::take(&mut self.line);
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}');
        let data = match line.split_once(':') {
            _ if line.is_empty() => return self.take_payload(),
            Some(("data", data)) => data.trim_start(),
            Some(("" | "event" | "id" | "retry", _)) => return None,
            _ => line,
        };
        let is_first = self.payload.is_empty();
        self.payload.push_str(data);
        self.payload.push('\n');
        // Lines of JSON have no blank line between them, and nor have some servers' events.
        let is_whole = is_first && serde_json::from_str::<serde::de::IgnoredAny>(data).is_ok();
        is_whole.then(|| self.take_payload()).flatten()
    }

    fn take_payload(&mut self) -> Option<String> {
        Some(mem::take(&mut self.payload).trim().to_owned()).filter(|payload| !payload.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn payloads(stream: &str) -> Vec<String> {
        let mut framer = Framer::default();
        let mut payloads = framer.push(stream.as_bytes());
        payloads.extend(framer.finish());
        payloads
    }

    #[test]
    fn events_may_end_their_lines_in_any_way() {
        for end in ["\n", "\r\n", "\r"] {
            let stream =
                "\u{feff}: waiting\n\nevent: a\ndata: {}\n\ndata:[1,\ndata: 2]\n\ndata: [DONE]";
            assert_eq!(payloads(&stream.replace('\n', end)), ["{}", "[1,\n2]", "[DONE]"]);
        }
    }

    #[test]
    fn bare_json_is_read_by_the_line_or_whole() {
        assert_eq!(payloads("{\"a\":1}\n{\"a\":2}"), ["{\"a\":1}", "{\"a\":2}"]);
        assert_eq!(payloads("data: {}\n\n{\n \"a\": 1\n}\n"), ["{}", "{\n \"a\": 1\n}"]);
    }
}
