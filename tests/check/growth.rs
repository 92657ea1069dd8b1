//! Time and memory are measured on smaller cases of the failing family.

use super::phrases::*;
use super::scripts::*;
use super::{assert_contains, assert_not_contains, parse_number_after, read_stdout, run_check};
use crate::support::process::{create_directory, get_stdout, get_test_program};
use std::fs;

#[test]
fn timeout_saves_smallest_failing_side() {
    let text = wrap_with_size("[ $h -gt 150 ] && sleep 999");
    let (report, case) = expect_script_failure("bishop --time-limit 1", &text);
    let origin = "Found on --board bishop open 1500 1, then shrunk to 187x187.\n";
    assert_contains(&report, &format!("took over 2 s; the limit is 1 s\n{origin}{JUDGE_KIND}"));
    assert_not_contains(&report, ADVERSARIAL_KIND);
    assert_eq!(case.get_size(), (187, 187));
    assert_contains(&report, "Clue (growth): on open boards it took 0.");
    assert_contains(&report, &format!(" s at side 93{OVER_LIMIT}2 s at side 187. "));
    assert_contains(&report, &format!("{GUESS}rays that rescan squares: stop a ray only at"));
    assert_contains(&report, "samples/solutions/bishop_sweep.rs");
    assert_contains(&report, "a build without optimisation");
}

/// The smaller case might pass next time, and its time would understate the failure.
#[test]
fn near_miss_on_smaller_side_does_not_replace_case() {
    let text = wrap_with_size("[ $h = 375 ] && sleep 2.1; [ $h = 1500 ] && sleep 999");
    let (report, case) = expect_script_failure("bishop --time-limit 2", &text);
    assert_contains(&report, "took over 4 s; the limit is 2 s\n");
    assert_not_contains(&report, NEAR_MISS_HINT);
    assert_eq!(case.get_size(), (1500, 1500));
}

/// The solution has a constant 200 MiB at every side, which must not hide the growth.
#[test]
fn linear_memory_growth_gets_per_square_guess() {
    let program = get_test_program("allocate_memory");
    let allocate =
        format!(r#"[ -e "$PWD.large" ] && {program:?} $((200 + h * w / 1100)) 2>/dev/null"#);
    let text = wrap_with_size(&format!(r#"[ $h$w = 10001000 ] && : > "$PWD.large"; {allocate}"#));
    let (report, _) = expect_script_failure("wizard --time-limit 30", &text);
    assert_contains(&report, "Memory limit exceeded");
    assert_contains(&report, " MiB at side 500 and over 1024 MiB at side 1000. ");
    assert_contains(&report, "(a guess): much data for each square");
}

/// No run may follow the suite, because its failure could not change the verdict.
#[test]
fn slow_pass_runs_no_further_case() {
    let directory = create_directory();
    let text = wrap_for_thin_row("sleep 2.1");
    let text = format!("echo >> runs; {text}");
    let command = build_script_command(&text);
    let report =
        read_stdout(run_check(directory.get_path(), "wizard --time-limit 4", &command).success());
    assert_contains(&report, CLOSE_TO_LIMIT);
    assert_not_contains(&report, CLUE);
    let run_count = fs::read(directory.get_path().join("runs")).unwrap().len();
    assert_eq!(run_count as f64, 1.0 + parse_number_after(&report, "Passed all "), "one warm-up");
}

/// Checks the wizard with `--board wizard FAMILY 250 1` as the saved case.
fn check_with_saved_family(family: &str, text: &str) -> String {
    let directory = create_directory();
    let input = get_stdout("", &["--board", "wizard", family, "250", "1"]);
    fs::write(directory.get_path().join("bishop2-failed.in"), input).unwrap();
    let text = wrap_with_size(text);
    let command = build_script_command(&text);
    read_stdout(run_check(directory.get_path(), "wizard --time-limit 1", &command).code(1))
}

#[test]
fn recognizes_family_of_saved_case() {
    for (family, kind) in [("stripes", ADVERSARIAL_KIND), ("chain", JUDGE_KIND)] {
        let report = check_with_saved_family(family, "[ $h = 250 ] && sleep 999");
        assert_contains(&report, "Found on bishop2-failed.in.\n");
        assert_contains(&report, kind);
        assert_contains(&report, &format!("Clue (growth): on {family} boards"));
    }
}

#[test]
fn saved_adversarial_case_runs_after_judge_kinds() {
    let report = check_with_saved_family("stripes", "[ $h -ge 250 ] && exit 3");
    assert_contains(&report, "Found on --board wizard thin-column 1000 1");
    assert_contains(&report, JUDGE_KIND);
}

#[test]
fn failure_on_adversarial_case_says_that_judge_kinds_passed() {
    // Five cases of the judge's kinds come first.
    let count_large_cases = r#"[ $((h + w)) -gt 1000 ] && echo >> "$PWD.large""#;
    let is_adversarial = r#"[ $h = 1000 ] && [ $(wc -l < "$PWD.large") -gt 5 ]"#;
    let text = wrap_with_size(&format!("{count_large_cases}; {is_adversarial} && exit 3"));
    let (report, _) = expect_wizard_failure(&text);
    assert_contains(&report, "Found on --board wizard open 1000 1");
    assert_contains(&report, ADVERSARIAL_KIND);
    assert_not_contains(&report, JUDGE_KIND);
}

#[test]
fn limit_exceeded_on_small_case_is_runaway() {
    let allocate = format!("{:?} 1100 2>/dev/null", get_test_program("allocate_memory"));
    for (options, text, origin) in [
        ("wizard --time-limit 1", "[ $h = 4 ] && sleep 999".into(), "a built-in board."),
        ("wizard --time-limit 30", format!("[ $h = 4 ] && {allocate}"), "a built-in board."),
        (
            "wizard --time-limit 1",
            "[ $h = 62 ] && sleep 999".into(),
            "--board wizard thin-column 62 1.",
        ),
    ] {
        let (report, _) = expect_script_failure(options, &wrap_with_size(&text));
        assert_contains(&report, &format!("{FOUND_ON}{origin}\n"));
        assert_contains(&report, "Clue (runaway): ");
        assert_contains(&report, "(a guess): an infinite loop or recursion");
        assert_not_contains(&report, JUDGE_KIND);
    }
}

#[test]
fn large_stderr_gets_clue_without_guess() {
    let build_script = |bytes: usize, seconds: &str| {
        let write_stderr = format!("head -c {bytes} /dev/zero >&2; sleep {seconds}");
        wrap_for_thin_row(&write_stderr)
    };
    let (timeout, _) =
        expect_script_failure("wizard --time-limit 1", &build_script(5_872_026, "999"));
    assert_contains(&timeout, "Clue (stderr): it wrote 5.6 MiB to stderr.\n");
    let slow_pass = expect_script_pass("wizard --time-limit 4", &build_script(200 << 10, "2.1"));
    assert_contains(&slow_pass, "Clue (stderr): it wrote 200 KiB to stderr.\n");
    assert_not_contains(&(timeout + &slow_pass), GUESS);
    let (report, _) =
        expect_script_failure("wizard --time-limit 1", &build_script(100 << 10, "999"));
    assert_contains(&report, "Clue (growth)");
}

/// The budget is 18 s. Five smaller cases take 12 s, so side 500 gets only 6 s of its 8 s timeout.
#[test]
fn run_stopped_by_budget_is_not_timeout() {
    let stall_when_large = r#"[ $w -ge 500 ] && : > "$PWD.large" && sleep 999"#;
    let text = format!(r#"{stall_when_large}; [ -e "$PWD.large" ] && sleep 2.4"#);
    let (report, _) = expect_script_failure("wizard --time-limit 4", &wrap_with_size(&text));
    assert_contains(&report, "the limit is 4 s\nFound on --board wizard thin-row 1000 1.\n");
    assert_contains(&report, BUDGET_EXHAUSTED);
    assert_not_contains(&report, CLUE);
}
