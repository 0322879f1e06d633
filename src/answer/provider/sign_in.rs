//! OpenRouter's sign-in, which gives a page a key without a backend (OAuth with PKCE).

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};
use tsify::Tsify;

use super::{Endpoint, HttpRequest, ProviderKind};
use crate::diagnostic::Result;

/// A sign-in that has begun. The tab keeps it while the user is away: a code is worthless without
/// the verifier, so only the tab that began a sign-in can finish it.
#[derive(Clone, Serialize, Deserialize, Tsify)]
pub struct SignIn {
    /// Where to send the user. They come back to the callback with `?code=…`.
    pub url: String,
    /// The secret that the code is bound to.
    pub verifier: String,
    /// The address of OpenRouter's API, if not the usual one.
    pub base_url: Option<String>,
}

impl SignIn {
    /// Begins a sign-in. The entropy must come from a cryptographic source.
    pub fn begin(base_url: Option<String>, callback_url: &str, entropy: [u8; 32]) -> Result<Self> {
        let endpoint = Endpoint::without_key(ProviderKind::OpenRouter, base_url.as_deref())?;
        let verifier = URL_SAFE_NO_PAD.encode(entropy);
        let query = form_urlencoded::Serializer::new(String::new())
            .append_pair("callback_url", callback_url)
            .append_pair("code_challenge", &URL_SAFE_NO_PAD.encode(Sha256::digest(&verifier)))
            .append_pair("code_challenge_method", "S256")
            .finish();
        Ok(Self { url: format!("{}/auth?{query}", endpoint.origin()), verifier, base_url })
    }

    /// The request that trades the code for `{"key": …}`, and where it goes.
    pub fn exchange(&self, code: &str) -> Result<(Endpoint, HttpRequest)> {
        let endpoint = Endpoint::without_key(ProviderKind::OpenRouter, self.base_url.as_deref())?;
        let body = json!({ "code": code, "code_verifier": self.verifier, "code_challenge_method": "S256" });
        let request = endpoint.request("/auth/keys", Some(body));
        Ok((endpoint, request))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The example in appendix B of RFC 7636.
    #[test]
    fn the_challenge_follows_the_standard() {
        let entropy = [
            116, 24, 223, 180, 151, 153, 224, 37, 79, 250, 96, 125, 216, 173, 187, 186, 22, 212,
            37, 77, 105, 214, 191, 240, 91, 88, 5, 88, 83, 132, 141, 121,
        ];
        let sign_in = SignIn::begin(None, "https://reader.test/app/", entropy).unwrap();
        assert_eq!(sign_in.verifier, "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk");
        assert_eq!(
            sign_in.url,
            "https://openrouter.ai/auth?callback_url=https%3A%2F%2Freader.test%2Fapp%2F\
             &code_challenge=E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM&code_challenge_method=S256"
        );
    }
}
