//! `src/main.rs` alone: its format, the input that it accepts, and that it is never wrong.

use crate::support::process::{PROGRAM, create_command, load_samples};
use crate::support::strategy::{create_seeded_config, generate_mutated_input};
use crate::support::submission::{JUDGE_CRATE, SUBMISSION, build_judge_crate, get_binary_path};
use assert_cmd::Command;
use proptest::test_runner::TestRunner;
use std::cell::Cell;

/// Returns the submission's stdout, or `None` if it fails. A failure must print nothing.
fn run_submission(input: impl Into<Vec<u8>>) -> Option<String> {
    let result = create_command(&*SUBMISSION, input).env("RUST_BACKTRACE", "0").output().unwrap();
    assert_eq!(result.status.success(), !result.stdout.is_empty());
    result.status.success().then(|| String::from_utf8(result.stdout).unwrap())
}

#[test]
fn lines_fit_in_100_columns() {
    let source = include_str!("../../src/main.rs");
    assert_eq!(source.lines().find(|line| line.chars().count() > 100), None);
}

#[test]
fn rustfmt_accepts_standalone_file() {
    let mut rustfmt = Command::new(env!("CARGO"));
    rustfmt.args(["fmt", "--", "--emit", "stdout"]).current_dir(&*JUDGE_CRATE).assert().success();
}

#[test]
fn builds_with_edition_2021() {
    let main = get_binary_path(&build_judge_crate("2021"), "main");
    for sample in load_samples() {
        create_command(&main, sample.input).assert().success().stdout(sample.output);
    }
}

#[test]
fn accepts_crlf_whitespace_and_missing_final_newline() {
    let transforms: &[fn(&str) -> String] = &[
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', " \t\n"),
        |text| format!("\n \r\n{}", text.replace('\n', "\n\n\t\r\n  ")),
        |text| text.trim_end().into(),
        |text| format!("{text}\nIt reads nothing after the last row.\n"),
    ];
    for sample in load_samples() {
        for transform in transforms {
            assert_eq!(run_submission(transform(&sample.input)).as_ref(), Some(&sample.output));
        }
    }
    assert_eq!(run_submission(include_str!("../fixtures/blank-lines.in")).unwrap(), "2\n");
}

#[test]
fn panic_message_names_error() {
    for (input, error) in [
        ("2\n1 1\n3 2\n..\n..\n", "OutOfBounds { endpoint: \"goal\""),
        ("2\n1 1\n2 2\n.\n..\n", "WrongLength { expected: 2, actual: 1 } in row 0"),
        ("2\n1 1\n2 2\n..\n...\n", "WrongLength { expected: 2, actual: 3 } in row 1"),
        ("2 3\n1 1\n2 2\n...\n.", "cannot read 3 symbols in row 1 (0-based)"),
        ("2\n1 1\n2 2\n.x\n..\n", "InvalidSymbol { column: 1 } in row 0"),
        ("2\n1 1\n2 2\n#.\n..\n", "BlockedEndpoint { endpoint: \"start\""),
    ] {
        let result = create_command(&*SUBMISSION, input).assert().failure();
        assert!(String::from_utf8_lossy(&result.get_output().stderr).contains(error), "{result}");
    }
}

#[test]
fn panics_on_invalid_board() {
    let rows = ["...\n..\n...\n", "...\n...\n..", "....\n..\n...\n", "...\n...\n....\n"];
    let more_rows = ["...\n...\n", "...\n.x.\n...\n", "#..\n...\n...\n"];
    // Includes headers that determine the answer: the other colour, or `start == goal`.
    for header in ["3\n1 1\n1 3\n", "3\n1 1\n1 2\n", "3\n1 1\n1 1\n", "3 3\n1 1\n1 2\n"] {
        assert!(run_submission(format!("{header}...\n...\n...\n")).is_some());
        for rows in rows.iter().chain(&more_rows) {
            assert_eq!(run_submission(format!("{header}{rows}")), None, "{header}{rows}");
        }
    }
    // Each case below differs from this valid one by exactly one error.
    assert!(run_submission("2\n1 1\n2 2\n..\n..\n").is_some());
    let wrong_counts = ["2\n1 1 1\n2 2", "2\n1\n2 2", "2 2 2\n1 1\n2 2", "2\r2\n1 1\n2 2"];
    let wrong_values = ["\u{feff}2\n1 1\n2 2", "2\n0 1\n2 2", "2\n3 1\n2 2", "2\n1 1\n1 3"];
    for header in wrong_counts.iter().chain(&wrong_values) {
        assert_eq!(run_submission(format!("{header}\n..\n..\n")), None, "{header}");
    }
    assert_eq!(run_submission("2\n1 1\n2 2\n..\n.#\n"), None);
}

#[test]
fn panics_or_matches_local_program_on_mutated_input() {
    let accepted_count = Cell::new(0);
    let mut runner = TestRunner::new(create_seeded_config(1000));
    let result = runner.run(&generate_mutated_input(), |bytes| {
        let Some(actual) = run_submission(bytes.clone()) else { return Ok(()) };
        accepted_count.update(|count| count + 1);
        let mut lines: Vec<&[u8]> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
        lines.retain(|line| !line.trim_ascii().is_empty());
        let height: usize = str::from_utf8(lines[0])?.split_whitespace().next().unwrap().parse()?;
        create_command(PROGRAM, lines[..3 + height].concat()).assert().success().stdout(actual);
        Ok(())
    });
    result.unwrap();
    assert!((30..500).contains(&accepted_count.get()), "{accepted_count:?} inputs were accepted");
}
