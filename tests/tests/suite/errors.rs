//! What cannot be drawn is refused when it is made, with an error that says why.

use std::convert::Infallible;

use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use smalti::geometry::{Indices, Triangles};
use smalti::texture::Texture;
use smalti::{Camera, Draw, Error, I16F16, Mesh, Renderer, Rgba, Vec2, Vec3};
use smalti_tests::picture::{Setup, lit_pixels};

const CORNERS: [Vec3; 3] = [
    Vec3::ints(-2, -2, -1),
    Vec3::ints(2, -2, -1),
    Vec3::ints(-2, 2, -1),
];
const CAMERA: Camera = Camera::orthographic(I16F16::lit("2"));

#[test]
fn an_index_past_the_vertices_is_named() {
    let error = Some(Error::Index { place: 5 });
    assert_eq!(Mesh::new(&CORNERS, &[[0, 1, 2], [0, 1, 3]]).err(), error);
    assert_eq!(
        Mesh::triangles(
            &CORNERS,
            Triangles::List,
            Indices::U32(&[0, 1, 2, 1, 2, 65_536])
        )
        .err(),
        error
    );
    assert_eq!(
        Mesh::new(&[], &[[0; 3]]).err(),
        Some(Error::Index { place: 0 })
    );
}

#[test]
fn an_attribute_has_one_element_for_each_position() {
    let mesh = Mesh::new(&CORNERS, &[[0, 1, 2]]).unwrap();
    for given in [0, 2, 4] {
        let error = Some(Error::AttributeLength { given, expected: 3 });
        assert_eq!(mesh.with_normals(&[Vec3::Z; 4][..given]).err(), error);
        assert_eq!(mesh.with_uvs(&[Vec2::ZERO; 4][..given]).err(), error);
        assert_eq!(mesh.with_colors(&[Rgba::WHITE; 4][..given]).err(), error);
    }
}

#[test]
fn texture_coordinates_stop_just_short_of_1024() {
    let mesh = Mesh::new(&CORNERS, &[[0, 1, 2]]).unwrap();
    let refusal = |uv| mesh.with_uvs(&[Vec2::ZERO, Vec2::ZERO, uv]).err();
    let most = I16F16::from_num(1024) - I16F16::DELTA;
    assert_eq!(refusal(Vec2::new(most, -most)), None);
    for uv in [
        Vec2::ints(1024, 0),
        Vec2::ints(0, -1024),
        Vec2::ints(i16::MIN, 0),
    ] {
        assert_eq!(refusal(uv), Some(Error::UvRange { vertex: 2 }));
    }
}

#[test]
fn a_textures_sides_are_1_to_4096() {
    let refusal = |width, height| Texture::rgb565(&[0; 4096], Size::new(width, height)).err();
    assert_eq!((refusal(4096, 1), refusal(1, 4096)), (None, None));
    for (width, height) in [(0, 1), (1, 0), (4097, 1), (1, 4097), (u32::MAX, u32::MAX)] {
        assert_eq!(refusal(width, height), Some(Error::TextureSize));
    }
}

#[test]
fn a_texture_has_one_level_or_all_of_them() {
    for given in 0..50 {
        let levels =
            Texture::rgba(&[Rgba::WHITE; 50][..given], Size::new(5, 7)).map(|it| it.levels());
        // 5x7, 2x3 and 1x1.
        let expected = match given {
            35 => Ok(1),
            42 => Ok(3),
            _ => Err(Error::TexelCount {
                given,
                expected: 35,
            }),
        };
        assert_eq!(levels, expected);
    }
}

#[test]
fn a_screens_sides_are_1_to_1024_and_a_tiles_at_least_1() {
    let (mut memory, small) = ([0; 8192], Size::new(8, 8));
    for size in [(0, 1), (1, 0), (1025, 1), (1, 1025), (u32::MAX, u32::MAX)].map(Size::from) {
        assert_eq!(
            Renderer::new(size, &mut memory).err(),
            Some(Error::ScreenSize)
        );
        assert_eq!(
            Renderer::with_tile(size, small, &mut memory).err(),
            Some(Error::ScreenSize)
        );
    }
    for tile in [Size::new(0, 8), Size::new(8, 0)] {
        assert_eq!(
            Renderer::with_tile(small, tile, &mut memory).err(),
            Some(Error::TileSize)
        );
    }
}

#[test]
fn the_message_for_too_little_memory_gives_the_minimum() {
    let size = Size::new(16, 16);
    let message = Renderer::with_tile(size, size, &mut [0; 9])
        .err()
        .unwrap()
        .to_string();
    assert!(
        message.contains(&Renderer::minimum_memory(size).to_string()),
        "{message}"
    );
}

#[test]
fn empty_meshes_and_frames_leave_the_background() {
    let setup = Setup::new(Size::new(9, 9));
    assert_eq!(lit_pixels(&setup.draw(&[])), 0);
    for mesh in [
        Mesh::new(&[], &[]),
        Mesh::new(&CORNERS, &[]),
        Mesh::new(&CORNERS, &[[0, 0, 1]]),
    ] {
        let mesh = mesh.unwrap();
        assert_eq!(
            lit_pixels(&setup.draw(&[&Draw::new(&mesh, &CAMERA, Rgba::WHITE)])),
            0
        );
    }
}

/// Fails on the pixel after its last.
struct Failing(usize);

impl OriginDimensions for Failing {
    fn size(&self) -> Size {
        Size::new(4, 4)
    }
}

impl DrawTarget for Failing {
    type Color = Rgb565;
    type Error = &'static str;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Self::Error> {
        self.0 = self
            .0
            .checked_sub(pixels.into_iter().count())
            .ok_or("unplugged")?;
        Ok(())
    }
}

#[test]
fn a_displays_error_ends_the_frame_and_the_next_is_whole() -> Result<(), Infallible> {
    let mesh = Mesh::new(&CORNERS, &[[0, 1, 2]]).unwrap();
    let scene = Draw::new(&mesh, &CAMERA, Rgb565::RED);
    let mut memory = [0; 8192];
    let mut renderer = Renderer::with_tile(Size::new(4, 4), Size::new(3, 2), &mut memory).unwrap();
    assert_eq!(
        renderer
            .frame(Rgb565::BLUE, &scene)
            .draw_to(&mut Failing(7)),
        Err("unplugged")
    );

    let mut display = MockDisplay::<Rgb565>::new();
    let stats = renderer.frame(Rgb565::BLUE, &scene).draw_to(&mut display)?;
    // The diagonal is a right edge, so the pixels on it are left out.
    display.assert_pattern(&["BBBB", "RBBB", "RRBB", "RRRB"]);
    assert_eq!(stats.tiles, 4);
    Ok(())
}
