//! Hands the linker the memory map of the chosen CPU's QEMU machine.

use std::env;

const MEMORY_MAPS: [(&str, &str); 5] = [
    ("cortex-m0plus", "mps2-an385.x"),
    ("cortex-m4", "mps2-an385.x"),
    ("cortex-m33", "mps2-an505.x"),
    ("cortex-m55", "mps3-an547.x"),
    ("rv32imac", "virt.x"),
];

fn main() {
    let features = env::var("CARGO_CFG_FEATURE").unwrap_or_default();
    let mut chosen = MEMORY_MAPS
        .iter()
        .filter(|(cpu, _)| features.split(',').any(|feature| feature == *cpu));
    let (Some((_, map)), None) = (chosen.next(), chosen.next()) else {
        println!("cargo::error=turn on exactly one CPU feature, or run `cargo mcu-bench`");
        return;
    };

    let map = match env::var_os("CARGO_FEATURE_RP2040") {
        Some(_) => "rp2040.x",
        None => map,
    };

    let read = |name| std::fs::read_to_string(format!("memory/{name}")).expect("a linker script");
    let out_dir = env::var("OUT_DIR").expect("cargo sets OUT_DIR");
    std::fs::write(
        format!("{out_dir}/memory.x"),
        read(map) + &read("symbols.x"),
    )
    .expect("OUT_DIR is writable");

    println!("cargo::rerun-if-changed=memory");
    println!("cargo::rustc-link-search={out_dir}");
    // cortex-m-rt's script includes memory.x by itself; riscv-rt's does not.
    if env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "riscv32") {
        println!("cargo::rustc-link-arg=-Tmemory.x");
    }
    println!("cargo::rustc-link-arg=-Tlink.x");
}
