//! The verdict does not depend on other processes on the machine.

use super::phrases::*;
use super::scripts::*;
use super::{
    assert_contains, assert_not_contains, parse_number_after, run_check, run_check_with_launcher,
};
use crate::support::process::{create_directory, get_test_program};
use std::fs;
use std::process::{Child, Command, Stdio};

/// Unrelated processes, which are killed on drop.
struct BackgroundProcesses(Vec<Child>);

impl BackgroundProcesses {
    fn spawn_copies(count: usize, argv: &[&str]) -> Self {
        let mut command = Command::new(argv[0]);
        command.args(&argv[1..]).stdout(Stdio::null());
        Self((0..count).map(|_| command.spawn().unwrap()).collect())
    }
}

impl Drop for BackgroundProcesses {
    fn drop(&mut self) {
        for child in &mut self.0 {
            child.kill().unwrap();
            child.wait().unwrap();
        }
    }
}

fn find_first_cpu() -> String {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let (_, list) = status.split_once("Cpus_allowed_list:").unwrap();
    list.trim_start().chars().take_while(char::is_ascii_digit).collect()
}

/// Two consecutive processes each use 1 s of a CPU that they share with four busy loops. That takes
/// 10 s of wall time.
#[test]
fn charges_cpu_time_but_not_waiting_for_cpu() {
    let cpu = find_first_cpu();
    let _busy_loops = BackgroundProcesses::spawn_copies(4, &["taskset", "-c", &cpu, "yes"]);
    let work = format!("taskset -c {cpu} sh -c 'ulimit -t 1; while :; do :; done'");
    let text = wrap_for_thin_row(&format!("{work}; {work}"));
    let report = expect_script_pass("wizard --time-limit 7", &text);
    assert!(parse_number_after(&report, "The slowest took ") > 1.5, "{report}");
    assert_not_contains(&report, CLOSE_TO_LIMIT);
}

/// The solution counts the checker's `read` calls while it sleeps for 50 polls.
#[test]
fn polling_does_not_scan_process_table() {
    let _sleepers = BackgroundProcesses::spawn_copies(200, &["sleep", "999"]);
    let reads = "$(sed -n 's/^syscr: //p' /proc/$PPID/io)";
    let measure = format!("a={reads}; sleep 1; echo reads $(({reads} - a)) >&2; exit 1");
    let text = wrap_with_run_count(&format!("[ $run = 2 ] && {{ {measure}; }}"));
    let (report, _) = expect_script_failure("wizard --time-limit 99", &text);
    assert!(parse_number_after(&report, "| reads ") < 5000.0, "{report}");
}

/// Returns the report of a check that cannot read `/proc/<pid>/task`, as on other operating
/// systems.
fn check_without_proc_tasks(text: &str) -> String {
    let hide_tasks = r#"mount -t tmpfs none /proc/$$/task && exec "$@""#;
    let launcher = ["unshare", "--map-root-user", "--mount", "sh", "-c", hide_tasks, "sh"];
    let options = "wizard --time-limit 0.5";
    run_check_with_launcher(
        create_directory().get_path(),
        &launcher,
        options,
        &build_script_command(text),
    )
}

#[test]
#[ignore = "needs user namespaces; run with --include-ignored"]
fn idle_timeout_gets_no_clue_without_thread_states() {
    let text = wrap_with_size("[ $h = 1000 ] && sleep 999");
    let report = check_without_proc_tasks(&text);
    assert_contains(&report, "CPU time was 0.0");
    assert_not_contains(&report, CLUE);
}

/// The solution crashes if the previous run's child is still alive.
#[test]
#[ignore = "needs user namespaces; run with --include-ignored"]
fn process_table_scan_finds_leftover_child() {
    let text = wrap_with_run_count(
        r#"[ $run = 2 ] && kill -0 $(cat child) && exit 3
           [ $run = 1 ] && { sleep 999 & echo $! > child; }
           [ $run -gt 2 ] && echo 77 && exit"#,
    );
    let report = check_without_proc_tasks(&text);
    assert_contains(&report, "got 77\n");
}

/// Returns the time that is charged for `text`, on a CPU that it shares with four busy loops.
fn measure_beside_busy_loops(text: &str) -> f64 {
    let launcher = ["taskset", "-c", &find_first_cpu()];
    let _busy_loops = BackgroundProcesses::spawn_copies(4, &[&launcher[..], &["yes"]].concat());
    let text = wrap_for_thin_row(text);
    let (options, command) = ("wizard --time-limit 9", build_script_command(&text));
    let report =
        run_check_with_launcher(create_directory().get_path(), &launcher, options, &command);
    parse_number_after(&report, "The slowest took ")
}

#[test]
fn charges_consecutive_threads_or_short_children_their_cpu_time() {
    let use_cpu = get_test_program("use_cpu");
    let children = format!("for _ in $(seq 100); do {use_cpu:?} 0 0 10; done");
    for text in [format!("{use_cpu:?} 1 500 500"), children] {
        let seconds = measure_beside_busy_loops(&text);
        assert!((0.95..1.6).contains(&seconds), "{seconds} s for {text}");
    }
}

#[test]
fn charges_sleep_after_competing_threads() {
    let text = format!("{:?} 8 100 0; sleep 1.5", get_test_program("use_cpu"));
    let seconds = measure_beside_busy_loops(&text);
    assert!((1.9..2.8).contains(&seconds), "{seconds} s");
}

/// No poll sees more than one child, and the shell itself uses almost no CPU time.
#[test]
fn kills_infinite_loop_of_short_children_at_timeout() {
    let directory = create_directory();
    let child = format!("{:?} 0 0 5; echo >> children", get_test_program("use_cpu"));
    let text = wrap_with_run_count(&format!("[ $run = 2 ] && while :; do {child}; done"));
    run_check(directory.get_path(), "wizard --time-limit 0.5", &build_script_command(&text))
        .code(1);
    let child_count = fs::read(directory.get_path().join("children")).unwrap().len();
    assert!(child_count < 300, "{child_count} children of 5 ms, with a timeout of 1 s");
}

/// A poll reads whole ticks of 10 ms, so only `wait4` can report these 3 ms.
#[test]
fn charges_cpu_time_below_one_tick() {
    let text = format!(r#"{:?} 0 0 3; "$0""#, get_test_program("use_cpu"));
    let (report, _) = expect_script_failure("wizard --time-limit 0.002", &text);
    assert!(report.starts_with("Time limit exceeded"), "{report}");
    assert_contains(&report, &format!("It was correct{SLOW_START}"));
}

/// In both, some thread waits for the CPU during most of the run.
#[test]
fn charges_cpu_time_when_own_threads_compete() {
    let use_cpu = get_test_program("use_cpu");
    let beside_low_priority_helper =
        format!("nice -n 19 {use_cpu:?} 0 0 9000 & {use_cpu:?} 0 0 1400");
    for text in [format!("{use_cpu:?} 4 350 0"), beside_low_priority_helper] {
        let (report, _) = expect_script_failure("wizard --time-limit 1", &wrap_for_thin_row(&text));
        assert!(report.starts_with("Time limit exceeded"), "{report}");
    }
}

#[test]
fn pins_solution_but_not_checker_to_one_cpu() {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let allowed_cpus = status.lines().find(|line| line.starts_with("Cpus_allowed_list")).unwrap();
    // Filling the pipe blocks until the checker's threads exist and drain it.
    let text = "head -c 99999 /dev/zero; exec >&2; grep Cpus_allowed_list /proc/$$/status
                cat /proc/$PPID/task/*/status | grep Cpus_allowed_list | sort -u; exit 1";
    let (report, _) = expect_wizard_failure(text);
    let (_, stderr) = report.split_once(STDERR_TITLE).unwrap();
    let lists =
        Vec::from_iter(stderr.lines().filter_map(|line| line.strip_prefix("| Cpus_allowed_list:")));
    let [solution_cpus, checker_cpus] = lists[..] else { panic!("{report}") };
    assert!(solution_cpus.trim().parse::<u32>().is_ok(), "{report}");
    assert_eq!(Some(checker_cpus.trim()), allowed_cpus.split_whitespace().last());
}
