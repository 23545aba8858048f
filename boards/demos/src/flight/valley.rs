//! A winding valley that joins its own start, in strips from side to side. Its light is baked in.

use smalti::{I16F16, Mesh, Rgba, Vec2, Vec3, scalar};

use crate::checked;
use crate::sky::mix;
use crate::wave::wave;

/// In milliseconds of flight, of which 64 make a unit. It divides 2^32, so time may wrap.
pub const LAP: u32 = 1 << 14;
pub const STRIP: u32 = LAP / STRIPS as u32;
pub const STRIPS: usize = 64;

/// From the left ridge to the right one: how far from the river's middle, how high, and how rough.
#[rustfmt::skip]
const PROFILE: [[f32; 3]; POSTS] = [
    [-60.0, 9.0, 6.0], [-32.0, 11.0, 7.0], [-22.0, 8.0, 6.0], [-16.0, 4.0, 3.5], [-11.0, 1.6, 1.8],
    [-7.0, 0.5, 0.7], [-3.8, 0.0, 0.0], [-1.2, 0.0, 0.0], [1.2, 0.0, 0.0], [3.8, 0.0, 0.0],
    [7.0, 0.5, 0.7], [11.0, 1.6, 1.8], [16.0, 4.0, 3.5], [22.0, 8.0, 6.0], [32.0, 11.0, 7.0],
    [60.0, 9.0, 6.0],
];
const POSTS: usize = 16;
const TREES: usize = 4;
const TOWARD_SUN: Vec3 = Vec3::from_f32(0.7, 0.6, -0.25).normalize();

/// The z of a place so far into the flight.
pub const fn depth(millis: u32) -> I16F16 {
    I16F16::from_bits(-((millis << 10) as i32))
}

/// The point so far into the flight, `lane.x` right of the river's middle and `lane.y` above it.
pub const fn along(millis: u32, lane: Vec2) -> Vec3 {
    let bend = wave(2 * millis, LAP).to_bits() * 5 + wave(3 * millis + 5000, LAP).to_bits() * 2;
    Vec3::new(
        I16F16::from_bits(bend + lane.x.to_bits()),
        lane.y,
        depth(millis),
    )
}

/// From 0 to 1, and the same a lap later.
const fn chance(strip: usize, number: usize) -> f32 {
    let seed = (((strip % STRIPS) * 131 + number + 1) as u32).wrapping_mul(0x9e37_79b9);
    ((seed ^ seed >> 15).wrapping_mul(0x85eb_ca6b) >> 24) as f32 / 255.0
}

const fn post(strip: usize, post: usize) -> Vec3 {
    let [x, height, roughness] = PROFILE[post];
    // Peaks span a few strips.
    let swell = (chance(strip / 2 * 2, post) + chance(strip.div_ceil(2) * 2, post)) / 2.0;
    let height = height + roughness * (swell * 0.8 + chance(strip, post + 20) * 0.35 - 0.3);
    along(
        strip as u32 * STRIP,
        Vec2::from_f32(x + 1.8 * chance(strip, post + 40) - 0.9, height),
    )
}

const fn between(from: Vec3, to: Vec3, amount: f32) -> Vec3 {
    from.times(scalar(1.0 - amount))
        .plus(to.times(scalar(amount)))
}

const fn facet_color([a, b, c]: [Vec3; 3], chance: f32) -> Rgba {
    let back = a.times(I16F16::NEG_ONE);
    let normal = b.plus(back).cross(c.plus(back)).normalize();
    let light = normal.dot(TOWARD_SUN).to_bits() / 256 + (chance * 40.0) as i32 - 20;
    let (shade, sunlit) = match a.plus(b).plus(c).y.to_bits() / 3 {
        0 => {
            return mix(
                Rgba::rgb(40, 130, 185),
                Rgba::rgb(95, 185, 215),
                (chance * 256.0) as i32,
            );
        }
        ..0x0_4000 => (Rgba::rgb(130, 110, 110), Rgba::rgb(250, 215, 140)),
        0x0_4000..0x4_0000 => (Rgba::rgb(14, 62, 78), Rgba::rgb(130, 180, 70)),
        0x4_0000..0xb_0000 => (Rgba::rgb(52, 42, 100), Rgba::rgb(225, 125, 95)),
        _ => (Rgba::rgb(130, 120, 190), Rgba::rgb(255, 240, 230)),
    };
    mix(
        shade,
        sunlit,
        if light < 0 {
            0
        } else if light > 256 {
            256
        } else {
            light
        },
    )
}

/// Each post's near and far end. Each triangle ends on a vertex of its own, which holds its colour.
const FACETS: [[u16; 3]; 2 * (POSTS - 1)] = {
    let (mut facets, mut near) = ([[0; 3]; 2 * (POSTS - 1)], 0);
    while (near as usize) < facets.len() {
        facets[near as usize] = [near + 2, near + 1, near];
        facets[near as usize + 1] = [near + 2, near + 3, near + 1];
        near += 2;
    }
    facets
};

#[derive(Clone, Copy)]
struct Strip {
    posts: [Vec3; 2 * POSTS],
    colors: [Rgba; 2 * POSTS],
    /// The camera always looks down the valley, so a tree is a card that need not turn.
    trees: [[Vec3; 4]; TREES],
}

impl Strip {
    const BLANK: Self = Self {
        posts: [Vec3::ZERO; 2 * POSTS],
        colors: [Rgba::BLACK; 2 * POSTS],
        trees: [[Vec3::ZERO; 4]; TREES],
    };

    const fn new(strip: usize) -> Self {
        let Self {
            mut posts,
            mut colors,
            mut trees,
        } = Self::BLANK;
        let mut number = 0;
        while number < posts.len() {
            posts[number] = post(strip + number % 2, number / 2);
            number += 1;
        }
        number = 0;
        while number < FACETS.len() {
            let [a, b, c] = FACETS[number];
            let corners = [posts[a as usize], posts[b as usize], posts[c as usize]];
            colors[c as usize] = facet_color(corners, chance(strip, number + 60));
            number += 1;
        }
        number = 0;
        while number < TREES {
            // On the diagonal between two facets of a meadow.
            let near = 2 * [3, 4, 10, 11][number];
            let foot = between(
                posts[near + 1],
                posts[near + 2],
                chance(strip, number + 100),
            );
            let side = 0.7 + 0.6 * chance(strip, number + 110);
            trees[number] = [
                foot.plus(Vec3::from_f32(-side, -0.2, 0.0)),
                foot.plus(Vec3::from_f32(side, -0.2, 0.0)),
                foot.plus(Vec3::from_f32(side, 3.6 * side, 0.0)),
                foot.plus(Vec3::from_f32(-side, 3.6 * side, 0.0)),
            ];
            number += 1;
        }
        Self {
            posts,
            colors,
            trees,
        }
    }
}

static LAND: [Strip; STRIPS] = {
    let (mut land, mut strip) = ([Strip::BLANK; STRIPS], 0);
    while strip < STRIPS {
        land[strip] = Strip::new(strip);
        strip += 1;
    }
    land
};

const NOTHING: Mesh = checked(Mesh::new(&[], &[]));

pub static GROUND: [Mesh; STRIPS] = {
    let (mut meshes, mut strip) = ([NOTHING; STRIPS], 0);
    while strip < STRIPS {
        let mesh = checked(Mesh::new(&LAND[strip].posts, &FACETS));
        meshes[strip] = checked(mesh.with_colors(&LAND[strip].colors));
        strip += 1;
    }
    meshes
};

pub static WOODS: [Mesh; STRIPS] = {
    #[rustfmt::skip]
    const CARDS: [[u16; 3]; 2 * TREES] = [
        [0, 1, 2], [0, 2, 3], [4, 5, 6], [4, 6, 7], [8, 9, 10], [8, 10, 11], [12, 13, 14], [12, 14, 15],
    ];
    const UVS: [[Vec2; 4]; TREES] = [[
        Vec2::ints(0, 1),
        Vec2::ints(1, 1),
        Vec2::ints(1, 0),
        Vec2::ZERO,
    ]; TREES];
    let (mut meshes, mut strip) = ([NOTHING; STRIPS], 0);
    while strip < STRIPS {
        let mesh = checked(Mesh::new(LAND[strip].trees.as_flattened(), &CARDS));
        meshes[strip] = checked(mesh.with_uvs(UVS.as_flattened()));
        strip += 1;
    }
    meshes
};
