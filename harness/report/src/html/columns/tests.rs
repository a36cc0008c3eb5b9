use super::*;

#[test]
fn a_steady_fall_is_one_number_repeated_and_rest_is_left_out() {
    let fall = [0.0, 1.0, 3.0, 6.0, 10.0, 10.0, 10.0].map(|depth| [depth]);
    assert_eq!(columns(0.5, fall)["columns"], json!([[0, 2, 2, 2, 2]]));
}
