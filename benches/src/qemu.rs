//! Runs a firmware in QEMU, and turns each way that it can fail into one line.

use std::ffi::CStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Command, ExitStatus, Stdio};
use std::{fmt, time::Duration};

use anyhow::{Context, Result, anyhow, bail};
use tempfile::TempDir;
use wait_timeout::ChildExt;

use crate::elf::{Elf, function_at};
use crate::firmware::{Firmware, Program};
use crate::protocol::{FAILURE_FILE, Failure, OUTPUT_FILE};
use crate::{cpu::Cpu, trace};

/// Time for many billions of instructions: a frame that needs more has hung.
const PATIENCE: Duration = Duration::from_secs(120);

/// The first core is given the FPU and the DSP extension that the second has, to run the same code.
const TWO_CORES: &[&str] = &[
    "-machine",
    "mps2-an521",
    "-global",
    "sse-200.CPU0_FPU=on",
    "-global",
    "sse-200.CPU0_DSP=on",
];

/// The firmware panicked. The message is empty unless that build has `panic-messages`.
#[derive(Debug)]
pub struct Panic(String);

impl fmt::Display for Panic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.0.as_str() {
            "" => write!(formatter, "the firmware panicked"),
            message => write!(formatter, "the firmware {message}"),
        }
    }
}

impl std::error::Error for Panic {}

/// Fails with the install command unless this CPU's emulator starts.
pub fn require(cpu: Cpu) -> Result<()> {
    let (program, package) = cpu.emulator();
    if Command::new(program).arg("--version").output().is_err() {
        let install = match std::env::consts::OS {
            "macos" => "brew install qemu".to_owned(),
            "windows" => "winget install qemu".to_owned(),
            _ => format!("sudo apt-get install {package}"),
        };
        bail!("{program} is missing: install it with `{install}`");
    }
    Ok(())
}

/// Runs `job` with one nanosecond of emulated time an instruction, and returns the output.
pub fn run(firmware: &Firmware, job: &[u8]) -> Result<Vec<u8>> {
    let machine = Machine::new(firmware, job)?;
    let log = machine.folder.path().join("log");
    let mut command = machine.command();
    // Counting would have two cores take turns. Without it each has a thread.
    if firmware.program != Program::Cores {
        command.args(["-icount", "shift=0,sleep=off"]);
    }
    let mut child = command.stderr(File::create(&log)?).spawn()?;
    let Some(status) = child.wait_timeout(PATIENCE)? else {
        child.kill()?;
        child.wait()?;
        bail!("the firmware hung: no result in {} s", PATIENCE.as_secs());
    };
    machine.explain(status, &fs::read_to_string(log)?)?;
    machine
        .read(OUTPUT_FILE)
        .context("the firmware sent nothing")
}

/// Runs a `job` that is known to end, and streams QEMU's trace into `read`.
///
/// Without `-icount`, which would cut blocks short in ways that the trace does not show.
pub fn trace<T>(
    firmware: &Firmware,
    job: &[u8],
    read: impl FnOnce(&mut dyn BufRead) -> Result<T>,
) -> Result<T> {
    let machine = Machine::new(firmware, job)?;
    let mut child = machine
        .command()
        .args(["-d", trace::LOG_ITEMS])
        .stderr(Stdio::piped())
        .spawn()?;
    let mut log = BufReader::new(child.stderr.take().expect("stderr is piped"));
    let result = read(&mut log);
    // QEMU cannot exit while the pipe is full.
    std::io::copy(&mut log, &mut std::io::sink())?;
    machine.explain(child.wait()?, "")?;
    result
}

/// A firmware, and the folder through which it talks to the runner.
struct Machine<'a> {
    firmware: &'a Firmware,
    folder: TempDir,
    has_job: bool,
}

impl<'a> Machine<'a> {
    fn new(firmware: &'a Firmware, job: &[u8]) -> Result<Self> {
        let folder = TempDir::new().context("cannot create a temporary folder")?;
        fs::write(folder.path().join("job"), job)?;
        Ok(Self {
            firmware,
            folder,
            has_job: !job.is_empty(),
        })
    }

    fn command(&self) -> Command {
        let Firmware {
            cpu,
            program,
            path,
            elf,
            ..
        } = self.firmware;
        let machine = match program {
            Program::Cores => TWO_CORES,
            _ => cpu.machine_arguments(),
        };
        let mut command = Command::new(cpu.emulator().0);
        command
            .current_dir(self.folder.path())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .args(machine)
            .args(["-nodefaults", "-display", "none"])
            .args(["-semihosting-config", "enable=on,target=native"])
            .arg("-kernel")
            .arg(path);
        if self.has_job {
            let address = elf.job_region.start;
            let loader = format!("loader,file=job,addr={address:#x},force-raw=on");
            command.args(["-device", &loader]);
        }
        command
    }

    fn read(&self, name: &CStr) -> std::io::Result<Vec<u8>> {
        fs::read(self.folder.path().join(&*name.to_string_lossy()))
    }

    fn explain(&self, status: ExitStatus, log: &str) -> Result<()> {
        if status.success() {
            return Ok(());
        }
        let detail = self.read(FAILURE_FILE).unwrap_or_default();
        let text = String::from_utf8_lossy(&detail);
        let Some(failure) = status.code().and_then(failure_with_code) else {
            let complaint = log.lines().find(|line| !line.contains("warning:"));
            bail!("QEMU failed ({status}) {}", complaint.unwrap_or_default());
        };
        Err(match failure {
            Failure::Panic => Panic(text.into_owned()).into(),
            Failure::Fault => anyhow!("the CPU faulted at {}", self.locate(&detail)),
            Failure::StackOverflow => anyhow!("the firmware's stack overflowed"),
            Failure::ModelRejected => anyhow!("the firmware refused a model that the host took"),
            Failure::RendererRejected => {
                anyhow!("the firmware's renderer refused sizes or memory that the host's took")
            }
            Failure::FramesDiffer => {
                anyhow!("the counted frame and the sent frame left different renderer memory")
            }
            Failure::KernelDiffers => anyhow!("the kernel {text} differs from its scalar form"),
            Failure::Output => anyhow!("the firmware could not write its results"),
        })
    }

    fn locate(&self, address: &[u8]) -> String {
        let Ok(address) = address.try_into().map(u32::from_le_bytes) else {
            return "an unknown address".to_owned();
        };
        let Elf {
            functions,
            text_region,
            ram_code,
            ..
        } = &self.firmware.elf;
        let is_code = [text_region, ram_code]
            .iter()
            .any(|it| it.contains(&u64::from(address)));
        match function_at(functions, address).filter(|_| is_code) {
            Some(index) => format!("{address:#x}, in {}", functions[index].name),
            None => format!("{address:#x}"),
        }
    }
}

fn failure_with_code(code: i32) -> Option<Failure> {
    let failures = [
        Failure::Panic,
        Failure::Fault,
        Failure::StackOverflow,
        Failure::ModelRejected,
        Failure::RendererRejected,
        Failure::FramesDiffer,
        Failure::KernelDiffers,
        Failure::Output,
    ];
    failures.into_iter().find(|&failure| failure as i32 == code)
}
