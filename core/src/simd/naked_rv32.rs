//! Makes functions of `.s` files, for RV32.

/// The body of a naked function: these pieces of assembly after `naked_rv32.s`, with some symbols set.
macro_rules! body {
    ([$($piece:expr),+ $(,)?], $($symbol:ident = $value:expr),+ $(,)?) => {
        core::arch::naked_asm!(
            // Link-time optimisation forgets the target's extensions.
            ".option push",
            ".option arch, +m",
            #[cfg(target_feature = "c")]
            ".option arch, +c",
            $(concat!(".set ", stringify!($symbol), ", {}"),)+
            // A relative path would start from the caller's file.
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/simd/naked_rv32.s")),
            $($piece,)+
            ".purgem enter",
            ".purgem leave",
            ".purgem callers",
            ".option pop",
            $(const $value,)+
        )
    };
}
pub(crate) use body;
