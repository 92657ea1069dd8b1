//! Uses CPU time on Linux, for the tests of `--check`.
//!
//! Usage: `use_cpu THREAD_COUNT THREAD_MILLIS MAIN_MILLIS`. The main thread works after the others.

use std::time::Duration;
use std::{fs, thread};

fn read_thread_cpu_time() -> Duration {
    let text = fs::read_to_string("/proc/thread-self/schedstat").unwrap();
    Duration::from_nanos(text.split(' ').next().unwrap().parse().unwrap())
}

fn spin_for(cpu_millis: u64) {
    while read_thread_cpu_time() < Duration::from_millis(cpu_millis) {}
}

fn main() {
    let parse_argument = |index| std::env::args().nth(index).unwrap().parse::<u64>().unwrap();
    thread::scope(|scope| {
        for _ in 0..parse_argument(1) {
            scope.spawn(|| spin_for(parse_argument(2)));
        }
    });
    spin_for(parse_argument(3));
}
