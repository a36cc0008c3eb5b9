use super::*;

fn value(text: &str) -> Result<f64> {
    Expression::parse(text)?.evaluate(&mut |_| Ok(10.0))
}

#[test]
fn precedence_is_the_usual_one() {
    for (text, expected) in [
        ("1 + 2 * 3", 7.0),
        ("(1 + 2) * 3", 9.0),
        ("10 - 3 - 2", 5.0),
        ("1 / 2", 0.5),
        ("-2 ^ 2", -4.0),
        ("2 ^ 3 ^ 2", 512.0),
        ("2 * -params.radius", -20.0),
        (" max(1, sqrt(16), 3) ", 4.0),
        ("2 * sin(30) + 1e-3", 1.001),
    ] {
        assert!((value(text).unwrap() - expected).abs() < 1e-12, "{text}");
    }
}

#[test]
fn what_is_not_arithmetic_is_refused() {
    let (deep, deeper) = ("(".repeat(MAX_CHARACTERS), "(".repeat(100_000));
    for text in ["", "1 +", "1,5", "5 m", "sqrt(1, 2)", "root(4)", &deep, &deeper] {
        assert!(value(text).is_err(), "{text}");
    }
}
