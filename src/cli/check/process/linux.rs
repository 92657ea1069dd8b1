//! Linux's `/proc` files and system calls. On other systems the files are missing, so each read
//! returns nothing, and each call is a no-op.

use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;
use std::{fs, io};

/// Yields the `/proc` directory of each thread of `pid`.
pub fn iter_threads(pid: u32) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten();
    entries.filter_map(|entry| Some(entry.ok()?.path()))
}

pub fn read_children(thread: &Path) -> Option<Vec<u32>> {
    let text = fs::read_to_string(thread.join("children")).ok()?;
    text.split_whitespace().map(|pid| pid.parse().ok()).collect()
}

/// Returns the fields of `directory/stat` that follow the name, which may contain any byte.
fn read_stat_fields(directory: &Path) -> Option<Vec<String>> {
    let bytes = fs::read(directory.join("stat")).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    Some(text.rsplit_once(')')?.1.split_whitespace().map(String::from).collect())
}

/// Returns the state of `thread`, such as `R` for runnable, unless it has exited.
pub fn read_live_state(thread: PathBuf) -> Option<char> {
    read_stat_fields(&thread)?.first()?.parse().ok().filter(|state| !matches!(state, 'Z' | 'X'))
}

/// Returns the CPU time of `pid` and of the children that it has reaped.
pub fn read_cpu_time(pid: u32) -> Option<Duration> {
    const MILLIS_PER_TICK: u64 = 10;
    let fields = read_stat_fields(format!("/proc/{pid}").as_ref())?;
    // `utime`, `stime`, `cutime` and `cstime`. In state `X`, they may be in the parent's already.
    let times = fields.get(11..15).filter(|_| fields[0] != "X")?;
    let tick_count: u64 = times.iter().filter_map(|ticks| ticks.parse::<u64>().ok()).sum();
    Some(Duration::from_millis(MILLIS_PER_TICK * tick_count))
}

cfg_select! {
    target_os = "linux" => {
        use rustix::process::{self, Pid, Resource, Rlimit, WaitOptions};
        use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
        use std::os::unix::process::CommandExt;

        /// Reparents orphaned descendants to this process, so that they stay in the tree.
        pub fn enable_subreaper() {
            let _ = process::set_child_subreaper(Some(process::getpid()));
        }

        /// Does nothing unless `pid` is a child that has exited.
        pub fn reap_child(pid: u32) {
            let _ = process::waitpid(Pid::from_raw(pid as i32), WaitOptions::NOHANG);
        }

        /// `posix_spawn` blocks the parent until `exec`. Ctrl-Z during that wait would stop only
        /// the child, and hang the terminal. Setting any group ID makes Rust use `fork` instead.
        pub fn force_fork(command: &mut Command) {
            command.gid(process::getegid().as_raw());
        }

        /// The child inherits the affinity of the calling thread, which is then restored.
        pub fn spawn_on_one_cpu(command: &mut Command) -> io::Result<Child> {
            let Ok(allowed_cpus) = sched_getaffinity(None) else { return command.spawn() };
            let mut current_cpu = CpuSet::new();
            current_cpu.set(sched_getcpu());
            let _ = sched_setaffinity(None, &current_cpu);
            let child = command.spawn();
            let _ = sched_setaffinity(None, &allowed_cpus);
            child
        }

        /// If the checker gets SIGKILL, the kernel kills an infinite loop well after `timeout`.
        pub fn limit_cpu_time(pid: u32, timeout: Duration) {
            let seconds = Some(2 * u64::from(timeout.as_secs_f64() as u32) + 3);
            let limit = Rlimit { current: seconds, maximum: seconds };
            let _ = process::prlimit(Pid::from_raw(pid as i32), Resource::Cpu, limit);
        }
    }
    _ => {
        pub fn enable_subreaper() {}
        pub fn reap_child(_: u32) {}
        pub fn force_fork(_: &mut Command) {}
        pub fn limit_cpu_time(_: u32, _: Duration) {}

        pub fn spawn_on_one_cpu(command: &mut Command) -> io::Result<Child> {
            command.spawn()
        }
    }
}
