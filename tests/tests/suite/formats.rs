//! Files of each version of the format load and draw for ever. Nothing here is baked: see `docs/format.md`.

use std::collections::BTreeSet;
use std::mem::offset_of;
use std::path::Path;

use bytemuck::Pod;
use embedded_graphics::geometry::Size;
use smalti::format::rig::{Clip, Flex, Morph, Rig, Track};
use smalti::format::{
    self, Header, Lamp, Map, Maps, Material, Mesh, NO_TEXTURE, Section, Source, Texture,
};
use smalti::materials::Environment;
use smalti::model::Pose;
use smalti::{Model, Renderable, Vec3, include_model, scalar};
use smalti_bake::ErrorKind;
use smalti_tests::picture::{self, Setup, assert_identical};

static SCENE: &[u8] = include_model!("../../formats/v1/scene.smalti");
static ORTHOGRAPHIC: &[u8] = include_model!("../../formats/v1/orthographic.smalti");
static SKY: &[u8] = include_bytes!("../../formats/v1/sky.smenv");

const SCREEN: Size = Size::new(240, 180);

#[track_caller]
fn assert_draws(name: &str, size: Size, draw: &dyn Renderable) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("formats/v1/{name}.png"));
    let drawn = Setup::new(size).draw(&[draw]);
    assert_identical(&format!("v1 {name}"), &picture::load(&path), &drawn);
}

fn header(blob: &[u8]) -> &Header {
    bytemuck::from_bytes(&blob[..size_of::<Header>()])
}

/// A section of the scene, which must not be empty.
#[track_caller]
fn filled<T: Pod>(Section { offset, count }: Section) -> &'static [T] {
    assert_ne!(count, 0);
    bytemuck::cast_slice(&SCENE[offset as usize..][..count as usize * size_of::<T>()])
}

#[track_caller]
fn assert_one_fills<T>(records: &[T], section: impl Fn(&T) -> Section) {
    assert!(records.iter().any(|record| section(record).count > 0));
}

/// The records have every value from zero to `last`.
#[track_caller]
fn assert_span<T, V: Into<u32>>(records: &[T], value: impl Fn(&T) -> V, last: u32) {
    let found: BTreeSet<u32> = records.iter().map(|it| value(it).into()).collect();
    assert_eq!(found, (0..=last).collect());
}

#[test]
fn version_1_files_have_every_section_and_every_kind_of_record() {
    let headers = [SCENE, ORTHOGRAPHIC].map(header);
    assert_eq!(headers.map(|it| it.version), [1, 1]);
    assert_eq!(SKY[4..8], [1, 0, 0, 0]);
    assert_span(&headers, |it| it.camera.field_of_view.is_zero(), 1);
    assert_span(&headers, |it| it.camera.spans_shorter_side, 1);

    let [header, _] = headers;
    filled::<format::Part>(header.parts);
    filled::<format::Light>(header.lights);
    assert_span(filled::<Lamp>(header.lamps), |it| it.edge == -1, 1);
    filled::<u8>(filled::<Source>(header.source)[0].names);

    let meshes = filled::<Mesh>(header.meshes);
    assert_span(meshes, |it| it.wide, 1);
    assert_span(meshes, |it| it.topology, 2);
    assert_span(meshes, |it| it.coarser > 0, 1);
    assert_span(meshes, |it| it.meshlets.count > 1, 1);
    assert_one_fills(meshes, |it| it.triangles);
    assert_one_fills(meshes, |it| it.positions);
    assert_one_fills(meshes, |it| it.normals);
    assert_one_fills(meshes, |it| it.uvs);
    assert_one_fills(meshes, |it| it.colors);

    let materials = filled::<Material>(header.materials);
    assert_span(materials, |it| it.lit, 1);
    assert_span(materials, |it| it.two_sided, 1);
    assert_span(materials, |it| it.alpha_mode, 2);
    assert_span(materials, |it| it.wrap[0], 2);
    assert_span(materials, |it| it.wrap[1], 2);
    assert_span(materials, |it| it.magnify, 1);
    assert_span(materials, |it| it.minify, 1);
    assert_span(materials, |it| it.mipmap, 2);
    let has_all_maps = |it: &Maps| {
        let maps = [it.normal, it.metallic_roughness, it.emissive, it.occlusion];
        maps.iter().all(|map| map.texture != NO_TEXTURE)
    };
    assert_span(filled(header.maps), has_all_maps, 1);

    let textures = filled::<Texture>(header.textures);
    assert_span(textures, |it| it.format, 6);
    assert_span(textures, |it| it.levels > 1, 1);
    assert_one_fills(textures, |it| it.texels);
    assert_one_fills(textures, |it| it.palette);

    let rig = filled::<Rig>(header.rig)[0];
    assert_one_fills(filled::<format::rig::Node>(rig.nodes), |it| it.name);
    for section in [rig.mounts, rig.skins, rig.joints, rig.weights] {
        filled::<u8>(section);
    }
    assert_ne!(rig.camera, format::rig::NONE);
    let flexes = filled::<Flex>(rig.flexes);
    assert_one_fills(flexes, |it| it.influences);
    let morphed = flexes.iter().find(|it| it.morphs.count > 0).unwrap();
    assert_one_fills(filled::<Morph>(morphed.morphs), |it| it.positions);
    assert_one_fills(filled::<Morph>(morphed.morphs), |it| it.normals);
    let wave = filled::<Clip>(rig.clips)[1];
    assert_eq!(filled::<u8>(wave.name), b"Wave");
    assert_span(filled::<Track>(wave.tracks), |it| it.property, 3);
}

#[test]
fn version_1_model_draws_the_same_at_rest() {
    let model = Model::from_bytes(SCENE).unwrap();
    assert_draws("rest", SCREEN, &model.draw(&model.camera()).finest());
}

#[test]
fn version_1_model_draws_the_same_in_a_pose() {
    let model = Model::from_bytes(SCENE).unwrap();
    let mut memory = vec![0; model.pose_bytes()];
    let mut pose = Pose::new(&model, &mut memory).unwrap();
    pose.play(model.clip("Wave").unwrap(), scalar(0.75));
    let offset = Vec3::from_f32(-0.25, 0.25, 0.0);
    pose.set_translation(model.node("Root").unwrap(), offset);
    let posed = pose.model();
    assert_draws("posed", SCREEN, &posed.draw(&posed.camera()).finest());
}

#[test]
fn version_1_model_draws_the_same_at_a_coarser_level() {
    let model = Model::from_bytes(SCENE).unwrap();
    let (camera, size) = (model.camera(), Size::new(64, 48));
    let draw = model.draw(&camera);
    assert_draws("coarse", size, &draw);
    assert!(Setup::new(size).draw(&[&draw]) != Setup::new(size).draw(&[&draw.finest()]));
}

#[test]
fn version_1_model_draws_the_same_under_a_version_1_environment() {
    let model = Model::from_bytes(SCENE).unwrap();
    let (camera, sky) = (model.camera(), Environment::from_bytes(SKY).unwrap());
    let draw = model.draw(&camera).finest();
    assert_draws("pbr", SCREEN, &draw.shade(|surface| surface.pbr(&sky)));
}

#[test]
fn version_1_model_without_the_optional_sections_draws_the_same() {
    let model = Model::from_bytes(ORTHOGRAPHIC).unwrap();
    let size = Size::new(48, 64);
    assert_draws("orthographic", size, &model.draw(&model.camera()));
}

#[test]
fn version_1_model_keeps_its_names_and_units() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/formats/v1/scene.smalti");
    let baked = smalti_bake::Options::new().bake(path).unwrap();
    let summary = baked.summary();
    assert_eq!(summary.parts[0].name, "rgb565");
    assert_eq!(summary.materials.last().unwrap().name, "Points");
    // Where the source file had its camera.
    let eye = baked.model().camera().eye();
    for (found, expected) in [eye.x, eye.y, eye.z]
        .iter()
        .zip(summary.to_world([0.7, 0.0, 10.0]))
    {
        assert!((found.to_num::<f64>() - expected).abs() < 0.001);
    }
}

/// With the next version, and whatever length that may have.
fn newer(blob: &[u8], version: u32) -> [Vec<u8>; 3] {
    let start = [&blob[..4], &(version + 1).to_le_bytes()].concat();
    [&blob[8..], &[], &[0xff; 1000]].map(|rest| [&start, rest].concat())
}

#[track_caller]
fn assert_names_both(message: &str, version: u32) {
    let (found, known) = (
        format!("version {}", version + 1),
        format!("version {version}"),
    );
    assert!(
        message.contains(&found) && message.contains(&known),
        "{message}"
    );
}

#[test]
fn newer_model_is_refused_with_both_versions() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("newer.smalti");
    for blob in newer(SCENE, format::VERSION) {
        let error = Model::from_bytes(&blob).unwrap_err();
        assert_names_both(&error.to_string(), format::VERSION);
        std::fs::write(&path, blob).unwrap();
        let error = smalti_bake::Options::new().bake(&path).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidBlob);
        assert_names_both(&error.to_string(), format::VERSION);
    }
}

#[test]
fn newer_environment_is_refused_with_both_versions() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("newer.smenv");
    for blob in newer(SKY, format::ENVIRONMENT_VERSION) {
        let error = Environment::from_bytes(&blob).unwrap_err();
        assert_names_both(&error.to_string(), format::ENVIRONMENT_VERSION);
        std::fs::write(&path, blob).unwrap();
        let error = smalti_bake::environment::Options::new()
            .bake(&path)
            .unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidBlob);
        assert_names_both(&error.to_string(), format::ENVIRONMENT_VERSION);
    }
}

/// The baker runs `Model::from_bytes` and `Pose::new`, and checks the maps itself.
#[test]
fn unlisted_values_and_reserved_bytes_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("damaged.smalti");
    let header = header(SCENE);
    let at = |section: Section, field: usize| section.offset as usize + field;
    let mesh = |field| at(header.meshes, field);
    let material = |field| at(header.materials, field);
    let map = |field| at(header.maps, offset_of!(Maps, occlusion) + field);
    let rig = filled::<Rig>(header.rig)[0];
    let tracks = filled::<Clip>(rig.clips)[0].tracks;
    for (offset, value) in [
        (offset_of!(Header, camera.spans_shorter_side), 2),
        (offset_of!(Header, rig.count), 2),
        (offset_of!(Header, maps.count), 1),
        (offset_of!(Header, maps.offset) + 3, 1),
        (mesh(offset_of!(Mesh, wide)), 2),
        (mesh(offset_of!(Mesh, topology)), 3),
        (material(offset_of!(Material, lit)), 2),
        (material(offset_of!(Material, two_sided)), 2),
        (material(offset_of!(Material, alpha_mode)), 3),
        (material(offset_of!(Material, wrap)), 3),
        (material(offset_of!(Material, magnify)), 2),
        (material(offset_of!(Material, minify)), 2),
        (material(offset_of!(Material, mipmap)), 3),
        (material(offset_of!(Material, reserved)), 1),
        (map(offset_of!(Map, texture)), 0),
        (map(offset_of!(Map, wrap) + 1), 3),
        (map(offset_of!(Map, mipmap)), 3),
        (map(offset_of!(Map, reserved) + 2), 1),
        (at(header.textures, offset_of!(Texture, format)), 7),
        (at(tracks, offset_of!(Track, property)), 4),
    ] {
        let mut bytes = SCENE.to_vec();
        bytes[offset] = value;
        std::fs::write(&path, bytes).unwrap();
        let outcome = smalti_bake::Options::new().bake(&path);
        let message = outcome.map_or_else(|error| error.to_string(), |_| "accepted".into());
        assert!(message.contains("corrupt"), "{offset}: {message}");
    }
}
