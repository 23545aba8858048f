//! Reads QEMU's log of translated and executed blocks, and counts one call of a function.
//!
//! A block's instructions come from its intermediate code (`op`), which marks the start of
//! each. The disassembly (`in_asm`) would do, but it cannot decode Helium.

use std::collections::{BTreeMap, HashMap};
use std::io::BufRead;

use anyhow::{Context, Result, ensure};

use crate::elf::{Function, function_at};

/// QEMU's `-d` argument. `nochain` makes it log every execution of a block.
pub const LOG_ITEMS: &str = "op,exec,nochain";

pub struct Counts {
    /// Executions of each instruction, by address.
    pub instructions: BTreeMap<u32, u64>,
    /// Entries to each function from another, by index.
    pub calls: Vec<u64>,
}

/// Straight-line code that QEMU translated as one piece.
struct Block {
    addresses: Vec<u32>,
    function: Option<usize>,
    executions: u64,
}

/// Follows execution from the entry of the root function to its return.
struct Follower<'a> {
    functions: &'a [Function],
    root: u32,
    blocks: Vec<Block>,
    calls: Vec<u64>,
    previous: Option<usize>,
    /// The functions that have been entered and not left, from the root on.
    stack: Vec<usize>,
}

impl Follower<'_> {
    /// On Arm the `marks` are offsets in a page, so only their differences are used.
    fn translate(&mut self, start: u32, marks: &[u32]) -> usize {
        self.blocks.push(Block {
            addresses: marks.iter().map(|mark| start + (mark - marks[0])).collect(),
            function: function_at(self.functions, start),
            executions: 0,
        });
        self.blocks.len() - 1
    }

    /// Returns whether the root has returned.
    ///
    /// Return addresses would mislead, as a tail call leaves none. So going to another function's
    /// start is a call, and going to its middle is a return to it.
    fn execute(&mut self, index: usize) -> bool {
        let previous = self.previous.replace(index).map(|it| &self.blocks[it]);
        let block = &self.blocks[index];
        let start = block.addresses[0];
        if self.stack.is_empty() && start != self.root {
            return false;
        }
        if let Some(function) = block.function
            && previous.is_none_or(|it| it.function != block.function)
        {
            if self.functions[function].start == start {
                self.calls[function] += 1;
                self.stack.push(function);
            } else if let Some(depth) = self.stack.iter().rposition(|&it| it == function) {
                self.stack.truncate(depth + 1);
            } else {
                return true;
            }
        }
        self.blocks[index].executions += 1;
        false
    }

    fn into_counts(self) -> Counts {
        let mut instructions = BTreeMap::new();
        for block in self.blocks.iter().filter(|block| block.executions > 0) {
            for &address in &block.addresses {
                *instructions.entry(address).or_default() += block.executions;
            }
        }
        Counts {
            instructions,
            calls: self.calls,
        }
    }
}

/// Counts the first call of the function at `root`, with all that it calls.
pub fn count(log: &mut dyn BufRead, functions: &[Function], root: u32) -> Result<Counts> {
    let mut follower = Follower {
        functions,
        root,
        blocks: Vec::new(),
        calls: vec![0; functions.len()],
        previous: None,
        stack: Vec::new(),
    };
    // The log names a block by the host address of its translation.
    let mut block_named = HashMap::new();
    let mut marks = Vec::new();
    // QEMU logs a block before running it, and may then say that it did not.
    let mut announced = None;

    let mut line = String::new();
    while log.read_line(&mut line)? > 0 {
        if let Some(rest) = line.strip_prefix("Trace ") {
            if announced.is_some_and(|block| follower.execute(block)) {
                return Ok(follower.into_counts());
            }
            let name = hexadecimal(rest.split(' ').nth(1), &line)?;
            if !marks.is_empty() {
                let start = hexadecimal(rest.split('/').nth(1), &line)? as u32;
                block_named.insert(name, follower.translate(start, &marks));
                marks.clear();
            }
            let block = block_named.get(&name);
            announced = Some(*block.context("QEMU's trace runs a block that it never listed")?);
        } else if let Some(rest) = line.strip_prefix(" ---- ") {
            marks.push(hexadecimal(rest.split_whitespace().next(), &line)? as u32);
        } else if line.starts_with("OP:") {
            marks.clear();
        } else if line.starts_with("Stopped execution") {
            announced = None;
        }
        line.clear();
    }
    ensure!(
        announced.is_some_and(|block| follower.execute(block)),
        "QEMU's trace ends before the frame does"
    );
    Ok(follower.into_counts())
}

fn hexadecimal(word: Option<&str>, line: &str) -> Result<u64> {
    word.and_then(|word| u64::from_str_radix(word.trim_start_matches("0x"), 16).ok())
        .with_context(|| format!("cannot read this line of QEMU's trace: {line}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `main` calls `root`, which calls `leaf`: a loop that starts at its first instruction.
    const LOG: &str = "\
OP:
 ---- 00000010 00000000 00000000
 ---- 00000012 00000000 00000000
Trace 0: 0xa0 [0/00000010/0/0] main
OP:
 ---- 00000020 00000000 00000000
 movi_i32 lr,$0x25
Trace 0: 0xb0 [0/00000020/0/0] root
OP:
 ---- 00000000 00000000 00000000
 ---- 00000002 00000000 00000000
Trace 0: 0xc0 [0/00000400/0/0] leaf
Trace 0: 0xc0 [0/00000400/0/0] leaf
Stopped execution of TB chain before 0xc0 [00000400] leaf
Trace 0: 0xc0 [0/00000400/0/0] leaf
OP:
 ---- 00000024 00000000 00000000
Trace 0: 0xd0 [0/00000024/0/0] root
OP:
 ---- 00000016 00000000 00000000
Trace 0: 0xe0 [0/00000016/0/0] main
";

    fn count_root(log: &str) -> Result<Counts> {
        let functions = [("main", 0x10), ("root", 0x20), ("leaf", 0x400)];
        let functions = functions.map(|(name, start)| Function {
            name: name.to_owned(),
            start,
        });
        count(&mut log.as_bytes(), &functions, 0x20)
    }

    #[test]
    fn only_what_ran_inside_the_root_is_counted() {
        let expected = BTreeMap::from([(0x20, 1), (0x24, 1), (0x400, 2), (0x402, 2)]);
        assert_eq!(count_root(LOG).unwrap().instructions, expected);
    }

    #[test]
    fn a_loop_to_the_first_instruction_is_no_call() {
        assert_eq!(count_root(LOG).unwrap().calls, [0, 1, 1]);
    }

    #[test]
    fn a_root_that_was_tail_called_returns_elsewhere() {
        let elsewhere = LOG.replace("00000016", "0000001c");
        let counts = count_root(&elsewhere).unwrap();
        assert_eq!(counts.instructions, count_root(LOG).unwrap().instructions);
    }

    #[test]
    fn a_trace_that_stops_inside_the_root_is_refused() {
        let (unfinished, _) = LOG.split_once("Stopped").unwrap();
        assert!(count_root(unfinished).is_err());
    }
}
