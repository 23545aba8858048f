//! Picks the kernels for the target: stable Rust does not tell `cfg` about Arm extensions.

use std::env;

fn main() {
    let target = env::var("TARGET").expect("Cargo sets TARGET");
    let is = |prefix| target.starts_with(prefix);
    let thumb1 = is("thumbv6m") || is("thumbv8m.base");
    let optional_dsp = is("thumbv8m.main") && env::var_os("CARGO_FEATURE_DSP").is_some();
    let switches = [
        (
            "cortex_m",
            thumb1 || is("thumbv7m") || is("thumbv7em") || is("thumbv8m"),
        ),
        // No 64-bit product and no division.
        ("thumb1", thumb1),
        ("no_clz", thumb1 || is("riscv32")),
        ("dsp", is("thumbv7em") || optional_dsp),
        ("optional_dsp", optional_dsp),
    ];
    for (name, on) in switches {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if on {
            println!("cargo::rustc-cfg={name}");
        }
    }
    println!("cargo::rerun-if-changed=build.rs");
}
