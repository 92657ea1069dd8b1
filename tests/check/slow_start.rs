//! A command that is slow on every run, as when it compiles each time.

use super::phrases::*;
use super::saved_case_replay::{create_directory_with_case, read_saved_case};
use super::scripts::*;
use super::{assert_contains, assert_not_contains, read_stdout, run_check};

const SAVED_INPUT: &str = "1 7\n1 1\n1 7\n.......\n";

/// Returns the report of a check with a time limit of 1 s, and the saved input afterwards.
fn check_with_saved_case(text: &str) -> (String, String) {
    let directory = create_directory_with_case(SAVED_INPUT);
    let command = build_script_command(text);
    let check = run_check(directory.get_path(), "wizard --time-limit 1", &command);
    (read_stdout(check.code(1)), read_saved_case(&directory))
}

#[test]
fn slow_start_is_named_and_keeps_saved_case() {
    for (answer, result) in [(r#""$0""#, "It was correct"), ("echo 77", "It answered")] {
        // A near miss, then a timeout.
        for seconds in [1.5, 2.5] {
            let (report, saved) = check_with_saved_case(&format!("sleep {seconds}; {answer}"));
            let hint = format!("{result}{SLOW_START}If the command compiles, build it first.\n");
            assert_contains(&report, &hint);
            assert_not_contains(&report, INFINITE_LOOP);
            assert_not_contains(&report, CLUE);
            assert_eq!(saved, SAVED_INPUT);
        }
    }
}

#[test]
fn start_up_just_under_limit_is_named() {
    let text = wrap_with_run_count("sleep 1.6; [ $run -gt 2 ] && sleep 0.8");
    assert_contains(&expect_wizard_failure(&text).0, SLOW_START);
}

#[test]
fn loop_on_saved_case_after_slow_warm_up_is_not_slow_start() {
    let build_once = r#"mkdir "$PWD.built" 2>/dev/null && sleep 2.5"#;
    let text = wrap_with_size(&format!("{build_once}; [ $w = 7 ] && sleep 999"));
    let (report, _) = check_with_saved_case(&text);
    assert_contains(&report, "Found on bishop2-failed.in.\n");
    assert_contains(&report, INFINITE_LOOP);
    assert_not_contains(&report, SLOW_START);
}

#[test]
fn slow_answer_on_one_small_case_gets_no_infinite_loop_guess() {
    let (report, _) = expect_wizard_failure(&wrap_with_size("[ $h = 4 ] && sleep 2.5"));
    assert_contains(&report, &format!("{GUESS}a search of every route"));
    assert_not_contains(&report, INFINITE_LOOP);
    assert_not_contains(&report, SLOW_START);
}
