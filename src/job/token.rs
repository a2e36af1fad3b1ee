//! Values that travel through a workflow's outputs as one word, such as `cip3.job.eNpj...`.
//!
//! The word has no character that needs escaping in JSON, YAML or a shell.

use crate::base::diagnostic::{Error, Result};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::Serialize;
use serde::de::DeserializeOwned;

const MARK: &str = "cip";
const VERSION: u32 = 3;
const MAX_BYTES: usize = 64 << 20;

#[derive(Clone, Copy)]
pub struct Kind {
    pub word: &'static str,
    /// What messages call it, and where a sound one comes from.
    pub what: &'static str,
    pub remedy: &'static str,
}

impl Kind {
    pub fn wrap(self, payload: &str) -> String {
        format!("{MARK}{VERSION}.{}.{payload}", self.word)
    }

    fn split(self, text: &str) -> Option<(u32, &str)> {
        let (version, rest) = text.trim().strip_prefix(MARK)?.split_once('.')?;
        Some((version.parse().ok()?, rest.strip_prefix(self.word)?.strip_prefix('.')?))
    }

    /// Whether the text claims to be of this kind, in any version.
    pub fn marks(self, text: &str) -> bool {
        self.split(text).is_some()
    }

    pub fn payload(self, text: &str) -> Result<&str> {
        match self.split(text) {
            Some((VERSION, payload)) => Ok(payload),
            Some(_) => Err(Error::input(
                format!("{} comes from another version of ci-planner", self.what),
                "Use the same version in every job of the workflow.",
            )),
            None if text.trim().is_empty() => Err(self.refusal("is empty")),
            None => Err(self.refusal("was not made by `plan`")),
        }
    }

    pub fn damaged(self) -> Error {
        self.refusal("is damaged or cut short")
    }

    fn refusal(self, why: &str) -> Error {
        Error::input(format!("{} {why}", self.what), self.remedy)
    }

    pub fn pack(self, value: &impl Serialize) -> Result<String> {
        let bytes = postcard::to_allocvec(value).map_err(|error| Error::internal(error.to_string()))?;
        if bytes.len() > MAX_BYTES {
            let help = "Set `max-units` on the largest suite, or list files instead of test ids.";
            return Err(Error::no_plan("the names in one job are past the limit of 64 MiB", help));
        }
        Ok(self.wrap(&URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&bytes, 6))))
    }

    pub fn unpack<T: DeserializeOwned>(self, text: &str) -> Result<T> {
        let packed = URL_SAFE_NO_PAD.decode(self.payload(text)?).ok();
        let bytes = packed.and_then(|packed| decompress_to_vec_zlib_with_limit(&packed, MAX_BYTES).ok());
        bytes.and_then(|bytes| postcard::from_bytes(&bytes).ok()).ok_or_else(|| self.damaged())
    }
}
