//! Solutions that crash, hang or write without limit.

use super::phrases::*;
use super::scripts::*;
use super::{assert_contains, assert_not_contains, run_failing_check};
use crate::support::process::{PROGRAM, capture_terminal};
use std::process::{Command, Stdio};

#[test]
fn compares_tokens_and_ignores_stderr() {
    expect_script_pass("wizard", r#"echo debugging >&2; printf '\n\t %s \r\n\n' "$("$0")""#);
    assert_contains(&expect_wizard_failure(r#""$0"; echo 0"#).0, "expected 0, got \"0\\n0\"\n");
    assert_contains(&expect_wizard_failure(r#"echo "0$("$0")""#).0, "expected 0, got 00\n");
}

#[test]
fn solution_that_never_answers_gets_no_clue() {
    for (text, actual) in [("true", "no output"), ("echo bad syntax >&2; exit 2", "exit status: 2")]
    {
        let (report, _) = expect_wizard_failure(text);
        assert_contains(
            &report,
            &format!("got {actual}\nIt crashed or printed nothing on every board "),
        );
        assert_not_contains(&report, CLUE);
        assert_not_contains(&report, FOUND_ON);
    }
}

/// The solution does not read a large case. Slightly below that size, it has a different exit code.
#[test]
fn shrinking_preserves_exit_status() {
    let (report, case) = expect_wizard_failure(&wrap_with_size(
        "[ $w -gt 300 ] && exit 3; [ $w -gt 200 ] && exit 4",
    ));
    assert_contains(&report, "got exit status: 3\n");
    assert_contains(&report, "Found on --board wizard thin-row 1000 1, then shrunk to 1x301.\n");
    assert_eq!((case.get_size(), case.iter_open_squares().count()), ((1, 301), 2));
    assert_not_contains(&report, LEGEND);
    assert_contains(&report, DRAW_HINT);
    assert_not_contains(&report, BUDGET_EXHAUSTED);
}

#[test]
fn shrinking_preserves_wrong_answer() {
    let text = "[ $w -gt 300 ] && echo 77 && exit; [ $w -gt 200 ] && exit 4";
    let (report, case) = expect_wizard_failure(&wrap_with_size(text));
    assert_contains(&report, "got 77\n");
    assert_eq!(case.get_size(), (1, 301));
}

/// Each smaller case would use the whole time limit, which exceeds `TEST_TIMEOUT`.
#[test]
fn shrinking_respects_time_budget() {
    let text =
        r#"[ $w -gt 150 ] && [ $w -lt 1000 ] && sleep 999; [ $w = 1000 ] && echo 77 && exit"#;
    let (report, _) = expect_script_failure("wizard --time-limit 999", &wrap_with_size(text));
    assert_contains(&report, "got 77\n");
    assert_contains(&report, BUDGET_EXHAUSTED);
}

#[test]
fn crash_after_correct_answer_fails() {
    let (report, _) = expect_wizard_failure(r#""$0"; kill -SEGV $$"#);
    assert!(report.starts_with("Runtime error: expected 0, got signal: 11 (SIGSEGV)"), "{report}");
}

#[test]
fn truncates_and_escapes_output() {
    let print_control_characters = r#"printf '\377\r\a\342\200\256'; head -c 99999 /dev/zero"#;
    let on_stdout = expect_wizard_failure(print_control_characters).0;
    let on_stderr =
        expect_wizard_failure(&format!("{{ {print_control_characters}; }} >&2; exit 1")).0;
    for report in [on_stdout, on_stderr] {
        assert_contains(&report, "\u{fffd}\\r\\u{7}\\u{202e}\\0");
        assert!(
            report.len() < 900
                && !report.contains(|character: char| character.is_control() && character != '\n')
        );
    }
}

#[test]
fn kills_solution_over_output_limit() {
    let (report, _) = run_failing_check("wizard --time-limit 50", &["yes"]);
    assert!(report.starts_with("Output limit exceeded: printed over 1 MiB\n"), "{report}");
    assert_contains(&report, "Clue (output)");
}

#[test]
fn kills_infinite_loop_regardless_of_streams() {
    for text in ["while :; do :; done", "yes >&2", r#""$0"; exec >&- 2>&-; sleep 999"#] {
        let text = wrap_with_run_count(&format!("[ $run -gt 1 ] && {{ {text}; }}"));
        let (report, _) = expect_script_failure("wizard --time-limit 0.3", &text);
        assert!(report.starts_with("Time limit exceeded: "), "{report}");
        assert_contains(&report, "took over 0.6 s; the limit is 0.3 s\nFound on a built-in board.");
    }
}

#[test]
fn shows_and_clears_progress_on_terminal() {
    let mut check = Command::new(PROGRAM);
    check.args(["--check", "wizard", "--", PROGRAM]).stdout(Stdio::null()).env("TERM", "xterm");
    let captured = capture_terminal(check, (24, 30), Command::stderr);
    let lines: Vec<&str> = captured.split("\r\x1b[2K").collect();
    assert!(lines[2].starts_with("1/") && lines.len() > 50, "{captured:?}");
    assert!(lines.iter().all(|line| line.len() < 30) && lines.last() == Some(&""), "{captured:?}");
}

#[test]
fn suggests_sanitizers_only_after_silent_signal() {
    assert_contains(&expect_wizard_failure("kill -SEGV $$").0, SANITIZER_FLAGS);
    assert_not_contains(&expect_wizard_failure("echo why >&2; kill -SEGV $$").0, SANITIZER_FLAGS);
    assert_not_contains(&expect_wizard_failure("exit 3").0, SANITIZER_FLAGS);
}

#[test]
fn same_size_case_is_reported_as_simplified() {
    let (report, _) = expect_wizard_failure(&wrap_with_size("[ $h = 4 ] && [ $w = 4 ] && exit 3"));
    assert_contains(&report, "Found on a built-in board, then simplified.\n");
    assert_not_contains(&report, DRAW_HINT);
}

#[test]
fn strips_escape_sequences_from_stderr_but_not_from_answer() {
    let print_styled = r"printf '\033[1;31mred\033[0m\a\033[2J.'";
    let (report, _) = expect_wizard_failure(&format!("{print_styled} >&2; exit 1"));
    assert_contains(&report, "| red\\u{7}.\n");
    assert_contains(&expect_wizard_failure(print_styled).0, r#"got "\u{1b}[1;31mred"#);
}

#[test]
fn shows_no_progress_on_dumb_terminal() {
    let mut check = Command::new(PROGRAM);
    check.args(["--check", "wizard", "--", PROGRAM]).stdout(Stdio::null()).env("TERM", "dumb");
    assert_eq!(capture_terminal(check, (24, 30), Command::stderr), "");
}
