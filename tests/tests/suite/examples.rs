//! The manual shows the examples that CI builds, and they stay short.

const CUBE: &str = include_str!("../../../docs/examples/desktop/src/bin/cube.rs");
const TOON: &str = include_str!("../../../docs/examples/desktop/src/bin/toon/shader.rs");

#[test]
fn the_readme_shows_the_whole_cube_in_25_lines_with_no_generics_or_tiles() {
    assert!(include_str!("../../../README.md").contains(CUBE));
    assert!(CUBE.lines().count() <= 25);
    assert!(!CUBE.contains('<') && !CUBE.contains("tile"));
}

#[test]
fn getting_started_shows_the_whole_toon_shader_in_20_lines() {
    assert!(include_str!("../../../docs/getting-started.md").contains(TOON));
    assert!(TOON.lines().count() <= 20);
}
