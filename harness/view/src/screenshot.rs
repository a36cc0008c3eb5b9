//! `--screenshot`.

use std::io::{Cursor, Write, stderr, stdout};
use std::path::{Path, PathBuf};

use bevy::image::ImageFormat;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use gravlab_course::{Error, STANDARD_OUTPUT, printable};

use crate::panes::View;
use crate::show::Show;

/// The interface lays itself out over the first few frames, and meshes reach the renderer after it.
const FRAMES_TO_SETTLE: u32 = 8;

#[derive(Resource)]
pub(crate) struct Request(pub(crate) PathBuf);

pub(crate) fn take(mut commands: Commands, mut frames: Local<u32>) {
    *frames += 1;
    if *frames == FRAMES_TO_SETTLE {
        commands.spawn(Screenshot::primary_window()).observe(finish);
    }
}

fn finish(
    captured: On<ScreenshotCaptured>,
    request: Res<Request>,
    (show, view): (NonSend<Show>, Res<View>),
    window: Single<&Window>,
    mut exit: MessageWriter<AppExit>,
) {
    if let Err(error) = save(&captured.image, &request.0) {
        crate::host::refuse(&error);
        exit.write(AppExit::error());
        return;
    }
    let mut panes: Box<dyn Write> =
        if request.0 == *STANDARD_OUTPUT { Box::new(stderr()) } else { Box::new(stdout()) };
    for (index, pane) in view.panes(&show) {
        let (corner, size) = (pane.min * window.scale_factor(), pane.size() * window.scale_factor());
        let (take, time) = (&show.takes[index], show.shown_time());
        let name = take.contestant.name();
        _ = writeln!(panes, "{name} {:.0} {:.0} {:.0} {:.0}", corner.x, corner.y, size.x, size.y);
        let [x, y, z] = take.pose_at(show.ticks()).position.to_array();
        let run = format!("{name} on {} ({})", show.course.name(), take.engine);
        _ = writeln!(stderr(), "{} is at {x:.3}, {y:.3}, {z:.3} at {time:.3} s", printable(&run));
    }
    exit.write(AppExit::Success);
}

fn save(image: &Image, path: &Path) -> gravlab_course::Result<()> {
    let failed = |cause: &dyn std::fmt::Display| Error::new(format!("cannot encode the screenshot: {cause}"));
    let format = ImageFormat::Png.as_image_crate_format().ok_or_else(|| failed(&"PNG is not built in"))?;
    let mut png = Cursor::new(Vec::new());
    image
        .clone()
        .try_into_dynamic()
        .map_err(|cause| failed(&cause))?
        .to_rgb8()
        .write_to(&mut png, format)
        .map_err(|cause| failed(&cause))?;
    gravlab_course::write_files(&[(path, png.get_ref())])
}
