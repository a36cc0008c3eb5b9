use super::*;

#[test]
fn only_the_same_items_in_the_same_order_are_no_change() {
    for items in [&[1, 2, 3][..], &[1, 2], &[1, 2, 3, 4], &[1, 9, 3], &[3, 2, 1], &[]] {
        let mut list = vec![1, 2, 3];
        assert_eq!(overwrite(&mut list, items.iter().copied()), items != [1, 2, 3]);
        assert_eq!(list, items);
    }
}
