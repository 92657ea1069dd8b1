//! `--check`: runs a solution on each test case of the suite, up to the first failure.

mod diagnosis;
mod excerpt;
mod judge;
pub mod process;
pub mod report;
pub mod saved_case;
pub mod shrink;
pub mod suite;

use super::case::{Puzzle, TestCase};
use super::terminal::ProgressLine;
use diagnosis::{Diagnosis, diagnose_failure};
use judge::{Judge, Limits, Run, Status};
use process::{CheckError, Runner};
use std::ffi::OsString;
use std::time::Duration;
use suite::{CaseSource, MAX_SMALL_SIDE};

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
}

pub struct Failure {
    source: CaseSource,
    pub diagnosis: Diagnosis,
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
        Judge { runner: Runner::new(options.argv.clone(), limits.memory_bytes)?, limits };
    let progress = ProgressLine::open_stderr();
    let mut suite = suite::build_suite(puzzle);
    let case_count = suite.len();

    // The warm-up run may build the solution, so its case runs again.
    progress.set_text("Starting");
    let warm_up = judge.run_case(&suite[0].build_case(), time_limit.max(MIN_WARM_UP_TIMEOUT))?;

    if let Some(saved) = saved_case::load_case(puzzle) {
        let index = match warm_up.status {
            // A large one may be adversarial, and only the suite's own cases have a known group.
            _ if saved.get_longer_side() > MAX_SMALL_SIDE => suite.len(),
            // The smallest case must first show whether every run is this slow.
            Status::TimeLimitExceeded => 1,
            _ => 0,
        };
        suite.insert(index, CaseSource::Saved(saved));
    }

    let mut fastest_answer = warm_up.answer;
    // A build prints no bare integer, so that is a failure even in the warm-up.
    let mut wrong_warm_up = warm_up.status.get_wrong_integer().map(|_| warm_up);
    let mut slowest: Option<(&CaseSource, Run)> = None;
    let mut peak_memory_bytes = 0;
    for (source, number) in suite.iter().zip(1..) {
        progress.set_text(&format!("{number}/{} {source}", suite.len()));
        let run = run_with_retry(&mut judge, &source.build_case())?;
        let is_masked = |wrong: &mut Run| wrong.case == run.case && run.status == Status::Accepted;
        let run = wrong_warm_up.take_if(is_masked).unwrap_or(run);
        fastest_answer = fastest_answer.into_iter().chain(run.answer).min();
        if run.status != Status::Accepted {
            progress.set_text("Failed; shrinking the board and running experiments");
            return Ok(Verdict::Failed(Box::new(Failure {
                source: source.clone(),
                diagnosis: diagnose_failure(&mut judge, &suite, source, run, fastest_answer)?,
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
    let pass = Pass { case_count, slowest_source: source.clone(), slowest_run, peak_memory_bytes };
    Ok(Verdict::Passed(Box::new(pass)))
}

/// A near miss with the correct answer counts only if it repeats.
fn run_with_retry(judge: &mut Judge, case: &TestCase) -> Result<Run, CheckError> {
    let timeout = judge.limits.get_timeout();
    let run = judge.run_case(case, timeout)?;
    let is_correct = run.answer.is_some_and(|answer| answer.is_correct);
    if run.is_near_miss() && is_correct { judge.run_case(case, timeout) } else { Ok(run) }
}
