//! Solutions written as shell scripts. In each, `$0` is a correct solution.

use super::{run_failing_check, run_passing_check};
use crate::support::process::PROGRAM;
use bishop2::cli::case::TestCase;

pub fn build_script_command(text: &str) -> [&str; 4] {
    ["sh", "-c", text, PROGRAM]
}

pub fn expect_script_failure(options: &str, text: &str) -> (String, TestCase) {
    run_failing_check(options, &build_script_command(text))
}

pub fn expect_script_pass(options: &str, text: &str) -> String {
    run_passing_check(options, &build_script_command(text))
}

pub fn expect_wizard_failure(text: &str) -> (String, TestCase) {
    expect_script_failure("wizard", text)
}

/// Runs `text` with the 1-based run number in `$run`, then prints the correct answer. The counter
/// is outside the check's directory, which must stay empty.
pub fn wrap_with_run_count(text: &str) -> String {
    format!(r#"echo >> "$PWD.runs"; run=$(($(wc -l < "$PWD.runs"))); {text}; exec "$0""#)
}

/// Runs `text` with the header's first line in `$h` and `$w`, then prints the correct answer.
pub fn wrap_with_size(text: &str) -> String {
    format!(r#"read -r h w; {text}; {{ echo "$h $w"; cat; }} | "$0""#)
}

/// Runs `text` with the correct answer in `$answer`, then prints that variable.
pub fn wrap_with_answer(text: &str) -> String {
    format!(r#"answer=$("$0"); {text}; echo $answer"#)
}

/// Runs `text` only on the full-size `thin-row` case, then prints the correct answer.
pub fn wrap_for_thin_row(text: &str) -> String {
    wrap_with_size(&format!("[ $h = 1 ] && [ $w = 1000 ] && {{ {text}; }}"))
}
