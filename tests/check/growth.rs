//! Time and memory are measured on smaller cases of the failing family.

use super::phrases::*;
use super::saved_case_replay::create_directory_with_case;
use super::scripts::*;
use super::{assert_contains, assert_not_contains, parse_number_after, read_stdout, run_check};
use crate::support::process::{create_directory, get_stdout, get_test_program};
use std::fs;

#[test]
fn timeout_saves_smallest_failing_side() {
    let text = wrap_with_size("[ $h -gt 150 ] && sleep 999");
    let (report, case) = expect_script_failure("bishop --time-limit 1", &text);
    let origin = "Found on --board bishop open 1500 1, then shrunk to 187x187.\n";
    assert_contains(&report, &format!("took over 2 s; the limit is 1 s\n{origin}"));
    assert_contains(&report, "of this kind, but it may be faster or slower than this machine.\n");
    assert_not_contains(&report, DRAW_HINT);
    assert_not_contains(&report, ADVERSARIAL_KIND);
    assert_eq!(case.get_size(), (187, 187));
    assert_contains(&report, "Clue (growth): on open boards it took 0.");
    assert_contains(&report, &format!(" s at side 93{OVER_LIMIT}2 s at side 187. "));
    assert_contains(&report, &format!("{GUESS}rays that rescan squares: stop a ray only at"));
    assert_contains(&report, "samples/solutions/bishop_sweep.rs");
    assert_contains(&report, "a build without optimisation");
    assert_contains(&report, &format!("{FACTOR}at least "));
}

/// A near miss might pass next time, so it is measured but never saved.
#[test]
fn halving_continues_past_near_miss() {
    for timeout_side in [750, 1500] {
        let text = format!("[ $h = 375 ] && sleep 2.5; [ $h -ge {timeout_side} ] && sleep 999");
        let (report, case) = expect_script_failure("bishop --time-limit 2", &wrap_with_size(&text));
        assert_contains(&report, "took over 4 s; the limit is 2 s\n");
        assert_contains(&report, &format!("{OVER_LIMIT}4 s at side {timeout_side}. "));
        assert_not_contains(&report, NEAR_MISS_HINT);
        assert_eq!(case.get_size(), (timeout_side, timeout_side));
    }
}

/// Returns the report on a solution that sleeps at sides 125, 250 and 500, and hangs at 1000.
fn check_with_sleeps([first, second, third]: [f64; 3]) -> String {
    let sleeps = format!("125) sleep {first};; 250) sleep {second};; 500) sleep {third};;");
    let text = format!("[ $h = 1 ] && case $w in {sleeps} 1000) sleep 999;; esac");
    expect_script_failure("wizard --time-limit 3", &wrap_with_size(&text)).0
}

#[test]
fn wizard_growth_guesses_fifo_queue() {
    for (sleeps, factor) in [([0.0, 0.7, 2.4], "about "), ([0.0, 0.0, 0.4], "at least ")] {
        let report = check_with_sleeps(sleeps);
        assert_contains(&report, &format!("{FACTOR}{factor}"));
        assert_contains(&report, &format!("{GUESS}a FIFO queue in place of the deque; "));
    }
}

#[test]
fn timings_that_do_not_increase_give_no_factor() {
    for sleeps in [[0.0, 2.4, 1.5], [1.5, 0.5, 2.0], [1.5, 0.0, 0.0]] {
        let report = check_with_sleeps(sleeps);
        assert_contains(&report, "Clue (growth): ");
        assert_not_contains(&report, FACTOR);
        assert_not_contains(&report, GUESS);
    }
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
    assert_contains(&report, "deep recursion");
}

/// No run may follow the suite, because its failure could not change the verdict.
#[test]
fn slow_pass_runs_no_further_case() {
    let directory = create_directory();
    let text = wrap_for_thin_row("sleep 2.5");
    let text = format!("echo >> runs; {text}");
    let command = build_script_command(&text);
    let report =
        read_stdout(run_check(directory.get_path(), "wizard --time-limit 4", &command).success());
    assert_contains(&report, CLOSE_TO_LIMIT);
    assert_not_contains(&report, CLUE);
    let run_count = fs::read(directory.get_path().join("runs")).unwrap().len();
    assert_eq!(run_count as f64, 1.0 + parse_number_after(&report, "Passed all "), "one warm-up");
}

/// The solution hangs on a large maze that has no wall in its first row.
#[test]
fn second_check_names_same_group() {
    let directory = create_directory();
    let hang = "[ $h -gt 150 ] && [ $w -gt 150 ] && case $row in *#*) ;; *) sleep 999;; esac";
    let text = format!(r#"read -r a; read -r b; read -r row; {hang}; w="$w $a $b $row""#);
    let text = wrap_with_size(&text);
    for _ in 0..2 {
        let command = build_script_command(&text);
        let check = run_check(directory.get_path(), "wizard --time-limit 1", &command);
        let report = read_stdout(check.code(1));
        assert_contains(&report, "--board wizard open 1000 1, then shrunk to 250x250.\n");
        assert_contains(&report, ADVERSARIAL_KIND);
    }
}

#[test]
fn large_saved_case_runs_last() {
    let input = get_stdout("", &["--board", "wizard", "stripes", "151", "1"]);
    for (condition, origin) in
        [("$h -ge 151", JUDGE_KIND), ("$h = 151", "Found on bishop2-failed.in")]
    {
        let directory = create_directory_with_case(&input);
        let text = wrap_with_size(&format!("[ {condition} ] && exit 3"));
        let check = run_check(directory.get_path(), "wizard", &build_script_command(&text));
        assert_contains(&read_stdout(check.code(1)), origin);
    }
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
    let slow_pass = expect_script_pass("wizard --time-limit 4", &build_script(200 << 10, "2.5"));
    assert_contains(&slow_pass, "Clue (stderr): it wrote 200 KiB to stderr.\n");
    assert_not_contains(&(timeout + &slow_pass), GUESS);
    let (report, _) =
        expect_script_failure("wizard --time-limit 1", &build_script(100 << 10, "999"));
    assert_contains(&report, "Clue (growth)");
}

/// The budget is 18 s. Five smaller cases take 16 s, so side 500 gets only 2 s of its 4 s timeout.
#[test]
fn run_stopped_by_budget_is_not_timeout() {
    let stall_when_large = r#"[ $w -ge 500 ] && : > "$PWD.large" && sleep 999"#;
    let text = format!(r#"{stall_when_large}; [ -e "$PWD.large" ] && sleep 3.2"#);
    let (report, _) = expect_script_failure("wizard --time-limit 2", &wrap_with_size(&text));
    assert_contains(&report, "the limit is 2 s\nFound on --board wizard thin-row 1000 1.\n");
    assert_contains(&report, BUDGET_EXHAUSTED);
    assert_not_contains(&report, CLUE);
}
