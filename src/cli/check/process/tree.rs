//! Finds and kills the process tree of a running solution.
//!
//! The tree stays in the checker's process group, so that terminal signals reach both. Its members
//! are therefore found by ancestry. Linux lists each process's children. Other systems need a scan
//! of the whole process table.

use super::linux;
use std::collections::HashSet;
use std::thread;
use std::time::{Duration, Instant};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// A process in uninterruptible sleep may never exit.
const KILL_TIMEOUT: Duration = Duration::from_secs(10);
const KILL_RETRY_INTERVAL: Duration = Duration::from_micros(500);
/// Keeps the scans of the process table under 2% of a CPU.
const SCAN_INTERVAL_PER_PROCESS: Duration = Duration::from_micros(400);

pub struct ProcessTree {
    system: System,
    /// Each member comes after its parent.
    members: Vec<u32>,
    /// Children from before `exec`, as with the shell's `> >(tee log)`. They must not be killed.
    inherited_pids: Vec<u32>,
    /// `None` where scans are unnecessary.
    last_scan_time: Option<Instant>,
}

impl ProcessTree {
    pub fn new() -> Result<Self, sysinfo::Error> {
        linux::enable_subreaper();
        let (system, inherited_pids) = (System::new()?, list_descendants(&[]));
        let mut tree = Self { system, members: Vec::new(), inherited_pids, last_scan_time: None };
        if linux::read_children("/proc/thread-self".as_ref()).is_none() {
            tree.scan_process_table();
            tree.members.clear();
        }
        Ok(tree)
    }

    /// Returns whether each poll finds every member.
    pub fn is_exact(&self) -> bool {
        self.last_scan_time.is_none()
    }

    /// `root` may exit before any scan observes it.
    pub fn set_root(&mut self, root: u32) {
        self.members = vec![root];
    }

    /// Yields the members, now or as of a recent scan, with `fields` refreshed.
    pub fn poll_members(&mut self, fields: ProcessRefreshKind) -> impl Iterator<Item = &Process> {
        let scan_interval = SCAN_INTERVAL_PER_PROCESS * self.system.processes().len() as u32;
        if self.last_scan_time.is_none_or(|time| time.elapsed() > scan_interval) {
            self.find_members();
        }
        self.refresh_members(fields)
    }

    /// Kills parents first, so that no shell reports the death of its child. A member may fork just
    /// before it dies, so this repeats until none is left.
    pub fn kill_members(&mut self) {
        let start_time = Instant::now();
        while start_time.elapsed() < KILL_TIMEOUT {
            self.find_members();
            let processes = self.refresh_members(ProcessRefreshKind::nothing());
            let unkillable_count = processes.filter(|process| !process.kill()).count();
            if unkillable_count == self.members.len() {
                break;
            }
            thread::sleep(KILL_RETRY_INTERVAL);
            self.members.iter().copied().for_each(linux::reap_child);
        }
    }

    fn refresh_members(&mut self, fields: ProcessRefreshKind) -> impl Iterator<Item = &Process> {
        let pids = Vec::from_iter(self.members.iter().copied().map(Pid::from_u32));
        self.refresh_processes(ProcessesToUpdate::Some(&pids), fields);
        pids.into_iter().filter_map(|pid| self.system.process(pid))
    }

    fn find_members(&mut self) {
        match self.last_scan_time {
            None => self.members = list_descendants(&self.inherited_pids),
            Some(_) => self.scan_process_table(),
        }
    }

    /// A process becomes a member if, when it is first seen, its parent is the checker or a member.
    fn scan_process_table(&mut self) {
        // A PID alone may be reused.
        let get_identity = |process: &Process| (process.pid(), process.start_time());
        let known: HashSet<_> = self.system.processes().values().map(get_identity).collect();
        self.refresh_processes(ProcessesToUpdate::All, ProcessRefreshKind::nothing());
        self.last_scan_time = Some(Instant::now());

        let table = self.system.processes();
        let mut unknown: Vec<_> =
            table.values().filter(|process| !known.contains(&get_identity(process))).collect();
        self.members.retain(|&pid| unknown.iter().all(|process| process.pid().as_u32() != pid));
        while let Some(index) = unknown.iter().position(|process| self.contains_parent(process)) {
            self.members.push(unknown.swap_remove(index).pid().as_u32());
        }
        self.members.retain(|&pid| table.contains_key(&Pid::from_u32(pid)));
    }

    fn contains_parent(&self, process: &Process) -> bool {
        let is_in_tree = |pid: u32| pid == std::process::id() || self.members.contains(&pid);
        process.parent().map(Pid::as_u32).is_some_and(is_in_tree)
    }

    fn refresh_processes(&mut self, selection: ProcessesToUpdate, fields: ProcessRefreshKind) {
        let remove_dead = true;
        self.system.refresh_processes_specifics(selection, remove_dead, fields.without_tasks());
    }
}

/// Lists this process's descendants in BFS order, without the subtrees of `excluded_pids`.
fn list_descendants(excluded_pids: &[u32]) -> Vec<u32> {
    let mut pids = vec![std::process::id()];
    let mut index = 0;
    while let Some(&parent) = pids.get(index) {
        let children =
            linux::iter_threads(parent).filter_map(|thread| linux::read_children(&thread));
        pids.extend(children.flatten().filter(|child| !excluded_pids.contains(child)));
        index += 1;
    }
    pids.split_off(1)
}
