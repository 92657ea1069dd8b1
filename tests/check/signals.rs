//! A check handles signals like any other command, and leaves no process running.

use super::phrases::*;
use super::scripts::*;
use super::{assert_contains, assert_not_contains, parse_number_after};
use crate::support::process::{PROGRAM, TEST_TIMEOUT, create_directory};
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::process::CommandExt;
#[cfg(target_os = "linux")]
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// Returns a script in which `child` holds a FIFO open until it exits. The receiver gets one
/// message when the child starts, and one when it exits.
fn create_child_script(directory: &Path, child: &str) -> (String, Receiver<()>) {
    let path = directory.join("alive");
    nix::unistd::mkfifo(&path, nix::sys::stat::Mode::S_IRWXU).unwrap();
    let text = format!("exec 3>{path:?}; {child} & wait");
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut pipe = File::open(path).unwrap();
        sender.send(()).unwrap();
        pipe.read_to_end(&mut Vec::new()).unwrap();
        let _ = sender.send(());
    });
    (text, receiver)
}

/// Starts a check as a shell starts a job: as the leader of a new process group.
fn spawn_job(directory: &Path, launcher: &[&str], time_limit: &str, text: &str) -> (Child, Pid) {
    let check = [PROGRAM, "--check", "wizard", "--time-limit", time_limit, "--"];
    let argv = [launcher, &check, &build_script_command(text)].concat();
    let mut command = Command::new(argv[0]);
    command.args(&argv[1..]).current_dir(directory).stdout(Stdio::piped()).process_group(0);
    let child = command.spawn().unwrap();
    let pid = Pid::from_raw(child.id() as i32);
    (child, pid)
}

fn assert_child_killed_after_timeout(child: &str) {
    let directory = create_directory();
    let (text, child) = create_child_script(directory.get_path(), child);
    let text = wrap_with_run_count(&format!("[ $run = 2 ] && {{ {text}; }}"));
    assert_contains(
        &expect_script_failure("wizard --time-limit 1", &text).0,
        "took over 2 s; the limit is 1 s\n",
    );
    child.recv_timeout(TEST_TIMEOUT).expect("the child should start");
    child.recv_timeout(TEST_TIMEOUT).expect("the child should exit");
}

#[test]
fn kills_child_after_timeout() {
    assert_child_killed_after_timeout("sleep 999");
}

#[test]
fn kills_child_in_other_process_group() {
    assert_child_killed_after_timeout("timeout 999 timeout 999 sleep 999");
}

#[test]
#[cfg(target_os = "linux")]
fn kills_orphaned_child() {
    assert_child_killed_after_timeout("(setsid sleep 999 &); sleep 999");
}

/// Each run leaves a child, and crashes if the previous run's child is still alive.
#[test]
#[cfg(target_os = "linux")]
fn kills_forking_child_of_accepted_run() {
    for child in ["sleep 999 &", "( (sleep 999 &) &) &"] {
        // The lock is held while any process has the file open.
        let text = format!(r#"exec 3> "$PWD.lock"; flock -n 3 || exit 3; "$0"; {child}"#);
        expect_script_pass("wizard", &text);
    }
}

/// Killing 100 children takes long enough for a shell that is killed last to print a message.
#[test]
fn kills_shell_before_its_children() {
    let text = "for _ in $(seq 100); do sleep 999 & done; yes; true";
    assert_not_contains(&expect_script_failure("wizard", text).0, STDERR_TITLE);
}

#[test]
fn does_not_kill_inherited_child() {
    let text = r#"sleep 999 >&- 2>&- & echo $!; exec "$0" --check wizard -- true >/dev/null"#;
    let directory = create_directory();
    let result =
        Command::new("sh").args(["-c", text, PROGRAM]).current_dir(&directory).output().unwrap();
    assert_eq!(result.status.code(), Some(1));
    let sleeper = Pid::from_raw(String::from_utf8(result.stdout).unwrap().trim().parse().unwrap());
    kill(sleeper, Signal::SIGKILL).expect("the process should still exist");
}

/// GNU `env` resets a signal that the test runner inherited as ignored.
#[test]
#[cfg(target_os = "linux")]
fn termination_signal_kills_solution_and_is_reraised() {
    for signal in [Signal::SIGINT, Signal::SIGQUIT, Signal::SIGTERM, Signal::SIGHUP] {
        for send in [kill::<Signal>, killpg::<Signal>] {
            let directory = create_directory();
            let (text, child) = create_child_script(directory.get_path(), "sleep 999");
            let (check, pid) =
                spawn_job(directory.get_path(), &["env", "--default-signal"], "999", &text);
            child.recv_timeout(TEST_TIMEOUT).expect("the child should start");
            send(pid, signal).unwrap();
            child.recv_timeout(TEST_TIMEOUT).expect("the child should exit");
            let result = check.wait_with_output().unwrap();
            assert_eq!((result.status.signal(), result.stdout), (Some(signal as i32), vec![]));
        }
    }
}

/// The solution is wrong on a wide board, and hangs when shrinking makes it narrower.
#[test]
#[cfg(target_os = "linux")]
fn sigint_during_shrinking_reports_and_saves() {
    let directory = create_directory();
    let (hang, child) = create_child_script(directory.get_path(), "sleep 999");
    let text = format!("[ $w -gt 400 ] && echo 77 && exit; [ $w -gt 150 ] && {{ {hang}; }}");
    let text = wrap_with_size(&text);
    let (check, pid) = spawn_job(directory.get_path(), &["env", "--default-signal"], "999", &text);
    child.recv_timeout(TEST_TIMEOUT).expect("the child should start");
    killpg(pid, Signal::SIGINT).unwrap();
    let result = check.wait_with_output().unwrap();
    assert_eq!(result.status.signal(), Some(Signal::SIGINT as i32));
    let report = String::from_utf8(result.stdout).unwrap();
    assert_contains(
        &report,
        "got 77\nFound on --board wizard thin-row 1000 1, then shrunk to 1x500.\n",
    );
    let saved = fs::read_to_string(directory.get_path().join("bishop2-failed.in")).unwrap();
    assert!(saved.starts_with("1 500\n"), "{saved}");
}

#[test]
fn ignores_sighup_under_nohup() {
    let directory = create_directory();
    let text = wrap_with_run_count("kill -HUP 0");
    let (check, _) = spawn_job(directory.get_path(), &["nohup"], "9", &text);
    assert!(check.wait_with_output().unwrap().status.success());
}

/// Sends SIGTSTP, and waits as a shell does. Returns whether the job stopped before it exited.
fn suspend_job(job: Pid) -> bool {
    killpg(job, Signal::SIGTSTP).unwrap();
    let start_time = Instant::now();
    while start_time.elapsed() < TEST_TIMEOUT {
        match waitpid(job, Some(WaitPidFlag::WUNTRACED | WaitPidFlag::WNOHANG)).unwrap() {
            WaitStatus::StillAlive => thread::sleep(Duration::from_millis(1)),
            status => return matches!(status, WaitStatus::Stopped(..)),
        }
    }
    killpg(job, Signal::SIGKILL).unwrap();
    panic!("the job neither stopped nor exited");
}

#[test]
fn sigtstp_stops_solution_and_repeats_run() {
    let directory = create_directory();
    let (text, child) = create_child_script(directory.get_path(), "{ sleep 0.5; : > finished; }");
    let text = wrap_with_run_count(&format!("[ $run = 2 ] && {{ {text}; sleep 1; }}"));
    let (check, pid) = spawn_job(directory.get_path(), &[], "999", &text);
    child.recv_timeout(TEST_TIMEOUT).expect("the child should start");
    assert!(suspend_job(pid));
    let had_finished = fs::exists(directory.get_path().join("finished")).unwrap();
    thread::sleep(Duration::from_millis(2500));
    assert_eq!(fs::exists(directory.get_path().join("finished")).unwrap(), had_finished);
    killpg(pid, Signal::SIGCONT).unwrap();
    let report = String::from_utf8(check.wait_with_output().unwrap().stdout).unwrap();
    assert!(report.starts_with("Passed"), "{report}");
    assert!(parse_number_after(&report, "The slowest took ") < 2.5, "{report}");
}

#[test]
fn sigtstp_during_spawn_does_not_hang() {
    let directory = create_directory();
    let wait_for_suspension =
        "[ $run = 2 ] && : > warm && until [ -e suspended ]; do sleep 0.01; done";
    let (check, pid) =
        spawn_job(directory.get_path(), &[], "999", &wrap_with_run_count(wait_for_suspension));
    let start_time = Instant::now();
    while !fs::exists(directory.get_path().join("warm")).unwrap() {
        assert!(start_time.elapsed() < TEST_TIMEOUT, "the second run should start");
        thread::sleep(Duration::from_millis(1));
    }
    let mut suspension_count = 0;
    while suspension_count < 300 && suspend_job(pid) {
        suspension_count += 1;
        fs::write(directory.get_path().join("suspended"), "").unwrap();
        killpg(pid, Signal::SIGCONT).unwrap();
        thread::sleep(Duration::from_millis(2));
    }
    assert!(suspension_count > 0);
    assert_contains(&std::io::read_to_string(check.stdout.unwrap()).unwrap(), "Passed");
}

#[test]
#[cfg(target_os = "linux")]
fn infinite_loop_does_not_outlive_killed_checker() {
    let directory = create_directory();
    // The loop kills the checker once it has a CPU time limit, well before the check's timeout.
    let wait_for_limit = "while [ $(ulimit -t) = unlimited ]; do :; done";
    let infinite_loop = format!("{{ {wait_for_limit}; kill -KILL $PPID; while :; do :; done; }}");
    let (text, child) = create_child_script(directory.get_path(), &infinite_loop);
    let text = wrap_with_run_count(&format!("[ $run = 2 ] && {{ {text}; }}"));
    let (mut check, _) = spawn_job(directory.get_path(), &[], "1", &text);
    child.recv_timeout(TEST_TIMEOUT).expect("the child should start");
    assert_eq!(check.wait().unwrap().signal(), Some(Signal::SIGKILL as i32));
    child.recv_timeout(TEST_TIMEOUT).expect("the child should exit");
}
