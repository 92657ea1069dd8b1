//! The case that an earlier check saved runs early, and is never deleted.

use super::phrases::*;
use super::scripts::*;
use super::{assert_contains, assert_not_contains, read_stdout, run_check};
use crate::support::process::{PROGRAM, TestDirectory, create_directory};
use std::fs;

/// No case of the suite is 1×77.
fn format_unique_case() -> String {
    format!("1 77\n1 1\n1 77\n{}\n", ".".repeat(77))
}

pub fn create_directory_with_case(board: &str) -> TestDirectory {
    let directory = create_directory();
    fs::write(directory.get_path().join("bishop2-failed.in"), board).unwrap();
    directory
}

pub fn read_saved_case(directory: &TestDirectory) -> String {
    fs::read_to_string(directory.get_path().join("bishop2-failed.in")).unwrap()
}

#[test]
fn runs_saved_case_after_warm_up() {
    let directory = create_directory_with_case(&format_unique_case());
    let text = wrap_with_run_count(r#"[ $run = 2 ] && exec sh -c 'tee second | "$0"' "$0""#);
    let report = read_stdout(
        run_check(directory.get_path(), "wizard", &build_script_command(&text)).success(),
    );
    assert!(report.starts_with(&format!("{NOW_PASSES}Passed all ")), "{report}");
    assert_eq!(
        fs::read_to_string(directory.get_path().join("second")).unwrap(),
        format_unique_case()
    );
    assert_eq!(read_saved_case(&directory), format_unique_case());
}

#[test]
fn reports_saved_case_that_still_fails() {
    let directory = create_directory_with_case(&format_unique_case().replace('\n', "\r\n"));
    let text = wrap_with_size("[ $w = 77 ] && exit 3");
    let report = read_stdout(
        run_check(directory.get_path(), "wizard", &build_script_command(&text)).code(1),
    );
    assert_contains(&report, "got exit status: 3\nFound on bishop2-failed.in");
    assert_ne!(read_saved_case(&directory), format_unique_case().replace('\n', "\r\n"));
    assert_not_contains(&report, NOW_PASSES);
}

#[test]
fn confirms_fix_when_another_case_fails() {
    let directory = create_directory_with_case(&format_unique_case());
    let text = wrap_with_size("[ $h = 4 ] && exit 3");
    let report = read_stdout(
        run_check(directory.get_path(), "wizard", &build_script_command(&text)).code(1),
    );
    assert!(report.starts_with("bishop2-failed.in now passes.\nRuntime error"), "{report}");
}

#[test]
fn skips_invalid_saved_case() {
    let too_wide = format!("1 1001\n1 1\n1 2\n{}\n", ".".repeat(1001));
    for board in ["2\n1 1\n2 2\n..\n..\n", "1 2\n1 1\n1 1\n..\n", "1 2\n1 1\n", &too_wide] {
        let directory = create_directory_with_case(board);
        let report =
            read_stdout(run_check(directory.get_path(), "wizard", &[PROGRAM]).success().stderr(""));
        assert!(report.starts_with("Passed all "), "{report}");
        assert_eq!(read_saved_case(&directory), board);
    }
}
