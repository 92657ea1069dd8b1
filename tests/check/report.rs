//! The board and the solution's output, as a report shows them.

use super::phrases::*;
use super::scripts::*;
use super::{assert_contains, assert_not_contains, read_stdout, run_buggy_solution, run_check};
use crate::support::bugs::Bug;
use crate::support::process::{
    PROGRAM, capture_terminal, create_directory, get_stdout, get_test_program,
};
use std::fs;
use std::process::Command;

#[test]
fn shows_head_and_tail_of_stderr_and_saves_all() {
    let expected: String = (1..=1000).map(|number| format!("{number}\n")).collect();
    for last_command in ["exit 1", "echo 77", "yes"] {
        let directory = create_directory();
        let text = format!("seq 1000 >&2; {last_command}");
        let report = read_stdout(
            run_check(directory.get_path(), "wizard", &build_script_command(&text)).code(1),
        );
        assert_contains(&report, "\nIts stderr:\n| 1\n| 2\n");
        assert_contains(&report, "\n| 8\n...\n| 993\n| 994\n");
        assert_contains(&report, "\n| 1000\n\n");
        assert_contains(&report, "All of its stderr is in bishop2-failed.err.\n");
        assert_eq!(
            fs::read_to_string(directory.get_path().join("bishop2-failed.err")).unwrap(),
            expected
        );
    }
}

/// The checker keeps the first and last 32 MiB.
#[test]
fn keeps_both_ends_of_stderr_over_capture_limit() {
    let directory = create_directory();
    let write_stderr = "{ seq 9; head -c 70000000 /dev/zero; echo; seq 100000; } >&2";
    let text = wrap_with_run_count(&format!("[ $run = 2 ] && {{ {write_stderr}; exit 1; }}"));
    let command = build_script_command(&text);
    let check = run_check(directory.get_path(), "wizard --time-limit 99", &command);
    let report = read_stdout(check.code(1));
    assert_contains(&report, "\nIts stderr:\n| 1\n| 2\n");
    assert_contains(&report, "\n| 99999\n| 100000\n\n");
    assert_contains(&report, "More of its stderr is in bishop2-failed.err.\n");
}

#[test]
fn saves_stderr_only_when_truncated() {
    assert_not_contains(&expect_wizard_failure("seq 16 >&2; exit 1").0, STDERR_FILE);
    assert_contains(&expect_wizard_failure("seq 17 >&2; exit 1").0, STDERR_FILE);
    assert_contains(&expect_wizard_failure("seq -s , 100 >&2; exit 1").0, STDERR_FILE);
}

#[test]
fn shows_stderr_of_saved_case() {
    let text = r#"tee "$PWD.in" >&2; answer=$("$0" "$PWD.in"); echo $((answer == 3 ? 4 : answer))"#;
    let (report, case) = expect_wizard_failure(text);
    assert_contains(&report, SHRUNK);
    let quoted: String = case.to_string().lines().map(|line| format!("| {line}\n")).collect();
    assert_contains(&report, &format!("{STDERR_TITLE}{quoted}\n"));
}

#[test]
fn shows_stdout_only_after_runtime_error() {
    assert_contains(
        &expect_wizard_failure("echo so far; exit 1").0,
        &format!("\n{STDOUT_TITLE}| so far\n"),
    );
    assert_not_contains(&expect_wizard_failure(&wrap_with_answer("answer=77")).0, STDOUT_TITLE);
}

#[test]
fn draws_small_case_and_shows_input() {
    let (report, case) = run_buggy_solution("bishop", Bug::JumpsPawns);
    assert_contains(&report, &format!("\nAs input:\n{case}\nClue"));
    for (puzzle, legend) in [("bishop", "# pawn\n"), ("wizard", "# wall\n")] {
        let (report, case) = run_buggy_solution(puzzle, Bug::ChargesEveryStep);
        let answer_and_drawing = get_stdout(&case.to_string(), &["--draw"]);
        assert_contains(&report, answer_and_drawing.split_once('\n').unwrap().1);
        assert_contains(&report, legend);
    }
}

#[test]
fn wraps_text_to_terminal_width() {
    let directory = create_directory();
    let mut command = Command::new("sh");
    command.args(["-c", r#"! "$0" --check bishop -- "$1" MarksVisitedOnPush"#, PROGRAM]);
    command.arg(get_test_program("buggy_solution")).current_dir(&directory).env("NO_COLOR", "1");
    let wrapped = capture_terminal(command, (10, 40), Command::stdout);
    assert!(wrapped.lines().all(|line| line.len() <= 40), "{wrapped}");
    let (piped, _) = run_buggy_solution("bishop", Bug::MarksVisitedOnPush);
    assert!(piped.lines().any(|line| line.len() > 100), "{piped}");
    assert!(wrapped.split_whitespace().eq(piped.split_whitespace()), "{wrapped}");
}
