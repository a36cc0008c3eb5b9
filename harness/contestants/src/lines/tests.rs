#[test]
fn blanks_comments_attributes_and_tests_are_not_code() {
    let file = "//! a\r\n\r\nlet a = 1; // b\n  /// c\n#[d]\n\t\n  a / 2\n#[cfg(test)]\nmod tests {}";
    assert_eq!(super::code(file).count(), 2);
}
