//! The ways to take less flash: compact draws, and basic models.

use embedded_graphics::prelude::*;
use smalti::materials::{Lit, Sun, VertexColor};
use smalti::state::Cull;
use smalti::{Draw, Error, Model, Renderable};
use smalti_tests::judge::{Route, Verdict};
use smalti_tests::picture::{Setup, assert_identical, lit_pixels};
use smalti_tests::random::{Dice, cases};
use smalti_tests::scene::{self, Material, Scene, shapes};
use smalti_tests::slices::{self, Buffers};
use smalti_tests::{baked, stored};

/// One lit mesh in its vertices' colours, from a distance at which it may be clipped or tiny.
fn lit_scene(dice: &mut Dice, mesh: scene::Mesh, cull: scene::Cull) -> Scene {
    let mut draw = scene::Draw::new(mesh, Material::default().lit());
    (draw.pose, draw.state.cull) = (dice.object().pose, cull);
    let distance = dice.magnitude(0.5..20.0);
    let camera = dice.orbit(distance);
    dice.scene(camera, vec![draw]).rounded()
}

/// Gives `show` the scene's one draw, but for its last settings.
fn with_draw(scene: &Scene, show: impl FnOnce(Draw<'_, smalti::Mesh<'_>, Lit<VertexColor>>)) {
    let (buffers, camera) = (Buffers::new(&scene.draws[0]), slices::camera(&scene.camera));
    let placement = camera.place(slices::transform(&scene.draws[0].pose));
    let paint = Lit::new(VertexColor, Sun::new(slices::vector(scene.sun)));
    show(Draw::new(&buffers.mesh(), placement, paint));
}

#[test]
fn compact_draws_are_right_in_any_tiles() {
    let mut verdict = Verdict::default();
    for seed in 0..cases(40) {
        let mut dice = Dice::new(seed.into());
        let mesh = dice.shape();
        let scene = lit_scene(&mut dice, mesh, scene::Cull::None);
        with_draw(&scene, |draw| {
            let (name, setup) = (format!("compact {seed}"), slices::setup(&scene));
            let draws: &[&dyn Renderable] = &[&draw.cull(Cull::None).compact()];
            let picture = setup.draw(draws);
            verdict.judge(&name, &scene, Route::Slices, &picture);
            assert_identical(
                &name,
                &picture,
                &setup.tiled(Size::new(33, 7), 0).draw(draws),
            );
        });
    }
    verdict.assert_right();
}

/// Of a convex mesh, so that the rounding of depth decides no pixel.
#[test]
fn a_compact_faceted_draw_has_the_pixels_of_any_other() {
    let mut drawn = 0;
    for seed in 0..cases(40) {
        let mut dice = Dice::new(seed.into());
        let mesh = shapes::cube(dice.pick(&[1, 3, 12]));
        let scene = lit_scene(&mut dice, mesh, scene::Cull::Back);
        with_draw(&scene, |draw| {
            let setup = Setup::new(scene.size.into());
            let expected = setup.draw(&[&draw.flat_varyings()]);
            for compact in [
                &draw.flat_varyings().compact() as &dyn Renderable,
                &draw.compact().flat_varyings(),
            ] {
                assert_identical(
                    &format!("faceted {seed}"),
                    &expected,
                    &setup.draw(&[compact]),
                );
            }
            drawn += lit_pixels(&expected);
        });
    }
    assert!(drawn > 10_000, "{drawn} pixels");
}

#[test]
fn a_basic_model_draws_the_same_picture() {
    for name in stored::BENCHES {
        let (baked, setup) = (stored::baked(name), Setup::new(stored::SIZE));
        let model = Model::from_bytes(baked.bytes()).unwrap().basic().unwrap();
        let camera = model.fit_depth(model.camera(), setup.size);
        assert_identical(
            name,
            &baked::draw(baked, setup),
            &setup.draw(&[&model.draw(&camera)]),
        );
    }
}

#[test]
fn a_model_that_needs_another_shader_is_not_basic() {
    for name in ["cutout", "mipmap", "wrap"] {
        let model = Model::from_bytes(stored::baked(name).bytes()).unwrap();
        assert!(
            matches!(model.basic(), Err(Error::NotBasic { .. })),
            "{name}"
        );
    }
}
