//! The advice that follows a failure's clue, and the names of exit statuses.

use crate::cli::check::Failure;
use crate::cli::check::diagnosis::Finding;
use crate::cli::check::judge::{Answer, Status};
use crate::cli::check::process::environment::{JUDGE_STACK_BYTES, format_v8_stack_flag};
use std::process::ExitStatus;

// Windows NTSTATUS codes. No other system has exit codes this large.
const ACCESS_VIOLATION: i32 = 0xC000_0005_u32 as i32;
const STACK_OVERFLOW: i32 = 0xC000_00FD_u32 as i32;
const DLL_NOT_FOUND: i32 = 0xC000_0135_u32 as i32;

const NEVER_TERMINATES: &str = "No board was answered. If the command compiles, build it first. \
     If not, look for an infinite loop or unbounded recursion.";
const SLOW_START: &str = "but slow on the smallest board, so start-up is the cause. \
     If the command compiles, build it first.";
const BUDGET_EXHAUSTED: &str = "The time budget for shrinking and experiments was exhausted.";
const SANITIZERS: &str = "To see where C or C++ crashes, \
     build it with -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all";

pub fn format_exit_status(status: ExitStatus) -> String {
    let meaning = match status.code() {
        Some(ACCESS_VIOLATION) => " (access violation)",
        Some(STACK_OVERFLOW) => " (stack overflow)",
        Some(DLL_NOT_FOUND) => " (a DLL is missing)",
        _ => "",
    };
    format!("{status}{meaning}")
}

pub fn list_hints(failure: &Failure) -> Vec<String> {
    let diagnosis = &failure.diagnosis;
    let run = diagnosis.get_run();
    let mut hints = Vec::new();
    match diagnosis.finding {
        Some(Finding::NeverTerminates) => hints.push(NEVER_TERMINATES.into()),
        Some(Finding::SlowStart(Answer { is_correct, .. })) => {
            let result = if is_correct { "It was correct" } else { "It answered" };
            hints.push(format!("{result}, {SLOW_START}"));
        }
        _ => {}
    }
    if diagnosis.is_budget_exhausted {
        hints.push(BUDGET_EXHAUSTED.into());
    }
    match run.status {
        _ if run.may_be_cpu_starved() => hints.push(format!(
            "CPU time was {:.2} s of {:.2} s wall time. \
             If this machine is busy, check again when it is idle.",
            run.result.cpu_time.unwrap_or_default().as_secs_f64(),
            run.result.time.as_secs_f64(),
        )),
        _ if diagnosis.original.is_near_miss() => {
            let seconds = run.limits.get_timeout().as_secs_f64();
            hints.push(format!("To check any remaining boards, add --time-limit {seconds}."));
        }
        Status::RuntimeError(status) => {
            let is_killed_by_signal = status.code().is_none();
            if is_killed_by_signal && run.result.stderr.total_bytes == 0 {
                hints.push(SANITIZERS.into());
            }
            hints.extend(find_stack_hint(status, failure));
        }
        _ => {}
    }
    hints
}

fn find_stack_hint(status: ExitStatus, failure: &Failure) -> Option<String> {
    let judge_mebibytes = JUDGE_STACK_BYTES >> 20;
    if status.code() == Some(STACK_OVERFLOW) {
        return Some(format!(
            "For the judge's {judge_mebibytes} MiB of stack, link with \
             -Wl,--stack,{JUDGE_STACK_BYTES} (MinGW) or /STACK:{JUDGE_STACK_BYTES} (MSVC)."
        ));
    }
    let stack_limit_bytes = failure.stack_limit_bytes?;
    let stderr = String::from_utf8_lossy(&failure.diagnosis.get_run().result.stderr.bytes);
    if stderr.contains("Maximum call stack size exceeded") && !failure.has_node_flags {
        let flag = format_v8_stack_flag(stack_limit_bytes);
        return Some(format!("If a wrapper starts node, pass it {flag} for the judge's stack."));
    }
    let mebibytes = stack_limit_bytes >> 20;
    (mebibytes < judge_mebibytes).then(|| {
        format!(
            "The stack limit was {mebibytes} MiB, below the judge's {judge_mebibytes} MiB, \
             so deep recursion may crash only here, except in Java and Ruby."
        )
    })
}
