//! Texture-space shading, and the light maps that it bakes.

use embedded_graphics::geometry::Size;
use glam::{DAffine3, DVec3};
use smalti::effects::TextureSpace;
use smalti::materials::{Highlight, Light, LightMap, Product, Shaded};
use smalti::target::WithApron;
use smalti::texture::{Bilinear, Texture};
use smalti::{
    Draw, Error, Fragment, I16F16, Placement, Renderer, Rgba, Shader, Vec2, Vec3, Vertex, scalar,
};
use smalti_tests::picture::{Picture, lit_pixels};

use crate::casting::{Extremes, Grid, Sheet, View, fixed, poses, transform, views};
use crate::stage::{CAMERA, SIZE, greatest_difference, in_any_tiles, render};

const ATLAS: Size = Size::new(150, 111);
/// What no light gives, so that any of it in a picture is a seam.
const UNTOUCHED: Rgba = Rgba::rgb(0, 255, 0);
const MEMORY: usize = 28 * 1024;

static LIGHTS: [Light; 2] = [
    Light::point(Vec3::ints(1, 1, 2)).color(Rgba::rgb(200, 90, 40)),
    Light::directional(Vec3::ints(-2, -1, 2)).color(Rgba::rgb(20, 50, 180)),
];

/// Draws only the front, which every chart must count as.
#[derive(Clone)]
struct Front<S>(S);

impl<S: Shader> Shader for Front<S> {
    type Varyings = S::Varyings;
    type Color = S::Color;

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.0.prepare(placement);
    }

    fn varyings(&self, vertex: &Vertex) -> S::Varyings {
        self.0.varyings(vertex)
    }

    fn fragment(&self, fragment: &Fragment<S::Varyings>) -> Option<S::Color> {
        self.0.fragment(fragment).filter(|_| fragment.front_facing)
    }
}

fn lit(paint: Rgba, gleam: Rgba) -> impl Shader {
    let shaded = Shaded::new(paint, Rgba::rgb(30, 30, 30), &LIGHTS);
    Front(
        shaded
            .highlight(Highlight::blinn_phong(gleam, scalar(8.0)))
            .per_pixel(),
    )
}

/// A sheet cut along its diagonal, with coordinates for two charts that lie apart and askew. One is mirrored.
fn cut() -> (Grid, Vec<Vec2>) {
    let whole = Sheet::new(0.4, DAffine3::IDENTITY).grid(8);
    let (mut grid, mut uvs) = (Grid::default(), Vec::new());
    for triangle in &whole.triangles {
        let corners = triangle.map(usize::from);
        let lean: I16F16 = corners
            .iter()
            .map(|&i| whole.uvs[i].x - whole.uvs[i].y)
            .sum();
        grid.triangles
            .push([0, 1, 2].map(|corner| uvs.len() as u16 + corner));
        for i in corners {
            grid.positions.push(whole.positions[i]);
            grid.normals.push(whole.normals[i]);
            grid.uvs.push(whole.uvs[i]);
            let [u, v]: [f32; 2] = [whole.uvs[i].x.to_num(), whole.uvs[i].y.to_num()];
            uvs.push(match lean > 0 {
                true => Vec2::from_f32(0.2 + 0.75 * u, 0.03 + 0.7 * v + 0.05 * u),
                false => Vec2::from_f32(0.78 - 0.75 * v, 0.97 - 0.7 * u - 0.04 * (1.0 - v)),
            });
        }
    }
    (grid, uvs)
}

fn bake(
    space: TextureSpace,
    grid: &Grid,
    place: Placement,
    colors: [Rgba; 2],
    bytes: usize,
) -> Vec<Rgba> {
    let mut texels = vec![UNTOUCHED; space.texels()];
    bake_into(space, (grid, place), colors, &mut texels, bytes).unwrap();
    texels
}

fn bake_into(
    space: TextureSpace,
    (grid, place): (&Grid, Placement),
    [paint, gleam]: [Rgba; 2],
    texels: &mut [Rgba],
    bytes: usize,
) -> Result<(), Error> {
    space.render::<Rgba>(
        &grid.mesh(),
        place,
        lit(paint, gleam),
        texels,
        &mut vec![0; bytes],
    )
}

fn mapped(grid: &Grid, place: Placement, paint: Rgba, texels: &[Rgba], uvs: &[Vec2]) -> Picture {
    let map = LightMap::new(Texture::rgba(texels, ATLAS).unwrap()).filter(Bilinear);
    let shader = Product::new(paint, map.with_uvs(uvs));
    in_any_tiles::<Rgba>(
        SIZE,
        Rgba::BLACK,
        &[&Draw::new(&grid.mesh(), place, shader)],
    )
}

#[track_caller]
fn assert_matches_direct(
    picture: &Picture,
    grid: &Grid,
    place: Placement,
    [paint, gleam]: [Rgba; 2],
) {
    let mesh = grid.mesh();
    let direct = Draw::new(&mesh, place, lit(paint, gleam));
    let direct = render::<Rgba>(SIZE, None, Rgba::BLACK, &[&direct]);
    let difference = greatest_difference(picture, &direct);
    assert!(lit_pixels(&direct) > 400 && difference <= 4, "{difference}");
}

#[test]
fn a_baked_light_map_matches_direct_light_from_any_camera_with_no_seam() {
    let (grid, own) = cut();
    let (paint, white) = (Rgba::rgb(240, 200, 160), [Rgba::WHITE, Rgba::BLACK]);
    for (pose, uvs) in poses()
        .map(transform)
        .into_iter()
        .zip([&own[..], &[], &own])
    {
        let space = match uvs {
            [] => TextureSpace::new(ATLAS),
            own => TextureSpace::new(ATLAS).with_uvs(own),
        };
        let texels = bake(space, &grid, CAMERA.place(pose), white, MEMORY);
        for camera in views().iter().map(View::camera) {
            let picture = mapped(&grid, camera.place(pose), paint, &texels, uvs);
            assert_matches_direct(&picture, &grid, camera.place(pose), [paint, Rgba::BLACK]);
        }
    }
}

#[test]
fn a_surface_shaded_in_texture_space_matches_the_directly_shaded_one_with_its_highlight() {
    let (grid, uvs) = cut();
    let colors = [Rgba::rgb(120, 150, 170), Rgba::rgb(150, 150, 150)];
    let space = TextureSpace::new(ATLAS).with_uvs(&uvs);
    for camera in views().iter().map(View::camera) {
        let place = camera.place(transform(poses()[2]));
        let texels = bake(space, &grid, place, colors, MEMORY);
        let picture = mapped(&grid, place, Rgba::WHITE, &texels, &uvs);
        assert_matches_direct(&picture, &grid, place, colors);
    }
}

#[test]
fn parts_and_memory_change_no_texel_and_the_rest_is_left_alone() {
    let ((grid, uvs), place) = (cut(), Placement::from(&CAMERA));
    let (space, colors) = (TextureSpace::new(ATLAS).with_uvs(&uvs), [Rgba::WHITE; 2]);
    let whole = bake(space, &grid, place, colors, 200_000);
    let untouched = whole.iter().filter(|&&texel| texel == UNTOUCHED).count();
    assert!((whole.len() / 4..whole.len() / 2).contains(&untouched));
    let least = Renderer::<WithApron<2, Rgba>>::minimum_for_target(Size::new_equal(8));
    assert!(whole == bake(space, &grid, place, colors, least));
    for parts in [0, 7] {
        let mut texels = vec![UNTOUCHED; space.texels()];
        let count = parts.max(1);
        for number in 0..count {
            let part = space.part(number + 5 * parts, parts);
            bake_into(part, (&grid, place), colors, &mut texels, MEMORY).unwrap();
            let done = (ATLAS.height * (number + 1) / count * ATLAS.width) as usize;
            assert!(texels[..done] == whole[..done]);
            assert!(texels[done..].iter().all(|&texel| texel == UNTOUCHED));
        }
    }
}

#[test]
fn a_mesh_far_from_its_origin_fills_its_texture() {
    let mut grid = Sheet::new(0.4, DAffine3::IDENTITY).grid(2);
    for far in [DVec3::splat(32_766.0), DVec3::splat(-32_766.0)] {
        let far = fixed(far);
        let mut moved = grid.clone();
        moved.positions.iter_mut().for_each(|it| *it += far);
        let space = TextureSpace::new(Size::new(1024, 8));
        let texels = bake(space, &moved, (&CAMERA).into(), [Rgba::WHITE; 2], MEMORY);
        assert!(!texels.contains(&UNTOUCHED));
    }
    grid.triangles.clear();
    let texels = bake(
        TextureSpace::new(ATLAS),
        &grid,
        (&CAMERA).into(),
        [Rgba::WHITE; 2],
        MEMORY,
    );
    assert!(texels.iter().all(|&texel| texel == UNTOUCHED));
}

#[test]
fn a_wrong_size_buffer_coordinates_or_memory_is_refused() {
    let (grid, uvs) = cut();
    let bake = |space, texels, bytes| {
        let texels = &mut vec![UNTOUCHED; texels];
        bake_into(
            space,
            (&grid, (&CAMERA).into()),
            [Rgba::WHITE; 2],
            texels,
            bytes,
        )
    };
    let space = TextureSpace::new(Size::new(5, 4));
    let (given, expected) = (19, 20);
    assert_eq!(
        bake(space, 19, MEMORY),
        Err(Error::ImageSize { given, expected })
    );
    let (given, expected) = (3, uvs.len());
    let short = Err(Error::AttributeLength { given, expected });
    assert_eq!(bake(space.with_uvs(&uvs[..3]), 20, MEMORY), short);
    assert!(matches!(bake(space, 20, 9), Err(Error::Memory { .. })));
    for size in [Size::zero(), Size::new_equal(u32::MAX)] {
        assert_eq!(
            bake(TextureSpace::new(size), 0, MEMORY),
            Err(Error::ScreenSize)
        );
    }
}

#[test]
fn extreme_coordinates_and_parts_are_shaded() {
    let (mut any, mut drawn) = (Extremes::new(3), 0);
    for round in 0..300 {
        let (grid, pose, camera) = (any.grid(), any.transform(), any.camera());
        let uvs = [0; 9].map(|_| Vec2::new(any.number(), any.number()));
        let size = [Size::new(1, 1), Size::new(1024, 1), Size::new(9, 12)][round % 3];
        let parts = [1, 2, u32::MAX, 1][round % 4];
        let space = TextureSpace::new(size)
            .with_uvs(&uvs)
            .part(u32::MAX - 1, parts);
        let texels = bake(space, &grid, camera.place(pose), [Rgba::WHITE; 2], MEMORY);
        drawn += usize::from(texels.iter().any(|&texel| texel != UNTOUCHED));
    }
    assert!(drawn > 40, "{drawn}");
}
