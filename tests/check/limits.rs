//! A check applies the judge's limits and settings, and tolerates transient delays.

use super::phrases::*;
use super::scripts::*;
use super::{
    assert_contains, assert_not_contains, parse_number_after, read_stdout, run_check,
    run_check_with_launcher, run_failing_check,
};
use crate::support::process::{create_directory, get_test_program, write_program};
use std::process::Command;

#[test]
fn memory_over_limit_fails_despite_correct_answer() {
    let text = format!(r#"{:?} 1030; "$0""#, get_test_program("allocate_memory"));
    let (report, _) = expect_script_failure("wizard --time-limit 30", &text);
    assert_contains(&report, "Memory limit exceeded: used over 1024 MiB\n");
    assert_not_contains(&report, UNSTEADY);
}

#[test]
fn pass_reports_peak_memory_and_slowest_time() {
    let text = wrap_with_run_count(&format!(
        "[ $run = 9 ] && {:?} 1100 0 2",
        get_test_program("allocate_memory")
    ));
    let report = expect_script_pass("bishop --time-limit 30", &text);
    assert!((1100.0..1150.0).contains(&parse_number_after(&report, "at most ")), "{report}");
    assert_contains(&report, " MiB of the 2048 MiB allowed.\n");
    assert!(parse_number_after(&report, "The slowest took ") >= 1.0, "{report}");
}

/// A sum would count the shared pages of forked processes once for each process.
#[test]
fn memory_is_largest_process_not_sum() {
    let both = format!("{0:?} 600 0 2 & {0:?} 550 0 2; wait", get_test_program("allocate_memory"));
    let text = wrap_with_run_count(&format!("[ $run = 9 ] && {{ {both}; }}"));
    let report = expect_script_pass("wizard --time-limit 30", &text);
    assert!((600.0..650.0).contains(&parse_number_after(&report, "at most ")), "{report}");
}

#[test]
fn measures_peak_between_polls() {
    let text = wrap_with_run_count(&format!(
        "[ $run = 9 ] && {:?} 200",
        get_test_program("allocate_memory")
    ));
    let report = expect_script_pass("wizard --time-limit 30", &text);
    assert!(parse_number_after(&report, "at most ") > 201.0, "{report}");
}

/// The program prints its allocated MiB to stderr.
#[test]
fn kills_solution_near_memory_limit() {
    let (report, _) = run_failing_check(
        "wizard --time-limit 30",
        &[&get_test_program("allocate_memory"), "3000"],
    );
    assert_contains(&report, "Memory limit exceeded");
    let last = report.lines().filter_map(|line| line.strip_prefix("| ")).next_back().unwrap();
    assert!((1000..1500).contains(&last.parse::<u32>().unwrap()), "{report}");
}

#[test]
fn ignores_reserved_memory() {
    let report = expect_script_pass(
        "wizard",
        &format!(r#"{:?} 0 8192 && "$0""#, get_test_program("allocate_memory")),
    );
    assert!(parse_number_after(&report, "at most ") < 100.0, "{report}");
}

#[test]
fn sets_stack_core_limit_and_environment() {
    let hard_limit = Command::new("sh").args(["-c", "ulimit -H -s"]).output().unwrap().stdout;
    let hard_limit_kib = String::from_utf8(hard_limit).unwrap().trim().parse().unwrap_or(u64::MAX);
    let (report, _) = expect_wizard_failure("{ ulimit -s; ulimit -c; echo $ATCODER; } >&2; exit 1");
    assert_contains(&report, &format!("| {}\n| 0\n| 1\n", hard_limit_kib.min(1 << 20)));
    assert_eq!(report.contains("below the judge"), hard_limit_kib < 1 << 20, "{report}");
}

/// Returns the report on a program called `name` that prints its arguments and `variable`, one on
/// each line, then fails. The check runs after `preamble`, with a hard stack limit of 32 MiB.
fn check_fake_runtime(name: &str, variable: &str, preamble: &str) -> String {
    let directory = create_directory();
    let path = directory.get_path().join(name);
    let text = format!("#!/bin/sh\nprintf '%s\\n' \"$*\" \"[${variable}]\" >&2; exit 1");
    write_program(&path, &text);
    let unset = format!("unset {variable} JDK_JAVA_OPTIONS JAVA_TOOL_OPTIONS");
    let launcher = ["sh", "-c", &format!(r#"ulimit -s 32768; {unset}; {preamble} "$@""#), "sh"];
    let command = [path.to_str().unwrap(), "-own", "Main"];
    run_check_with_launcher(directory.get_path(), &launcher, "wizard", &command)
}

#[test]
fn passes_java_flags_unless_user_sets_them() {
    let check_java = |name, preamble| check_fake_runtime(name, "JDK_JAVA_OPTIONS", preamble);
    let all = "-Xss1024M -Xmx954M -XX:ActiveProcessorCount=1 -DONLINE_JUDGE=true";
    assert_contains(&check_java("java", ""), &format!("| {all} -own Main\n| [{all}]\n"));
    assert_contains(&check_java("kotlin", ""), &format!("| -own Main\n| [{all}]\n"));
    assert_contains(&check_fake_runtime("kotlin", "JAVA_OPTS", ""), &format!("| [{all}]\n"));
    assert_contains(
        &check_fake_runtime("kotlin", "JAVA_OPTS", "JAVA_OPTS=-Xmx2g"),
        &format!("| [{all} -Xmx2g]\n"),
    );
    let others = all.replace("-Xss1024M ", "");
    let report = check_java("java", "JDK_JAVA_OPTIONS=-Xss5M");
    assert_contains(&report, &format!("| {others} -own Main\n| [{others} -Xss5M]\n"));
    for (preamble, replaced_flag) in [
        ("JAVA_TOOL_OPTIONS=-Xss5M", ""),
        ("JAVA_TOOL_OPTIONS=-Xmx2g", " -Xmx954M"),
        ("JAVA_TOOL_OPTIONS=-Xms2g", " -Xmx954M"),
        ("JAVA_TOOL_OPTIONS=-XX:MaxRAMPercentage=50", " -Xmx954M"),
        ("JAVA_TOOL_OPTIONS=-XX:ActiveProcessorCount=4", " -XX:ActiveProcessorCount=1"),
        ("JAVA_TOOL_OPTIONS=-DONLINE_JUDGE=no", " -DONLINE_JUDGE=true"),
    ] {
        let expected = format!("| [{}]\n", all.replace(replaced_flag, ""));
        assert_contains(&check_java("scala", preamble), &expected);
    }
}

#[test]
fn omits_java_flags_that_arguments_set() {
    let directory = create_directory();
    let java = directory.get_path().join("java");
    write_program(&java, "#!/bin/sh\necho \"$*\" >&2; exit 1");
    let launcher = ["env", "-u", "JDK_JAVA_OPTIONS", "-u", "JAVA_TOOL_OPTIONS"];
    let command = [java.to_str().unwrap(), "-Xms2g", "-DONLINE_JUDGE=no", "Main"];
    assert_contains(
        &run_check_with_launcher(directory.get_path(), &launcher, "wizard", &command),
        "| -Xss1024M -XX:ActiveProcessorCount=1 -Xms2g -DONLINE_JUDGE=no Main\n",
    );
}

#[test]
fn omits_java_options_notice() {
    let note = r#"echo "NOTE: Picked up JDK_JAVA_OPTIONS: $JDK_JAVA_OPTIONS" >&2"#;
    assert_not_contains(&expect_wizard_failure(&format!("{note}; exit 1")).0, STDERR_TITLE);
    assert_contains(
        &expect_wizard_failure(&format!("{note}; echo mine >&2; exit 1")).0,
        "Its stderr:\n| mine\n",
    );
}

#[test]
fn passes_node_flags_and_disables_colour() {
    let check_node = |name| check_fake_runtime(name, "FORCE_COLOR", "FORCE_COLOR=1");
    assert_contains(
        &check_node("node"),
        "| --stack-size=31744 -own Main ONLINE_JUDGE ATCODER\n| []\n",
    );
    assert_contains(&check_node("node.py"), "| -own Main\n| []\n");
}

#[test]
fn passes_ruby_stack_size() {
    let check_ruby = |preamble| check_fake_runtime("ruby", "RUBY_THREAD_VM_STACK_SIZE", preamble);
    assert_contains(&check_ruby(""), "| [1073741824]\n");
    assert_contains(&check_ruby("RUBY_THREAD_VM_STACK_SIZE=5"), "| [5]\n");
}

#[test]
fn runtime_error_mentions_low_stack_limit() {
    assert_contains(&check_fake_runtime("mine", "ATCODER", ""), "below the judge's 1024 MiB");
}

#[test]
fn warm_up_run_is_not_timed() {
    let text = wrap_with_run_count("[ $run = 1 ] && sleep 2.5");
    let report = expect_script_pass("wizard --time-limit 1", &text);
    assert!(parse_number_after(&report, "The slowest took ") < 1.0, "{report}");
}

#[test]
fn non_terminating_warm_up_fails() {
    let (report, _) = run_failing_check("wizard --time-limit 0.2", &["sleep", "99"]);
    assert_contains(&report, "Time limit exceeded: took over 0.4 s; the limit is 0.2 s\n");
    assert_contains(&report, "No board was answered. If the command compiles, build it first.");
    assert_contains(&report, &format!("{INFINITE_LOOP} or unbounded recursion.\n"));
}

#[test]
fn discards_near_miss_that_does_not_repeat() {
    expect_script_pass("wizard --time-limit 2", &wrap_with_run_count("[ $run = 5 ] && sleep 2.5"));
}

#[test]
fn non_repeating_failure_is_unsteady_and_not_shrunk() {
    for (failure_command, verdict) in
        [("echo 77 && exit", "got 77\n"), ("exit 3", "got exit status: 3\n")]
    {
        let (report, _) = expect_wizard_failure(&wrap_with_run_count(&format!(
            "[ $run = 9 ] && {failure_command}"
        )));
        assert_contains(&report, verdict);
        assert_contains(&report, UNSTEADY);
        assert_contains(&report, "another run on the same board was correct.\n");
        assert_not_contains(&report, SHRUNK);
    }
}

#[test]
fn reports_wrong_answer_after_near_miss() {
    let text = wrap_with_run_count("[ $run = 5 ] && sleep 2.5; [ $run = 6 ] && echo 77 && exit");
    assert_contains(&expect_script_failure("wizard --time-limit 2", &text).0, "got 77\n");
}

#[test]
fn passes_node_flags_through_shebang() {
    let directory = create_directory();
    let [node, script] = ["node", "a.js"].map(|name| directory.get_path().join(name));
    write_program(&node, "#!/bin/sh\necho \"$*\" Maximum call stack size exceeded >&2; exit 1");
    write_program(&script, "#!/usr/bin/env node\n");
    let launcher = ["sh", "-c", r#"ulimit -s 32768; PATH="$PWD:$PATH" "$@""#, "sh"];
    let check_command = |command: &[&str]| {
        run_check_with_launcher(directory.get_path(), &launcher, "wizard", command)
    };

    let report = check_command(&["./a.js", "-own"]);
    assert_contains(&report, "| --stack-size=31744 ./a.js -own ONLINE_JUDGE ATCODER ");
    assert_not_contains(&report, NODE_STACK_HINT);
    assert_contains(
        &check_command(&["sh", "-c", "node a.js"]),
        &format!("{NODE_STACK_HINT}31744 "),
    );
}

#[test]
fn prepends_deno_and_sanitizer_options() {
    for (variable, preamble, expected) in [
        ("DENO_V8_FLAGS", "", "[--stack-size=31744]"),
        ("DENO_V8_FLAGS", "DENO_V8_FLAGS=--own", "[--stack-size=31744,--own]"),
        ("ASAN_OPTIONS", "", "[detect_leaks=0]"),
        ("ASAN_OPTIONS", "ASAN_OPTIONS=own=1", "[detect_leaks=0:own=1]"),
    ] {
        assert_contains(&check_fake_runtime("mine", variable, preamble), expected);
    }
}

#[test]
fn discards_warm_up_failure_that_does_not_repeat() {
    for failure_command in ["echo warning: unused variable", "exit 3", "yes"] {
        let text = wrap_with_run_count(&format!("[ $run = 1 ] && {failure_command}"));
        assert_contains(&expect_script_pass("wizard", &text), "Passed all ");
    }
}

/// Like a stack overflow, the crash is certain on a wide board, and intermittent near a threshold.
#[test]
fn failure_that_repeats_on_original_case_is_not_unsteady() {
    let is_first_run_on_case = r#"mkdir "$PWD.$(cksum < "$PWD.in" | tr -d ' ')" 2>/dev/null"#;
    let text = format!(
        r#"cat > "$PWD.in"; read -r h w < "$PWD.in"; [ $w = 1000 ] && exit 3
           [ $w -gt 200 ] && {is_first_run_on_case} && exit 3; "$0" "$PWD.in""#
    );
    let (report, case) = expect_wizard_failure(&text);
    assert_not_contains(&report, UNSTEADY);
    assert_eq!(case.get_size().1, 1000, "the saved case should fail on every run");
}

#[test]
fn near_miss_is_repeated_and_reports_its_time() {
    let text = wrap_with_run_count("[ $run = 5 ] || [ $run = 6 ] && sleep 2.5");
    let (report, _) = expect_script_failure("wizard --time-limit 2", &text);
    assert!((2.1..4.0).contains(&parse_number_after(&report, "exceeded: took ")), "{report}");
    assert_contains(&report, &format!("{NEAR_MISS_HINT}4.\n"));
}

#[test]
fn timeout_on_small_case_is_not_repeated() {
    let directory = create_directory();
    let text = wrap_with_run_count("echo $run > last; [ $run = 5 ] && sleep 999");
    let command = build_script_command(&text);
    let report =
        read_stdout(run_check(directory.get_path(), "wizard --time-limit 1", &command).code(1));
    assert_contains(&report, "Time limit exceeded: took over 2 s; the limit is 1 s\n");
    assert_not_contains(&report, NEAR_MISS_HINT);
    assert_eq!(std::fs::read_to_string(directory.get_path().join("last")).unwrap(), "5\n");
}

/// The solution passes the time limit before it allocates, like recursion on a slow machine.
#[test]
fn run_killed_for_memory_after_time_limit_reports_memory() {
    let allocate = format!("{:?} 1100 0 999 2>/dev/null", get_test_program("allocate_memory"));
    let text = wrap_with_run_count(&format!("[ $run = 1 ] && exit; sleep 6.5; {allocate}"));
    let (report, _) = expect_script_failure("wizard --time-limit 6", &text);
    assert!(report.starts_with("Memory limit exceeded"), "{report}");
    assert_contains(&report, &format!("{GUESS}{INFINITE_LOOP} or recursion"));
}

#[test]
fn wrong_answer_in_warm_up_or_near_miss_fails() {
    for (text, verdict) in [
        ("[ $run = 1 ] && echo 77 && exit", "Wrong answer: expected 0, got 77\n"),
        ("[ $run = 5 ] && sleep 2.5 && echo 77 && exit", "Time limit exceeded: "),
    ] {
        assert_contains(&expect_wizard_failure(&wrap_with_run_count(text)).0, verdict);
    }
}
