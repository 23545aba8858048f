//! Sets Mesa's textures, lights, fog and alpha test.

use glam::DVec3;

use super::context::upload;
use super::ffi::*;
use super::unit;
use crate::gl::material::{
    Falloff, Fog, Format, Image, Light, Lighting, Material, Sampling, Source, Surface,
};
use crate::scene::{Filter, Lens, Wrap};

/// The model-view matrix must be the camera's alone, since lights are in the world.
pub fn set(material: &Material, lens: Lens) {
    match &material.surface {
        Surface::Flat(color) if material.lighting.is_some() => {
            let texel = Image {
                size: [1, 1],
                format: Format::Rgba8888,
                levels: vec![color.to_vec()],
                palette: Vec::new(),
            };
            upload(TEXTURE_2D, &texel);
            glEnable(TEXTURE_2D);
        }
        Surface::Colors | Surface::Flat(_) => {}
        Surface::Texture(image, sampling) => {
            upload(TEXTURE_2D, image);
            sample(TEXTURE_2D, sampling);
        }
        Surface::Cube(faces, sampling) => {
            for (target, image) in (TEXTURE_CUBE_MAP_POSITIVE_X..).zip(faces) {
                upload(target, image);
            }
            sample(TEXTURE_CUBE_MAP, sampling);
        }
    }
    if let Some(lighting) = &material.lighting {
        set_lighting(lighting, lens);
    }
    if let Some(fog) = material.fog {
        set_fog(fog);
    }
    if material.cutoff > 0 {
        glEnable(ALPHA_TEST);
        glAlphaFunc(GEQUAL, f32::from(material.cutoff) / 255.0);
    }
}

fn sample(target: u32, sampling: &Sampling) {
    let filter = |texels, levels| match (texels, levels) {
        (Filter::Nearest, None) => NEAREST,
        (Filter::Linear, None) => LINEAR,
        (Filter::Nearest, Some(Filter::Nearest)) => NEAREST_MIPMAP_NEAREST,
        (Filter::Linear, Some(Filter::Nearest)) => LINEAR_MIPMAP_NEAREST,
        (Filter::Nearest, Some(Filter::Linear)) => NEAREST_MIPMAP_LINEAR,
        (Filter::Linear, Some(Filter::Linear)) => LINEAR_MIPMAP_LINEAR,
    };
    let [across, down] = sampling.wrap.map(|wrap| match wrap {
        Wrap::Repeat => REPEAT,
        Wrap::Mirror => MIRRORED_REPEAT,
        Wrap::Clamp => CLAMP_TO_EDGE,
    });
    glEnable(target);
    for (name, value) in [
        (TEXTURE_MAG_FILTER, filter(sampling.magnify, None)),
        (TEXTURE_MIN_FILTER, filter(sampling.minify, sampling.mipmap)),
        (TEXTURE_WRAP_S, across),
        (TEXTURE_WRAP_T, down),
    ] {
        glTexParameteri(target, name, value);
    }
}

fn set_lighting(lighting: &Lighting, lens: Lens) {
    for switch in [LIGHTING, COLOR_MATERIAL, NORMALIZE] {
        glEnable(switch);
    }
    glLightModelfv(LIGHT_MODEL_AMBIENT, &opaque(lighting.ambient));
    let local = matches!(lens, Lens::Perspective { .. });
    glLightModeli(LIGHT_MODEL_LOCAL_VIEWER, local.into());
    glLightModeli(LIGHT_MODEL_TWO_SIDE, 1);
    // The shader reads lights that are off, and the first starts white.
    glLightfv(LIGHT0, DIFFUSE, &[0.0; 4]);
    glLightfv(LIGHT0, SPECULAR, &[0.0; 4]);
    glLightModeli(LIGHT_MODEL_COLOR_CONTROL, SEPARATE_SPECULAR_COLOR);
    glMaterialfv(FRONT_AND_BACK, SPECULAR, &opaque(lighting.specular));
    glMaterialf(FRONT_AND_BACK, SHININESS, lighting.shininess.into());
    for (name, light) in (LIGHT0..).zip(&lighting.lights) {
        set_light(name, light);
    }
}

fn set_light(name: u32, light: &Light) {
    let floats = |vector: DVec3, w: f64| vector.extend(w).to_array().map(|it| it as f32);
    glEnable(name);
    glLightfv(name, DIFFUSE, &opaque(light.color));
    glLightfv(name, SPECULAR, &opaque(light.color));
    match light.source {
        Source::Directional(toward) => glLightfv(name, POSITION, &floats(toward, 0.0)),
        Source::Point {
            position,
            attenuation,
            spot,
        } => {
            glLightfv(name, POSITION, &floats(position, 1.0));
            for (term, value) in (CONSTANT_ATTENUATION..).zip(attenuation) {
                glLightf(name, term, value as f32);
            }
            if let Some(spot) = spot {
                glLightfv(name, SPOT_DIRECTION, &floats(spot.direction, 0.0));
                glLightf(name, SPOT_CUTOFF, spot.degrees as f32);
                glLightf(name, SPOT_EXPONENT, spot.exponent.into());
            }
        }
    }
}

fn set_fog(fog: Fog) {
    glEnable(FOG);
    glFogfv(FOG_COLOR, &opaque(fog.color));
    let settings = match fog.falloff {
        Falloff::Linear(start, end) => {
            vec![
                (FOG_MODE, LINEAR.into()),
                (FOG_START, start),
                (FOG_END, end),
            ]
        }
        Falloff::Exp(density) => vec![(FOG_MODE, EXP.into()), (FOG_DENSITY, density)],
        Falloff::Exp2(density) => vec![(FOG_MODE, EXP2.into()), (FOG_DENSITY, density)],
    };
    for (name, value) in settings {
        glFogf(name, value as f32);
    }
}

fn opaque([red, green, blue]: [u8; 3]) -> [f32; 4] {
    unit([red, green, blue, 255])
}
