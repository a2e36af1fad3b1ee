//! Short names for content.

use sha2::{Digest as _, Sha256};

#[derive(Clone, Default)]
pub struct Digest(Sha256);

impl Digest {
    /// Each part's length is added too, so that moving a boundary changes the digest.
    pub fn add(&mut self, part: impl AsRef<[u8]>) -> &mut Self {
        self.0.update((part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part);
        self
    }

    /// 16 hexadecimal digits.
    pub fn finish(&mut self) -> String {
        self.0.finalize_reset()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    pub fn of<P: AsRef<[u8]>>(parts: impl IntoIterator<Item = P>) -> String {
        parts.into_iter().fold(&mut Self::default(), Self::add).finish()
    }
}
