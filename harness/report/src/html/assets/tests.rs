#[test]
fn backticks_make_code_and_nothing_else_makes_markup() {
    assert_eq!(super::prose("on `<b>` & `c").to_string(), "on <code>&lt;b&gt;</code> &amp; `c");
}
