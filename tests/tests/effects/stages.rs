//! Users' own stages, aprons, attachments and light beyond white.

use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::primitives::Rectangle;
use glam::DVec3;
use image::Rgb;
use smalti::cull::SkipHidden;
use smalti::effects::{Buffers, Filter, PixelRef, Post, Stage, ToneCurve, ToneMap};
use smalti::geometry::{Stroke, Wireframe};
use smalti::materials::VertexColor;
use smalti::state::{Additive, AlphaBlend};
use smalti::target::{Hdr, WithApron, WithAttachments};
use smalti::{
    Affine, Angle, Draw, Fragment, I16F16, Radiance, Renderable, Rgba, Shader, Vec3, Vertex,
    Windowed, scalar,
};
use smalti_tests::picture::{Picture, assert_identical, lit_pixels};
use smalti_tests::scene::{self, Material, shapes};
use smalti_tests::slices;

use crate::stage::{CAMERA, SIZE, in_any_tiles, render, square};

/// Takes the colour from so far away.
struct Shift(i16, i16);

impl Filter<u16> for Shift {
    type Color = Rgb565;

    const REACH: u32 = 3;

    fn color(&self, pixel: PixelRef<'_, u16>) -> Option<Rgb565> {
        Some(pixel.beside(self.0, self.1).color())
    }
}

fn shifted(picture: &Picture, right: i32, down: i32) -> Picture {
    let (width, height) = picture.dimensions();
    Picture::from_fn(width, height, |x, y| {
        picture[(
            x.saturating_add_signed(right).min(width - 1),
            y.saturating_add_signed(down).min(height - 1),
        )]
    })
}

#[test]
fn filters_read_across_tiles_as_far_as_the_apron_and_the_screen_go() {
    let mut ball = scene::Draw::new(shapes::sphere(30), Material::default());
    for vertex in &mut std::rc::Rc::make_mut(&mut ball.mesh).vertices {
        let [r, g, b] = (vertex.position * DVec3::splat(900.0))
            .to_array()
            .map(|it| it as i32 as u8);
        vertex.color = [r, g, b, 255];
    }
    let (buffers, frame) = (slices::Buffers::new(&ball), square());
    let (mesh, wires) = (buffers.mesh(), Wireframe::new(&frame, Stroke::THIN));
    let place = |size| {
        CAMERA.place(
            Affine::IDENTITY
                .scale(scalar(size))
                .rotate_z(Angle::degrees(10)),
        )
    };
    let scene = (
        Draw::new(&mesh, place(1.5), VertexColor),
        Draw::new(&wires, place(1.7), VertexColor),
    );
    let plain = render::<Rgb565>(SIZE, None, Rgba::BLACK, &[&scene]);
    assert!(lit_pixels(&plain) > 2000);

    let check = |draws: &[&dyn Renderable<WithApron<5>>], expected: &Picture| {
        assert_identical(
            "filtered",
            expected,
            &in_any_tiles(SIZE, Rgba::BLACK, draws),
        );
    };
    check(&[&scene], &plain);
    let (area, moved) = (
        Rectangle::new(Point::new(9, 11), Size::new(30, 20)),
        shifted(&plain, 2, 2),
    );
    let patched = Picture::from_fn(SIZE.width, SIZE.height, |x, y| {
        let source = if area.contains(Point::new(x as i32, y as i32)) {
            &moved
        } else {
            &plain
        };
        source[(x, y)]
    });
    check(
        &[&scene, &Windowed::new(Post::new(Shift(2, 2))).scissor(area)],
        &patched,
    );
    check(
        &[&SkipHidden::new(&scene), &Post::new(Shift(-3, 2))],
        &shifted(&plain, -3, 2),
    );
    // The first is held to its reach, and the second to what is left of the apron.
    check(
        &[&scene, &Post::new(Shift(9, -9)), &Post::new(Shift(3, 1))],
        &shifted(&shifted(&plain, 3, -3), 2, 1),
    );
}

#[derive(Clone)]
struct Numbered(u32);

impl Shader for Numbered {
    type Varyings = ();
    type Color = Rgba;

    fn varyings(&self, _: &Vertex) {}

    fn fragment(&self, _: &Fragment<()>) -> Option<Rgba> {
        Some(Rgba::WHITE)
    }

    fn attach(&self, fragment: &Fragment<()>, words: &mut [u32]) {
        words.copy_from_slice(&[self.0, fragment.position.x as u32]);
    }
}

#[test]
fn attachments_hold_what_the_nearest_opaque_fragment_left() {
    type Target = WithAttachments<2, Rgba>;
    let mesh = square();
    let place = |degrees| CAMERA.place(Affine::IDENTITY.rotate_y(Angle::degrees(degrees)));
    let numbered = [(100, 40), (200, -40)]
        .map(|(number, turn)| Draw::new(&mesh, place(turn), Numbered(number)));
    let glass = Draw::new(
        &mesh,
        CAMERA.place(Affine::IDENTITY.translate(Vec3::Z)),
        Numbered(7),
    )
    .blend(AlphaBlend);
    let show = Stage::new(
        |Buffers {
             pixels, surfaces, ..
         }: Buffers<'_, Rgba>| {
            for (index, pixel) in pixels.iter_mut().enumerate() {
                let words = surfaces.attachments(index);
                *pixel = Rgba::rgb(
                    words[0] as u8,
                    words[1] as u8,
                    (surfaces.depth(index) < 1).into(),
                );
            }
        },
    );
    let picture = in_any_tiles::<Target>(SIZE, Rgba::WHITE, &[&numbered, &glass, &show]);
    assert_eq!(
        [5, 28, 42].map(|x| picture[(x, 25)].0),
        [[0; 3], [100, 28, 1], [200, 42, 1]]
    );
}

fn encoded(linear: f64) -> f64 {
    255.0
        * match linear.min(1.0) {
            dark @ ..0.0031308 => 12.92 * dark,
            light => 1.055 * light.powf(1.0 / 2.4) - 0.055,
        }
}

#[test]
fn light_adds_beyond_white_and_is_exposed_mapped_and_encoded() {
    let mesh = square();
    type Exact = fn(f64) -> f64;
    let curves: [(_, Exact); 3] = [
        (ToneCurve::Clamp, |x| x),
        (ToneCurve::Reinhard, |x| x / (1.0 + x)),
        (ToneCurve::Filmic, |x| {
            x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14)
        }),
    ];
    let light = |x: i32| [1.0, 0.3, 0.01].map(|share| share * 1.17f64.powi(x - 48));
    let ramp = Post::new(|pixel: PixelRef<'_, Hdr>| {
        Radiance::new(light(pixel.position().x).map(I16F16::from_num))
    });
    let glow = Draw::new(
        &mesh,
        CAMERA.place(Affine::IDENTITY.scale(scalar(9.0))),
        Rgba::rgb(0, 188, 0),
    )
    .blend(Additive);
    for ((curve, exact), exposure) in curves.into_iter().flat_map(|it| [(it, 0.1), (it, 1.5)]) {
        let map = Post::new(ToneMap::new(curve, I16F16::from_num(exposure)));
        let picture = in_any_tiles::<Hdr>(SIZE, Rgba::BLACK, &[&ramp, &glow, &glow, &map]);
        for (x, _, Rgb(actual)) in picture.enumerate_pixels() {
            // 188 is half of white's light.
            for ((light, added), actual) in light(x as i32)
                .into_iter()
                .zip([0.0, 2.0 * 0.5029, 0.0])
                .zip(actual)
            {
                let expected = encoded(exact((light + added) * exposure));
                assert!(
                    (f64::from(*actual) - expected).abs() <= 2.0,
                    "{curve:?} of {light} is {actual}, not {expected}"
                );
            }
        }
    }
}
