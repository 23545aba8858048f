//! No input panics, overflows or hangs, and even nonsense is the same nonsense in any tiles.

use embedded_graphics::prelude::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use smalti::fixed::types::{I2F30, I12F20, U0F32};
use smalti::geometry::{Deformed, VertexShader};
use smalti::materials::{Lit, Sun, Textured, VertexColor};
use smalti::state::{AlphaBlend, Cull};
use smalti::texture::{Sampler, Texture, Trilinear, Uv, Wrap};
use smalti::{
    Affine, Angle, Camera, Draw, Fragment, I16F16, Mat3, Mesh, Model, NormalMatrix, Quat,
    Renderable, Rgba, Shader, Vec2, Vec3, Vertex,
};
use smalti_tests::picture::{Setup, assert_identical};
use smalti_tests::random::seeded;
use smalti_tests::stored;

fn bits() -> impl Strategy<Value = i32> {
    prop_oneof![
        select(
            &[
                i32::MIN,
                i32::MIN + 1,
                -1,
                0,
                1,
                1 << 16,
                1 << 30,
                i32::MAX - 1,
                i32::MAX
            ][..]
        ),
        (any::<i32>(), 0..32).prop_map(|(bits, shift)| bits >> shift),
        -3 << 16..3 << 16,
    ]
}

fn number() -> impl Strategy<Value = I16F16> {
    bits().prop_map(I16F16::from_bits)
}

fn vector() -> BoxedStrategy<Vec3> {
    (number(), number(), number())
        .prop_map(|(x, y, z)| Vec3::new(x, y, z))
        .boxed()
}

/// Within three units of the origin, so that much of what is drawn reaches the screen.
fn nearby() -> BoxedStrategy<Vec3> {
    let number = || (-3 << 16..3 << 16).prop_map(I16F16::from_bits);
    (number(), number(), number())
        .prop_map(|(x, y, z)| Vec3::new(x, y, z))
        .boxed()
}

fn angle() -> impl Strategy<Value = Angle> {
    prop_oneof![
        select(&[0, 1, 179, 180, 181, 359, 360][..]).prop_map(Angle::degrees),
        bits().prop_map(|bits| Angle::from_turns(U0F32::from_bits(bits as u32))),
        (bits(), bits()).prop_map(|(steps, per_turn)| Angle::fraction(steps, per_turn as u32)),
        any::<u32>().prop_map(|bits| Angle::radians(f32::from_bits(bits))),
    ]
}

fn rotation() -> BoxedStrategy<Quat> {
    prop_oneof![
        [bits(), bits(), bits(), bits()].prop_map(|it| Quat::from_xyzw(it.map(I2F30::from_bits))),
        (vector(), angle()).prop_map(|(axis, angle)| Quat::from_axis_angle(axis, angle)),
        any::<[u32; 4]>().prop_map(|it| {
            let [x, y, z, w] = it.map(f32::from_bits);
            Quat::from_f32(x, y, z, w)
        }),
    ]
    .boxed()
}

fn transform() -> BoxedStrategy<Affine> {
    let identity = Affine::IDENTITY;
    let step = prop_oneof![
        vector().prop_map(move |offset| identity.translate(offset)),
        vector().prop_map(move |factors| identity.stretch(factors)),
        // Again and again, to reach the ends of a matrix's exponent.
        (number(), 1..12)
            .prop_map(move |(factor, times)| (0..times).fold(identity, |it, _| it.scale(factor))),
        rotation().prop_map(move |rotation| identity.rotate(rotation)),
        (vector(), vector(), vector())
            .prop_map(|(x, y, z)| Affine::new(Mat3::from_columns(x, y, z), Vec3::ZERO)),
    ];
    vec(step, 0..4)
        .prop_map(move |steps| steps.iter().fold(identity, |it, step| it.then(step)))
        .boxed()
}

const PLAIN: Camera =
    Camera::perspective(Angle::degrees(70)).look_at(Vec3::ints(1, 1, 2), Vec3::ZERO);

fn camera() -> BoxedStrategy<Camera> {
    let lens = prop_oneof![
        Just(PLAIN),
        angle().prop_map(Camera::perspective),
        number().prop_map(Camera::orthographic)
    ];
    let eye = prop_oneof![nearby(), vector()];
    let range = prop::option::of((number(), number()));
    (lens, eye, (vector(), vector(), rotation()), range, 0..6)
        .prop_map(|(lens, eye, (target, up, rotation), range, way)| {
            let lens = range.map_or(lens, |(near, far)| lens.range(near, far));
            match way {
                0 => lens.pose(eye, rotation),
                1 => lens.look_at_with_up(eye, target, up),
                2 => lens.look_at(eye, eye),
                3 => lens.span_shorter_side().look_at(eye, Vec3::ZERO),
                _ => lens.look_at(eye, Vec3::ZERO),
            }
        })
        .boxed()
}

fn screen() -> impl Strategy<Value = Size> {
    select(&[(1, 1), (1024, 2), (2, 1024), (40, 30), (40, 30), (33, 47)][..]).prop_map(Size::from)
}

/// Passes on whatever it is given, so that any value is interpolated and then sampled at.
#[derive(Clone)]
struct Raw<'a>(Sampler<&'a [Rgba], Trilinear, [Wrap; 2]>);

impl Shader for Raw<'_> {
    type Varyings = (Uv, Vec3);
    type Color = Rgba;

    const DERIVATIVES: bool = true;

    fn varyings(&self, vertex: &Vertex) -> (Uv, Vec3) {
        let [u, v] = [vertex.normal.x, vertex.normal.y].map(|it| I12F20::from_bits(it.to_bits()));
        (Uv { u, v }, vertex.position)
    }

    fn fragment(&self, fragment: &Fragment<(Uv, Vec3)>) -> Option<Rgba> {
        let ((uv, Vec3 { x, y, z }), dx, dy) = (fragment.varyings, fragment.dx.0, fragment.dy.0);
        let texel = self.0.sample_with_derivatives(uv, dx, dy);
        Some(Rgba {
            r: Rgba::from_unit([x, y, z, x]).r,
            ..texel
        })
    }
}

/// Moves vertices to where their normals point, whatever reach it claims.
struct Liar(Option<I16F16>);

impl VertexShader for Liar {
    fn vertex(&self, mut vertex: Vertex) -> Vertex {
        vertex.position += vertex.normal;
        vertex
    }

    fn reach(&self) -> Option<I16F16> {
        self.0
    }
}

#[derive(Clone, Debug)]
struct Soup {
    /// Position and normal.
    vertices: Vec<(Vec3, Vec3)>,
    sun: Sun,
    reach: Option<I16F16>,
}

fn soup(position: BoxedStrategy<Vec3>, normal: BoxedStrategy<Vec3>) -> impl Strategy<Value = Soup> {
    let sun = (vector(), number(), number()).prop_map(|(toward, strength, ambient)| {
        Sun::new(toward).strength(strength).ambient(ambient)
    });
    (
        vec((position, normal), 3..8),
        sun,
        prop::option::of(number()),
    )
        .prop_map(|(vertices, sun, reach)| Soup {
            vertices,
            sun,
            reach,
        })
}

fn unit() -> BoxedStrategy<Vec3> {
    nearby().prop_map(Vec3::normalize).boxed()
}

fn assert_tiles_agree(size: Size, draws: &[&dyn Renderable]) {
    let setup = Setup::new(size);
    let (whole, tiled) = (setup.tiled(size, 1000), setup.tiled(Size::new(21, 19), 0));
    assert_identical("extreme input", &whole.draw(draws), &tiled.draw(draws));
}

fn draw(soup: &Soup, camera: &Camera, transform: Affine, size: Size) {
    let (positions, normals): (Vec<_>, Vec<_>) = soup.vertices.iter().copied().unzip();
    let limit = I16F16::from_bits((1024 << 16) - 1);
    let uv = |it: &Vec3| Vec2::new(it.y.clamp(-limit, limit), it.z.clamp(-limit, limit));
    let uvs: Vec<_> = normals.iter().map(uv).collect();
    let count = positions.len() as u16;
    let triangles: Vec<_> = (0..count)
        .map(|i| [i, (i + 1) % count, (i + 3) % count])
        .collect();
    let mesh = Mesh::new(&positions, &triangles).unwrap();
    let mesh = mesh.with_normals(&normals).unwrap().with_uvs(&uvs).unwrap();
    let deformed = Deformed::new(&mesh, Liar(soup.reach));

    let texels: Vec<_> = (0..18)
        .map(|i| Rgba::new(i * 14, 255 - i * 9, i * 5, 200))
        .collect();
    let texture = Sampler::new(Texture::rgba(&texels, Size::new(5, 3)).unwrap());
    let short = Texture::rgb565(&[0xffff, 0xf800, 0x001f], Size::new(3, 1)).unwrap();
    let raw = Raw(texture.filter(Trilinear).wrap([Wrap::Mirror, Wrap::Clamp]));
    let at = camera.place(transform);
    let glass = Rgba::new(0, 255, 0, 99);
    // The blended ones come first, or the depth test would spare their shaders.
    assert_tiles_agree(
        size,
        &[
            &Draw::new(&mesh, at, raw).cull(Cull::None).blend(AlphaBlend),
            &Draw::new(&mesh, at, glass)
                .cull(Cull::None)
                .blend(AlphaBlend),
            &Draw::new(&mesh, at, Lit::new(Textured::new(short), soup.sun)),
            &Draw::new(&deformed, at, Lit::new(VertexColor, soup.sun)).cull(Cull::None),
        ],
    );
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_positions_draw(soup in soup(vector(), unit()), size in screen()) {
        draw(&soup, &PLAIN, Affine::IDENTITY, size);
    }

    #[test]
    fn any_normals_and_varyings_draw(soup in soup(nearby(), vector()), factors in nearby(), size in screen()) {
        draw(&soup, &PLAIN, Affine::IDENTITY.stretch(factors), size);
    }

    #[test]
    fn any_transform_draws(soup in soup(nearby(), unit()), transform in transform(), size in screen()) {
        draw(&soup, &PLAIN, transform, size);
    }

    #[test]
    fn any_camera_draws(soup in soup(nearby(), unit()), camera in camera(), size in screen()) {
        draw(&soup, &camera, Affine::IDENTITY, size);
    }

    #[test]
    fn all_of_those_at_once_draw(
        soup in soup(vector(), vector()),
        camera in camera(),
        transform in transform(),
        size in screen(),
    ) {
        draw(&soup, &camera, transform, size);
    }

    #[test]
    fn a_model_draws_at_any_pose_from_any_camera(
        name in select(&["room", "glass", "pierce", "globe"][..]),
        camera in prop::option::weighted(0.7, camera()),
        transform in transform(),
        (size, fit) in (screen(), any::<bool>()),
    ) {
        let model = Model::from_bytes(stored::baked(name).bytes()).unwrap().at(transform);
        let camera = camera.unwrap_or(model.camera());
        let camera = if fit { model.fit_depth(camera, size) } else { camera };
        prop_assert!(camera.near() < camera.far());
        assert_tiles_agree(size.component_min(Size::new(42, 38)), &[&model.draw(&camera)]);
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn vectors_of_any_size_saturate(a in vector(), b in vector(), factor in number()) {
        prop_assert_eq!(a.dot(b), b.dot(a));
        prop_assert_eq!((a + b, a * factor), (b.plus(a), a.times(factor)));
        prop_assert!(a.cross(b).length() >= 0 && (a - b).length() >= 0 && (-a).length() >= 0);
        let length = a.normalize().length();
        prop_assert!(a == Vec3::ZERO || length.dist(I16F16::ONE) <= I16F16::DELTA * 2);
    }

    #[test]
    fn any_rotation_has_a_length_of_one(first in rotation(), second in rotation()) {
        for rotation in [first, first.inverse(), first * second] {
            let squares = rotation.to_xyzw().map(|part| part.to_num::<f64>().powi(2));
            prop_assert!((squares.iter().sum::<f64>() - 1.0).abs() < 1e-7);
        }
    }

    #[test]
    fn any_matrix_keeps_a_normal_no_longer_than_one(transform in transform(), normal in unit(), wild in vector()) {
        let normals = NormalMatrix::new(&transform.linear);
        prop_assert!(normals.apply(normal).length() < 1.01);
        // These have no right answer, but must have some answer.
        let _ = std::hint::black_box((normals.apply(wild), normals.pull_back(wild), transform.apply(wild)));
    }
}
