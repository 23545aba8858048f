//! Reads QEMU's log of translated and executed blocks, and counts one call of a function.
//!
//! A block's instructions come from its intermediate code (`op`), which marks the start of
//! each. The disassembly (`in_asm`) would do, but it cannot decode Helium.

use std::collections::{BTreeMap, HashMap};
use std::io::BufRead;

use anyhow::{Context, Result, ensure};

use crate::elf::{Function, function_at};
use crate::stages::Stage;

/// QEMU's `-d` argument. `nochain` makes it log every execution of a block.
pub const LOG_ITEMS: &str = "op,exec,nochain";

pub struct Counts {
    /// Executions of each instruction, by address.
    pub instructions: BTreeMap<u32, u64>,
    /// Entries to each function from another, by index.
    pub calls: Vec<u64>,
    /// Instructions of each of `Stage::ALL`.
    pub stages: ByStage,
}

type ByStage = [u64; Stage::ALL.len()];

/// The stage of the instruction at an address, or `None` if it is that of the function's caller.
pub type StageAt<'a> = &'a dyn Fn(u32) -> Result<Option<Stage>>;

/// Straight-line code that QEMU translated as one piece.
struct Block {
    addresses: Vec<u32>,
    stages: Vec<Option<Stage>>,
    function: Option<usize>,
    /// By the stage from which its function was called.
    executions: ByStage,
}

/// Follows execution from the entry of the root function to its return.
struct Follower<'a> {
    functions: &'a [Function],
    stage_at: StageAt<'a>,
    root: u32,
    blocks: Vec<Block>,
    calls: Vec<u64>,
    previous: Option<usize>,
    /// The functions that have been entered and not left, from the root on, and their callers' stages.
    stack: Vec<(usize, Stage)>,
}

impl Follower<'_> {
    /// On Arm the `marks` are offsets in a page, so only their differences are used.
    fn translate(&mut self, start: u32, marks: &[u32]) -> Result<usize> {
        let addresses = marks.iter().map(|mark| start + (mark - marks[0]));
        self.blocks.push(Block {
            stages: addresses
                .clone()
                .map(self.stage_at)
                .collect::<Result<_>>()?,
            addresses: addresses.collect(),
            function: function_at(self.functions, start),
            executions: ByStage::default(),
        });
        Ok(self.blocks.len() - 1)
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
                let at_call = previous.and_then(|it| *it.stages.last()?);
                self.stack
                    .push((function, at_call.unwrap_or(self.inherited_stage())));
            } else if let Some(depth) = self.stack.iter().rposition(|it| it.0 == function) {
                self.stack.truncate(depth + 1);
            } else {
                return true;
            }
        }
        let stage = self.inherited_stage();
        self.blocks[index].executions[stage as usize] += 1;
        false
    }

    /// What no stage claims is the walk over the draws, which is part of culling and binning.
    fn inherited_stage(&self) -> Stage {
        self.stack.last().map_or(Stage::CullAndBin, |it| it.1)
    }

    fn into_counts(self) -> Counts {
        let (mut instructions, mut stages) = (BTreeMap::new(), ByStage::default());
        for block in &self.blocks {
            let callers = Stage::ALL.into_iter().zip(block.executions);
            for (caller, executions) in callers.filter(|it| it.1 > 0) {
                for (&address, stage) in block.addresses.iter().zip(&block.stages) {
                    *instructions.entry(address).or_default() += executions;
                    stages[stage.unwrap_or(caller) as usize] += executions;
                }
            }
        }
        Counts {
            instructions,
            calls: self.calls,
            stages,
        }
    }
}

/// Counts the first call of the function at `root`, with all that it calls.
pub fn count(
    log: &mut dyn BufRead,
    functions: &[Function],
    root: u32,
    stage_at: StageAt,
) -> Result<Counts> {
    let mut follower = Follower {
        stage_at,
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
                block_named.insert(name, follower.translate(start, &marks)?);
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
        let stage_at = |address| match address {
            0x20 => Ok(Some(Stage::SetUp)),
            0x402 => Ok(Some(Stage::Clear)),
            _ => Ok(None),
        };
        count(&mut log.as_bytes(), &functions, 0x20, &stage_at)
    }

    #[test]
    fn code_with_no_stage_has_that_of_its_call() {
        assert_eq!(count_root(LOG).unwrap().stages, [1, 0, 3, 0, 2]);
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
