//! `smalti view`, with no display. The binary's own tests drive the viewer, and `drive-window` its window.
// Elsewhere there is always a display.
#![cfg(all(unix, not(target_os = "macos")))]

use crate::folder::{Folder, colors};

#[test]
fn without_a_display_it_writes_a_new_png_and_says_where() {
    let folder = Folder::new();
    for (arguments, scene, name) in [
        ("", "", "smalti.png"),
        ("view model.gltf", "model.gltf", "smalti-2.png"),
        ("view --demo watch", "--demo watch", "smalti-3.png"),
    ] {
        assert!(folder.stdout(arguments).contains(name));
        assert!(folder.picture(name) == folder.render(scene), "{arguments}");
    }
    assert!(colors(&folder.picture("smalti.png")).len() > 100);
}
