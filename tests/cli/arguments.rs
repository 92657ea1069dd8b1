//! Arguments and standard streams, through the real process.

use crate::support::process::{
    PROGRAM, ROOT, SAMPLE, assert_usage_error, create_bishop2_command, create_directory,
    get_stdout, get_test_program,
};
use crate::support::reference::solve_with_reference;
use bishop2::cli::case::format_answer;
use bishop2::cli::generators::{Rng, patterns};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

#[test]
fn readme_examples_match_output() {
    let readme = include_str!("../../README.md");
    let (_, examples) = readme.split_once("```console\n$ bishop2 ").unwrap();
    let program = get_test_program("buggy_solution");
    let solution = [&program, "SweepStopsAtAnyVisited"];
    for example in examples.split("```console\n$ bishop2 ") {
        let (arguments, expected) = example.split_once("```").unwrap().0.split_once('\n').unwrap();
        let directory = create_directory();
        let mut command = create_bishop2_command("");
        for argument in arguments.split(' ') {
            match argument {
                "./mine" => command.args(solution),
                _ if argument.starts_with("samples/") => command.arg(format!("{ROOT}/{argument}")),
                _ => command.arg(argument),
            };
        }
        command.current_dir(&directory).assert().stdout(expected.to_owned());
    }
    assert!(
        readme.contains(&format!("bishop2 {SAMPLE}    # prints {}", get_stdout("", &[SAMPLE])))
    );
}

#[test]
fn reads_file_argument_or_stdin() {
    let stdin = "1  1 1  1 1  .";
    assert_eq!(get_stdout(stdin, &[SAMPLE]), "3\n");
    assert_eq!(get_stdout(stdin, &["-"]), "0\n");
    assert_eq!(get_stdout(stdin, &["--", SAMPLE]), "3\n");
    assert_eq!(get_stdout(stdin, &[SAMPLE, "--route"]), get_stdout(stdin, &["--route", SAMPLE]));
}

#[test]
fn help_shows_both_formats_and_correct_example() {
    let help = get_stdout("", &["--help"]);
    assert!(help.contains("N rows of N squares") && help.contains("H rows of W squares"));
    assert_eq!(get_stdout("", &["-h"]), help);
    let (input, expected) =
        help.split_once("echo ").unwrap().1.split_once(" | bishop2 --route\n").unwrap();
    let expected: String =
        expected.split_inclusive('\n').map_while(|line| line.strip_prefix("  ")).collect();
    assert_eq!(get_stdout(input, &["--route"]), expected);
    assert!(!input.contains(['\'', '"']) && !input.contains(" #"), "no shell may need quotes");
}

#[test]
fn prints_version() {
    for flag in ["--version", "-V"] {
        assert_eq!(get_stdout("", &[flag]), format!("bishop2 {}\n", env!("CARGO_PKG_VERSION")));
    }
}

#[test]
fn rejects_invalid_arguments_with_status_2() {
    let assert_rejected = |arguments: &[&str], message: &str| {
        assert_usage_error(create_bishop2_command("2 1 1 2 2 .. .").args(arguments), message)
    };
    let get_read_error = |path| std::fs::read(format!("{ROOT}/{path}")).unwrap_err();
    assert_rejected(&["--rout"], "unknown flag \"--rout\"; see --help");
    assert_rejected(&[SAMPLE, "-x"], "unknown flag \"-x\"; see --help");
    assert_rejected(&[SAMPLE, "b.in"], "expected at most one file, found a second: \"b.in\"");
    assert_rejected(
        &["absent.in"],
        &format!("cannot open \"absent.in\": {}", get_read_error("absent.in")),
    );
    assert_rejected(
        &["--", "--draw"],
        &format!("cannot open \"--draw\": {}", get_read_error("--draw")),
    );
    assert_rejected(
        &["--draw=a\nb"],
        "unexpected argument for option '--draw': \"a\\nb\"; see --help",
    );
    #[cfg(unix)]
    assert_rejected(
        &["samples"],
        &format!("cannot read \"samples\": {}", get_read_error("samples")),
    );
    for flag in ["--route", "--draw", "--dist"] {
        assert_rejected(&[flag], "line 1: expected 2 squares in row 2, found 1");
    }
}

#[test]
fn ignores_broken_pipe() {
    let case = patterns::generate_zigzag(400, &mut Rng(1));
    for flag in ["--route", "--draw", "--dist"] {
        let mut command = Command::new(PROGRAM);
        command.arg(flag).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(case.to_string().as_bytes()).unwrap();
        let mut first_line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut first_line).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (first_line, output.status.code(), output.stderr),
            (format_answer(solve_with_reference(&case)), Some(0), vec![])
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn reports_full_disk() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let output = Command::new(PROGRAM).arg(SAMPLE).current_dir(ROOT).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(output.stderr.starts_with(b"bishop2: cannot write: "));
}
