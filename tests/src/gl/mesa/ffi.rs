//! The part of OSMesa and of OpenGL's compatibility profile that is used.
//!
//! The bindings crates that are kept up have no fixed-function lights or fog. A function is marked
//! safe if its signature bounds all that it reads: with no current context it does nothing.

use std::ffi::{c_char, c_void};

#[link(name = "OSMesa")]
unsafe extern "C" {
    pub fn OSMesaCreateContextExt(
        format: u32,
        depth_bits: i32,
        stencil_bits: i32,
        accum_bits: i32,
        share: *mut c_void,
    ) -> *mut c_void;
    pub fn OSMesaDestroyContext(context: *mut c_void);
    pub fn OSMesaMakeCurrent(
        context: *mut c_void,
        buffer: *mut c_void,
        kind: u32,
        width: i32,
        height: i32,
    ) -> u8;
    pub fn glReadPixels(x: i32, y: i32, w: i32, h: i32, format: u32, kind: u32, to: *mut c_void);
    pub fn glTexImage2D(
        target: u32,
        level: i32,
        internal: u32,
        width: u32,
        height: u32,
        border: i32,
        format: u32,
        kind: u32,
        texels: *const u8,
    );
    pub fn glCompressedTexImage2D(
        target: u32,
        level: i32,
        internal: u32,
        width: u32,
        height: u32,
        border: i32,
        bytes: i32,
        blocks: *const u8,
    );
    pub fn glShaderSource(shader: u32, count: i32, text: &*const c_char, lengths: *const i32);
    pub fn glPixelStorei(name: u32, value: i32);

    pub safe fn glAlphaFunc(compare: u32, reference: f32);
    pub safe fn glAttachShader(program: u32, shader: u32);
    pub safe fn glBegin(mode: u32);
    pub safe fn glBlendColor(red: f32, green: f32, blue: f32, alpha: f32);
    pub safe fn glBlendEquationSeparate(color: u32, alpha: u32);
    pub safe fn glBlendFuncSeparate(src: u32, dst: u32, src_alpha: u32, dst_alpha: u32);
    pub safe fn glClear(buffers: u32);
    pub safe fn glClearColor(red: f32, green: f32, blue: f32, alpha: f32);
    pub safe fn glClearDepth(depth: f64);
    pub safe fn glClearStencil(value: i32);
    pub safe fn glColor4ubv(color: &[u8; 4]);
    pub safe fn glColorMask(red: bool, green: bool, blue: bool, alpha: bool);
    pub safe fn glCompileShader(shader: u32);
    pub safe fn glCreateProgram() -> u32;
    pub safe fn glCreateShader(stage: u32) -> u32;
    pub safe fn glCullFace(face: u32);
    pub safe fn glDepthFunc(compare: u32);
    pub safe fn glDepthMask(write: bool);
    pub safe fn glDisable(switch: u32);
    pub safe fn glEnable(switch: u32);
    pub safe fn glEnd();
    pub safe fn glFogf(name: u32, value: f32);
    pub safe fn glFogfv(name: u32, values: &[f32; 4]);
    pub safe fn glFrontFace(winding: u32);
    pub safe fn glFrustum(left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64);
    pub safe fn glGetError() -> u32;
    pub safe fn glLightModelfv(name: u32, values: &[f32; 4]);
    pub safe fn glLightModeli(name: u32, value: u32);
    pub safe fn glLightf(light: u32, name: u32, value: f32);
    pub safe fn glLightfv(light: u32, name: u32, values: &[f32; 4]);
    pub safe fn glLineWidth(width: f32);
    pub safe fn glLinkProgram(program: u32);
    pub safe fn glLoadIdentity();
    pub safe fn glLoadMatrixd(columns: &[f64; 16]);
    pub safe fn glMaterialf(face: u32, name: u32, value: f32);
    pub safe fn glMaterialfv(face: u32, name: u32, values: &[f32; 4]);
    pub safe fn glMatrixMode(matrix: u32);
    pub safe fn glMultMatrixd(columns: &[f64; 16]);
    pub safe fn glNormal3dv(normal: &[f64; 3]);
    pub safe fn glOrtho(left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64);
    pub safe fn glPointSize(size: f32);
    pub safe fn glPolygonOffset(slope: f32, units: f32);
    pub safe fn glPopAttrib();
    pub safe fn glPushAttrib(groups: u32);
    pub safe fn glScissor(x: i32, y: i32, width: u32, height: u32);
    pub safe fn glShadeModel(model: u32);
    pub safe fn glStencilFuncSeparate(face: u32, compare: u32, reference: i32, mask: u32);
    pub safe fn glStencilMaskSeparate(face: u32, mask: u32);
    pub safe fn glStencilOpSeparate(face: u32, fail: u32, depth_fail: u32, pass: u32);
    pub safe fn glTexCoord3dv(coordinates: &[f64; 3]);
    pub safe fn glTexEnvi(target: u32, name: u32, value: u32);
    pub safe fn glTexParameteri(target: u32, name: u32, value: u32);
    pub safe fn glTranslated(x: f64, y: f64, z: f64);
    pub safe fn glUseProgram(program: u32);
    pub safe fn glVertex3dv(position: &[f64; 3]);
    pub safe fn glViewport(x: i32, y: i32, width: u32, height: u32);
}

pub const ALL_ATTRIB_BITS: u32 = u32::MAX;
pub const ALPHA: u32 = 0x1906;
pub const ALPHA_TEST: u32 = 0x0bc0;
pub const BACK: u32 = 0x0405;
pub const BLEND: u32 = 0x0be2;
pub const CCW: u32 = 0x0901;
pub const CLAMP_TO_EDGE: u32 = 0x812f;
pub const COLOR_BUFFER_BIT: u32 = 0x4000;
pub const COLOR_MATERIAL: u32 = 0x0b57;
pub const COMPRESSED_RGBA_S3TC_DXT1_EXT: u32 = 0x83f1;
pub const CONSTANT_ATTENUATION: u32 = 0x1207;
pub const COORD_REPLACE: u32 = 0x8862;
pub const CULL_FACE: u32 = 0x0b44;
pub const CW: u32 = 0x0900;
pub const DEPTH_BUFFER_BIT: u32 = 0x0100;
pub const DEPTH_COMPONENT: u32 = 0x1902;
pub const DEPTH_TEST: u32 = 0x0b71;
pub const DIFFUSE: u32 = 0x1201;
pub const DITHER: u32 = 0x0bd0;
pub const EXP: u32 = 0x0800;
pub const EXP2: u32 = 0x0801;
pub const FLAT: u32 = 0x1d00;
pub const FLOAT: u32 = 0x1406;
pub const FOG: u32 = 0x0b60;
pub const FOG_COLOR: u32 = 0x0b66;
pub const FOG_DENSITY: u32 = 0x0b62;
pub const FOG_END: u32 = 0x0b64;
pub const FOG_MODE: u32 = 0x0b65;
pub const FOG_START: u32 = 0x0b63;
pub const FRAGMENT_SHADER: u32 = 0x8b30;
pub const FRONT: u32 = 0x0404;
pub const FRONT_AND_BACK: u32 = 0x0408;
pub const GEQUAL: u32 = 0x0206;
pub const LIGHT0: u32 = 0x4000;
pub const LIGHTING: u32 = 0x0b50;
pub const LIGHT_MODEL_AMBIENT: u32 = 0x0b53;
pub const LIGHT_MODEL_COLOR_CONTROL: u32 = 0x81f8;
pub const LIGHT_MODEL_LOCAL_VIEWER: u32 = 0x0b51;
pub const LIGHT_MODEL_TWO_SIDE: u32 = 0x0b52;
pub const LINEAR: u32 = 0x2601;
pub const LINEAR_MIPMAP_LINEAR: u32 = 0x2703;
pub const LINEAR_MIPMAP_NEAREST: u32 = 0x2701;
pub const LUMINANCE: u32 = 0x1909;
pub const MIRRORED_REPEAT: u32 = 0x8370;
pub const MODELVIEW: u32 = 0x1700;
pub const NEAREST: u32 = 0x2600;
pub const NEAREST_MIPMAP_LINEAR: u32 = 0x2702;
pub const NEAREST_MIPMAP_NEAREST: u32 = 0x2700;
pub const NORMALIZE: u32 = 0x0ba1;
pub const POINT_SPRITE: u32 = 0x8861;
pub const POLYGON_OFFSET_FILL: u32 = 0x8037;
pub const POSITION: u32 = 0x1203;
pub const PROJECTION: u32 = 0x1701;
pub const REPEAT: u32 = 0x2901;
pub const RGB: u32 = 0x1907;
pub const RGBA: u32 = 0x1908;
pub const SCISSOR_TEST: u32 = 0x0c11;
pub const SEPARATE_SPECULAR_COLOR: u32 = 0x81fa;
pub const SHININESS: u32 = 0x1601;
pub const SPECULAR: u32 = 0x1202;
pub const SPOT_CUTOFF: u32 = 0x1206;
pub const SPOT_DIRECTION: u32 = 0x1204;
pub const SPOT_EXPONENT: u32 = 0x1205;
pub const STENCIL_BUFFER_BIT: u32 = 0x0400;
pub const STENCIL_INDEX: u32 = 0x1901;
pub const STENCIL_TEST: u32 = 0x0b90;
pub const TEXTURE_2D: u32 = 0x0de1;
pub const TEXTURE_CUBE_MAP: u32 = 0x8513;
pub const TEXTURE_CUBE_MAP_POSITIVE_X: u32 = 0x8515;
pub const TEXTURE_MAG_FILTER: u32 = 0x2800;
pub const TEXTURE_MIN_FILTER: u32 = 0x2801;
pub const TEXTURE_WRAP_S: u32 = 0x2802;
pub const TEXTURE_WRAP_T: u32 = 0x2803;
pub const UNPACK_ALIGNMENT: u32 = 0x0cf5;
pub const UNSIGNED_BYTE: u32 = 0x1401;
pub const UNSIGNED_SHORT_4_4_4_4: u32 = 0x8033;
pub const UNSIGNED_SHORT_5_6_5: u32 = 0x8363;
pub const VERTEX_SHADER: u32 = 0x8b31;
