//! Diagnoses a failure: decides which experiments run, in what order, and with what time budget.

mod budget;
pub mod clue;
mod experiments;
mod growth;
mod probes;

use super::process::{CheckError, spawn_hints};
use super::shrink::shrink_case;
use super::suite::{CaseSource, MAX_SMALL_SIDE};
use super::verdict::{Judge, ParsedOutput, Run, Status};
use budget::{BudgetedRunner, RunUnavailable};
pub use clue::Clue;
use std::time::Duration;

/// For shrinking and the experiments together.
const TIME_BUDGET: Duration = Duration::from_secs(10);
/// The approximate number of runs that the experiments need.
const EXPERIMENT_RUN_COUNT: u32 = 40;
/// More debug output than this can slow a run.
const MAX_HARMLESS_STDERR_BYTES: usize = 100 << 10;
/// After this many cases with no answer, the failure is attributed to the program, not a case.
pub const UNANSWERED_CASE_COUNT: usize = 8;

pub struct Diagnosis {
    /// The failure as the suite found it.
    pub original: Run,
    /// The same failure on a simpler case.
    pub reduced: Option<Run>,
    pub finding: Option<Finding>,
    pub is_budget_exhausted: bool,
}

pub enum Finding {
    /// A run reached its timeout before any run had answered.
    NeverTerminates,
    /// The solution crashed or printed nothing on `UNANSWERED_CASE_COUNT` cases.
    NeverAnswers,
    Clue(Clue),
}

impl Diagnosis {
    /// Returns the run whose case is saved and shown.
    pub fn get_run(&self) -> &Run {
        self.reduced.as_ref().unwrap_or(&self.original)
    }
}

/// Reduces the case of `run`, which came from `source`, and searches for a clue.
pub fn diagnose_failure(
    judge: &mut Judge,
    suite: &[CaseSource],
    source: &CaseSource,
    run: Run,
) -> Result<Diagnosis, CheckError> {
    let (has_answered, program) = (judge.has_answered, judge.runner.argv[0].clone());
    let is_resource_failure = run.status.exceeds_time_or_memory();
    let mut runner = create_runner(judge, is_resource_failure);
    let (reduced, finding) = if run.may_be_cpu_starved() {
        (None, None)
    } else if !has_answered && run.status == Status::TimeLimitExceeded && !run.is_near_miss() {
        (None, Some(Finding::NeverTerminates))
    } else if !has_answered && is_never_answered(&mut runner, &run, &suite[1..]).unwrap_or(false) {
        // With a CR in the `#!` line, `env` starts, and then fails to find the interpreter.
        spawn_hints::reject_crlf_shebang(&program)?;
        (None, Some(Finding::NeverAnswers))
    } else {
        let (reduced, clue) = match is_resource_failure {
            true => diagnose_resource_use(&mut runner, source, &run),
            false => diagnose_wrong_result(&mut runner, &run),
        };
        (reduced, clue.map(Finding::Clue))
    };
    Ok(Diagnosis { original: run, reduced, finding, is_budget_exhausted: runner.is_exhausted })
}

fn is_never_answered(
    runner: &mut BudgetedRunner,
    first_run: &Run,
    other_sources: &[CaseSource],
) -> Result<bool, RunUnavailable> {
    let is_unanswered = |status| {
        matches!(status, Status::RuntimeError(_) | Status::WrongAnswer(ParsedOutput::Empty))
    };
    if !is_unanswered(first_run.status) {
        return Ok(false);
    }
    // A solution with no bounds check may crash on every sample, but not on a padded board.
    let padded = probes::pad_with_walls(&first_run.case);
    let cases = padded.into_iter().chain(other_sources.iter().map(CaseSource::build_case));
    for case in cases.take(UNANSWERED_CASE_COUNT - 1) {
        if !is_unanswered(runner.run_case(&case)?.status) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Blames debug output for a slow run. It needs no further run.
pub fn detect_large_stderr(run: &Run) -> Option<Clue> {
    let byte_count = run.result.stderr.total_bytes;
    let is_slow = run.is_near_time_limit() && run.status != Status::MemoryLimitExceeded;
    (is_slow && byte_count > MAX_HARMLESS_STDERR_BYTES).then_some(Clue::Stderr { byte_count })
}

/// Measuring growth needs one run to reach the full timeout. Other runs stop at the time limit.
fn create_runner(judge: &mut Judge, measures_growth: bool) -> BudgetedRunner<'_> {
    let timeout = if measures_growth { judge.limits.get_timeout() } else { judge.limits.time };
    let extra_budget = if measures_growth { timeout } else { Duration::ZERO };
    BudgetedRunner::new(judge, timeout, TIME_BUDGET.saturating_add(extra_budget))
}

/// For a run over the time or memory limit. Returns a reduced run and a clue.
fn diagnose_resource_use(
    runner: &mut BudgetedRunner,
    source: &CaseSource,
    original: &Run,
) -> (Option<Run>, Option<Clue>) {
    let spec = source.find_full_size_spec();
    let (reduced, growth) =
        spec.and_then(|spec| growth::measure_growth(runner, spec, original)).unzip();
    // A near miss might pass when it is run again, so it is not worth saving.
    let reduced = reduced.flatten().filter(|run| !run.is_near_miss());
    let run = reduced.as_ref().unwrap_or(original);
    let is_small = original.case.get_longer_side() <= MAX_SMALL_SIDE;
    let clue = if is_small { Some(Clue::Runaway) } else { growth.map(Clue::Growth) };
    let clue = detect_large_stderr(run).or(clue).filter(|_| !run.may_be_cpu_starved());
    (reduced, clue)
}

/// For a wrong answer, a runtime error or too much output. Returns a reduced run and a clue.
fn diagnose_wrong_result(
    runner: &mut BudgetedRunner,
    original: &Run,
) -> (Option<Run>, Option<Clue>) {
    // Shrinking a nondeterministic failure would give a random result, so this comes first.
    if let Ok(Some(other_status)) = experiments::find_other_status(runner, original) {
        return (None, Some(Clue::Unsteady { other_status }));
    }
    let can_shrink = original.status != Status::OutputLimitExceeded;
    let reduced = can_shrink.then(|| shrink_run(runner, original)).flatten();
    let reduced = reduced.filter(|run| !is_intermittent(runner, run));
    let run = reduced.as_ref().unwrap_or(original);
    let clue = experiments::find_first_clue(runner, run).unwrap_or_default();
    // The other clues describe the case of `run`, so a probe must not replace it.
    if let None | Some(Clue::Constant(_) | Clue::Ends(_) | Clue::Size { .. } | Clue::Move(_)) = clue
        && let Some(probe) = runner.smallest_failed_probe.take()
        && probe.case.get_area() < run.case.get_area()
        && probe.status.is_same_kind(run.status)
    {
        let probe = shrink_run(runner, &probe).or(Some(probe));
        return (probe.filter(|run| !is_intermittent(runner, run)).or(reduced), clue);
    }
    (reduced, clue)
}

/// A stack overflow shrinks to a depth where it is intermittent. Such a case is useless to save.
fn is_intermittent(runner: &mut BudgetedRunner, run: &Run) -> bool {
    matches!(experiments::find_other_status(runner, run), Ok(Some(_)))
}

/// Returns the run on the smallest case that fails like `original`, if any smaller case does.
fn shrink_run(runner: &mut BudgetedRunner, original: &Run) -> Option<Run> {
    let mut smallest: Option<Run> = None;
    shrink_case(original.case.clone(), |case| -> Result<bool, RunUnavailable> {
        let run_time = smallest.as_ref().unwrap_or(original).result.time;
        let reserve = (EXPERIMENT_RUN_COUNT * run_time).clamp(TIME_BUDGET / 10, TIME_BUDGET / 2);
        let run = runner.run_with_reserve(case, reserve)?;
        let is_same_failure = run.status.is_same_kind(original.status);
        if is_same_failure {
            smallest = Some(run);
        }
        Ok(is_same_failure)
    });
    smallest
}
