//! Blending on an RGB565 target, and premultiplied filtering.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use smalti::materials::{Textured, VertexColor};
use smalti::state::{
    Additive, AlphaBlend, Blend, Blending, Equation, Factor, Multiply, Premultiplied,
};
use smalti::texture::{Bilinear, Sampler, Texture, Wrap};
use smalti::{Draw, Rgba};
use smalti_tests::picture::narrow;

use crate::stage::{FLAT, Shot, TILE, channels, panel, seeds, whole_screen};

/// `formula` takes a channel of the source and of the destination, and alpha: each 0 to 1.
fn assert_follows(blend: impl Blend, formula: fn(f64, f64, f64) -> f64) {
    let data = panel([1.0, 0.0], [9.0, 2.0]);
    for (seed, mut dice) in seeds(200) {
        let any = dice.rng.u8(..);
        let alpha = dice.pick(&[0, 255, any, any, any]);
        let mut channel = |bits: u8| dice.rng.u8(..1 << bits);
        let [front, behind] =
            [(); 2].map(|()| Rgba::from(Rgb565::new(channel(5), channel(6), channel(5))));
        let colors = [Rgba { a: alpha, ..front }; 4];
        let mesh = data.mesh().with_colors(&colors).unwrap();
        // One colour is blended a span at a time, and any other shader a pixel at a time.
        let spans = Draw::new(&mesh, &FLAT, colors[0]).blend(blend);
        let single = Draw::new(&mesh, &FLAT, VertexColor).blend(blend);
        let shot = Shot::tiled::<Rgb565>((TILE, 0), behind, &[&spans]);
        shot.assert_same(
            "spans",
            &Shot::tiled::<Rgb565>((TILE, 0), behind, &[&single]),
        );
        assert_eq!([shot.color((0, 0)), shot.color((10, 1))], [behind; 2]);
        let [ours, front, behind] = [shot.color((5, 1)), front, behind].map(channels);
        for (i, steps) in [31.0, 63.0, 31.0].into_iter().enumerate() {
            let exact = formula(
                front[i] / 255.0,
                behind[i] / 255.0,
                f64::from(alpha) / 255.0,
            );
            // A step of the channel, half a step of alpha's 32, and one of 255 for widening.
            let allowance = 1.0 / steps + 1.0 / 64.0 + 1.0 / 255.0;
            let error = ours[i] / 255.0 - exact.min(1.0);
            assert!(
                error.abs() <= allowance,
                "seed {seed}: {ours:?} is {error} off"
            );
        }
    }
}

#[test]
fn rgb565_presets_follow_their_formulas() {
    assert_follows(AlphaBlend, |src, dst, alpha| {
        src * alpha + dst * (1.0 - alpha)
    });
    assert_follows(Premultiplied, |src, dst, alpha| src + dst * (1.0 - alpha));
    assert_follows(Additive, |src, dst, alpha| src * alpha + dst);
    assert_follows(Multiply, |src, dst, _| src * dst);
}

/// Mesa judges the eight-bit result.
#[test]
fn any_blend_and_mask_on_rgb565_is_the_eight_bit_result_narrowed() {
    use Equation::*;
    use Factor::*;
    let factors = [
        Zero,
        One,
        SrcColor,
        OneMinusSrcColor,
        DstColor,
        OneMinusDstColor,
        SrcAlpha,
        OneMinusSrcAlpha,
        DstAlpha,
        OneMinusDstAlpha,
        ConstantColor,
        OneMinusConstantColor,
        ConstantAlpha,
        OneMinusConstantAlpha,
        SrcAlphaSaturate,
    ];
    let data = panel([0.0, 0.0], [2.0, 2.0]);
    let mesh = data.mesh();
    for (seed, mut dice) in seeds(400) {
        let [front, constant, behind]: [Rgba; 3] =
            [(); 3].map(|()| bytemuck::cast(dice.rng.u32(..)));
        let behind = Rgba::from(Rgb565::new(behind.r, behind.g, behind.b));
        let equation = dice.pick(&[Add, Subtract, ReverseSubtract, Min, Max]);
        let blend = Blending::new(dice.pick(&factors), dice.pick(&factors))
            .equations(equation, equation)
            .constant(constant);
        let draw = Draw::new(&mesh, &FLAT, front)
            .blend(blend)
            .color_mask([(); 4].map(|()| dice.rng.u8(..4) > 0));
        let [ours, full] = [
            Shot::tiled::<Rgb565>((TILE, 0), behind, &[&draw]),
            Shot::tiled::<Rgba>((TILE, 0), behind, &[&draw]),
        ]
        .map(|shot| shot.color((1, 1)))
        .map(|Rgba { r, g, b, .. }| narrow([r, g, b]));
        assert_eq!(ours, full, "seed {seed}");
    }
}

#[test]
fn premultiplied_texels_filter_with_no_dark_fringe() {
    // Red beside a clear green, over white: red must stay full, and no green may leak.
    let straight = [Rgba::rgb(255, 0, 0), Rgba::new(0, 90, 0, 0)];
    let (premultiplied, data) = (straight.map(Rgba::premultiplied), whole_screen());
    let [straight, premultiplied] = [&straight, &premultiplied].map(|texels| {
        let sampler = Sampler::new(Texture::rgba(texels, Size::new(2, 1)).unwrap());
        Textured::new(sampler.filter(Bilinear).wrap(Wrap::Clamp))
    });
    let mesh = data.mesh();
    let darkest = |shot: &Shot| shot.colors.iter().map(|it| it.r).min().unwrap();

    let draw = Draw::new(&mesh, &FLAT, premultiplied).blend(Premultiplied);
    let shot = Shot::over::<Rgba>(Rgba::WHITE, &[&draw]);
    assert_eq!(darkest(&shot), 255);
    assert!(shot.colors.iter().all(|it| it.g == it.b));
    assert!(shot.color((64, 0)).g.abs_diff(130) <= 1);
    // Colour and alpha are each cut to 32 steps, which may lose one of them.
    assert!(darkest(&Shot::over::<Rgb565>(Rgba::WHITE, &[&draw])) >= 247);

    let fringed = Draw::new(&mesh, &FLAT, straight).blend(AlphaBlend);
    assert!(darkest(&Shot::over::<Rgba>(Rgba::WHITE, &[&fringed])) < 200);
}
