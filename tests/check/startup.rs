//! A check that cannot start reports the cause, and gives no verdict.

use super::{assert_contains, run_check};
use crate::support::process::{assert_usage_error, create_bishop2_command, create_directory};
use std::path::Path;

const USAGE: &str = "usage: bishop2 --check PUZZLE [--time-limit SECONDS] -- COMMAND...";

fn assert_rejected(arguments: &str, message: &str) {
    assert_usage_error(create_bishop2_command("").args(arguments.split(' ')), message);
}

#[test]
fn rejects_invalid_usage() {
    for rest in ["", " bishop", " bishop --", " -- a", " bishop --draw -- a"] {
        assert_rejected(&format!("--check{rest}"), USAGE);
    }
    for command in ["a", "sh -c a", "a -V", "a --version", "a -h", "a --help", "a --time-limit"] {
        let message = format!("-- is missing before the command; {USAGE}");
        assert_rejected(&format!("--check bishop {command}"), &message);
    }
    assert_rejected("--check rook -- a", "unknown puzzle \"rook\": expected bishop or wizard");
    assert_rejected("--time-limit 1", "--time-limit requires --check; see --help");
    for argument in ["0", "-1", "2s", "nan", "inf", "1e99"] {
        let message =
            format!("the time limit must be a number of seconds above 0, not {argument:?}");
        assert_rejected(&format!("--check bishop --time-limit {argument} -- a"), &message);
    }
}

fn get_spawn_error(directory: &Path, program: &str) -> String {
    let result = run_check(directory, "bishop", &[program]).code(2).stdout("");
    let message = String::from_utf8(result.get_output().stderr.clone()).unwrap();
    assert!(message.starts_with(&format!("bishop2: cannot run {program:?}: ")), "{message}");
    message
}

#[test]
fn does_not_split_quoted_command() {
    assert_contains(
        &get_spawn_error(create_directory().get_path(), "echo 1"),
        "remove the quotes\n",
    );
}

#[test]
#[cfg(unix)]
fn non_executable_file_gets_hint() {
    let directory = create_directory();
    for (program, text, hint) in [
        ("a.py", "print(1)", "it is a source file, so put python3 before it"),
        ("./a.cpp", "int main;", "it is a source file, so compile it"),
        ("mine", "#!/bin/sh\n", "put ./ before it"),
        ("./bare", "echo 1", "if it is a script, put its interpreter before it"),
        ("./direct", "#!/bin/sh\r\n", "its #! line ends in CR"),
        ("./by-env.py", "#!/usr/bin/env sh\r\n", "its #! line ends in CR"),
    ] {
        crate::support::process::write_program(&directory.get_path().join(program), text);
        assert_contains(&get_spawn_error(directory.get_path(), program), hint);
    }
}

#[test]
fn missing_windows_extension_gets_hint() {
    let directory = create_directory();
    let bin = directory.get_path().join("bin");
    std::fs::create_dir(&bin).unwrap();
    std::fs::write(directory.get_path().join("mine.exe"), "").unwrap();
    std::fs::write(bin.join("launcher.bat"), "").unwrap();
    assert_contains(
        &get_spawn_error(directory.get_path(), "mine"),
        "put ./ before it and .exe after it\n",
    );

    let mut check = create_bishop2_command("");
    let result =
        check.env("PATH", bin).args(["--check", "bishop", "--", "launcher"]).assert().code(2);
    assert_contains(
        &String::from_utf8_lossy(&result.get_output().stderr),
        "PATH, put .bat after it\n",
    );
}

#[test]
fn shell_syntax_gets_hint() {
    let message = get_spawn_error(create_directory().get_path(), "g++ a.cpp && ./a.out");
    assert_contains(&message, "build first, or use sh -c\n");
}
