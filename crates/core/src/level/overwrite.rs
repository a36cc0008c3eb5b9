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
mod tests {
    use super::*;

    #[test]
    fn only_the_same_items_in_the_same_order_are_no_change() {
        for items in [&[1, 2, 3][..], &[1, 2], &[1, 2, 3, 4], &[1, 9, 3], &[3, 2, 1], &[]] {
            let mut list = vec![1, 2, 3];
            assert_eq!(overwrite(&mut list, items.iter().copied()), items != [1, 2, 3]);
            assert_eq!(list, items);
        }
    }
}
