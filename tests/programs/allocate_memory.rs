//! Allocates memory, for the tests of `--check`.
//!
//! Usage: `allocate_memory RESIDENT_MIB [RESERVED_MIB [SLEEP_SECONDS]]`

use std::hint::black_box;
use std::time::Duration;

const MIB: usize = 1 << 20;

fn main() {
    let parse_argument = |index| {
        std::env::args().nth(index).map_or(0, |argument| argument.parse::<usize>().unwrap())
    };
    let reserved: Vec<_> =
        (0..parse_argument(2) / 512).map(|_| Vec::<u8>::with_capacity(512 * MIB)).collect();
    let mut touched = Vec::new();
    for mebibytes in 1..=parse_argument(1) {
        touched.push(vec![1u8; MIB]);
        if mebibytes % 50 == 0 {
            eprintln!("{mebibytes}");
        }
    }
    black_box((&reserved, &touched));
    std::thread::sleep(Duration::from_secs(parse_argument(3) as u64));
}
