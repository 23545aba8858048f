//! Boxes, places and cameras at the ends of their ranges.

use embedded_graphics::prelude::*;
use smalti::cull::{Aabb, Bounded, SkipHidden, Sorted, Visibility};
use smalti::state::Cull;
use smalti::{Affine, Angle, Camera, Draw, I16F16, Mesh, Rgba, Vec3};
use smalti_tests::picture::{Setup, assert_identical, lit_pixels};
use smalti_tests::random::{Dice, cases};

use crate::stage::render;

fn number(dice: &mut Dice) -> I16F16 {
    let any = dice.rng.i32(..) >> dice.rng.u32(..32);
    I16F16::from_bits(dice.pick(&[i32::MIN, i32::MAX, 0, 1, 1 << 16, any, any, any, any, any]))
}

fn vector(dice: &mut Dice) -> Vec3 {
    Vec3::new(number(dice), number(dice), number(dice))
}

#[test]
fn extreme_scenes_are_culled_to_the_same_picture() {
    let (setup, mut shown) = (
        Setup::new(Size::new(33, 25)).tiled(Size::new(12, 9), 256),
        0,
    );
    for seed in 0..cases(3000) {
        let dice = &mut Dice::new(seed.into());
        let lens = match dice.rng.bool() {
            true => Camera::perspective(Angle::degrees(dice.rng.i32(0..=180))),
            false => Camera::orthographic(number(dice)),
        };
        let far = [number(dice), I16F16::MAX][dice.rng.usize(..2)];
        let camera = lens
            .range(number(dice), far)
            .look_at(vector(dice), Vec3::ZERO);
        let corners = [(); 6].map(|()| [(); 4].map(|()| vector(dice)));
        let meshes = corners
            .each_ref()
            .map(|it| Mesh::new(it, &[[0, 1, 2], [0, 2, 3]]).unwrap());
        let draws = meshes.each_ref().map(|mesh| {
            let pose = match dice.rng.bool() {
                true => Affine::IDENTITY
                    .stretch(vector(dice))
                    .translate(vector(dice)),
                false => Affine::IDENTITY,
            };
            let (placement, color) = (camera.place(pose), Rgba::rgb(255, dice.rng.u8(..), 0));
            let draw = Draw::new(mesh, placement, color).cull(Cull::None);
            (draw, Aabb::of(mesh), placement, Visibility::new())
        });
        let plain = draws.each_ref().map(|(draw, ..)| draw);
        let groups = (draws.each_ref()).map(|(draw, bounds, placement, visibility)| {
            Bounded::new(*bounds, *placement, draw).track(visibility)
        });

        let [mut plain_keys, mut group_keys] = [[0; 6]; 2];
        let plain = Sorted::nearest_first(&plain, &mut plain_keys).unwrap();
        let groups = Sorted::nearest_first(&groups, &mut group_keys).unwrap();
        let (expected, _) = render(setup, &plain);
        shown += u32::from(lit_pixels(&expected) > 0);
        for way in [
            &SkipHidden::new(plain) as _,
            &SkipHidden::new(&groups) as _,
            &SkipHidden::new(&groups) as &dyn smalti::Renderable,
        ] {
            assert_identical(&format!("extreme {seed}"), &expected, &render(setup, way).0);
        }
    }
    assert!(shown > cases(3000) / 4, "only {shown} show anything");
}
