//! One text file in the Actions cache.

use super::exchange::Host;
use super::files;
use super::need::WriteMode;
use super::toolkit::{self, ToolkitCall, ToolkitOutcome};
use crate::base::diagnostic::{Error, Result};
use crate::base::measure::Time;
use serde::de::DeserializeOwned;

const TIMEOUT: Time = Time::seconds(15);

pub enum Cached {
    Missing,
    Found {
        key: String,
        text: String,
    },
    /// The newest entry arrived, and cannot be unpacked.
    Broken(String),
}

pub struct Cache<'a> {
    host: &'a Host,
    file: &'static str,
    /// An entry is found only under the very path that saved it, and is unpacked into the workspace. So the toolkit
    /// gets a relative path in a workspace of its own, which works on any runner and leaves the checkout alone.
    workspace: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Compression {
    /// An entry is found only with the tool that packed it, and only this one is on every runner.
    Gzip,
    /// Version 1.0 saved with zstd wherever it found it.
    Any,
}

impl<'a> Cache<'a> {
    /// There is none unless the runner offers it, which it does to actions.
    pub async fn open(host: &'a Host, file: &'static str) -> Result<Option<Self>> {
        let is_offered = ["ACTIONS_CACHE_SERVICE_V2", "ACTIONS_CACHE_URL"].iter().any(|name| host.var(name).is_some());
        if !host.is_action() || !is_offered || host.var("ACTIONS_RUNTIME_TOKEN").is_none() {
            return Ok(None);
        }
        let workspace = host.scratch_path("cache").await?;
        // The toolkit takes gzip if `zstd --version` prints nothing.
        let (name, script) = if host.is_windows() { ("zstd.cmd", "@exit 0\r\n") } else { ("zstd", "#!/bin/sh\n") };
        files::write(host, &format!("{workspace}/bin/{name}"), script, WriteMode::Program).await?;
        Ok(Some(Self { host, file, workspace }))
    }

    async fn call<T: DeserializeOwned>(&self, call: &ToolkitCall, compression: Compression) -> ToolkitOutcome<T> {
        let mut env = self.host.env().clone();
        env.set("GITHUB_WORKSPACE", &self.workspace);
        if compression == Compression::Gzip {
            env.prepend_to_path(&format!("{}/bin", self.workspace));
        }
        toolkit::call(self.host, call, env, Some(&self.workspace), TIMEOUT).await
    }

    fn path(&self) -> String {
        format!("{}/{}", self.workspace, self.file)
    }

    /// The newest entry under the first of `prefixes` that has any. An error means that there may well be one.
    pub async fn restore(&self, prefixes: &[String]) -> Result<Cached> {
        self.restore_by(prefixes, &[Compression::Gzip, Compression::Any]).await
    }

    /// The same, of a file that version 1.0 never saved.
    pub async fn restore_own(&self, prefixes: &[String]) -> Result<Cached> {
        self.restore_by(prefixes, &[Compression::Gzip]).await
    }

    async fn restore_by(&self, prefixes: &[String], compressions: &[Compression]) -> Result<Cached> {
        let restore = ToolkitCall::Restore { file: self.file.into(), prefixes: prefixes.to_vec() };
        for &compression in compressions {
            let ToolkitOutcome { mut values, troubles, refusal } =
                self.call::<Option<String>>(&restore, compression).await;
            match (values.pop(), troubles.into_iter().next()) {
                (Some(Some(key)), _) => {
                    return Ok(match files::read_if_present(self.host, &self.path()).await? {
                        Some(source) => Cached::Found { key, text: source.text },
                        None => Cached::Broken(format!("it holds no {}", self.file)),
                    });
                }
                (Some(None), None) => {}
                (_, Some(why)) if is_from_tar(&why) => {
                    let refused =
                        |status| Err(Error::environment(format!("the download was refused with {status}"), ""));
                    return refusal.map_or(Ok(Cached::Broken(why)), refused);
                }
                (_, why) => {
                    return Err(Error::environment(why.unwrap_or_else(|| "the toolkit gave no result".into()), ""));
                }
            }
        }
        Ok(Cached::Missing)
    }

    pub async fn save(&self, key: String, text: String) -> Result<()> {
        files::write(self.host, &self.path(), text, WriteMode::Replace).await?;
        let outcome = self.call::<f64>(&ToolkitCall::Save { file: self.file.into(), key }, Compression::Gzip).await;
        match outcome.values.first() {
            Some(&id) if id >= 0.0 => Ok(()),
            _ => Err(Error::environment(outcome.troubles.first().map_or("the cache refused the entry", |why| why), "")),
        }
    }
}

/// The toolkit unpacks only a download whose length it has checked. Unless that was refused, the fault is the archive's.
fn is_from_tar(trouble: &str) -> bool {
    trouble.contains("tar") && trouble.contains("failed with exit code")
}
