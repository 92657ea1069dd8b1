//! Diagnoses a failure: decides which experiments run, in what order, and with what time budget.

mod budget;
pub mod clue;
mod experiments;
mod growth;
mod probes;

use super::judge::{Answer, Judge, ParsedOutput, Run, Status};
use super::process::{CheckError, spawn_hints};
use super::shrink::shrink_case;
use super::suite::{CaseSource, MAX_SMALL_SIDE};
use budget::{BudgetedRunner, RunUnavailable, TIME_BUDGET};
pub use clue::Clue;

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
    /// Whether the runs showed that the solution can answer, so that the case is the cause.
    pub is_case_specific: bool,
}

pub enum Finding {
    /// A run reached its timeout before any run had answered.
    NeverTerminates,
    /// The solution crashed or printed nothing on `UNANSWERED_CASE_COUNT` cases.
    NeverAnswers,
    /// The fastest run that answered took over half as long as a timeout on a small case.
    SlowStart(Answer),
    Clue(Clue),
}

impl Diagnosis {
    /// Returns the run whose case is saved and shown.
    pub fn get_run(&self) -> &Run {
        self.reduced.as_ref().unwrap_or(&self.original)
    }
}

/// Reduces the case of `run`, which came from `source`, and searches for a clue. `fastest_answer`
/// covers every run so far, from the warm-up to `run`.
pub fn diagnose_failure(
    judge: &mut Judge,
    suite: &[CaseSource],
    source: &CaseSource,
    run: Run,
    fastest_answer: Option<Answer>,
) -> Result<Diagnosis, CheckError> {
    let program = judge.runner.argv[0].clone();
    let is_resource_failure = run.status.exceeds_time_or_memory();
    let mut runner = BudgetedRunner::new(judge, is_resource_failure);
    let is_timeout = run.status == Status::TimeLimitExceeded;
    let slow_start = fastest_answer
        .filter(|_| is_timeout && run.case.get_longer_side() <= MAX_SMALL_SIDE)
        .filter(|answer| 2.0 * answer.time.as_secs_f64() > run.get_seconds());
    let needs_control = fastest_answer.is_none() && is_crash_or_empty(&run);
    let control = needs_control.then(|| find_control_run(&mut runner, &run, &suite[1..]));
    let has_answered =
        fastest_answer.is_some() || matches!(control, Some(Ok(Some(Run { answer: Some(_), .. }))));

    let (reduced, finding) = if let Some(answer) = slow_start {
        (None, Some(Finding::SlowStart(answer)))
    } else if run.may_be_cpu_starved() {
        (None, None)
    } else if !has_answered && is_timeout && !run.is_near_miss() {
        (None, Some(Finding::NeverTerminates))
    } else if let Some(Ok(None)) = control {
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
    let is_budget_exhausted = runner.is_exhausted;
    let is_case_specific = has_answered && slow_start.is_none();
    Ok(Diagnosis { original: run, reduced, finding, is_budget_exhausted, is_case_specific })
}

fn is_crash_or_empty(run: &Run) -> bool {
    matches!(run.status, Status::RuntimeError(_) | Status::WrongAnswer(ParsedOutput::Empty))
}

/// Returns the first run on another case that neither crashes nor prints nothing.
fn find_control_run(
    runner: &mut BudgetedRunner,
    failed: &Run,
    other_sources: &[CaseSource],
) -> Result<Option<Run>, RunUnavailable> {
    // A solution with no bounds check may crash on every sample, but not on a padded board.
    let padded = probes::pad_with_walls(&failed.case);
    let cases = padded.into_iter().chain(other_sources.iter().map(CaseSource::build_case));
    let mut runs = cases.take(UNANSWERED_CASE_COUNT - 1).map(|case| runner.run_case(&case));
    runs.find(|run| !run.as_ref().is_ok_and(is_crash_or_empty)).transpose()
}

/// Returns a clue if a slow `run` wrote over `MAX_HARMLESS_STDERR_BYTES`. It needs no further run.
pub fn detect_large_stderr(run: &Run) -> Option<Clue> {
    let byte_count = run.result.stderr.total_bytes;
    let is_slow = run.is_near_time_limit() && run.status != Status::MemoryLimitExceeded;
    (is_slow && byte_count > MAX_HARMLESS_STDERR_BYTES).then_some(Clue::Stderr(byte_count))
}

/// For a run over the time or memory limit. Returns a reduced run and a clue.
fn diagnose_resource_use(
    runner: &mut BudgetedRunner,
    source: &CaseSource,
    original: &Run,
) -> (Option<Run>, Option<Clue>) {
    let spec = source.get_full_size_spec();
    let (reduced, growth) =
        spec.and_then(|spec| growth::measure_growth(runner, spec, original)).unzip();
    let reduced = reduced.flatten();
    let run = reduced.as_ref().unwrap_or(original);
    let is_small = original.case.get_longer_side() <= MAX_SMALL_SIDE;
    let runaway = is_small.then_some(Clue::Runaway { has_answered: run.answer.is_some() });
    let clue = detect_large_stderr(run).or(runaway).or(growth.map(Clue::Growth));
    let clue = clue.filter(|_| !run.may_be_cpu_starved());
    (reduced, clue)
}

/// For a wrong answer, a runtime error or too much output. Returns a reduced run and a clue.
fn diagnose_wrong_result(
    runner: &mut BudgetedRunner,
    original: &Run,
) -> (Option<Run>, Option<Clue>) {
    // Shrinking a nondeterministic failure would give a random result, so this comes first.
    if let Ok(Some(other_status)) = experiments::find_other_status(runner, original) {
        return (None, Some(Clue::Unsteady(other_status)));
    }
    let can_shrink = original.status != Status::OutputLimitExceeded;
    let reduced = can_shrink.then(|| shrink_run(runner, original)).flatten();
    let run = reduced.as_ref().unwrap_or(original);
    let clue = experiments::find_first_clue(runner, run).unwrap_or_default();
    if let Some(case) = clue.as_ref().and_then(|clue| probes::build_witness(run.case.piece, clue))
        && case.get_area() < run.case.get_area()
        && let Ok(probe) = runner.run_case(&case)
        && probe.status.is_same_kind(run.status)
    {
        return (shrink_run(runner, &probe).or(Some(probe)), clue);
    }
    (reduced, clue)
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
    // A stack overflow shrinks to a depth where it is intermittent. Such a case is useless to save.
    smallest.filter(|run| !matches!(experiments::find_other_status(runner, run), Ok(Some(_))))
}
