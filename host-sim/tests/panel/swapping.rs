//! Double and triple buffering.

use smalti::stream::SwapChain;

/// Draws a frame of this number, if there is a buffer for it.
fn draw(chain: &mut SwapChain<'_>, number: u16) -> bool {
    let Some(buffer) = chain.take() else {
        return false;
    };
    buffer.fill(number);
    chain.present(buffer);
    true
}

#[test]
fn two_buffers_show_every_frame_and_make_rendering_wait() {
    let [mut first, mut second] = [[0; 2]; 2];
    let mut chain = SwapChain::double([&mut first, &mut second]);
    for number in 1..5 {
        assert!(draw(&mut chain, number) && !draw(&mut chain, 99));
        assert_eq!(chain.flip(), [number; 2]);
        assert_eq!(chain.flip(), [number; 2]);
    }
}

#[test]
fn three_buffers_show_the_newest_whole_frame_and_never_make_it_wait() {
    let [mut first, mut second, mut third] = [[0; 2]; 3];
    let mut chain = SwapChain::triple([&mut first, &mut second, &mut third]);
    for round in 0..4 {
        assert!((1..=3).all(|number| draw(&mut chain, 10 * round + number)));
        let unfinished = chain.take().unwrap();
        unfinished[0] = 99;
        assert_eq!(chain.flip(), [10 * round + 3; 2]);
        chain.present(unfinished);
    }
}
