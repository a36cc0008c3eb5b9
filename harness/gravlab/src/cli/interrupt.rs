//! Writing files so that Ctrl-C leaves no temporary one behind.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};

use gravlab_course::{Error, Result, replace_files};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// Whether a signal may end the program at once, and the signal that is waiting or zero.
static SIGNALS: LazyLock<(Arc<AtomicBool>, Arc<AtomicUsize>)> = LazyLock::new(|| {
    let (is_idle, waiting) = (Arc::new(AtomicBool::new(true)), Arc::<AtomicUsize>::default());
    for signal in [SIGINT, SIGTERM] {
        // Without these, a signal only does what it usually does.
        _ = flag::register_conditional_default(signal, is_idle.clone())
            .and_then(|_| flag::register_usize(signal, waiting.clone(), signal as usize));
    }
    (is_idle, waiting)
});

/// Writes all of these files or none. A signal waits until no temporary file is left.
pub(super) fn write_each(files: impl Iterator<Item = Result<(PathBuf, Vec<u8>)>>) -> Result<()> {
    let (is_idle, waiting) = &*SIGNALS;
    let stop = || (waiting.load(SeqCst) != 0).then(|| Err(Error::new("it was interrupted")));
    is_idle.store(false, SeqCst);
    let streams = replace_files(files.map(|file| stop().unwrap_or(file)).chain(std::iter::from_fn(stop)));
    is_idle.store(true, SeqCst);
    if stop().is_some() {
        _ = low_level::emulate_default_handler(waiting.load(SeqCst) as i32);
    }
    streams?()
}

/// Likewise, for one.
pub(super) fn write_file(path: &Path, text: String) -> Result<()> {
    write_each([Ok((path.into(), text.into()))].into_iter())
}
