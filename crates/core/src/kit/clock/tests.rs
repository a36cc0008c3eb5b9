use super::*;

#[test]
fn a_second_holds_as_many_frames_as_the_frame_rate() {
    for frame_rate in [30, 60, 144] {
        let mut clock = FrameClock::default();
        let frames: u32 = (0..50).map(|_| clock.frames(frame_rate as f32, 0.02)).sum();
        assert_eq!(frames, frame_rate);
    }
}

#[test]
fn a_tenth_of_a_second_is_always_six_ticks_at_sixty_hertz() {
    let mut timer = Timer::default();
    for tick in 0..100_000 {
        assert_eq!(timer.fires(0.1, 1.0 / 60.0), tick > 0 && tick % 6 == 0, "tick {tick}");
    }
}
