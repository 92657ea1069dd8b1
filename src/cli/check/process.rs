//! Spawns a solution, measures it, enforces its limits, and kills every process that it started.

mod capture;
pub mod environment;
mod linux;
mod monitor;
pub mod signals;
pub mod spawn_hints;
mod tree;

use capture::{CapturedOutput, OutputCapture};
use monitor::ResourceMonitor;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::process::{Child, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};
use tree::ProcessTree;
use wait4::{ResUse, Wait4};

/// An answer is a few bytes, so more output is a failure.
pub const MAX_STDOUT_BYTES: usize = 1 << 20;
/// Enough for a line of debug output for each square of a contest's board.
const MAX_STDERR_BYTES: usize = 64 << 20;
/// A solution can allocate some tens of megabytes in this time.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Why a check ended with no verdict.
pub enum CheckError {
    Interrupted,
    CannotRun(String),
}

/// Returns a function for `map_err` that prefixes an error with `context`.
fn add_context<E: std::fmt::Display>(context: &str) -> impl Fn(E) -> CheckError {
    move |error| CheckError::CannotRun(format!("{context}: {error}"))
}

pub struct RunResult {
    /// `None` if the run was killed for its time, memory or output.
    pub exit_status: Option<ExitStatus>,
    /// The time that the judge would charge.
    pub time: Duration,
    /// Set only where `time` is wall time, which includes waiting for a CPU.
    pub cpu_time: Option<Duration>,
    /// The peak, or 0 where it cannot be measured.
    pub memory_bytes: u64,
    pub stdout: CapturedOutput,
    pub stderr: CapturedOutput,
}

pub struct Runner {
    pub argv: Vec<OsString>,
    /// `None` on Windows, which has no such limit.
    pub stack_limit_bytes: Option<u64>,
    max_memory_bytes: u64,
    tree: ProcessTree,
    has_spawned: bool,
}

impl Runner {
    /// Changes process-wide state, so it may be called only once.
    pub fn new(argv: Vec<OsString>, max_memory_bytes: u64) -> Result<Self, CheckError> {
        signals::install_signal_handlers().map_err(add_context("cannot handle signals"))?;
        let stack_limit_bytes = environment::set_inherited_limits();
        let tree = ProcessTree::new().map_err(add_context("cannot list processes"))?;
        Ok(Self { argv, stack_limit_bytes, max_memory_bytes, tree, has_spawned: false })
    }

    /// Ctrl-Z stops the solution but not the clock, so a run that it suspends is repeated.
    pub fn run_solution(
        &mut self,
        input: &[u8],
        timeout: Duration,
    ) -> Result<RunResult, CheckError> {
        loop {
            signals::clear_resume_flag();
            let stdin = create_input_file(input).map_err(add_context("cannot write the input"))?;
            let child = self.spawn_child(stdin);
            let child = child.map_err(|error| spawn_hints::explain_error(&self.argv[0], error))?;
            let result = self.monitor_child(child, timeout);
            // Ctrl-C reaches the solution too, so `result` is meaningless.
            if signals::is_signal_pending() {
                return Err(CheckError::Interrupted);
            } else if !signals::has_resumed() {
                return result.map_err(add_context("cannot wait for the solution"));
            }
        }
    }

    fn spawn_child(&mut self, stdin: File) -> io::Result<Child> {
        let mut command = environment::build_command(&self.argv, self.stack_limit_bytes);
        command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        // Not the first time, because `execvp` passes a file that is not a program to a shell.
        if std::mem::replace(&mut self.has_spawned, true) {
            linux::force_fork(&mut command);
        }
        linux::spawn_on_one_cpu(&mut command)
    }

    fn monitor_child(&mut self, mut child: Child, timeout: Duration) -> io::Result<RunResult> {
        let (start_time, mut monitor) = (Instant::now(), ResourceMonitor::default());
        linux::limit_cpu_time(child.id(), timeout);
        self.tree.set_root(child.id());
        let stdout = OutputCapture::new(child.stdout.take().expect("piped"), MAX_STDOUT_BYTES);
        let stderr = OutputCapture::new(child.stderr.take().expect("piped"), MAX_STDERR_BYTES);
        let (exit_sender, exit_receiver) = mpsc::channel();
        thread::spawn(move || exit_sender.send((child.wait4(), start_time.elapsed())));

        let (usage, wall_time) = loop {
            if let Ok((usage, wall_time)) = exit_receiver.recv_timeout(POLL_INTERVAL) {
                break (Some(usage), wall_time);
            }
            // Read first, so that the poll's own duration is not charged to the solution.
            let wall_time = start_time.elapsed();
            monitor.poll_tree(&mut self.tree, timeout);
            let must_kill = monitor.get_charged_time(&self.tree, wall_time) > timeout
                || monitor.memory_bytes > self.max_memory_bytes
                || stdout.is_truncated();
            if must_kill || signals::is_signal_pending() || signals::has_resumed() {
                break (None, wall_time);
            }
        };
        self.tree.kill_members();

        // Polling misses the final CPU time and a short memory peak, but `wait4` reports both.
        let usage = usage.transpose()?;
        if let Some(ResUse { rusage, .. }) = usage {
            monitor.cpu_time = monitor.cpu_time.max(rusage.utime + rusage.stime);
            monitor.memory_bytes = monitor.memory_bytes.max(rusage.maxrss);
        }
        Ok(RunResult {
            exit_status: usage.map(|usage| usage.status),
            time: monitor.get_charged_time(&self.tree, wall_time),
            cpu_time: (!self.tree.is_exact()).then_some(monitor.cpu_time),
            memory_bytes: monitor.memory_bytes,
            stdout: stdout.collect_output(),
            stderr: stderr.collect_output(),
        })
    }
}

/// Unlike a pipe, a file can be memory-mapped or left unread. This one is unlinked.
fn create_input_file(input: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind()?;
    Ok(file)
}
