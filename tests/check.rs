//! `--check`: its suite, and its verdicts on correct and buggy solutions.

mod clues;
mod coverage;
#[cfg(target_os = "linux")]
mod cpu_contention;
#[cfg(unix)]
mod experiments;
#[cfg(unix)]
mod growth;
#[cfg(unix)]
mod limits;
#[cfg(unix)]
mod misbehaving;
#[cfg_attr(not(unix), allow(dead_code))]
mod phrases;
#[cfg(unix)]
mod report;
mod samples;
#[cfg(unix)]
mod saved_case_replay;
#[cfg(unix)]
mod saving;
#[cfg(unix)]
mod scripts;
mod shrinking;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod slow_start;
mod startup;

use crate::support::bugs::Bug;
use crate::support::process::{
    PROGRAM, create_bishop2_command, create_directory, get_stdout, get_test_program,
};
use crate::support::reference::solve_with_reference;
use crate::support::submission::{JUDGE_CRATE, get_binary_path, list_reference_solutions};
use crate::support::{assert_valid_case, parse_case, process};
use assert_cmd::assert::Assert;
use bishop2::cli::case::{PUZZLES, TestCase, format_answer};
use bishop2::cli::check::suite;
use phrases::*;
use std::fs;
use std::path::Path;

fn run_check(directory: &Path, options: &str, command: &[&str]) -> Assert {
    let mut check = create_bishop2_command("");
    check.current_dir(directory).arg("--check").args(options.split(' ')).arg("--").args(command);
    check.assert()
}

/// Returns the report of a check that is started by `launcher`, a command such as `env`.
#[cfg(unix)]
fn run_check_with_launcher(
    directory: &Path,
    launcher: &[&str],
    options: &str,
    command: &[&str],
) -> String {
    let mut check = process::create_command(launcher[0], "");
    check.current_dir(directory).args(&launcher[1..]).args([PROGRAM, "--check"]);
    read_stdout(check.args(options.split(' ')).arg("--").args(command).assert().stderr(""))
}

#[cfg(unix)]
fn parse_number_after(report: &str, label: &str) -> f64 {
    let (_, rest) = report.split_once(label).unwrap_or_else(|| panic!("{label:?} in {report}"));
    rest.split_whitespace().next().unwrap().parse().unwrap()
}

fn assert_contains(report: &str, phrase: &str) {
    assert!(report.contains(phrase), "{phrase:?} is not in:\n{report}");
}

fn assert_not_contains(report: &str, phrase: &str) {
    assert!(!report.contains(phrase), "{phrase:?} is in:\n{report}");
}

fn read_stdout(result: Assert) -> String {
    String::from_utf8(result.get_output().stdout.clone()).unwrap()
}

/// Runs a check that must fail. Returns its report and the saved case, which must be valid and have
/// the correct answer. The report must name any other file that is left.
fn run_failing_check(options: &str, command: &[&str]) -> (String, TestCase) {
    let directory = create_directory();
    let [input, answer, stderr] = ["in", "out", "err"]
        .map(|suffix| directory.get_path().join(format!("bishop2-failed.{suffix}")));
    for old in [&answer, &stderr] {
        fs::write(old, "from an earlier failure ".repeat(99)).unwrap();
    }
    let report = read_stdout(run_check(directory.get_path(), options, command).code(1).stderr(""));
    let case = parse_case(&fs::read_to_string(input).unwrap());
    assert_valid_case(&case);
    assert_eq!(fs::read_to_string(answer).unwrap(), format_answer(solve_with_reference(&case)));
    let file_count = if report.contains("bishop2-failed.err") { 3 } else { 2 };
    assert_eq!(fs::read_dir(&directory).unwrap().count(), file_count, "{report}");
    assert!(report.matches("Clue (").count() <= 1, "{report}");
    (report, case)
}

/// Runs a failing check of the solution that has `bug`.
fn run_buggy_solution(puzzle: &str, bug: Bug) -> (String, TestCase) {
    run_failing_check(puzzle, &[&get_test_program("buggy_solution"), &format!("{bug:?}")])
}

/// Runs a check that must pass and create no file. Returns its report.
fn run_passing_check(options: &str, command: &[&str]) -> String {
    let directory = create_directory();
    let result = run_check(directory.get_path(), options, command).success().stderr("");
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 0);
    read_stdout(result)
}

#[test]
fn correct_solution_passes() {
    for (puzzle, limit) in PUZZLES.into_iter().zip([6, 2]) {
        let report = run_passing_check(puzzle.name, &[PROGRAM]);
        let case_count = suite::build_suite(puzzle).len();
        assert!(report.starts_with(&format!("Passed all {case_count} boards.\nThe slowest took ")));
        assert!(report.contains(&format!(" s of the {limit} s allowed: ")), "{report}");
        assert_not_contains(&report, CLOSE_TO_LIMIT);
    }
}

#[test]
fn reference_solutions_pass() {
    for puzzle in PUZZLES {
        for name in list_reference_solutions(puzzle.piece) {
            let program = get_binary_path(&JUDGE_CRATE, name);
            assert_contains(
                &run_passing_check(puzzle.name, &[program.to_str().unwrap()]),
                "Passed",
            );
        }
    }
}

#[test]
fn suite_is_small_sorted_and_contains_every_sample() {
    for puzzle in PUZZLES {
        let suite = suite::build_suite(puzzle);
        assert!(suite.len() <= 75);
        let cases = Vec::from_iter(suite.iter().map(suite::CaseSource::build_case));
        cases.iter().for_each(assert_valid_case);
        let sides = Vec::from_iter(cases.iter().map(TestCase::get_longer_side));
        assert!(sides.is_sorted(), "{sides:?}");
        let medium_count = sides.iter().filter(|side| (60..=150).contains(*side)).count();
        assert!((28..=38).contains(&(100 * medium_count / suite.len())), "{sides:?}");

        let answers = Vec::from_iter(cases.iter().map(TestCase::compute_answer));
        assert!(
            (1..=5).map(Some).chain([None]).all(|answer| answers.contains(&answer)),
            "{answers:?}"
        );

        let names = Vec::from_iter(suite.iter().map(ToString::to_string));
        let mut samples = process::load_samples();
        samples.retain(|sample| parse_case(&sample.input).piece == puzzle.piece);
        for sample in samples {
            let name = format!("{SAMPLE_NAME_PREFIX}{}", sample.get_name());
            let index = names.iter().position(|other| *other == name).expect(&name);
            assert_eq!(cases[index].to_string(), sample.input);
        }
        let arguments = Vec::from_iter(names.last().unwrap().split(' '));
        assert!(get_stdout("", &arguments) == cases.last().unwrap().to_string());
    }
}

#[test]
fn suite_ends_with_judge_kinds_then_adversarial_cases() {
    let expected = [
        ["open random-2 random-40 zigzag", "walled-in serpentine"],
        [
            "thin-row thin-column random-48 random-82 chain",
            "open thickening stripes serpentine checkerboard",
        ],
    ];
    for (puzzle, expected) in PUZZLES.into_iter().zip(expected) {
        let suite = suite::build_suite(puzzle);
        let specs = Vec::from_iter(suite.iter().filter_map(suite::CaseSource::get_full_size_spec));
        assert!(specs.iter().all(|spec| spec.side == puzzle.max_side));
        assert!(specs.is_sorted_by_key(|spec| spec.is_adversarial));
        let groups = specs.chunk_by(|left, right| left.is_adversarial == right.is_adversarial);
        let names =
            groups.map(|group| Vec::from_iter(group.iter().map(|spec| spec.family.name)).join(" "));
        assert_eq!(Vec::from_iter(names), expected);
    }
}

#[test]
fn reports_failure_when_case_cannot_be_saved() {
    let directory = create_directory();
    fs::create_dir(directory.get_path().join("bishop2-failed.in")).unwrap();
    let answer_path = directory.get_path().join("bishop2-failed.out");
    fs::write(&answer_path, "old").unwrap();
    let result = run_check(
        directory.get_path(),
        "bishop",
        &[&get_test_program("buggy_solution"), "JumpsPawns"],
    )
    .code(1);
    let report = read_stdout(result);
    assert!(report.starts_with("Wrong answer") && report.contains("\nCould not save "), "{report}");
    assert_eq!(fs::read_to_string(answer_path).unwrap(), "old");
}
