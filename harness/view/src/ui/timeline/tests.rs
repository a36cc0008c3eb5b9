use super::*;

#[test]
fn the_value_axis_has_round_marks_besides_zero() {
    let marks = |bounds| round_marks(bounds).iter().map(|mark| mark.value).collect::<Vec<_>>();
    assert_eq!(marks((-3.6, 48.6)), [0.0, 20.0, 40.0]);
    assert_eq!(marks((-0.08, 1.08)), [0.0, 0.5, 1.0]);
    assert_eq!(marks((-14.4, 194.4)), [0.0, 100.0]);
}
