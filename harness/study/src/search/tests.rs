use super::*;

fn search(span: Span, passes: impl Fn(f64) -> bool) -> Finding {
    span.search(|value| Ok(if passes(value) { Trial::Pass } else { Trial::Fail("no".into()) })).unwrap()
}

#[test]
fn a_threshold_is_bracketed_from_either_direction() {
    let rising = search(Span::new(1.0, 100.0), |value| value <= 12.34);
    assert!((12.2..=12.34).contains(&rising.value.unwrap()) && rising.fails_at.unwrap() < 12.5);
    let falling = search(Span::new(60.0, 10.0), |value| value >= 25.0);
    assert!((25.0..25.2).contains(&falling.value.unwrap()));
    assert!(falling.monotonic && falling.status == Status::Found);
}

#[test]
fn bounds_and_holes_are_reported() {
    let span = Span::new(0.0, 9.0);
    assert_eq!((search(span, |_| true).status, search(span, |_| true).value), (Status::HitBound, Some(9.0)));
    assert_eq!(
        (search(span, |_| false).status, search(span, |_| false).value),
        (Status::FailsAtEasiest, None)
    );
    let holed = search(span, |value| !(3.5..7.5).contains(&value));
    assert!(!holed.monotonic);
    assert_eq!(holed.passes_again_at, [8.0, 9.0]);
}
