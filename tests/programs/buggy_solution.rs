//! A wrong solution of either puzzle. Its argument names a `support::bugs::Bug`.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../support/bugs.rs"]
mod bugs;

use bishop2::cli::case::format_answer;
use bishop2::cli::input::parse_case;
use bugs::{Solution, list_bugs, solve_case};
use std::io;

fn main() {
    let name = std::env::args().nth(1).expect("an argument should name the bug");
    let case = parse_case(io::read_to_string(io::stdin()).unwrap().as_bytes()).unwrap();
    let bug = list_bugs(case.piece).into_iter().find(|bug| format!("{bug:?}") == name);
    let solution = Solution::with_bug(bug.expect("the bug should exist"));
    print!("{}", format_answer(solve_case(&case, solution)));
}
