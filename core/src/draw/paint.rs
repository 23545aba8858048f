//! The pixel loops. Only these and the vertex loops are compiled again for each shader.

use embedded_graphics_core::geometry::Point;

use crate::blend::Blend;
use crate::raster::affine::{self, Slopes};
use crate::raster::edges::{self, ROWS, Span};
use crate::raster::perspective::{self, Perspective, Weights};
use crate::raster::{Plane, Shape, dots};
use crate::shader::{Fragment, Shader, Varying};
use crate::simd::DEPTH_FRACTION;
use crate::tile::Canvas;
use crate::view::{Corner, Rect};

/// Corners that run clockwise, and the varyings at each.
pub type Triangle<'a, V> = ([&'a Corner; 3], [&'a V; 3]);

/// The depth test, and what follows it. The fragment is only made if it passes.
#[inline(always)]
fn plot<S: Shader, B: Blend>(
    (shader, blend): (&S, B),
    (pixel, stored): (&mut u16, &mut u16),
    depth: i32,
    fragment: impl FnOnce() -> Fragment<S::Varyings>,
) {
    let depth = depth as u32 >> DEPTH_FRACTION;
    if depth > u32::from(*stored)
        && let Some(color) = shader.fragment(&fragment())
    {
        *pixel = blend.merge(color, *pixel);
        if B::WRITES_DEPTH {
            *stored = depth as u16;
        }
    }
}

/// A tiny triangle.
#[inline(always)]
pub fn dots<S: Shader, B: Blend>(
    shader: &S,
    blend: B,
    canvas: &mut Canvas<'_>,
    (corners, [a, b, c]): Triangle<'_, S::Varyings>,
    rect: Rect,
) {
    let (left, top) = (rect.low.x(), rect.low.y());
    let (start, stride, screen) = (canvas.index(left, top), canvas.stride(), canvas.screen);
    let (colors, depths) = canvas.buffers();
    dots::cover(corners, rect, |column, row, weights| {
        let index = (start + row * stride + column) as usize;
        let depth = weights.mix(corners[0].depth, corners[1].depth, corners[2].depth);
        plot(
            (shader, blend),
            (&mut colors[index], &mut depths[index]),
            depth,
            || Fragment {
                varyings: Varying::zip([*a, *b, *c], &|[a, b, c]| weights.mix(a, b, c)),
                dx: Varying::ZERO,
                dy: Varying::ZERO,
                position: screen.point(left + column, top + row),
            },
        );
    });
}

/// Pixels in a row, along which everything steps evenly.
#[inline(always)]
fn run<S: Shader, B: Blend>(
    (shader, blend): (&S, B),
    (colors, depths): (&mut [u16], &mut [u16]),
    (mut depth, depth_step): (i32, i32),
    (mut fragment, step): (Fragment<S::Varyings>, S::Varyings),
) {
    if let Some(color) = shader.uniform()
        && blend.merge_span(color, (colors, depths), (depth, depth_step))
    {
        return;
    }
    for pixel in colors.iter_mut().zip(depths) {
        plot((shader, blend), pixel, depth, || fragment);
        depth = depth.wrapping_add(depth_step);
        fragment.varyings = advance(fragment.varyings, step, 1);
        fragment.position.x += 1;
    }
}

#[inline(always)]
fn advance<V: Varying>(from: V, step: V, steps: i32) -> V {
    V::zip([from, step], &|[from, step]| {
        from.wrapping_add(step.wrapping_mul(steps))
    })
}

/// A triangle's spans on some rows of the tile.
struct Rows<'a> {
    spans: &'a [Span],
    top: i32,
    depth: Plane<i32>,
}

/// Any triangle, within `rect`.
#[inline(never)]
pub fn spans<S: Shader, B: Blend>(
    shader: &S,
    blend: B,
    canvas: &mut Canvas<'_>,
    triangle: &Triangle<'_, S::Varyings>,
    rect: Rect,
    buffer: &mut [Span; ROWS],
) {
    let (corners, [a, b, c]) = *triangle;
    let (shape, at) = (
        Shape::new(corners),
        [corners[0].at, corners[1].at, corners[2].at],
    );
    let (mut top, bottom) = (rect.low.y(), rect.high.y());
    while top < bottom {
        let spans = &mut buffer[..((bottom - top) as usize).min(ROWS)];
        if shape.extent < Shape::SMALL {
            edges::walk_small(at, top, spans);
        } else {
            edges::walk(at, top, spans);
        }
        let slopes = Slopes::new(&shape, top);
        let depth = match &slopes {
            Some(slopes) => slopes.plane(corners[0].depth, corners[1].depth, corners[2].depth),
            None => affine::depth_plane(corners, &shape, top),
        };
        let rows = Rows { spans, top, depth };
        if size_of::<S::Varyings>() == 0 {
            let none = Plane {
                row: *a,
                dx: *a,
                dy: *a,
            };
            affine_rows(shader, blend, canvas, rows, none);
        } else if let Some(slopes) = slopes.filter(|_| affine::is_flat(corners, shape.extent)) {
            let part = |part: fn(Plane<i32>) -> i32| {
                Varying::zip([*a, *b, *c], &|[a, b, c]| part(slopes.plane(a, b, c)))
            };
            let plane = Plane {
                row: part(|p| p.row),
                dx: part(|p| p.dx),
                dy: part(|p| p.dy),
            };
            affine_rows(shader, blend, canvas, rows, plane);
        } else {
            perspective_rows(shader, blend, canvas, rows, triangle);
        }
        top += ROWS as i32;
    }
}

#[inline(always)]
fn affine_rows<S: Shader, B: Blend>(
    shader: &S,
    blend: B,
    canvas: &mut Canvas<'_>,
    Rows {
        spans,
        top,
        mut depth,
    }: Rows<'_>,
    mut plane: Plane<S::Varyings>,
) {
    let (left, right) = (canvas.rect.low.x(), canvas.rect.high.x());
    let (mut index, stride, screen) = (canvas.index(0, top), canvas.stride(), canvas.screen);
    let (colors, depths) = canvas.buffers();
    let (dx, dy) = if S::DERIVATIVES {
        (plane.dx, plane.dy)
    } else {
        (Varying::ZERO, Varying::ZERO)
    };
    for (y, &[start, end]) in (top..).zip(spans) {
        let (start, end) = (i32::from(start).max(left), i32::from(end).min(right));
        if start < end {
            let range = (index + start) as usize..(index + end) as usize;
            let pixels = (&mut colors[range.clone()], &mut depths[range]);
            let varyings = advance(plane.row, plane.dx, start);
            let fragment = Fragment {
                varyings,
                dx,
                dy,
                position: screen.point(start, y),
            };
            run(
                (shader, blend),
                pixels,
                (depth.at(start), depth.dx),
                (fragment, plane.dx),
            );
        }
        depth.next_row();
        plane.row = advance(plane.row, plane.dy, 1);
        index += stride;
    }
}

#[inline(never)]
fn perspective_rows<S: Shader, B: Blend>(
    shader: &S,
    blend: B,
    canvas: &mut Canvas<'_>,
    Rows {
        spans,
        top,
        mut depth,
    }: Rows<'_>,
    triangle: &Triangle<'_, S::Varyings>,
) {
    let (corners, [&first, second, third]) = nearest_first(*triangle);
    let shape = Shape::new(corners);
    let mut perspective = Perspective::new(corners, &shape, top);
    let difference =
        |value| Varying::zip([value, first], &|[value, first]| value.wrapping_sub(first));
    let basis = [first, difference(*second), difference(*third)];
    let mix = |weights: Weights| Varying::zip(basis, &|[a, b, c]| weights.mix(a, b, c));

    let (left, right) = (canvas.rect.low.x(), canvas.rect.high.x());
    let (mut index, stride, screen) = (canvas.index(0, top), canvas.stride(), canvas.screen);
    let (colors, depths) = canvas.buffers();
    for (y, &[start, end]) in (top..).zip(spans) {
        let (start, last) = (i32::from(start), i32::from(end) - 1);
        let (mut x, stop) = (start.max(left), (last + 1).min(right));
        if x < stop {
            let length = perspective.segment(start, last);
            let mut node = (x & -length).max(start);
            let mut value = mix(perspective.weights(node));
            while x < stop {
                let next = (x & -length) + length;
                let columns = next.min(last) - node;
                let next_value = mix(perspective.weights(node + columns));
                let step = Varying::zip([value, next_value], &|[from, to]| {
                    perspective::step(to.wrapping_sub(from), columns)
                });
                let [dx, dy] = match S::DERIVATIVES {
                    true => perspective
                        .changes(&shape, node + columns / 2)
                        .map(|change| {
                            Varying::zip(basis, &|[_, second, third]| change.change(second, third))
                        }),
                    false => [Varying::ZERO; 2],
                };
                let position: Point = screen.point(x, y);
                let fragment = Fragment {
                    varyings: advance(value, step, x - node),
                    dx,
                    dy,
                    position,
                };
                let range = (index + x) as usize..(index + next.min(stop)) as usize;
                let pixels = (&mut colors[range.clone()], &mut depths[range]);
                run(
                    (shader, blend),
                    pixels,
                    (depth.at(x), depth.dx),
                    (fragment, step),
                );
                (x, node, value) = (next, next, next_value);
            }
        }
        depth.next_row();
        perspective.next_row();
        index += stride;
    }
}

/// The same triangle, still clockwise.
#[inline(always)]
fn nearest_first<V>(triangle: Triangle<'_, V>) -> Triangle<'_, V> {
    let ([a, b, c], [p, q, r]) = triangle;
    if a.w <= b.w.min(c.w) {
        triangle
    } else if b.w <= c.w {
        ([b, c, a], [q, r, p])
    } else {
        ([c, a, b], [r, p, q])
    }
}
