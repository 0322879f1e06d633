//! What is known of a model, and what its server's refusals add to that.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::Tsify;

use super::Prompt;

/// How many times larger a context is than the part of it that is kept for the reply.
const CONTEXT_PER_REPLY: u32 = 4;
/// The reply asked of a model whose cap is unknown. Nearly every model allows it.
const USUAL_REPLY: u32 = 16_000;
/// The reply asked of one that allows more, since its reasoning counts too.
const LONGEST_REPLY: u32 = 32_000;

/// A model that a provider offers.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub struct Model {
    /// What to put in [`Provider::model`](super::Provider::model).
    pub id: String,
    /// Its name for people.
    pub name: String,
    /// The size of its context, where the provider says.
    pub context_tokens: Option<u32>,
    /// Whether it reads images, where the provider says.
    pub images: Option<bool>,
    /// The most that it may write, reasoning included, where the provider says.
    #[serde(default)]
    pub output_tokens: Option<u32>,
    /// The host that runs it, if its server only passes requests on.
    #[serde(default)]
    pub remote_host: Option<String>,
    /// The most images in one request, once the server has said.
    #[serde(skip)]
    pub image_limit: Option<usize>,
    /// Whether it must be given its instructions as part of the message.
    #[serde(skip)]
    pub refuses_system_prompt: bool,
    /// The context that Ollama loads it with. This stays when an overflow lowers
    /// [`Self::context_tokens`], or the smaller prompt would overflow as well.
    #[serde(skip)]
    pub window_tokens: Option<u32>,
    /// Ollama's `think`, for a model that cannot be told not to.
    #[serde(skip)]
    pub least_thinking: Option<Value>,
}

/// What a request went past.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    /// The tokens of prompt and reply together, if the server gave their number.
    Context(Option<u32>),
    /// The tokens that may be reserved for the reply.
    Reply(u32),
    /// The number of images, which is 0 for a model that reads only text.
    Images(usize),
    SystemPrompt,
}

impl Model {
    /// A model of which only the name is known.
    pub fn named(id: &str) -> Self {
        Self { id: id.to_owned(), name: id.to_owned(), ..Self::default() }
    }

    /// The tokens kept free for the reply, reasoning included.
    pub fn reply_tokens(&self) -> u32 {
        let most = self.output_tokens.map_or(USUAL_REPLY, |cap| cap.min(LONGEST_REPLY));
        lower(self.context_tokens.map(|context| context / CONTEXT_PER_REPLY), most)
    }

    /// How many of these images one request may hold.
    pub fn images_of(&self, wanted: usize) -> usize {
        if self.images == Some(false) { 0 } else { lower(self.image_limit, wanted) }
    }

    /// Notes a limit that `prompt` met, and tells whether a request within it would differ.
    /// `fitted_to` is this model as it was known then: calls made at once all meet the same limit.
    pub fn learn(&mut self, limit: Limit, fitted_to: &Self, prompt: &Prompt) -> bool {
        match limit {
            Limit::Context(given) => {
                let is_news = |&size: &u32| size < fitted_to.context_tokens.unwrap_or(u32::MAX);
                // Otherwise the server gave no size, or our estimate was too low for it.
                let size = given.filter(is_news).unwrap_or(prompt.tokens() * 2 / 3);
                self.context_tokens = Some(lower(self.context_tokens, size));
            }
            Limit::Reply(most) if most < fitted_to.reply_tokens() => {
                self.output_tokens = Some(lower(self.output_tokens, most));
            }
            Limit::Images(0) if prompt.images() > 0 => self.images = Some(false),
            Limit::Images(most) if prompt.images() > most => {
                self.image_limit = Some(lower(self.image_limit, most));
            }
            Limit::SystemPrompt if !fitted_to.refuses_system_prompt => {
                self.refuses_system_prompt = true;
            }
            _ => return false,
        }
        true
    }
}

/// The lower of two bounds, of which the first may be unknown.
pub(super) fn lower<T: Ord + Copy>(known: Option<T>, bound: T) -> T {
    known.map_or(bound, |known| known.min(bound))
}

#[cfg(test)]
mod tests {
    use super::super::Content;
    use super::*;

    fn prompt(tokens: usize, images: usize) -> Prompt {
        let mut content = vec![Content::Jpeg([0].into()); images];
        content.push(Content::Text("1".repeat(tokens)));
        Prompt { system: String::new(), content }
    }

    #[test]
    fn the_reply_is_within_the_cap_and_a_quarter_of_the_context() {
        for (context_tokens, output_tokens, reply) in [
            (None, None, 16_000),
            (Some(8000), None, 2000),
            (Some(200_000), Some(4096), 4096),
            (Some(200_000), Some(128_000), 32_000),
        ] {
            let model = Model { context_tokens, output_tokens, ..Model::default() };
            assert_eq!(model.reply_tokens(), reply);
        }
    }

    #[test]
    fn calls_that_met_a_limit_together_each_try_again_and_lower_it_once() {
        let (unknown, prompt) = (Model::default(), prompt(100, 3));
        for limit in
            [Limit::Context(Some(9000)), Limit::Reply(900), Limit::Images(2), Limit::SystemPrompt]
        {
            let mut model = unknown.clone();
            assert!(model.learn(limit, &unknown, &prompt));
            let once = model.clone();
            assert!(model.learn(limit, &unknown, &prompt));
            assert_eq!(model, once);
            assert_ne!(model, unknown);
        }
    }

    #[test]
    fn a_limit_that_the_request_kept_to_is_no_reason_to_repeat_it() {
        let known =
            Model { output_tokens: Some(900), refuses_system_prompt: true, ..Model::default() };
        for limit in [Limit::Reply(900), Limit::Images(0), Limit::Images(2), Limit::SystemPrompt] {
            assert!(!known.clone().learn(limit, &known, &prompt(100, 0)), "{limit:?}");
        }
    }

    #[test]
    fn an_overflow_of_the_known_context_makes_the_prompt_smaller() {
        let known = Model { context_tokens: Some(4096), ..Model::default() };
        let mut model = known.clone();
        assert!(model.learn(Limit::Context(Some(4096)), &known, &prompt(3000, 0)));
        assert_eq!(model.context_tokens, Some(2000));
    }
}
