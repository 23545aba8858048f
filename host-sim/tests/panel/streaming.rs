//! The streamer, on both kinds of bus. Each reads its bytes only when its transfer ends, as DMA may.

use std::cell::RefCell;
use std::future::poll_fn;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use embedded_graphics::{prelude::*, primitives::Rectangle};
use smalti::stream::{BlockingBus, Bus, Sent, StreamError, Streamer};
use smalti::{Renderable, Renderer};

use crate::scene::{BACKGROUND, expected, renderer, triangle};

const SIZE: Size = Size::new(120, 120);
const TILE: Size = Size::new(40, 24);
/// What a panel holds at first.
const STALE: u16 = 0xdead;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Event {
    Refresh,
    Started,
    Rendered,
    Ended,
}

struct Wire<'a> {
    size: Size,
    pixels: Vec<u16>,
    windows: Vec<Rectangle>,
    /// The number of a window whose pixels are garbled, and fail.
    fails_at: Option<usize>,
    events: &'a RefCell<Vec<Event>>,
}

impl Wire<'_> {
    fn start(&mut self, area: Rectangle) {
        assert_eq!(
            area.intersection(&Rectangle::new(Point::zero(), self.size)),
            area
        );
        self.windows.push(area);
        self.events.borrow_mut().push(Event::Started);
    }

    fn end(&mut self, bytes: &[u8]) -> Result<(), &'static str> {
        let (area, pixels) = (self.windows[self.windows.len() - 1], bytes.as_chunks().0);
        let fails = self
            .fails_at
            .take_if(|at| *at == self.windows.len())
            .is_some();
        assert_eq!(2 * area.points().count(), bytes.len());
        for (at, &pixel) in area.points().zip(pixels) {
            let index = at.y as u32 * self.size.width + at.x as u32;
            self.pixels[index as usize] = if fails {
                STALE
            } else {
                u16::from_be_bytes(pixel)
            };
        }
        self.events.borrow_mut().push(Event::Ended);
        if fails { Err("overrun") } else { Ok(()) }
    }
}

impl BlockingBus for Wire<'_> {
    type Error = &'static str;

    fn wait_for_refresh(&mut self) -> Result<(), Self::Error> {
        self.events.borrow_mut().push(Event::Refresh);
        Ok(())
    }

    fn send(
        &mut self,
        area: Rectangle,
        bytes: &[u8],
        meanwhile: impl FnOnce(),
    ) -> Result<(), Self::Error> {
        self.start(area);
        meanwhile();
        self.end(bytes)
    }
}

impl Bus for Wire<'_> {
    type Error = &'static str;

    async fn wait_for_refresh(&mut self) -> Result<(), Self::Error> {
        BlockingBus::wait_for_refresh(self)
    }

    async fn window(&mut self, area: Rectangle) -> Result<(), Self::Error> {
        pause().await;
        self.start(area);
        Ok(())
    }

    async fn pixels(&mut self, bytes: &[u8]) -> Result<(), Self::Error> {
        pause().await;
        pause().await;
        self.end(bytes)
    }
}

async fn pause() {
    let mut paused = false;
    poll_fn(|_| {
        if std::mem::replace(&mut paused, true) {
            Poll::Ready(())
        } else {
            Poll::Pending
        }
    })
    .await;
}

/// Gives up after so many polls.
fn run<F: Future>(future: F, polls: usize) -> Option<F::Output> {
    let (mut future, context) = (pin!(future), &mut Context::from_waker(Waker::noop()));
    (0..polls).find_map(|_| match future.as_mut().poll(context) {
        Poll::Ready(output) => Some(output),
        Poll::Pending => None,
    })
}

struct Rig<'a> {
    wire: Wire<'a>,
    renderer: Renderer<'static>,
    is_async: bool,
}

impl Rig<'_> {
    fn show(
        &mut self,
        streamer: &mut Streamer<'_>,
        step: i16,
    ) -> Result<Sent, StreamError<&'static str>> {
        let (scene, events) = (triangle(step), self.wire.events);
        let frame = self.renderer.frame(BACKGROUND, &scene);
        let over = |_: &mut smalti::output::Tile| events.borrow_mut().push(Event::Rendered);
        events.take();
        self.wire.windows.clear();
        match self.is_async {
            true => run(streamer.show(frame, &mut self.wire, |_| {}, over), 10_000).unwrap(),
            false => streamer.show_blocking(frame, &mut self.wire, |_| {}, over),
        }
    }
}

/// Runs a test on each kind of bus, for a panel of this size.
fn on_both(panel: Size, tile: Size, test: impl Fn(&mut Rig<'_>, Streamer<'static>)) {
    for is_async in [false, true] {
        let wire = Wire {
            size: panel,
            pixels: vec![STALE; (panel.width * panel.height) as usize],
            windows: Vec::new(),
            fails_at: None,
            events: &RefCell::default(),
        };
        let buffer = vec![0; 4 * (tile.width * tile.height) as usize];
        test(
            &mut Rig {
                wire,
                renderer: renderer(SIZE, tile),
                is_async,
            },
            Streamer::new(buffer.leak()),
        );
    }
}

fn hashes() -> &'static mut [u32] {
    vec![7; 15].leak()
}

#[test]
fn each_band_is_rendered_while_the_last_is_sent_after_one_refresh() {
    use Event::*;
    on_both(SIZE, Size::new(120, 40), |rig, mut streamer| {
        let sent = rig.show(&mut streamer, 0).unwrap();
        assert!(rig.wire.pixels == expected(SIZE, 0));
        assert_eq!(
            (sent.windows, sent.bytes, sent.stats.tiles),
            (3, 2 * 120 * 120, 3)
        );
        let overlapped = [Started, Rendered, Ended];
        let order = [
            &[Rendered, Refresh][..],
            &overlapped,
            &overlapped,
            &[Started, Ended],
        ];
        assert_eq!(*rig.wire.events.borrow(), order.concat());
        assert!(
            rig.wire
                .windows
                .is_sorted_by_key(|window| window.top_left.y)
        );
    });
}

#[test]
fn a_bus_without_dma_gets_every_tile() {
    struct Slow<'a, 'b>(&'a mut Wire<'b>);
    impl BlockingBus for Slow<'_, '_> {
        type Error = &'static str;
        fn send(
            &mut self,
            area: Rectangle,
            bytes: &[u8],
            _: impl FnOnce(),
        ) -> Result<(), Self::Error> {
            self.0.send(area, bytes, || {})
        }
    }
    on_both(SIZE, TILE, |rig, mut streamer| {
        let draws: [&dyn Renderable; 1] = [&triangle(0)];
        let frame = rig.renderer.frame(BACKGROUND, &draws);
        streamer
            .show_blocking(frame, &mut Slow(&mut rig.wire), |_| {}, |_| {})
            .unwrap();
        assert!(rig.wire.pixels == expected(SIZE, 0));
    });
}

#[test]
fn only_tiles_that_change_are_sent_again() {
    on_both(SIZE, TILE, |rig, streamer| {
        let mut streamer = streamer.skip_unchanged(hashes());
        let windows = [0, 0, 1, 5, 0].map(|step| {
            let sent = rig.show(&mut streamer, step).unwrap();
            assert!(rig.wire.pixels == expected(SIZE, step));
            sent.windows
        });
        assert!(matches!(windows, [15, 0, 1..8, 1..8, 1..8]), "{windows:?}");
        streamer.forget();
        assert_eq!(rig.show(&mut streamer, 0).unwrap().windows, 15);
    });
}

#[test]
fn the_frame_after_a_fault_is_whole() {
    on_both(SIZE, TILE, |rig, streamer| {
        let mut streamer = streamer.skip_unchanged(hashes());
        rig.show(&mut streamer, 0).unwrap();
        rig.wire.fails_at = Some(2);
        assert_eq!(rig.show(&mut streamer, 3), Err(StreamError::Bus("overrun")));
        streamer.only(Rectangle::zero());
        assert_eq!(rig.show(&mut streamer, 0).unwrap().windows, 15);
        assert!(rig.wire.pixels == expected(SIZE, 0));
    });
}

#[test]
fn the_frame_after_one_that_is_dropped_is_whole() {
    on_both(SIZE, TILE, |rig, streamer| {
        let mut streamer = streamer.skip_unchanged(hashes());
        rig.show(&mut streamer, 0).unwrap();
        let draws: [&dyn Renderable; 1] = [&triangle(3)];
        let frame = rig.renderer.frame(BACKGROUND, &draws);
        assert!(run(streamer.show(frame, &mut rig.wire, |_| {}, |_| {}), 4).is_none());
        assert_eq!(rig.show(&mut streamer, 0).unwrap().windows, 15);
    });
}

#[test]
fn a_round_panel_gets_all_that_it_shows_and_little_else() {
    for tile in [Size::new(12, 12), Size::new(120, 4), Size::new(7, 11)] {
        on_both(SIZE, tile, |rig, streamer| {
            let sent = rig.show(&mut streamer.round(), 0).unwrap();
            let screen = Rectangle::new(Point::zero(), SIZE).points();
            for ((at, ours), right) in screen.zip(&rig.wire.pixels).zip(expected(SIZE, 0)) {
                let nearest = |at: i32| f64::from((at - 60).max(59 - at));
                let shows = nearest(at.x).hypot(nearest(at.y)) < 60.0;
                assert!(
                    *ours == right || (*ours == STALE && !shows),
                    "{at} in {tile}"
                );
            }
            assert!(sent.bytes < 2 * 120 * 120 * 87 / 100, "{sent:?} in {tile}");
            assert_eq!(sent.stats.tiles, sent.windows);
        });
    }
}

#[test]
fn a_doubled_screen_lands_where_it_is_put() {
    let (panel, origin) = (Size::new(260, 250), Point::new(14, 6));
    on_both(panel, TILE, |rig, streamer| {
        rig.show(&mut streamer.doubled().at(origin), 1).unwrap();
        let (small, area) = (expected(SIZE, 1), Rectangle::new(origin, SIZE * 2));
        for (at, &pixel) in Rectangle::new(Point::zero(), panel)
            .points()
            .zip(&rig.wire.pixels)
        {
            let from = (at - origin) / 2;
            let right = if area.contains(at) {
                small[(120 * from.y + from.x) as usize]
            } else {
                STALE
            };
            assert_eq!(pixel, right, "{at}");
        }
    });
}

#[test]
fn a_dirty_box_is_grown_to_the_alignment() {
    on_both(SIZE, TILE, |rig, streamer| {
        let mut streamer = streamer.aligned(2);
        rig.show(&mut streamer, 0).unwrap();
        let dirty = Rectangle::new(Point::new(1, 1), Size::new(3, 3));
        assert_eq!(rig.show(streamer.only(dirty), 0).unwrap().stats.tiles, 1);
        assert_eq!(
            rig.wire.windows,
            [Rectangle::new(Point::zero(), Size::new(4, 4))]
        );

        rig.show(&mut streamer.round().aligned(8), 0).unwrap();
        for Rectangle { top_left, size } in &rig.wire.windows {
            let edges = [
                top_left.x as u32,
                top_left.y as u32,
                size.width,
                size.height,
            ];
            assert_eq!(edges.map(|edge| edge % 8), [0; 4]);
        }
    });
}

#[test]
fn a_tile_that_was_sent_in_part_is_sent_again() {
    on_both(SIZE, TILE, |rig, streamer| {
        let mut streamer = streamer.skip_unchanged(hashes());
        for back_to in [0, 2] {
            rig.show(&mut streamer, 0).unwrap();
            let dirty = Rectangle::new(Point::new(i32::MIN / 2, 50), Size::new(u32::MAX, 9));
            rig.show(streamer.only(dirty), 2).unwrap();
            let rows = 50 * 120..59 * 120;
            assert!(rig.wire.pixels[rows.clone()] == expected(SIZE, 2)[rows]);
            assert!(rig.wire.pixels[..50 * 120] == expected(SIZE, 0)[..50 * 120]);
            rig.show(&mut streamer, back_to).unwrap();
            assert!(rig.wire.pixels == expected(SIZE, back_to));
        }
    });
}

#[test]
fn a_streamer_names_what_it_lacks() {
    on_both(SIZE, TILE, |rig, streamer| {
        let buffer = &mut [0; 40 * 24];
        assert_eq!(
            rig.show(&mut Streamer::new(buffer).doubled(), 0),
            Err(StreamError::Buffer {
                minimum: 4 * 40 * 24
            })
        );
        assert_eq!(
            rig.show(&mut Streamer::new(buffer).aligned(16), 0),
            Err(StreamError::Alignment)
        );
        assert_eq!(
            rig.show(&mut streamer.skip_unchanged(vec![0; 14].leak()), 0),
            Err(StreamError::Hashes { minimum: 15 })
        );
        assert!(rig.wire.windows.is_empty());
    });
}
