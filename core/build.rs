//! Picks the kernels for the target: stable Rust does not tell `cfg` about Arm extensions.

use std::env;

fn main() {
    let target = env::var("TARGET").expect("Cargo sets TARGET");
    let is = |prefix| target.starts_with(prefix);
    // For measuring the back ends against the scalar forms. It subtracts, so it is no feature.
    println!("cargo::rerun-if-env-changed=SMALTI_SCALAR");
    let tuned = env::var_os("SMALTI_SCALAR").is_none_or(|value| value != "1");
    let thumb1 = is("thumbv6m") || is("thumbv8m.base");
    let optional_dsp = is("thumbv8m.main") && has("DSP");
    let wants_helium = is("thumbv8m.main") && has("HELIUM");
    // Start-up code switches the vector unit on only for the hard-float target.
    let helium = wants_helium && target.ends_with("hf") && flags_name_helium();
    if wants_helium && !helium {
        println!(
            "cargo::warning=`helium` has no effect without the hard-float target and \
             -Ctarget-cpu=cortex-m52, cortex-m55 or cortex-m85"
        );
    }
    let dsp = is("thumbv7em") || optional_dsp;
    // Its kernels multiply, and use registers that RV32E lacks.
    let rv32 = is("riscv32") && !is("riscv32e") && target_has("m");
    // Without these, `wide` falls back to loops over arrays.
    let host_vectors = is("x86_64") && target_has("sse2") || is("aarch64") && target_has("neon");
    let wide = has("WIDE") && host_vectors;
    let for_size = env::var("OPT_LEVEL").is_ok_and(|level| level == "z");
    let switches = [
        ("swar", true),
        ("for_size", for_size),
        ("divide_for_size", for_size && !thumb1),
        (
            "cortex_m",
            thumb1 || is("thumbv7m") || is("thumbv7em") || is("thumbv8m"),
        ),
        // No 64-bit product and no division.
        ("thumb1", thumb1),
        ("no_clz", thumb1 || is("riscv32")),
        ("rv32", rv32),
        ("dsp", dsp),
        // The rasterizer's hot stages are in assembly.
        ("asm_stages", dsp || rv32 || thumb1),
        // So are those for four samples a pixel.
        ("sample_kernels", dsp && !helium),
        ("optional_dsp", optional_dsp),
        ("helium", helium),
        ("wide", wide),
        ("vectors", helium || wide),
    ];
    for (name, on) in switches {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if on && tuned {
            println!("cargo::rustc-cfg={name}");
        }
    }
    // An operating system would refuse to run code in `.data`.
    println!("cargo::rustc-check-cfg=cfg(ram_loops)");
    if has("RAM_LOOPS") && env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "none") {
        println!("cargo::rustc-cfg=ram_loops");
    }
    println!("cargo::rerun-if-changed=build.rs");
}

fn has(feature: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{feature}")).is_some()
}

fn target_has(extension: &str) -> bool {
    let extensions = env::var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    extensions.split(',').any(|name| name == extension)
}

/// The target is also the Cortex-M33's, on which a Helium instruction faults.
fn flags_name_helium() -> bool {
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let mut cpus = flags
        .split('\x1f')
        .filter_map(|flag| Some(flag.split_once("target-cpu=")?.1));
    matches!(
        cpus.next_back(),
        Some("cortex-m52" | "cortex-m55" | "cortex-m85")
    )
}
