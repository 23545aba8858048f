//! What the runner reads from a firmware's ELF: sizes, memory regions and functions.

use std::ops::Range;

use anyhow::{Context, Result};
use object::read::elf::{ElfFile32, ProgramHeader};
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol, SymbolKind, elf::PT_LOAD};

/// The firmware's function that holds the whole counted frame.
const FRAME_FUNCTION: &str = "draw_frame";

pub struct Function {
    pub name: String,
    pub start: u32,
}

pub struct Elf {
    /// `.text`, `.rodata`, and the code that is copied to RAM.
    pub code_bytes: u64,
    /// `.data`, `.bss` and `.uninit`, without that code.
    pub static_bytes: u64,
    /// Where that code runs.
    pub ram_code: Range<u64>,
    /// Where the other code is.
    pub text_region: Range<u64>,
    /// Where QEMU loads the job and the model.
    pub job_region: Range<u64>,
    /// Where the renderer's memory is.
    pub renderer_region: Range<u64>,
    /// In order of address, one name for each.
    pub functions: Vec<Function>,
    /// The floating-point routines that are linked.
    pub soft_float: Vec<String>,
}

impl Elf {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let file = object::File::parse(bytes)?;
        let size_of_sections = |names: &[&str]| -> u64 {
            let sections = names.iter().filter_map(|name| file.section_by_name(name));
            sections.map(|section| section.size()).sum()
        };
        let address_of = |name: &str| {
            let symbol = file.symbol_by_name(name);
            symbol
                .map(|symbol| symbol.address())
                .with_context(|| format!("no symbol {name}"))
        };

        let mut functions = Vec::new();
        for symbol in file.symbols() {
            if symbol.kind() == SymbolKind::Text {
                functions.push(Function {
                    name: format!("{:#}", rustc_demangle::demangle(symbol.name()?)),
                    // Bit 0 marks Thumb code and is no part of the address.
                    start: symbol.address() as u32 & !1,
                });
            }
        }
        let names = functions.iter().map(|function| function.name.clone());
        let soft_float = names.filter(|name| is_soft_float(name)).collect();
        functions.sort_by_key(|function| function.start);
        functions.dedup_by_key(|function| function.start);

        let data = file.section_by_name(".data").map(|section| section.index());
        let in_ram = || {
            file.symbols().filter(|it| {
                it.kind() == SymbolKind::Text && data.is_some() && it.section_index() == data
            })
        };
        let start = in_ram().map(|it| it.address() & !1).min().unwrap_or(0);
        let end = in_ram()
            .map(|it| (it.address() & !1) + it.size())
            .max()
            .unwrap_or(0);

        Ok(Self {
            code_bytes: size_of_sections(&[".text", ".rodata"]) + (end - start),
            static_bytes: size_of_sections(&[".data", ".bss", ".uninit"]) - (end - start),
            ram_code: start..end,
            text_region: address_of("__stext")?..address_of("__etext")?,
            job_region: address_of("_job_start")?..address_of("_job_end")?,
            renderer_region: address_of("_renderer_start")?..address_of("_renderer_end")?,
            functions,
            soft_float,
        })
    }

    pub fn ram_code_bytes(&self) -> u64 {
        self.ram_code.end - self.ram_code.start
    }

    /// The address of the function that holds the counted frame.
    pub fn frame_function(&self) -> Result<u32> {
        let root = self.functions.iter().find(|it| it.name == FRAME_FUNCTION);
        let root = root.with_context(|| format!("the firmware has no {FRAME_FUNCTION}"))?;
        Ok(root.start)
    }
}

/// What a programmer would write to the flash in `region`.
pub fn flash_image(elf: &[u8], region: Range<u64>) -> Result<Vec<u8>> {
    let mut image = vec![0; (region.end - region.start) as usize];
    for segment in ElfFile32::<LittleEndian>::parse(elf)?.elf_program_headers() {
        let address = u64::from(segment.p_paddr(LittleEndian));
        if segment.p_type(LittleEndian) == PT_LOAD && region.contains(&address) {
            let bytes = segment
                .data(LittleEndian, elf)
                .ok()
                .context("the ELF is cut short")?;
            image[(address - region.start) as usize..][..bytes.len()].copy_from_slice(bytes);
        }
    }
    Ok(image)
}

/// By the names of the Arm EABI, of libgcc, and of their Rust implementations.
fn is_soft_float(name: &str) -> bool {
    match (name.strip_prefix("__aeabi_"), name.strip_prefix("__")) {
        (Some(rest), _) => {
            ["f", "d", "cf", "cd"].iter().any(|it| rest.starts_with(it))
                || ["2f", "2d"].iter().any(|it| rest.ends_with(it))
        }
        (_, Some(rest)) => rest.contains("sf") || rest.contains("df"),
        _ => name.starts_with("compiler_builtins::float::"),
    }
}

/// The index of the function that holds `address`. Routines written in assembly often
/// have no size, so each is taken to end where the next begins.
pub fn function_at(functions: &[Function], address: u32) -> Option<usize> {
    functions
        .partition_point(|function| function.start <= address)
        .checked_sub(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn soft_float_is_told_from_integer_routines() {
        for name in "__aeabi_fmul __aeabi_d2iz __aeabi_ui2f __addsf3 __fixdfsi".split(' ') {
            assert!(is_soft_float(name), "{name}");
        }
        for name in "__aeabi_idiv __aeabi_memcpy4 __udivmoddi4 smalti::transform".split(' ') {
            assert!(!is_soft_float(name), "{name}");
        }
    }
}
