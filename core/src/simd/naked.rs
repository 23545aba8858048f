//! Makes functions of `.s` files, for Cortex-M.

/// The text of these files, in turn.
macro_rules! files {
    ($($file:literal),+) => { concat!($(include_str!($file)),+) };
}
pub(crate) use files;

/// A function whose body is some files, assembled with a symbol set.
macro_rules! assemble {
    ($vis:vis $name:ident($($argument:ty),+) $(-> $result:ty)?, $files:expr $(, $symbol:ident = $value:literal)?) => {
        #[unsafe(naked)]
        // A section each, so that the linker can drop those that nothing calls.
        #[cfg_attr(ram_loops, unsafe(link_section = concat!(".data.smalti.", stringify!($name), line!())))]
        $vis unsafe extern "C" fn $name($(_: $argument),+) $(-> $result)? {
            core::arch::naked_asm!(
                #[cfg(all(dsp, not(optional_dsp)))]
                ".cpu cortex-m4",
                #[cfg(all(optional_dsp, not(helium)))]
                ".cpu cortex-m33",
                #[cfg(helium)]
                ".cpu cortex-m55",
                $(concat!(".set ", stringify!($symbol), ", ", $value),)?
                $files,
                options(raw),
            )
        }
    };
}
pub(crate) use assemble;

/// The function of some files for so many lanes, which are at most three.
macro_rules! for_lanes {
    ($lanes:expr, $files:expr, ($($argument:ty),+) $(-> $result:ty)?) => {{
        $crate::simd::naked::assemble!(none($($argument),+) $(-> $result)?, $files, LANES = 0);
        $crate::simd::naked::assemble!(one($($argument),+) $(-> $result)?, $files, LANES = 1);
        $crate::simd::naked::assemble!(two($($argument),+) $(-> $result)?, $files, LANES = 2);
        $crate::simd::naked::assemble!(three($($argument),+) $(-> $result)?, $files, LANES = 3);
        const { [none, one, two, three][$lanes] }
    }};
}
pub(crate) use for_lanes;
