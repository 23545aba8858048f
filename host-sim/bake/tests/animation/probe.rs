//! Finds where a posed model's vertices are drawn.

use std::cell::RefCell;

use embedded_graphics_core::geometry::Size;
use embedded_graphics_core::pixelcolor::{Rgb565, RgbColor};
use glam::DVec3;
use smalti::model::Pose;
use smalti::state::Cull;
use smalti::{
    Affine, Camera, Draw, Fragment, I16F16, Model, NormalMatrix, Renderer, Shader, Vec3, Vertex,
};
use smalti_bake::Baked;

/// A vertex in the source file's world.
#[derive(Clone, Copy, Debug)]
pub struct Seen {
    pub position: DVec3,
    pub normal: DVec3,
}

pub fn exact(Vec3 { x, y, z }: Vec3) -> DVec3 {
    [x, y, z].map(I16F16::to_num::<f64>).into()
}

pub fn to_source(baked: &Baked, point: Vec3) -> DVec3 {
    let summary = baked.summary();
    let [origin, unit] = [[0.0; 3], [1e6; 3]].map(|it| DVec3::from(summary.to_world(it)));
    (exact(point) - origin) / ((unit - origin) / 1e6)
}

#[derive(Clone)]
struct Spy<'a>(Affine, &'a RefCell<Vec<[Vec3; 2]>>);

impl Shader for Spy<'_> {
    type Varyings = ();
    type Color = Rgb565;

    fn varyings(&self, vertex: &Vertex) {
        let normal = NormalMatrix::new(&self.0.linear).apply(vertex.normal);
        self.1
            .borrow_mut()
            .push([self.0.apply(vertex.position), normal]);
    }

    fn fragment(&self, _: &Fragment<()>) -> Option<Rgb565> {
        Some(Rgb565::WHITE)
    }
}

/// The corners of the faces that show from +z and a little aside, once `change` has posed the model.
pub fn front(baked: &Baked, change: impl FnOnce(&Model, &mut Pose)) -> Vec<Seen> {
    try_front(&baked.model(), Cull::Back, change)
        .unwrap()
        .into_iter()
        .map(|[position, normal]| Seen {
            position: to_source(baked, position),
            normal: exact(normal),
        })
        .collect()
}

pub fn try_front(
    model: &Model,
    cull: Cull,
    change: impl FnOnce(&Model, &mut Pose),
) -> Result<Vec<[Vec3; 2]>, smalti::Error> {
    // One byte in, as memory may start anywhere.
    let mut memory = vec![0xa5; model.pose_bytes() + 1];
    let mut pose = Pose::new(model, &mut memory[1..])?;
    change(model, &mut pose);
    let (posed, seen) = (pose.model(), RefCell::default());
    let [least, most] = posed.bounds().corners();
    let middle = least * I16F16::lit("0.5") + most * I16F16::lit("0.5");
    let camera = Camera::orthographic((most - least).length().max(I16F16::ONE))
        .look_at(middle + Vec3::ints(100, 200, 1000), middle)
        .range(I16F16::lit("-30000"), I16F16::lit("30000"));
    let _ = posed.fit_depth(posed.camera(), Size::new(64, 64));
    for part in posed.parts() {
        let spy = Spy(part.transform(), &seen);
        let draw = Draw::new(part.mesh(), camera.place(part.transform()), spy).cull(cull);
        let mut memory = vec![0; 32 * 1024];
        let mut renderer = Renderer::new(Size::new(64, 64), &mut memory)?;
        let mut frame = renderer.frame(Rgb565::BLACK, &draw);
        while frame.next_tile().is_some() {}
    }
    Ok(seen.take())
}

/// At a time of the first clip.
pub fn played(baked: &Baked, seconds: f64) -> Vec<Seen> {
    front(baked, |model, pose| {
        pose.play(model.clips().next().unwrap(), I16F16::from_num(seconds))
    })
}

/// Each of one list is near one of the other, to a thousandth of the expected shape's size.
#[track_caller]
pub fn assert_at(seen: &[Seen], expected: &[DVec3]) {
    let size = expected
        .iter()
        .map(|it| it.distance(expected[0]))
        .fold(0.0, f64::max);
    let is_near = |seen: &Seen, expected: &DVec3| seen.position.distance(*expected) < size / 1000.0;
    assert!(
        seen.iter()
            .all(|it| expected.iter().any(|other| is_near(it, other)))
            && expected
                .iter()
                .all(|it| seen.iter().any(|other| is_near(other, it))),
        "{seen:#?} are not at {expected:#?}"
    );
}
