//! One draw of the stream: values for every setting, of which its recipe uses some.

use embedded_graphics_core::geometry::{Point, Size};
use embedded_graphics_core::primitives::Rectangle;
use smalti::geometry::Geometry;
use smalti::state::{Blend, DepthTest, StencilTest};
use smalti::target::Target;
use smalti::{Affine, Camera, Draw, Pass, Placement, Renderable, Shader, Windowed};

use super::input::Input;
use super::recipes::Recipes;
use super::shading::Shading;
use super::shape::Shape;
use super::space;
use super::state::State;

pub struct Call {
    pub recipe: usize,
    pub shape: Shape,
    pub shading: Shading,
    pub state: State,
    camera: Camera,
    transform: Affine,
    /// How many, and the transforms that they take in turn.
    instances: Option<(u32, [Affine; 3])>,
    /// The outer window, and the one inside it.
    windows: [Window; 2],
}

impl Call {
    /// Takes the primitives that it may draw out of `budget`.
    pub fn new(input: &mut Input, recipes: usize, screen: Size, budget: &mut usize) -> Self {
        let recipe = input.below(recipes);
        let (camera, transform) = (space::camera(input.part()), space::transform(input.part()));
        let shape = Shape::new(input, *budget);
        let most = (*budget / shape.cost()).max(1);
        let instances = input.one_in(8).then(|| {
            let count = input.below(most + 1) as u32;
            (count, [(); 3].map(|()| space::transform(input)))
        });
        let copies = instances.map_or(1, |(count, _)| count as usize);
        *budget = budget.saturating_sub(copies * shape.cost());
        Self {
            recipe,
            shape,
            camera,
            transform,
            instances,
            windows: [6, 24].map(|odds| Window::new(input.part(), screen, odds)),
            state: State::new(input.part()),
            shading: Shading::new(input.part()),
        }
    }

    pub fn placement(&self) -> Placement<'_> {
        self.camera.place(self.transform)
    }

    pub fn draw<'a, G: Geometry, S: Shader>(&'a self, mesh: &'a G, shader: S) -> Draw<'a, G, S> {
        Draw::new(mesh, self.placement(), shader)
            .cull(self.state.cull)
            .front_face(self.state.front)
    }

    /// Submits a draw, or its instances.
    pub fn send<T: Target>(
        &self,
        pass: &mut Pass<'_, '_, T>,
        draw: Draw<'_, impl Geometry, impl Shader, impl Blend, impl DepthTest, impl StencilTest>,
    ) {
        match &self.instances {
            Some((count, poses)) => draw
                .instances(*count, |number| poses[number as usize % poses.len()])
                .submit(pass),
            None => draw.submit(pass),
        }
    }

    /// Submits a draw with all the state that is chosen at run time.
    pub fn send_with_state<T: Target>(
        &self,
        pass: &mut Pass<'_, '_, T>,
        mesh: &impl Geometry,
        shader: impl Shader,
    ) {
        let state = &self.state;
        let draw = self.draw(mesh, shader).blend(state.blending);
        let draw = draw.depth(state.biased).stencil(state.stencils);
        self.send(pass, draw.color_mask(state.mask));
    }
}

impl<T: Recipes> Renderable<T> for Call {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        let [outer, inner] = self.windows;
        outer.around(inner.around(Bare(self))).submit(pass);
    }
}

/// A call without its windows.
struct Bare<'a>(&'a Call);

impl<T: Recipes> Renderable<T> for Bare<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        // Bad indices and coordinates are in the stream on purpose. What is refused is not drawn.
        let _ = T::submit(self.0, pass);
    }
}

#[derive(Clone, Copy)]
struct Window {
    viewport: Option<Rectangle>,
    scissor: Option<Rectangle>,
}

impl Window {
    fn new(input: &mut Input, screen: Size, odds: usize) -> Self {
        let [viewport, scissor] = [(); 2].map(|()| input.one_in(odds).then(|| area(input, screen)));
        Self { viewport, scissor }
    }

    fn around<D>(self, scene: D) -> Windowed<D> {
        let mut windowed = Windowed::new(scene);
        if let Some(area) = self.viewport {
            windowed = windowed.viewport(area);
        }
        if let Some(area) = self.scissor {
            windowed = windowed.scissor(area);
        }
        windowed
    }
}

fn area(input: &mut Input, screen: Size) -> Rectangle {
    // A large viewport gives a small screen the coordinates of a large one.
    let reach = input.pick(&[8, 8, 8, 1100]);
    let [(x, width), (y, height)] = [screen.width, screen.height].map(|side| {
        let side = side as i32;
        let start = input.int(-reach, side / 2);
        (start, input.int(0, side + 2 * reach) as u32)
    });
    Rectangle::new(Point::new(x, y), Size::new(width, height))
}
