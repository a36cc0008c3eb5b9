//! The large parts of a report, which its script unpacks only when they are looked at.

use std::collections::HashMap;
use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;

/// JSON, gzipped and in base 64.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Blob(String);

impl Blob {
    pub(super) fn of(value: &serde_json::Value) -> Self {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        let bytes = encoder.write_all(value.to_string().as_bytes()).and_then(|()| encoder.finish());
        Self(BASE64_STANDARD.encode(bytes.expect("writing to memory cannot fail")))
    }
}

/// Each blob once, by number. Many runs and meshes are alike.
#[derive(Default)]
pub(super) struct Blobs(HashMap<Blob, usize>);

impl Blobs {
    pub(super) fn add(&mut self, blob: Blob) -> usize {
        let next = self.0.len();
        *self.0.entry(blob).or_insert(next)
    }

    /// One on each line.
    pub(super) fn into_text(self) -> String {
        let mut blobs: Vec<_> = self.0.into_iter().collect();
        blobs.sort_by_key(|&(_, index)| index);
        blobs.into_iter().map(|(Blob(text), _)| text + "\n").collect()
    }
}
