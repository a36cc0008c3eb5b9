//! To stick is rough, but to have no way out is broken.

use gravlab_core::glam::DVec3;
use gravlab_course::Metric;

use super::reach::{Reach, level};
use super::walk::asked;
use crate::reason::{Fault, Reason, at};
use crate::timeline::Timeline;

/// Looks at a run that has `reasons` to be called stuck.
pub(super) fn find(run: &Timeline, reach: &Reach, reasons: &[Reason]) -> Option<Reason> {
    let stuck = reasons.iter().find(|reason| reason.fault == Fault::Limit(Metric::StuckTime))?;
    // Back from the end, for as long as it was in one place: how far it was asked to go each of four ways.
    let (mut moved, mut tried, mut since) = (DVec3::ZERO, [0.0; 4], None);
    let (up, plane) = (run.moments.last()?.up, run.course.character().plane);
    let only_way = plane.and_then(|normal| up.cross(normal.as_dvec3()).try_normalize());
    let (across, along) = only_way.map_or(up.any_orthonormal_pair(), |way| (way, way));
    for stride in run.strides().rev() {
        moved += level(stride.own_velocity(), stride) * stride.seconds();
        if moved.length() > reach.height {
            break;
        }
        for (sum, way) in tried.iter_mut().zip([across, along, -across, -along]) {
            *sum += asked(&run.course, stride).dot(way).max(0.0) * stride.seconds();
        }
        since = Some(stride.from.row.time);
    }
    let time = since.filter(|_| tried.iter().all(|&way| way > 2.0 * reach.height))?.max(stuck.time);
    Some(Reason::new(
        Fault::Trapped,
        time,
        format!("at {} it was trapped, whichever way it was asked to go", at(time)),
    ))
}
