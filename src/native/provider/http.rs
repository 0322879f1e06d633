//! HTTP for the engine: a blocking client, with a thread for each request.

use std::io::Read;
use std::net::IpAddr;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use futures_channel::{mpsc, oneshot};
use futures_util::StreamExt;
use futures_util::future::poll_fn;
use http::Uri;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, Proxy};

use crate::answer::provider::HttpRequest;
use crate::engine::ask::{Http, Response};

/// Ends the thread of a request that the engine has long since given up on.
const ABANDONED: Duration = Duration::from_secs(3600);

/// The machine's network, with its certificates and proxy.
pub struct NativeHttp;

type Chunks = mpsc::Sender<Result<Vec<u8>, String>>;

impl Http for NativeHttp {
    async fn send(&self, request: &HttpRequest) -> Result<Response, String> {
        let request = request.clone();
        let (head_sender, head) = oneshot::channel();
        let (chunks, body) = mpsc::channel(16);
        thread::spawn(move || match call(request) {
            Err(error) => _ = head_sender.send(Err(error.to_string())),
            Ok(response) => {
                let (head, body) = response.into_parts();
                if head_sender.send(Ok(head)).is_ok() {
                    forward(body, chunks);
                }
            }
        });
        let head = head.await.map_err(|error| error.to_string())??;
        let retry_after = head.headers.get("retry-after").and_then(|value| value.to_str().ok());
        let (status, retry_after) = (head.status.as_u16(), retry_after.map(str::to_owned));
        Ok(Response { status, retry_after, body: body.boxed_local() })
    }

    async fn sleep(&self, duration: Duration) {
        futures_timer::Delay::new(duration).await;
    }
}

/// TLS that trusts the machine's own certificates.
#[expect(deprecated, reason = "ring has no post-quantum key exchange, but builds without CMake")]
pub fn tls() -> TlsConfig {
    TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()))
        .build()
}

fn call(request: HttpRequest) -> Result<http::Response<Body>, ureq::Error> {
    let config = Agent::config_builder()
        .tls_config(tls())
        .proxy(Proxy::try_from_env().filter(|_| !is_loopback(&request.url)))
        .http_status_as_error(false)
        .max_redirects(0)
        .timeout_per_read(Some(ABANDONED));
    let agent = config.build().new_agent();
    let start = http::Request::builder().uri(&request.url);
    let head = request.headers.iter().fold(start, |head, (name, value)| head.header(*name, value));
    match request.body {
        Some(body) => agent.run(head.method("POST").body(body)?),
        None => agent.run(head.body(())?),
    }
}

/// What is meant for a model on this machine must not pass through a proxy.
fn is_loopback(url: &str) -> bool {
    let uri = url.parse::<Uri>().unwrap_or_default();
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

/// Passes the body on until it ends or nobody listens, which closes the connection.
fn forward(body: Body, mut chunks: Chunks) {
    let mut reader = body.into_reader();
    let mut buffer = [0; 16 * 1024];
    loop {
        let chunk = match reader.read(&mut buffer) {
            Ok(0) => return,
            Ok(length) => Ok(buffer[..length].to_vec()),
            Err(error) => Err(error.to_string()),
        };
        let is_last = chunk.is_err();
        let ready = pollster::block_on(poll_fn(|context| chunks.poll_ready(context)));
        if ready.and_then(|()| chunks.start_send(chunk)).is_err() || is_last {
            return;
        }
    }
}
