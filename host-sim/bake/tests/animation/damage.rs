//! A damaged rig is refused, or else poses and draws without a panic.

use std::panic::catch_unwind;

use serde_json::json;
use smalti::state::Cull;
use smalti::{Error, I16F16, Model, Vec3, scalar};

use crate::probe::try_front;
use crate::rigs::{add_targets, arm, clip};

fn try_to_draw(words: &[u32]) -> Result<usize, Error> {
    let model = Model::from_bytes(bytemuck::cast_slice(words))?;
    let seen = try_front(&model, Cull::None, |model, pose| {
        for clip in model.clips() {
            pose.mix(clip, clip.looped(scalar(0.4)), scalar(0.7));
        }
        if let Some(node) = model.node("Elbow") {
            pose.set_translation(node, Vec3::from_f32(0.1, 0.0, 0.0));
            pose.set_scale(node, Vec3::ints(2, 1, 1));
            pose.set_weights(node, &[I16F16::MAX]);
        }
    });
    Ok(seen?.len())
}

#[test]
fn any_one_word_may_be_anything() {
    let mut file = arm(json!({}));
    add_targets(&mut file);
    file.root_node(json!({"mesh": 0}));
    file.camera([0.0, 0.0, 5.0], 0.1);
    clip(
        &mut file,
        (2, "rotation", "LINEAR"),
        &[0.0, 1.0],
        &[[0.0, 0.0, 0.0, 1.0], [0.0, 0.1, 0.0, 1.0]],
    );
    clip(
        &mut file,
        (1, "scale", "LINEAR"),
        &[0.0, 1.0],
        &[[1.0; 3], [2.0; 3]],
    );
    clip(
        &mut file,
        (0, "weights", "LINEAR"),
        &[0.0, 1.0],
        &[[0.0], [0.0], [1.0], [1.0]],
    );
    let mut words: Vec<u32> = bytemuck::cast_slice(file.bake().0.bytes()).to_vec();
    assert!(try_to_draw(&words).unwrap() >= 6);

    let (mut refused, mut drawn, mut panics) = (0, 0, Vec::new());
    for index in 0..words.len() {
        let word = words[index];
        for value in [
            0,
            u32::MAX,
            1 << 31,
            u32::MAX >> 1,
            word.wrapping_add(1),
            word.wrapping_sub(4),
        ] {
            words[index] = value;
            match catch_unwind(|| try_to_draw(&words)) {
                Ok(Ok(_)) => drawn += 1,
                Ok(Err(_)) => refused += 1,
                Err(_) => panics.push((index, value)),
            }
        }
        words[index] = word;
    }
    assert_eq!(panics, [], "words and values that panic");
    assert!(refused > 100 && drawn > 100);
}
