//! What a command does for its files that a library must not do unasked: it remembers every input for as long
//! as it runs, and it takes over signals.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

static GUARD: OnceLock<Guard> = OnceLock::new();

struct Guard {
    inputs: Mutex<HashSet<PathBuf>>,
    /// Whether a signal may end the program at once. It may not while there are temporary files.
    is_idle: Arc<AtomicBool>,
    /// The signal that is waiting, or zero.
    signal: Arc<AtomicUsize>,
}

/// From now on, no file that has been read is written over, and Ctrl-C waits until no temporary file is left.
#[doc(hidden)]
pub fn guard_files() {
    GUARD.get_or_init(|| {
        let guard =
            Guard { inputs: Mutex::default(), is_idle: Arc::new(true.into()), signal: Arc::default() };
        #[cfg(not(target_family = "wasm"))]
        for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
            // Without these, a signal only does what it usually does.
            _ = signal_hook::flag::register_conditional_default(signal, guard.is_idle.clone()).and_then(
                |_| signal_hook::flag::register_usize(signal, guard.signal.clone(), signal as usize),
            );
        }
        guard
    });
}

pub(crate) fn note_input(path: &Path) {
    if let Some(guard) = GUARD.get().filter(|_| path.is_file()) {
        guard.inputs.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into());
    }
}

/// The name by which the file at `path` was read, if it was.
pub(crate) fn input_at(path: &Path) -> Option<PathBuf> {
    let inputs =
        GUARD.get().filter(|_| path.is_file())?.inputs.lock().unwrap_or_else(PoisonError::into_inner);
    inputs.iter().find(|input| same_file::is_same_file(input, path).unwrap_or(false)).cloned()
}

/// Holds signals back until it is dropped.
pub(crate) struct Uninterrupted(Option<&'static Guard>);

impl Uninterrupted {
    pub(crate) fn begin() -> Self {
        Self(GUARD.get().inspect(|guard| guard.is_idle.store(false, SeqCst)))
    }

    pub(crate) fn is_asked_to_stop(&self) -> bool {
        self.0.is_some_and(|guard| guard.signal.load(SeqCst) != 0)
    }
}

impl Drop for Uninterrupted {
    fn drop(&mut self) {
        let Some(guard) = self.0 else { return };
        guard.is_idle.store(true, SeqCst);
        #[cfg(not(target_family = "wasm"))]
        if self.is_asked_to_stop() {
            _ = signal_hook::low_level::emulate_default_handler(guard.signal.load(SeqCst) as i32);
        }
    }
}
