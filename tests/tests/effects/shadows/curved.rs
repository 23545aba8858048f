//! A mesh whose normals are smooth, and so are not those of its triangles.

use std::f64::consts::PI;

use glam::{DVec3, dvec3};
use smalti::cull::Aabb;
use smalti::effects::shadow::ShadowCamera;
use smalti::{Angle, Camera, Draw, Mesh, Renderable, Rgba, Vec3, scalar};

use super::any::{AnyShadow, Casters, Grey};
use super::lights::{Setup, Source, picture};
use super::world::{SCREEN, fixed};

/// Of radius one, with an edge every fifteen degrees.
fn ball() -> Mesh<'static> {
    let (mut corners, mut triangles) = (vec![], vec![]);
    for (ring, spoke) in (0..13).flat_map(|ring| (0..24).map(move |spoke| (ring, spoke))) {
        let [(aside, up), (x, z)] = [ring, spoke].map(|it| (f64::from(it) * PI / 12.0).sin_cos());
        corners.push(fixed(dvec3(aside * x, up, aside * z)));
        let (here, next) = (24 * ring + spoke, 24 * ring + (spoke + 1) % 24);
        if ring < 12 {
            triangles.extend([[here, here + 24, next], [next, here + 24, next + 24]]);
        }
    }
    let corners = &*corners.leak();
    let mesh = Mesh::new(corners, triangles.leak()).unwrap();
    mesh.with_normals(corners).unwrap()
}

#[test]
fn ball_does_not_shadow_its_lit_side() {
    let (ball, toward) = (ball(), fixed(dvec3(5.0, 6.0, 4.0)));
    let casters: Casters = &|camera, pass| Draw::new(&ball, camera, Rgba::WHITE).submit(pass);
    let camera = Camera::orthographic(scalar(1.0)).look_at(toward, Vec3::ZERO);
    let sun = ShadowCamera::directional(toward, Aabb::of(&ball));
    let spot = ShadowCamera::spot(toward, -toward, Angle::degrees(20), scalar(12.0));
    for (side, taps) in [48, 300]
        .into_iter()
        .flat_map(|it| [1, 2, 3, 5, 9].map(|taps| (it, taps)))
    {
        let setup = Setup {
            side,
            ..Source::Sun(DVec3::Y).with(taps)
        };
        for (kind, drawn) in [
            ("sun", setup.filtered(sun, casters)),
            (
                "cascades",
                setup.filtered(sun.cascades::<3>(&camera, SCREEN), casters),
            ),
            ("spot", setup.filtered(spot, casters)),
            (
                "point",
                setup.filtered(ShadowCamera::point(toward, scalar(12.0)), casters),
            ),
        ] {
            let shader = Grey(AnyShadow::<6>(drawn.map));
            let picture = picture(&Draw::new(&ball, &camera, shader));
            // Beyond this, the light comes from more than 64 degrees off the normal.
            let inner = picture
                .enumerate_pixels()
                .filter(|&(x, y, _)| (f64::from(x) - 54.5).hypot(f64::from(y) - 40.5) < 0.9 * 41.0);
            let darkest = inner.map(|(_, _, pixel)| pixel[0]).min();
            assert_eq!(darkest, Some(255), "{kind}, {taps} taps of {side}");
        }
    }
}
