//! Saved files are replaced atomically, and never because of a program that answers no case.

use super::scripts::*;
use super::{assert_contains, read_stdout, run_check};
use crate::support::parse_case;
use crate::support::process::{create_directory, get_test_program};
use bishop2::cli::case::format_answer;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

const FILES: [&str; 3] = ["bishop2-failed.in", "bishop2-failed.out", "bishop2-failed.err"];
const BISHOP_INPUT: &str = "2\n1 1\n2 2\n..\n..\n";

#[test]
fn keeps_saved_case_when_no_case_is_answered() {
    let allocate = format!("{:?} 1100", get_test_program("allocate_memory"));
    let random_exit_code = "exit $(($$ % 100 + 1))";
    for (text, board) in [
        ("if", "1 2\n1 1\n1 2\n..\n"),
        ("false", BISHOP_INPUT),
        ("true", "1 2\n1 1\n1 2\n.x\n"),
        (random_exit_code, BISHOP_INPUT),
        ("yes", BISHOP_INPUT),
        (&allocate, BISHOP_INPUT),
        ("sleep 999", BISHOP_INPUT),
    ] {
        let directory = create_directory();
        let [input, answer, _] = FILES.map(|name| directory.get_path().join(name));
        fs::write(&input, board).unwrap();
        fs::write(&answer, "mine").unwrap();
        let report = read_stdout(
            run_check(directory.get_path(), "wizard", &build_script_command(text)).code(1),
        );
        assert_contains(&report, "bishop2-failed.in is unchanged.\n");
        assert_eq!([input, answer].map(|path| fs::read_to_string(path).unwrap()), [board, "mine"]);
    }
}

#[test]
fn replaces_symlink_or_fifo() {
    let directory = create_directory();
    let [input, answer, stderr] = FILES.map(|name| directory.get_path().join(name));
    let target = directory.get_path().join("mine");
    fs::write(&target, "mine").unwrap();
    symlink(&target, &input).unwrap();
    symlink(&target, &stderr).unwrap();
    nix::unistd::mkfifo(&answer, nix::sys::stat::Mode::S_IRWXU).unwrap();

    let text = wrap_with_answer("seq 99 >&2; answer=77");
    run_check(directory.get_path(), "wizard", &build_script_command(&text)).code(1);
    assert_eq!(fs::read_to_string(&target).unwrap(), "mine");
    parse_case(&fs::read_to_string(&input).unwrap());
    let get_mode = |path| fs::symlink_metadata(path).unwrap().permissions().mode();
    assert_eq!([&input, &answer, &stderr].map(get_mode), [get_mode(&target); 3]);
}

/// The solution's last run limits the checker's file size, which simulates a full disk.
#[test]
#[cfg(target_os = "linux")]
fn failed_write_keeps_old_files() {
    let directory = create_directory();
    let [input, answer, _] = FILES.map(|name| directory.get_path().join(name));
    fs::write(&input, BISHOP_INPUT).unwrap();
    fs::write(&answer, "1\n").unwrap();
    let text = "[ $run = 2 ] && echo 77 && exit; [ $run = 3 ] && prlimit --fsize=5 --pid $PPID";
    let text = wrap_with_run_count(text);
    let launcher = ["sh", "-c", r#"trap '' XFSZ; exec "$@""#, "sh"];
    let report = super::run_check_with_launcher(
        directory.get_path(),
        &launcher,
        "wizard",
        &build_script_command(&text),
    );
    assert_contains(&report, "Could not save ");
    let kept = [input, answer].map(|path| fs::read_to_string(path).unwrap());
    assert_eq!(kept, [BISHOP_INPUT, "1\n"]);
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 2);
}

#[test]
fn saves_crash_on_first_case_if_another_is_answered() {
    let directory = create_directory();
    fs::write(directory.get_path().join(FILES[0]), BISHOP_INPUT).unwrap();
    let text = wrap_with_size("[ $h = 1 ] && exit 3");
    let report = read_stdout(
        run_check(directory.get_path(), "wizard", &build_script_command(&text)).code(1),
    );
    assert_contains(&report, "got exit status: 3\nFound on a built-in board");
    assert_contains(&report, "Saved as ");
}

/// Each solution is wrong once, on its first case with a given answer. A FIFO synchronizes their
/// last runs, so both checks save at the same time.
#[test]
fn concurrent_checks_leave_matching_pair() {
    let scripts = [(-1, "<"), (1, ">")].map(|(answer, redirection)| {
        let fail_once = r#"mkdir "$PWD.$PPID" 2>/dev/null && exec echo 77"#;
        let synchronize = format!(r#": {redirection} "$PWD.fifo""#);
        wrap_with_answer(&format!("[ $answer = {answer} ] && {{ {fail_once}; {synchronize}; }}"))
    });
    for _ in 0..100 {
        let directory = create_directory();
        let path = directory.get_path();
        nix::unistd::mkfifo(&path.with_extension("fifo"), nix::sys::stat::Mode::S_IRWXU).unwrap();
        // Replacing a file takes longer than creating one, which widens the race.
        FILES.iter().for_each(|name| fs::write(path.join(name), "old").unwrap());
        std::thread::scope(|scope| {
            for text in &scripts {
                let command = build_script_command(text);
                scope.spawn(move || run_check(path, "wizard --time-limit 99", &command).code(1));
            }
        });
        let [input, answer] =
            [0, 1].map(|index| fs::read_to_string(path.join(FILES[index])).unwrap());
        assert_eq!(format_answer(parse_case(&input).compute_answer()), answer);
    }
}
