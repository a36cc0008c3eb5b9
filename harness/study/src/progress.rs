//! Telling a caller how far along a study is.

use rayon::prelude::*;

/// Is told how far along a study is. `()` takes no notice.
pub trait Meter: Sync {
    /// A piece of work of this many steps begins.
    fn start(&self, steps: usize);
    /// One step is done.
    fn advance(&self);
}

/// Does `work` for each case on rayon's threads, and gives the answers in the same order.
pub(crate) fn sweep<C: Send, T: Send, All: FromIterator<T>>(
    meter: &dyn Meter,
    cases: impl IntoIterator<Item = C>,
    work: impl Fn(C) -> T + Sync,
) -> All {
    let cases: Vec<_> = cases.into_iter().collect();
    meter.start(cases.len());
    // Cases differ a hundredfold in length, so threads take them one at a time.
    let answers = cases.into_par_iter().with_max_len(1).map(&work).inspect(|_| meter.advance());
    answers.collect::<Vec<_>>().into_iter().collect()
}

impl Meter for () {
    fn start(&self, _: usize) {}

    fn advance(&self) {}
}
