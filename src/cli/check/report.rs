//! Formats a verdict. It writes no file.

mod clues;
mod hints;
mod moves;

use super::diagnosis::{Diagnosis, Finding, UNANSWERED_CASE_COUNT, detect_large_stderr};
use super::excerpt::{Excerpt, quote_answer};
use super::judge::{Run, Status};
use super::process::MAX_STDOUT_BYTES;
use super::saved_case::{ANSWER_PATH, INPUT_PATH, STDERR_PATH, SaveOutcome};
use super::suite::CaseSource;
use super::{Failure, Pass};
use crate::cli::case::{TestCase, format_answer};
use crate::cli::render::draw_case;
use crate::cli::terminal::{Dimensions, OutputStyle};
use std::io::{self, Write};

pub const SAVED_CASE_PASSES: &str = "bishop2-failed.in now passes.\n";

const JUDGE_KIND: &str = "\nThe judge has boards of this kind.";
const JUDGE_KIND_TIMEOUT: &str =
    "\nThe judge has boards of this kind, but it may be faster or slower than this machine.";
const ADVERSARIAL: &str = "\nThis board is valid but adversarial: the judge has none of its kind. \
     All boards of the judge's kinds passed.";
const CLOSE_TO_LIMIT: &str = "\nThat is close to the time limit, and the judge may be slower.";
const DRAW_HINT: &str = " Try bishop2 --draw bishop2-failed.in, or --dist.";
const MAX_DRAWN_SIDE: usize = 20;

pub fn write_pass(out: &mut impl Write, style: OutputStyle, pass: &Pass) -> io::Result<()> {
    let Pass { case_count, slowest_source, slowest_run: run, .. } = pass;
    let [time, time_limit] = [run.result.time, run.limits.time].map(|time| time.as_secs_f64());
    let memory = [pass.peak_memory_bytes, run.limits.memory_bytes];
    let mut lines = vec![
        format!("Passed all {case_count} boards."),
        format!("The slowest took {time:.3} s of the {time_limit} s allowed: {slowest_source}"),
        match memory.map(|bytes| bytes.div_ceil(1 << 20)) {
            [0, _] => "Memory was not measured on this system.".into(),
            // `wait4` never reports less than the checker's own size at the fork.
            [peak, limit] => {
                format!("Peak memory was at most {peak} MiB of the {limit} MiB allowed.")
            }
        },
    ];
    lines.extend(run.is_near_time_limit().then(|| CLOSE_TO_LIMIT.into()));
    lines.extend(detect_large_stderr(run).map(|clue| clues::format_clue(&clue, run.case.piece)));
    writeln!(out, "{}", style.wrap_text(&lines.join("\n")))
}

pub fn write_failure(
    out: &mut impl Write,
    style: OutputStyle,
    failure: &Failure,
    saved: &SaveOutcome,
) -> io::Result<()> {
    let Failure { source, diagnosis: diagnosis @ Diagnosis { finding, .. }, .. } = failure;
    let run = diagnosis.get_run();
    let summary = format!("{}\n{}", format_headline(diagnosis), format_origin(source, diagnosis));
    writeln!(out, "{}", style.wrap_text(&summary))?;
    let fails_everywhere = matches!(finding, Some(Finding::NeverAnswers | Finding::SlowStart(_)));
    if !fails_everywhere && run.case.get_longer_side() <= MAX_DRAWN_SIDE {
        write_case(out, style, &run.case)?;
    }
    if let Status::RuntimeError(_) = run.status {
        write_excerpt(out, "Its stdout:", &run.result.stdout.bytes)?;
    }
    write_excerpt(out, "Its stderr:", &run.result.stderr.bytes)?;

    let mut notes = match finding {
        Some(Finding::Clue(clue)) => vec![clues::format_clue(clue, run.case.piece)],
        _ => Vec::new(),
    };
    notes.extend(hints::list_hints(failure));
    notes.extend(format_save_outcome(saved, run));
    writeln!(out, "\n{}", style.wrap_text(&notes.join("\n")))
}

fn format_headline(diagnosis: &Diagnosis) -> String {
    let Run { case, result, status, .. } = diagnosis.get_run();
    let expected = format!("expected {}", format_answer(case.compute_answer()).trim());
    // The original case shows how far over the limit the solution is.
    let original @ Run { limits, .. } = &diagnosis.original;
    match *status {
        Status::Accepted => unreachable!("a failure is not accepted"),
        Status::WrongAnswer(_) => {
            format!("Wrong answer: {expected}, got {}", quote_answer(&result.stdout.bytes))
        }
        Status::RuntimeError(status) => {
            format!("Runtime error: {expected}, got {}", hints::format_exit_status(status))
        }
        Status::TimeLimitExceeded => {
            let prefix = if original.is_near_miss() { "" } else { "over " };
            let (seconds, limit) = (original.get_seconds(), limits.time.as_secs_f64());
            format!("Time limit exceeded: took {prefix}{seconds} s; the limit is {limit} s")
        }
        Status::MemoryLimitExceeded => {
            format!("Memory limit exceeded: used over {} MiB", limits.memory_bytes >> 20)
        }
        Status::OutputLimitExceeded => {
            format!("Output limit exceeded: printed over {} MiB", MAX_STDOUT_BYTES >> 20)
        }
    }
}

fn format_origin(source: &CaseSource, diagnosis: &Diagnosis) -> String {
    if let Some(Finding::NeverAnswers) = diagnosis.finding {
        return format!(
            "It crashed or printed nothing on every board tried, {UNANSWERED_CASE_COUNT} in all, \
             so check that it runs at all."
        );
    }
    let name = match source {
        // A sample is named after one bug, and that name would read as a diagnosis.
        CaseSource::Sample { .. } => "a built-in board".into(),
        _ => source.to_string(),
    };
    let reduction = match diagnosis.reduced.as_ref().map(|run| run.case.get_size()) {
        None => String::new(),
        Some(size) if size == diagnosis.original.case.get_size() => ", then simplified".into(),
        Some((height, width)) => format!(", then shrunk to {height}x{width}"),
    };
    let kind = match source.get_full_size_spec() {
        None => "",
        Some(spec) if spec.is_adversarial => ADVERSARIAL,
        Some(_) if diagnosis.original.status == Status::TimeLimitExceeded => JUDGE_KIND_TIMEOUT,
        Some(_) => JUDGE_KIND,
    };
    format!("Found on {name}{reduction}.{kind}")
}

fn write_case(out: &mut impl Write, style: OutputStyle, case: &TestCase) -> io::Result<()> {
    // A report may scroll, so only the width limits the drawing.
    let screen = style.screen.map(|screen| Dimensions { height: u16::MAX.into(), ..screen });
    writeln!(out)?;
    draw_case(out, case, OutputStyle { screen, ..style })?;
    write!(out, "\nAs input:\n{case}")
}

fn write_excerpt(out: &mut impl Write, title: &str, stream: &[u8]) -> io::Result<()> {
    let Excerpt { lines, .. } = Excerpt::new(stream);
    if lines.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{title}\n{}", lines.join("\n"))
}

fn format_save_outcome(saved: &SaveOutcome, run: &Run) -> Vec<String> {
    let mut lines = vec![match &saved.case {
        None => format!("{INPUT_PATH} is unchanged."),
        Some(Ok(())) => format!("Saved as {INPUT_PATH}, with the answer in {ANSWER_PATH}."),
        Some(Err(error)) => format!("Could not save {INPUT_PATH} with its answer: {error}"),
    }];
    if matches!(saved.case, Some(Ok(()))) && run.case.get_longer_side() > MAX_DRAWN_SIDE {
        let hint = if run.status.exceeds_time_or_memory() { "" } else { DRAW_HINT };
        lines.push(format!("It is too large to show.{hint}"));
    }
    lines.extend(saved.stderr.as_ref().map(|result| match result {
        Ok(()) if run.result.stderr.is_truncated => {
            format!("More of its stderr is in {STDERR_PATH}.")
        }
        Ok(()) => format!("All of its stderr is in {STDERR_PATH}."),
        Err(error) => format!("Could not save {STDERR_PATH}: {error}"),
    }));
    lines
}
