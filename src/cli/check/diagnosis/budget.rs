//! Runs that follow the verdict, limited by one time budget.

use crate::cli::case::TestCase;
use crate::cli::check::process::signals;
use crate::cli::check::verdict::{Judge, Run, Status};
use std::time::Duration;

/// Why a run has no usable result. The verdict stands, with the diagnosis so far.
pub enum RunUnavailable {
    BudgetExhausted,
    /// A signal is pending, or the command no longer starts.
    Aborted,
    /// A probe exceeded a limit, so it is neither correct nor wrong.
    LimitExceeded,
}

pub struct BudgetedRunner<'a> {
    judge: &'a mut Judge,
    timeout: Duration,
    /// Runs deduct their charged time, so a busy machine does not consume the budget.
    time_budget: Duration,
    /// Whether any run returned `BudgetExhausted`.
    pub is_exhausted: bool,
    pub smallest_failed_probe: Option<Run>,
}

impl<'a> BudgetedRunner<'a> {
    pub fn new(judge: &'a mut Judge, timeout: Duration, time_budget: Duration) -> Self {
        Self { judge, timeout, time_budget, is_exhausted: false, smallest_failed_probe: None }
    }

    pub fn run_case(&mut self, case: &TestCase) -> Result<Run, RunUnavailable> {
        self.run_with_reserve(case, Duration::ZERO)
    }

    /// Runs `case` with a timeout of at most `time_budget - reserve`.
    pub fn run_with_reserve(
        &mut self,
        case: &TestCase,
        reserve: Duration,
    ) -> Result<Run, RunUnavailable> {
        let available = self.time_budget.saturating_sub(reserve);
        if signals::is_signal_pending() {
            return Err(RunUnavailable::Aborted);
        }
        if !available.is_zero() {
            let run = self.judge.run_case(case, self.timeout.min(available));
            let run = run.map_err(|_| RunUnavailable::Aborted)?;
            self.time_budget = self.time_budget.saturating_sub(run.result.time);
            if available >= self.timeout || run.status != Status::TimeLimitExceeded {
                return Ok(run);
            }
        }
        self.is_exhausted = true;
        Err(RunUnavailable::BudgetExhausted)
    }

    /// Runs an experiment's `case`, and updates `smallest_failed_probe`.
    pub fn run_probe(&mut self, case: &TestCase) -> Result<Status, RunUnavailable> {
        let run = self.run_case(case)?;
        let status = run.status;
        if status.exceeds_any_limit() {
            return Err(RunUnavailable::LimitExceeded);
        }
        let is_larger = |other: &Run| other.case.get_area() > case.get_area();
        if status != Status::Accepted && self.smallest_failed_probe.as_ref().is_none_or(is_larger) {
            self.smallest_failed_probe = Some(run);
        }
        Ok(status)
    }

    pub fn passes_probe(&mut self, case: &TestCase) -> Result<bool, RunUnavailable> {
        Ok(self.run_probe(case)? == Status::Accepted)
    }
}
