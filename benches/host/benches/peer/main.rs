//! One frame of each scene into a framebuffer, by Smalti and by embedded-3dgfx.

mod driver;

use std::{hint::black_box, path::Path};

use criterion::{Criterion, criterion_group, criterion_main};
use embedded_graphics_core::{pixelcolor::Rgb565, prelude::*};
use smalti::{Model, Renderer};

const SIZE: Size = Size::new(320, 240);
const PIXELS: usize = (SIZE.width * SIZE.height) as usize;

/// The peer drops lit triangles that leave the screen, as in `room` and `terrain`, and has no
/// blended material for `glass`.
const SCENES: [&str; 4] = ["cube", "knot", "globe", "dense"];

fn frames(criterion: &mut Criterion) {
    for name in SCENES {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../scenes/{name}.glb"));
        let baked = smalti_bake::Options::new()
            .bake(&path)
            .expect("a benchmark scene");
        let (model, mut memory) = (baked.model(), vec![0; 28 * 1024]);
        let scene = smalti_tests::glb::read(&path);
        let geometry = driver::Arrays::of(&scene);
        let mut peer = driver::Peer::new(&scene, &geometry);

        let (mut ours, mut theirs) = (vec![0; PIXELS], vec![0; PIXELS]);
        draw(&model, &mut memory, &mut ours);
        peer.draw(&mut theirs);
        assert_same_outline(name, &ours, &theirs);

        let mut group = criterion.benchmark_group(name);
        group.bench_function("smalti", |bencher| {
            bencher.iter(|| draw(black_box(&model), &mut memory, black_box(&mut ours)));
        });
        group.bench_function("embedded-3dgfx", |bencher| {
            bencher.iter(|| black_box(&mut peer).draw(black_box(&mut theirs)));
        });
        group.finish();
    }
}

fn draw(model: &Model, memory: &mut [u8], screen: &mut [u16]) {
    let camera = model.fit_depth(model.camera(), SIZE);
    let mut renderer = Renderer::new(SIZE, memory).expect("enough memory");
    let drawn = renderer
        .frame(Rgb565::BLACK, &model.draw(&camera))
        .render_to(screen);
    drawn.expect("a screen of the renderer's size");
}

/// Their lighting and fill rules differ, but a time means nothing unless both drew the shape.
fn assert_same_outline(name: &str, ours: &[u16], theirs: &[u16]) {
    let covered = ours.iter().filter(|&&pixel| pixel != 0).count();
    let pairs = ours.iter().zip(theirs);
    let differing = pairs.filter(|&(&a, &b)| (a == 0) != (b == 0)).count();
    println!("{name}: Smalti covers {covered} pixels, and the peer differs in {differing}");
    assert!(20 * differing < covered, "the two drew different shapes");
}

criterion_group!(benches, frames);
criterion_main!(benches);
