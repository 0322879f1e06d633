//! Where a published model's files come from.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use itertools::Itertools;
use ureq::Agent;

use super::{DEFAULT_ENCODER, MULTILINGUAL_ENCODER};
use crate::diagnostic::{Code, Error, Result};
use crate::embed::ModelFiles;
use crate::native::cache::Key;
use crate::native::provider::tls;
use crate::native::terminal::tell;

/// The reader's models.
pub const JUDGE: &str = "cross-encoder/ms-marco-MiniLM-L6-v2";
pub const POINTER: &str = "deepset/tinyroberta-squad2";
pub const MULTILINGUAL_JUDGE: &str = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1";
/// The commits of the default models, so that every build and every user gets the same answers.
const REVISIONS: [(&str, &str); 5] = [
    (DEFAULT_ENCODER, "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"),
    (JUDGE, "233902d25c440f23af6f7d6e94d2946bac0bee0a"),
    (POINTER, "12b287c9df677e28b07f0a023850dba68c997dbf"),
    (MULTILINGUAL_ENCODER, "d6cffd338414d6a1c1f5decfad5fec62eebc90d5"),
    (MULTILINGUAL_JUDGE, "1427fd652930e4ba29e8149678df786c240d8825"),
];
const MAX_FILE_BYTES: u64 = 4 << 30;

pub enum Source {
    Folder(PathBuf),
    Hub { name: String, url: String, agent: Agent },
}

impl Source {
    /// A folder if there is one, and otherwise a model on the hub. A name without an owner is one
    /// of sentence-transformers'.
    pub fn named(name: &str) -> Result<Self> {
        if let Some(folder) = fs::canonicalize(name).ok().filter(|path| path.is_dir()) {
            return Ok(Self::Folder(folder));
        }
        let is_word = |part: &&str| {
            part.starts_with(|c: char| c.is_ascii_alphanumeric())
                && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        let name = match name.split('/').collect::<Vec<_>>()[..] {
            [model] if is_word(&model) => format!("sentence-transformers/{model}"),
            [owner, model] if is_word(&owner) && is_word(&model) => name.to_owned(),
            _ => {
                let message =
                    format!("The encoder {name:?} is neither a folder nor a model's name.");
                return Err(Error::new(Code::Encoder, message));
            }
        };
        let hub = env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".into());
        let pinned = REVISIONS.iter().find(|(model, _)| *model == name);
        let revision = pinned.map_or("main", |(_, revision)| revision);
        let url = format!("{}/{name}/resolve/{revision}", hub.trim_end_matches('/'));
        Ok(Self::Hub { name, url, agent: agent() })
    }

    pub fn name(&self) -> String {
        match self {
            Self::Folder(folder) => folder.file_name().unwrap_or_default().to_string_lossy().into(),
            Self::Hub { name, .. } => name.clone(),
        }
    }

    /// Changes when a folder's files do. A hub's model stays as it was first fetched.
    pub fn key(&self) -> Key {
        let state = match self {
            Self::Folder(folder) => {
                format!("{:?}", [folder, &folder.join("1_Pooling")].map(|f| stamps(f)))
            }
            Self::Hub { url, .. } => url.rsplit('/').next().unwrap_or_default().to_owned(),
        };
        Key::of(&[self.name().as_bytes(), state.as_bytes()])
    }
}

impl ModelFiles for Source {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        match self {
            Self::Folder(folder) => match fs::read(folder.join(path)) {
                Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
                read => read.map(Some).map_err(|error| {
                    let message = format!("The encoder's {path} cannot be read: {error}.");
                    Error::new(Code::Encoder, message)
                }),
            },
            Self::Hub { name, url, agent } => download(agent, name, url, path),
        }
    }
}

fn download(agent: &Agent, name: &str, url: &str, path: &str) -> Result<Option<Vec<u8>>> {
    let bytes = agent.get(format!("{url}/{path}")).call().and_then(|mut response| {
        if path == "model.safetensors" {
            let bytes = response.body().content_length();
            let size = bytes.map_or(String::new(), |bytes| format!(" ({} MB)", bytes / 1_000_000));
            tell(format_args!("Downloading the model {name}{size}, once."));
        }
        response.body_mut().with_config().limit(MAX_FILE_BYTES).read_to_vec()
    });
    let failed = |message: String| Error::new(Code::Encoder, message);
    match bytes {
        Ok(bytes) => Ok(Some(bytes)),
        Err(ureq::Error::StatusCode(401 | 403 | 404)) if path == "config.json" => {
            Err(failed(format!("There is no folder or public model named {name}.")))
        }
        Err(ureq::Error::StatusCode(404)) => Ok(None),
        Err(error) => Err(failed(format!("The model {name} could not be downloaded: {error}."))
            .with_hint("Check the connection, or give --encoder or --reader a folder.")),
    }
}

/// The path, size and time of each file in a folder.
fn stamps(folder: &Path) -> Vec<impl std::fmt::Debug + use<>> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let files = paths.filter_map(|path| Some((fs::metadata(&path).ok()?, path)));
    files.map(|(file, path)| (path, file.len(), file.modified().ok())).sorted().collect()
}

pub fn agent() -> Agent {
    let config = Agent::config_builder()
        .tls_config(tls())
        .timeout_connect(Some(Duration::from_secs(15)))
        .timeout_recv_response(Some(Duration::from_secs(60)))
        .timeout_global(Some(Duration::from_secs(3600)));
    config.build().into()
}
