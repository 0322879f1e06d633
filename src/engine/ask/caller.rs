//! Calls to the model: fitted to it, retried, and counted.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use super::client::MAX_RETRIES;
use super::run::Progress;
use super::{Client, Event, Host, Http, Usage};
use crate::answer::provider::{Completion, Model, Prompt, estimate_tokens};
use crate::answer::{Brief, Picture};
use crate::diagnostic::{Error, Result, Warning};
use crate::engine::Library;
use crate::select::Evidence;

/// The pause before the first retry. It doubles with each.
const FIRST_PAUSE: Duration = Duration::from_millis(500);
/// A server that asks for a longer pause is not waited for.
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

/// A picture, and its JPEG unless it could not be drawn.
type Drawn = (Picture, Option<Rc<[u8]>>);

/// Makes the calls of one question. What one call learns of the model, the next ones know.
pub struct Caller<'a, P, H> {
    pub library: &'a Library,
    pub progress: Rc<Progress<'a, P>>,
    client: Client<'a, H>,
    model: RefCell<Model>,
    drawn: RefCell<Vec<Drawn>>,
    usage: RefCell<Usage>,
}

/// What one request holds.
pub struct Sent {
    /// The position of each passage in the evidence that was offered.
    pub kept: Vec<usize>,
    pub evidence: Vec<Evidence>,
    /// The positions, among them, of those with a picture.
    pub pictured: Vec<usize>,
    /// How many passages there was no room for, and how many lack a picture that matters.
    pub overflow: usize,
    pub unseen: usize,
    prompt: Prompt,
    /// The model, as it was known when the request was fitted to it.
    model: Model,
}

/// The retries of one call so far.
pub struct Attempts {
    retries: u32,
    /// Spreads out the retries of calls that failed together.
    jitter: f32,
}

impl<'a, P: Host, H: Http> Caller<'a, P, H> {
    pub fn new(
        library: &'a Library,
        progress: Rc<Progress<'a, P>>,
        client: Client<'a, H>,
        model: Model,
    ) -> Self {
        if let Some(warning) = model.remote_warning() {
            progress.warn(warning);
        }
        let (drawn, usage) = Default::default();
        Self { library, progress, client, model: model.into(), drawn, usage }
    }

    pub fn model(&self) -> Model {
        self.model.borrow().clone()
    }

    pub fn usage(&self) -> Usage {
        *self.usage.borrow()
    }

    /// Counts a call. The caller then repeats [`Self::prepare`] and [`Self::attempt`].
    pub fn begin(&self) -> Attempts {
        self.usage.borrow_mut().calls += 1;
        Attempts { retries: 0, jitter: (self.usage().calls as f32 * 0.618).fract() / 2.0 }
    }

    /// The request with as much of the evidence as the model can take.
    pub async fn prepare(&self, brief: Brief<'_>, evidence: &[Evidence]) -> Result<Sent> {
        let model = self.model();
        let fit = brief.fit(evidence, &model);
        if fit.passages.is_empty() {
            return Err(self.client.endpoint.overflow());
        }
        let mut jpegs = Vec::new();
        for (at, picture) in fit.pictured {
            let sent_at = fit.passages.partition_point(|&before| before < at);
            jpegs.extend(self.draw(picture).await.map(|jpeg| (sent_at, jpeg)));
        }
        let evidence: Vec<_> = fit.passages.iter().map(|&at| evidence[at].clone()).collect();
        let prompt = brief.prompt(&evidence, &jpegs);
        let pictured = jpegs.into_iter().map(|(at, _)| at).collect();
        let (overflow, unseen) = (fit.overflow, fit.unseen);
        Ok(Sent { kept: fit.passages, evidence, pictured, overflow, unseen, prompt, model })
    }

    /// The reply, or nothing if the call should be prepared and attempted again.
    /// `on_text` is given the whole text each time that it grows, and none when it is taken back.
    pub async fn attempt(
        &self,
        sent: &Sent,
        attempts: &mut Attempts,
        on_text: &mut dyn FnMut(&str),
    ) -> Result<Option<Completion>> {
        let failure = match self.client.complete(&sent.model, &sent.prompt, on_text).await {
            Ok(completion) => {
                self.count_tokens(&sent.prompt, &completion);
                return Ok(Some(completion));
            }
            Err(failure) => failure,
        };
        let learn = |limit| self.model.borrow_mut().learn(limit, &sent.model, &sent.prompt);
        let backoff = (FIRST_PAUSE * 2_u32.pow(attempts.retries)).mul_f32(1.0 + attempts.jitter);
        let pause = match failure.retry_after {
            _ if attempts.retries == MAX_RETRIES => return Err(failure.error),
            _ if failure.limit.is_some_and(learn) => Duration::ZERO,
            _ if !failure.is_temporary() => return Err(failure.error),
            Some(asked) if asked > LONGEST_PAUSE => return Err(come_back(failure.error, asked)),
            Some(asked) => asked,
            None => backoff,
        };
        on_text("");
        attempts.retries += 1;
        self.usage.borrow_mut().retries += 1;
        let (attempt, wait_ms) = (attempts.retries, pause.as_millis() as u32);
        self.progress.report(Event::Retry { error: failure.error, attempt, wait_ms });
        self.client.http.sleep(pause).await;
        Ok(None)
    }

    async fn draw(&self, picture: Picture) -> Option<Rc<[u8]>> {
        let known = self.drawn.borrow().iter().find(|(drawn, _)| *drawn == picture).cloned();
        if let Some((_, jpeg)) = known {
            return jpeg;
        }
        let jpeg = self.progress.host.picture(&picture).await.map(Rc::from).map_err(|error| {
            let message = format!("The model was sent no picture of it. {}", error.message);
            let page = picture.address.is_none().then_some(picture.page);
            self.progress.warn(Warning { page, ..Warning::new(error.code, message) });
        });
        self.drawn.borrow_mut().push((picture, jpeg.clone().ok()));
        jpeg.ok()
    }

    fn count_tokens(&self, prompt: &Prompt, reply: &Completion) {
        let mut usage = self.usage.borrow_mut();
        let input = reply.input_tokens.unwrap_or_else(|| prompt.tokens());
        let output = reply.output_tokens.unwrap_or_else(|| estimate_tokens(&reply.text));
        usage.input_tokens = usage.input_tokens.saturating_add(input);
        usage.output_tokens = usage.output_tokens.saturating_add(output);
        usage.estimated |= reply.input_tokens.is_none() || reply.output_tokens.is_none();
    }
}

fn come_back(error: Error, after: Duration) -> Error {
    error.with_hint(format!("It asks for a pause of {} seconds; ask again then.", after.as_secs()))
}
