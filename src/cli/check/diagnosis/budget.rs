//! Runs that follow the verdict, limited by one time budget.

use crate::cli::case::TestCase;
use crate::cli::check::judge::{Judge, Run, Status};
use crate::cli::check::process::signals;
use std::time::Duration;

/// For shrinking and the experiments together.
pub const TIME_BUDGET: Duration = Duration::from_secs(10);

/// The budget is exhausted, a signal is pending, the command no longer starts, or a probe exceeded
/// a limit. The verdict stands, with the diagnosis so far.
pub struct RunUnavailable;

pub struct BudgetedRunner<'a> {
    judge: &'a mut Judge,
    timeout: Duration,
    /// Runs deduct their charged time, so a busy machine does not consume the budget.
    time_budget: Duration,
    /// Whether the budget prevented or stopped any run.
    pub is_exhausted: bool,
}

impl<'a> BudgetedRunner<'a> {
    /// Measuring growth may need a near miss and a full timeout. Other runs stop at the time limit.
    pub fn new(judge: &'a mut Judge, measures_growth: bool) -> Self {
        let timeout = if measures_growth { judge.limits.get_timeout() } else { judge.limits.time };
        let extra_budget = if measures_growth { timeout.saturating_mul(2) } else { Duration::ZERO };
        let time_budget = TIME_BUDGET.saturating_add(extra_budget);
        Self { judge, timeout, time_budget, is_exhausted: false }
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
            return Err(RunUnavailable);
        }
        if !available.is_zero() {
            let run = self.judge.run_case(case, self.timeout.min(available));
            let run = run.map_err(|_| RunUnavailable)?;
            self.time_budget = self.time_budget.saturating_sub(run.result.time);
            if available >= self.timeout || run.status != Status::TimeLimitExceeded {
                return Ok(run);
            }
        }
        self.is_exhausted = true;
        Err(RunUnavailable)
    }

    pub fn run_probe(&mut self, case: &TestCase) -> Result<Status, RunUnavailable> {
        let status = self.run_case(case)?.status;
        let exceeds_limit =
            status.exceeds_time_or_memory() || status == Status::OutputLimitExceeded;
        if exceeds_limit { Err(RunUnavailable) } else { Ok(status) }
    }

    pub fn passes_probe(&mut self, case: &TestCase) -> Result<bool, RunUnavailable> {
        Ok(self.run_probe(case)? == Status::Accepted)
    }
}
