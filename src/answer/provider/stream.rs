//! Turns the body of a streamed reply into text.

use std::mem;

use serde_json::Value;

use super::framing::Framer;
use super::reasoning::Transcript;
use super::{Endpoint, Failure};
use crate::diagnostic::{Code, Error};

/// The most text that one reply may hold.
const MAX_TEXT_BYTES: usize = 200_000;
/// The most that its stream may hold, with reasoning and the envelope around every token.
const MAX_STREAM_BYTES: usize = 32_000_000;

/// What one payload of a stream says, in any dialect.
pub(super) struct Update {
    pub text: String,
    pub finish: Option<Finish>,
    pub input_tokens: Option<u32>,
    pub output_tokens: Option<u32>,
}

/// Why a model stopped.
pub(super) enum Finish {
    Complete,
    OutputLimit,
    ContextFull,
    /// With the provider's word for the reason.
    Refused(String),
    Failed,
}

/// A whole reply.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Completion {
    /// Its text, which is never blank.
    pub text: String,
    /// Whether it was cut off by the model's limits.
    pub truncated: bool,
    /// The size of the prompt, if the provider said.
    pub input_tokens: Option<u32>,
    /// The size of the reply and its reasoning, if the provider said.
    pub output_tokens: Option<u32>,
}

/// Reads one reply as it arrives.
#[derive(Default)]
pub struct Decoder {
    framer: Framer,
    received: usize,
    transcript: Transcript,
    input_tokens: Option<u32>,
    output_tokens: Option<u32>,
    finish: Option<Finish>,
    closed: bool,
}

impl Decoder {
    pub fn push(&mut self, endpoint: &Endpoint, bytes: &[u8]) -> Result<(), Failure> {
        self.received += bytes.len();
        if self.received > MAX_STREAM_BYTES {
            return Err(too_long(&format!("{} MB for its stream", MAX_STREAM_BYTES / 1_000_000)));
        }
        self.framer.push(bytes).iter().try_for_each(|payload| self.read(endpoint, payload))
    }

    pub fn text(&self) -> &str {
        self.transcript.answer()
    }

    /// Whether reasoning has ended. Any text from before then was part of it.
    pub fn has_reasoned(&self) -> bool {
        self.transcript.has_reasoned()
    }

    /// Whether the model has stopped, so that only a count of tokens can still come.
    pub fn is_finished(&self) -> bool {
        self.finish.is_some()
    }

    /// Whether the server has said that nothing more will come.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The reply, once the body has ended.
    pub fn finish(mut self, endpoint: &Endpoint) -> Result<Completion, Failure> {
        if let Some(payload) = mem::take(&mut self.framer).finish() {
            self.read(endpoint, &payload)?;
        }
        let text = self.text().trim().to_owned();
        let truncated = match self.finish.take() {
            None => return Err(endpoint.broken("ended before it was finished").into()),
            Some(Finish::Failed) => return Err(endpoint.broken("failed midway").into()),
            Some(Finish::Refused(reason)) => return Err(endpoint.refusal(&reason).into()),
            Some(Finish::ContextFull) if text.is_empty() => return Err(endpoint.overflow().into()),
            Some(Finish::OutputLimit) if text.is_empty() => {
                let message = "The model used up its output limit before it wrote anything.";
                let hint = "Ask a simpler question, or choose a model that reasons less.";
                return Err(Error::new(Code::Truncated, message).with_hint(hint).into());
            }
            Some(_) if text.is_empty() => return Err(endpoint.broken("was empty").into()),
            Some(Finish::OutputLimit | Finish::ContextFull) => true,
            Some(Finish::Complete) => false,
        };
        let Self { input_tokens, output_tokens, .. } = self;
        Ok(Completion { text, truncated, input_tokens, output_tokens })
    }

    fn read(&mut self, endpoint: &Endpoint, payload: &str) -> Result<(), Failure> {
        if self.closed || payload == "[DONE]" {
            self.finish.get_or_insert(Finish::Complete);
            self.closed = true;
            return Ok(());
        }
        let payload: Value =
            serde_json::from_str(payload).map_err(|_| endpoint.broken("was malformed"))?;
        if let Some(failure) = endpoint.failure_in(&payload) {
            return Err(failure);
        }
        let update = endpoint.read_update(&payload);
        self.transcript.push(&update.text);
        if self.transcript.bytes() > MAX_TEXT_BYTES {
            return Err(too_long(&format!("{} kB of text", MAX_TEXT_BYTES / 1000)));
        }
        self.input_tokens = update.input_tokens.or(self.input_tokens);
        self.output_tokens = update.output_tokens.or(self.output_tokens);
        self.finish = self.finish.take().or(update.finish);
        Ok(())
    }
}

fn too_long(limit: &str) -> Failure {
    let message = format!("The reply went past the limit of {limit}.");
    Error::new(Code::Limit, message).with_hint("Try another model.").into()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::ProviderKind::{self, *};
    use super::super::endpoint::tests::provider;
    use super::*;

    const STREAMS: [(ProviderKind, &str); 4] = [
        (
            OpenRouter,
            ": PROCESSING\n\ndata: {\"choices\":[{\"delta\":{\"content\":\"<think>Hm.</think>Größe \"}}]}\n\n\
             data: {\"choices\":[{\"delta\":{\"content\":\"売上 📈\"},\"finish_reason\":\"stop\"}]}\n\n\
             data: {\"choices\":[],\"usage\":{\"prompt_tokens\":7,\"completion_tokens\":3}}\n\ndata: [DONE]\n\n",
        ),
        (
            Anthropic,
            "event: message_start\ndata: {\"message\":{\"usage\":{\"input_tokens\":7,\"output_tokens\":1}}}\n\n\
             event: ping\ndata: {\"type\":\"ping\"}\n\ndata: {\"delta\":{\"text\":\"Größe 売上 📈\"}}\n\n\
             data: {\"delta\":{\"stop_reason\":\"end_turn\"},\"usage\":{\"output_tokens\":3}}\n\n",
        ),
        (
            Gemini,
            "data: {\"candidates\":[{\"content\":{\"parts\":[{\"text\":\"Hm.\",\"thought\":true}]}}]}\r\n\r\n\
             data: {\"candidates\":[{\"content\":{\"parts\":[{\"text\":\"Größe 売上 📈\"}]},\"finishReason\":\"STOP\"}],\r\n\
             data: \"usageMetadata\":{\"promptTokenCount\":7,\"candidatesTokenCount\":2,\"thoughtsTokenCount\":1}}\r\n\r\n",
        ),
        (
            Ollama,
            "{\"message\":{\"content\":\"Größe 売上 📈\"},\"done\":false}\n\
             {\"done\":true,\"prompt_eval_count\":7,\"eval_count\":3}\n",
        ),
    ];

    fn decode<'a>(
        kind: ProviderKind,
        chunks: impl IntoIterator<Item = &'a [u8]>,
    ) -> Result<Completion, Code> {
        let endpoint = Endpoint::new(&provider(kind, "hunter2")).unwrap();
        let mut decoder = Decoder::default();
        let pushed = chunks.into_iter().try_for_each(|chunk| decoder.push(&endpoint, chunk));
        pushed.and_then(|()| decoder.finish(&endpoint)).map_err(|failure| failure.error.code)
    }

    fn expected() -> Completion {
        let text = "Größe 売上 📈".to_owned();
        Completion { text, truncated: false, input_tokens: Some(7), output_tokens: Some(3) }
    }

    #[test]
    fn a_stream_may_be_split_at_any_byte() {
        for (kind, stream) in STREAMS {
            for at in 0..=stream.len() {
                let (head, tail) = stream.as_bytes().split_at(at);
                assert_eq!(decode(kind, [head, tail]), Ok(expected()), "{kind:?} at {at}");
            }
            assert_eq!(decode(kind, stream.as_bytes().chunks(1)), Ok(expected()));
        }
    }

    #[test]
    fn a_stream_cut_short_never_passes_for_a_shorter_answer() {
        for (kind, stream) in STREAMS {
            for at in 0..stream.len() {
                let text = decode(kind, [&stream.as_bytes()[..at]]).map(|reply| reply.text);
                assert!(text == Err(Code::BrokenStream) || text == Ok(expected().text), "{text:?}");
            }
        }
    }

    #[test]
    fn an_endless_reply_is_stopped() {
        let line = format!("{{\"message\":{{\"content\":\"{}\"}}}}\n", "on and ".repeat(1000));
        assert_eq!(decode(Ollama, std::iter::repeat(line.as_bytes())), Err(Code::Limit));
    }

    proptest! {
        #![proptest_config(crate::seeded(512))]

        #[test]
        fn a_damaged_stream_reads_the_same_however_it_is_split(
            which in 0..STREAMS.len(),
            damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..6),
            size in 1..40usize,
        ) {
            let (kind, stream) = STREAMS[which];
            let mut bytes = stream.as_bytes().to_vec();
            for (at, byte) in damage {
                *at.get_mut(&mut bytes) = byte;
            }
            prop_assert_eq!(decode(kind, bytes.chunks(size)), decode(kind, [&bytes[..]]));
        }
    }
}
