//! `--check`: runs a solution on each test case of the suite, up to the first failure.

mod diagnosis;
mod excerpt;
pub mod process;
pub mod report;
pub mod saved_case;
pub mod shrink;
pub mod suite;
mod verdict;

use super::case::{Puzzle, TestCase};
use super::terminal::ProgressLine;
use diagnosis::{Clue, Diagnosis};
use process::{CheckError, Limits, Runner};
use std::ffi::OsString;
use std::time::Duration;
use suite::CaseSource;
use verdict::{Judge, Run, Status};

/// A virus scanner, cold caches or a compiler can delay the first run.
const MIN_WARM_UP_TIMEOUT: Duration = Duration::from_secs(10);

pub struct CheckOptions {
    pub puzzle: Puzzle,
    pub time_limit: Duration,
    /// The solution's program, then its arguments.
    pub argv: Vec<OsString>,
}

pub enum Verdict {
    Passed(Box<Pass>),
    Failed(Box<Failure>),
}

pub struct Pass {
    case_count: usize,
    slowest_source: CaseSource,
    slowest_run: Run,
    peak_memory_bytes: u64,
    clue: Option<Clue>,
}

pub struct Failure {
    source: CaseSource,
    pub diagnosis: Diagnosis,
    /// Whether any run exited normally with some output, correct or not.
    pub has_answered: bool,
    stack_limit_bytes: Option<u64>,
    has_node_flags: bool,
}

/// Calls `on_saved_case_pass` as soon as the case that an earlier check saved is accepted.
pub fn run_suite(
    options: &CheckOptions,
    on_saved_case_pass: impl Fn(),
) -> Result<Verdict, CheckError> {
    let CheckOptions { puzzle, time_limit, .. } = *options;
    let limits = Limits { time: time_limit, memory_bytes: puzzle.memory_limit_bytes };
    let mut judge =
        Judge { runner: Runner::new(options.argv.clone())?, limits, has_answered: false };
    let progress = ProgressLine::open_stderr();
    let mut suite = suite::build_suite(puzzle);
    let case_count = suite.len();

    // The warm-up run may build the solution, so its status is discarded. Its case runs again.
    progress.set_text("Starting");
    judge.run_case(&suite[0].build_case(), time_limit.max(MIN_WARM_UP_TIMEOUT))?;

    // The saved case runs first, but an adversarial one must follow those of the judge's kinds.
    if let Some(saved) = saved_case::load_case(puzzle).map(CaseSource::Saved) {
        let index = suite.iter().position(CaseSource::is_adversarial);
        suite.insert(index.filter(|_| saved.is_adversarial()).unwrap_or(0), saved);
    }

    let mut slowest: Option<(&CaseSource, Run)> = None;
    let mut peak_memory_bytes = 0;
    for (source, number) in suite.iter().zip(1..) {
        progress.set_text(&format!("{number}/{} {source}", suite.len()));
        let run = run_with_retry(&mut judge, &source.build_case())?;
        if run.status != Status::Accepted {
            progress.set_text("Failed; shrinking the board and running experiments");
            return Ok(Verdict::Failed(Box::new(Failure {
                source: source.clone(),
                diagnosis: diagnosis::diagnose_failure(&mut judge, &suite, source, run)?,
                has_answered: judge.has_answered,
                stack_limit_bytes: judge.runner.stack_limit_bytes,
                has_node_flags: process::environment::find_node_argv(&options.argv).is_some(),
            })));
        }
        if let CaseSource::Saved(_) = source {
            progress.set_text("");
            on_saved_case_pass();
        }
        peak_memory_bytes = peak_memory_bytes.max(run.result.memory_bytes);
        if slowest.as_ref().is_none_or(|(_, slowest)| run.result.time > slowest.result.time) {
            slowest = Some((source, run));
        }
    }

    let (source, slowest_run) = slowest.expect("the suite should not be empty");
    let clue = diagnosis::detect_large_stderr(&slowest_run);
    let slowest_source = source.clone();
    let pass = Pass { case_count, slowest_source, slowest_run, peak_memory_bytes, clue };
    Ok(Verdict::Passed(Box::new(pass)))
}

/// A near miss counts only if it repeats. Any longer run is its own confirmation.
fn run_with_retry(judge: &mut Judge, case: &TestCase) -> Result<Run, CheckError> {
    let timeout = judge.limits.get_timeout();
    let run = judge.run_case(case, timeout)?;
    if run.is_near_miss() { judge.run_case(case, timeout) } else { Ok(run) }
}
