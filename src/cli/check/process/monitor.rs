//! Measures a run's time and memory by polling its processes.

use super::linux;
use super::tree::ProcessTree;
use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;
use sysinfo::{Pid, ProcessRefreshKind};

/// The maps keep the last value of a process or thread that has exited.
#[derive(Default)]
pub struct ResourceMonitor {
    /// The peak resident size of the largest process. A sum would count shared pages many times.
    pub memory_bytes: u64,
    cpu_millis: HashMap<Pid, u64>,
    /// Keyed by each thread's `/proc` directory.
    pub run_queue_delays: HashMap<PathBuf, Duration>,
}

impl ResourceMonitor {
    /// Also limits each new process's CPU time, in case its parent forked before it had a limit.
    pub fn poll_tree(&mut self, tree: &mut ProcessTree, timeout: Duration) {
        for process in tree.poll_members(ProcessRefreshKind::nothing().with_memory().with_cpu()) {
            let pid = process.pid();
            self.memory_bytes = self.memory_bytes.max(process.memory());
            if self.cpu_millis.insert(pid, process.accumulated_cpu_time()).is_none() {
                linux::limit_cpu_time(pid.as_u32(), timeout);
            }
            let threads = linux::iter_threads(pid.as_u32());
            self.run_queue_delays.extend(threads.filter_map(linux::read_run_queue_delay));
        }
    }

    pub fn get_cpu_time(&self) -> Duration {
        Duration::from_millis(self.cpu_millis.values().sum())
    }

    /// The judge charges the larger of CPU time and wall time, on an idle CPU. So the time that
    /// threads waited for the CPU is subtracted. If they waited for each other, that subtracts too
    /// much, but then the CPU was busy, and CPU time is the measure.
    pub fn get_charged_time(&self, wall_time: Duration) -> Duration {
        wall_time.saturating_sub(self.run_queue_delays.values().sum()).max(self.get_cpu_time())
    }
}
