//! The combinations of types that are drawn. Each is compiled apart, so they are few: every type
//! appears, and every quick path of the default target, but not every product of them.

use embedded_graphics_core::pixelcolor::Rgb565;
use smalti::geometry::{
    Billboards, Deformed, Dot, Emitted, HiddenLines, SmoothStroke, Sprite, Stroke, Subdivide,
    Wireframe,
};
use smalti::materials::{Fogged, Lit, Masked, Product, Textured, VertexColor};
use smalti::state::{Additive, AlphaBlend, Multiply, Premultiplied};
use smalti::target::{DepthOnly, NoDepth, Target, WithStencil};
use smalti::texture::{Bilinear, Sampler, Trilinear};
use smalti::{Error, Pass, Renderable, Rgba};

use super::call::Call;

/// A target, and the ways in which it is drawn to.
pub trait Recipes: Target + Sized {
    const COUNT: usize;

    /// Fails if the call's geometry is refused.
    fn submit(call: &Call, pass: &mut Pass<'_, '_, Self>) -> Result<(), Error>;
}

impl Recipes for Rgb565 {
    const COUNT: usize = 17;

    fn submit(call: &Call, pass: &mut Pass<'_, '_, Self>) -> Result<(), Error> {
        let Call {
            shape,
            shading,
            state,
            ..
        } = call;
        let (flat, sun, image) = (shading.flat, shading.sun, shading.image);
        match call.recipe {
            0 => call.send(pass, call.draw(&shape.indexed()?, flat)),
            1 => call.send(pass, call.draw(&shape.indexed()?, flat).blend(AlphaBlend)),
            2 => call.send(pass, call.draw(&shape.indexed()?, Lit::new(flat, sun))),
            3 => call.send(pass, call.draw(&shape.triangles()?, VertexColor)),
            4 => {
                let surface = Textured::new(image.rgb565());
                call.send(pass, call.draw(&shape.triangles()?, surface));
            }
            5 => {
                let surface = Lit::new(Textured::new(image.rgb565()), sun);
                call.send(pass, call.draw(&shape.triangles()?, surface));
            }
            6 => {
                let surface = Textured::new(Sampler::new(image.rgb565()).filter(Bilinear));
                call.send(pass, call.draw(&shape.triangles()?, Lit::new(surface, sun)));
            }
            7 => {
                let mesh = shape.triangles()?;
                let fine = Emitted::new(&mesh, Subdivide::new(shape.parts))?;
                let moved = Deformed::new(&fine, shape.mover);
                call.send(
                    pass,
                    call.draw(&moved, Lit::new(VertexColor, sun))
                        .flat_varyings(),
                );
            }
            8 => call.send(pass, call.draw(&shape.lines(Stroke::new)?, flat)),
            9 => {
                let lines = shape.lines(SmoothStroke::new)?;
                call.send(pass, call.draw(&lines, VertexColor).blend(AlphaBlend));
            }
            10 => {
                let (mesh, style) = (shape.indexed()?, Stroke::new(shape.size));
                HiddenLines::new(&mesh, call.placement(), flat, style).submit(pass);
            }
            11 => call.send(pass, call.draw(&shape.points(Dot::new)?, flat)),
            12 => {
                let (points, surface) = (shape.points(Sprite::new)?, Textured::new(image.rgba()));
                call.send(pass, call.draw(&points, surface).blend(Additive));
            }
            13 => {
                let points = shape.points(Dot::new)?;
                let mut squares = Billboards::new(&call.placement(), shape.size);
                if let Some(up) = shape.up {
                    squares = squares.upright(up);
                }
                let squares = Emitted::new(&points, squares)?;
                let surface = Masked::new(Textured::new(image.rgba()), shading.cutoff);
                call.send(pass, call.draw(&squares, surface).blend(Premultiplied));
            }
            14 => {
                let surface = Fogged::new(shading.shaded(flat), shading.fog);
                call.send(pass, call.draw(&shape.triangles()?, surface).dither());
            }
            15 => {
                let (mesh, sampler) = (shape.triangles()?, Sampler::new(image.rgb565()));
                let texture = Textured::new(sampler.filter(Trilinear).wrap(image.wrap));
                let draw = call.draw(&mesh, Product::new(texture, VertexColor));
                call.send(pass, draw.screen_linear().blend(Multiply));
            }
            _ => {
                let surface = Fogged::new(Textured::new(image.rgb565()), shading.fog);
                call.send(
                    pass,
                    call.draw(&shape.triangles()?, surface).depth(state.depth),
                );
            }
        }
        Ok(())
    }
}

impl Recipes for WithStencil<Rgba> {
    const COUNT: usize = 12;

    fn submit(call: &Call, pass: &mut Pass<'_, '_, Self>) -> Result<(), Error> {
        let Call { shape, shading, .. } = call;
        let (probe, lit) = (shading.probe(), shading.shaded(VertexColor));
        match call.recipe {
            0 => call.send_with_state(pass, &shape.triangles()?, probe),
            1 => call.send_with_state(pass, &shape.lines(Stroke::new)?, probe),
            2 => call.send_with_state(pass, &shape.lines(SmoothStroke::new)?, probe),
            3 => {
                let points = shape.points(Sprite::new)?;
                call.send_with_state(pass, &Deformed::new(&points, shape.mover), probe);
            }
            4 => {
                let mesh = shape.triangles()?;
                let edges = Wireframe::new(&mesh, SmoothStroke::new(shape.size));
                call.send_with_state(pass, &edges, probe);
            }
            5 => {
                let lines = shape.lines(Stroke::new)?;
                let faces = Emitted::new(&lines, shape.mover)?;
                call.send_with_state(pass, &faces, shading.depth_probe());
            }
            6 => {
                let mesh = shape.triangles()?;
                let lines = Emitted::lines(&mesh, shape.mover, Stroke::new(shape.size))?;
                call.send(pass, call.draw(&lines, probe).screen_linear());
            }
            7 => {
                let mesh = shape.triangles()?;
                let points = Emitted::points(&mesh, shape.mover, Dot::new(shape.size))?;
                call.send_with_state(pass, &points, probe);
            }
            8 => {
                let surface = lit.highlight(shading.highlight);
                call.send(pass, call.draw(&shape.triangles()?, surface));
            }
            9 => {
                let surface = lit.highlight(shading.highlight).per_pixel();
                call.send(pass, call.draw(&shape.triangles()?, surface));
            }
            10 => {
                let surface = Fogged::new(Lit::new(VertexColor, shading.sun), shading.fog);
                call.send(
                    pass,
                    call.draw(&shape.triangles()?, surface).blend(AlphaBlend),
                );
            }
            _ => call.send(pass, call.draw(&shape.triangles()?, probe).screen_linear()),
        }
        Ok(())
    }
}

impl Recipes for WithStencil {
    const COUNT: usize = 1;

    fn submit(call: &Call, pass: &mut Pass<'_, '_, Self>) -> Result<(), Error> {
        call.send_with_state(pass, &call.shape.triangles()?, call.shading.flat);
        Ok(())
    }
}

impl Recipes for DepthOnly {
    const COUNT: usize = 2;

    fn submit(call: &Call, pass: &mut Pass<'_, '_, Self>) -> Result<(), Error> {
        let mesh = call.shape.triangles()?;
        let draw = call.draw(&mesh, call.shading.flat);
        match call.recipe {
            0 => call.send(pass, draw),
            _ => call.send(pass, draw.depth(call.state.biased)),
        }
        Ok(())
    }
}

impl Recipes for NoDepth {
    const COUNT: usize = 2;

    fn submit(call: &Call, pass: &mut Pass<'_, '_, Self>) -> Result<(), Error> {
        let mesh = call.shape.triangles()?;
        match call.recipe {
            0 => call.send(pass, call.draw(&mesh, call.shading.flat)),
            _ => call.send(pass, call.draw(&mesh, VertexColor).blend(AlphaBlend)),
        }
        Ok(())
    }
}
