use super::*;

#[test]
fn every_metric_has_a_word_of_its_own_kind() {
    for &metric in Metric::ALL {
        assert_ne!(Standing::Fail(Fault::Limit(metric), None).word().0, "FAIL", "{}", metric.key());
    }
}
