use super::*;

#[test]
fn figures_keep_three_digits() {
    let shown = [0.0, 2.0, 0.001234, 12.345, 1234.6, -0.5, -1e-9, 100.0].map(figure);
    assert_eq!(shown, ["0", "2", "0.00123", "12.3", "1235", "-0.5", "0", "100"]);
}

#[test]
fn a_file_name_keeps_every_script_and_cannot_leave_its_folder() {
    let names = ["луна", "月 2", "चाँद", "🪐", "../a\\b:c", "\u{202e}x\n", "?"].map(file_name);
    assert_eq!(names, ["луна", "月-2", "चाँद", "🪐", "a-b-c", "x", "course"]);
    assert_eq!(file_name(&"月".repeat(200)), "月".repeat(33));
}

#[test]
fn escape_codes_are_shown_and_not_obeyed() {
    assert_eq!(printable("a\u{1b}[2Jb\nç"), "a\\u{1b}[2Jb\\nç");
}
