//! Measures a run's time and memory by polling its processes.

use super::linux;
use super::tree::ProcessTree;
use std::collections::HashMap;
use std::time::{Duration, Instant};
use sysinfo::{Pid, ProcessRefreshKind};

#[derive(Default)]
pub struct ResourceMonitor {
    /// The peak resident size of the largest process. A sum would count shared pages many times.
    pub memory_bytes: u64,
    /// The total of all processes.
    pub cpu_time: Duration,
    /// Keeps the last value of a process that has exited.
    cpu_millis: HashMap<Pid, u64>,
    /// The sum of the poll intervals at both of whose ends no thread was runnable. One end is not
    /// enough: a parent also appears blocked if its child exits during the poll.
    blocked_time: Duration,
    /// The time of the previous poll, if it found no thread runnable.
    blocked_since: Option<Instant>,
}

impl ResourceMonitor {
    /// Also limits each new process's CPU time, in case its parent forked before it had a limit.
    pub fn poll_tree(&mut self, tree: &mut ProcessTree, timeout: Duration) {
        let (mut cpu_time, mut states) = (Duration::ZERO, Vec::new());
        for process in tree.poll_members(ProcessRefreshKind::nothing().with_memory().with_cpu()) {
            let pid = process.pid().as_u32();
            self.memory_bytes = self.memory_bytes.max(process.memory());
            if self.cpu_millis.insert(process.pid(), process.accumulated_cpu_time()).is_none() {
                linux::limit_cpu_time(pid, timeout);
            }
            // Parents are read first, so a child that is reaped meanwhile is not counted twice.
            cpu_time += linux::read_cpu_time(pid).unwrap_or_default();
            states.extend(linux::iter_threads(pid).filter_map(linux::read_live_state));
        }
        let portable_cpu_time = Duration::from_millis(self.cpu_millis.values().sum());
        self.cpu_time = self.cpu_time.max(cpu_time).max(portable_cpu_time);

        let blocked_until = (!states.is_empty() && !states.contains(&'R')).then(Instant::now);
        if let (Some(since), Some(until)) = (self.blocked_since, blocked_until) {
            self.blocked_time += until - since;
        }
        self.blocked_since = blocked_until;
    }

    /// The judge charges the larger of CPU time and wall time. On its one idle CPU, that is CPU
    /// time plus blocked time, which other processes do not change.
    pub fn get_charged_time(&self, tree: &ProcessTree, wall_time: Duration) -> Duration {
        if tree.is_exact() {
            self.cpu_time + self.blocked_time
        } else {
            self.cpu_time.max(wall_time)
        }
    }
}
