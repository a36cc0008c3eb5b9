//! Replacing a list, and knowing whether that changed it.

/// Makes `list` hold `items`, in the memory that it has. Returns whether it held anything else.
pub(crate) fn overwrite<T: PartialEq>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> bool {
    let (mut count, mut differs) = (0, false);
    items.into_iter().for_each(|item| {
        if list.get(count) != Some(&item) {
            list.truncate(count);
            list.push(item);
            differs = true;
        }
        count += 1;
    });
    differs |= count < list.len();
    list.truncate(count);
    differs
}

#[cfg(test)]
mod tests;
