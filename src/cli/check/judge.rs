//! Maps a run's measurements to the judge's status.

use super::process::{CheckError, RunResult, Runner};
use crate::cli::case::TestCase;
use std::process::ExitStatus;
use std::time::Duration;

/// A solution's stdout, compared token by token as on the judge.
#[derive(Clone, Copy, PartialEq)]
pub enum ParsedOutput {
    Empty,
    Integer(i128),
    OtherText,
}

pub fn parse_output(stdout: &[u8]) -> ParsedOutput {
    let text = String::from_utf8_lossy(stdout.trim_ascii());
    match text.parse::<i128>() {
        // The judge compares text, so `01` and `+1` differ from `1`.
        Ok(integer) if integer.to_string() == text => ParsedOutput::Integer(integer),
        _ if text.is_empty() => ParsedOutput::Empty,
        _ => ParsedOutput::OtherText,
    }
}

pub fn compute_expected(case: &TestCase) -> i128 {
    case.compute_answer().map_or(-1, i128::from)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Accepted,
    WrongAnswer(ParsedOutput),
    RuntimeError(ExitStatus),
    TimeLimitExceeded,
    MemoryLimitExceeded,
    OutputLimitExceeded,
}

impl Status {
    pub fn exceeds_time_or_memory(self) -> bool {
        matches!(self, Self::TimeLimitExceeded | Self::MemoryLimitExceeded)
    }

    pub fn get_wrong_integer(self) -> Option<i128> {
        if let Self::WrongAnswer(ParsedOutput::Integer(actual)) = self {
            Some(actual)
        } else {
            None
        }
    }

    /// Compares failures on two different cases.
    pub fn is_same_kind(self, other: Self) -> bool {
        self == other || (self.get_wrong_integer().is_some() && other.get_wrong_integer().is_some())
    }
}

/// The judge's limits.
#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// Resident set size.
    pub memory_bytes: u64,
}

impl Limits {
    /// A run may continue to twice the limit, so that the report can say how far over it is.
    pub fn get_timeout(self) -> Duration {
        self.time.saturating_mul(2)
    }
}

/// A run exited normally with some output, whether or not within the limits. Ordered by `time`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Answer {
    pub time: Duration,
    pub is_correct: bool,
}

/// One judged run of the solution.
pub struct Run {
    pub case: TestCase,
    pub limits: Limits,
    pub result: RunResult,
    pub status: Status,
    pub answer: Option<Answer>,
}

impl Run {
    /// Returns whether a slower machine could exceed the limit.
    pub fn is_near_time_limit(&self) -> bool {
        self.result.time > self.limits.time / 2
    }

    /// Returns whether the run exceeded the time limit, but exited before its timeout.
    pub fn is_near_miss(&self) -> bool {
        self.status == Status::TimeLimitExceeded && self.result.exit_status.is_some()
    }

    /// Rounded up to milliseconds. For a run that was killed, it is a lower bound.
    pub fn get_seconds(&self) -> f64 {
        let max_time = self.result.exit_status.map_or(self.limits.get_timeout(), |_| Duration::MAX);
        self.result.time.min(max_time).as_micros().div_ceil(1000) as f64 / 1000.0
    }

    /// Returns whether other processes may have caused this timeout.
    pub fn may_be_cpu_starved(&self) -> bool {
        let RunResult { time, cpu_time, .. } = self.result;
        self.status == Status::TimeLimitExceeded && cpu_time.is_some_and(|cpu| cpu < time / 2)
    }
}

pub struct Judge {
    pub runner: Runner,
    pub limits: Limits,
}

impl Judge {
    /// Kills the run after `timeout`. Its status depends on `self.limits` alone.
    pub fn run_case(&mut self, case: &TestCase, timeout: Duration) -> Result<Run, CheckError> {
        let limits = self.limits;
        let result = self.runner.run_solution(case.to_string().as_bytes(), timeout)?;
        let output = parse_output(&result.stdout.bytes);
        let is_correct = output == ParsedOutput::Integer(compute_expected(case));
        // Time comes last, because a run may be killed for another limit after the time limit.
        let status = match result.exit_status {
            _ if result.stdout.is_truncated => Status::OutputLimitExceeded,
            _ if result.memory_bytes > limits.memory_bytes => Status::MemoryLimitExceeded,
            _ if result.time > limits.time => Status::TimeLimitExceeded,
            None => Status::TimeLimitExceeded,
            Some(exit_status) if !exit_status.success() => Status::RuntimeError(exit_status),
            Some(_) if is_correct => Status::Accepted,
            Some(_) => Status::WrongAnswer(output),
        };
        let has_succeeded = result.exit_status.is_some_and(|status| status.success());
        let answer = (has_succeeded && output != ParsedOutput::Empty)
            .then_some(Answer { time: result.time, is_correct });
        Ok(Run { case: case.clone(), limits, result, status, answer })
    }
}
