//! The lights of OpenGL ES 1.

use glam::DVec3;
use smalti_tests::gl::material::{Light, Lighting, Source, Spot, Surface};
use smalti_tests::gl::stage::Stage;
use smalti_tests::gl::trial::{Standard, Trial};
use smalti_tests::gl::{Draw, Scene};
use smalti_tests::scene::Pose;

/// Within a quarter turn or so of the way back to the eye, so that most light is seen.
fn backward(stage: &mut Stage) -> DVec3 {
    (stage.camera.orientation * DVec3::Z + 0.8 * stage.dice.direction()).normalize()
}

fn directional(stage: &mut Stage) -> Source {
    Source::Directional(backward(stage))
}

fn lamp(stage: &mut Stage, spot: Option<Spot>) -> Source {
    let dice = &mut stage.dice;
    Source::Point {
        position: stage.camera.eye + dice.point(1.5),
        attenuation: [1.0, dice.number(0.0..0.2), dice.number(0.0..0.05)],
        spot,
    }
}

fn point(stage: &mut Stage) -> Source {
    lamp(stage, None)
}

fn spot(stage: &mut Stage) -> Source {
    let spot = Spot {
        direction: (stage.camera.orientation * -DVec3::Z + stage.dice.point(0.3)).normalize(),
        degrees: stage.dice.number(20.0..70.0),
        exponent: stage.dice.pick(&[0, 1, 2, 5]),
    };
    lamp(stage, Some(spot))
}

/// Triangles of either facing. A back face's normals are reversed, so they start away from the eye.
fn lit(stage: &mut Stage, sources: &[Source], shiny: bool) -> Draw {
    let mut draw = stage.triangles(8);
    for corners in draw.vertices.chunks_mut(3) {
        let sign = if stage.faces_the_eye(corners) {
            1.0
        } else {
            -1.0
        };
        for vertex in corners {
            vertex.normal = sign * backward(stage);
        }
    }
    draw.material.surface = Surface::Flat(stage.dice.color());
    let light = |&source| Light {
        color: stage.rgb(),
        source,
    };
    draw.material.lighting = Some(Lighting {
        lights: sources.iter().map(light).collect(),
        ambient: stage.rgb().map(|it| it / 4),
        specular: if shiny { stage.rgb() } else { [0; 3] },
        shininess: stage.dice.pick(&[1, 2, 5, 16, 40, 128]),
        per_pixel: false,
    });
    draw
}

fn shine(name: &'static str, source: fn(&mut Stage) -> Source) {
    let mut trial = Trial::new(name, Standard::Pixels);
    for shiny in [false, true] {
        trial.judge(shiny, 16, |stage| {
            let source = source(stage);
            let draw = lit(stage, &[source], shiny);
            stage.scene(vec![draw])
        });
    }
    trial.finish(2500);
}

fn mixed(stage: &mut Stage) -> Scene {
    let sources = [directional(stage), point(stage), spot(stage)];
    let draw = lit(stage, &sources, true);
    stage.scene(vec![draw])
}

#[test]
fn directional_lights_and_their_highlights_agree() {
    shine("directional", directional);
}

#[test]
fn point_lights_and_their_highlights_agree() {
    shine("point", point);
}

#[test]
fn spot_lights_and_their_highlights_agree() {
    shine("spot", spot);
}

#[test]
fn lights_add_up() {
    let mut trial = Trial::new("several lights", Standard::Pixels);
    trial.judge((), 24, mixed);
    trial.finish(2500);
}

#[test]
fn light_at_each_pixel_agrees() {
    let mut trial = Trial::new("per pixel", Standard::Drifting);
    trial.judge((), 24, |stage| {
        let mut scene = mixed(stage);
        let lighting = scene.draws[0].material.lighting.as_mut();
        lighting.expect("lights").per_pixel = true;
        scene
    });
    trial.finish(2500);
}

#[test]
fn normals_stay_right_under_uneven_and_negative_scale() {
    let mut trial = Trial::new("scaled normals", Standard::Pixels);
    for sign in [1.0, -1.0] {
        trial.judge(sign, 12, |stage| {
            let mut scene = mixed(stage);
            let (dice, draw) = (&mut stage.dice, &mut scene.draws[0]);
            let scale = [sign, 1.0, 1.0].map(|it| it * f64::from(dice.rng.u8(2..24)) / 8.0);
            draw.pose = Pose {
                scale: scale.into(),
                rotation: dice.rotation(),
                translation: dice.point(2.0),
            };
            // Undo the pose, so that the triangles stay in view.
            let matrix = draw.pose.matrix();
            for vertex in &mut draw.vertices {
                vertex.position = matrix.inverse().transform_point3(vertex.position);
                vertex.normal = (matrix.matrix3.transpose() * vertex.normal).normalize();
            }
            if sign < 0.0 {
                draw.vertices.reverse();
            }
            scene
        });
    }
    trial.finish(2500);
}
