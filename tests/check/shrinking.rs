//! Shrinking, with a predicate instead of a solution.

use crate::support::process::get_stdout;
use crate::support::reference::solve_with_reference;
use crate::support::{assert_valid_case, parse_case};
use bishop2::cli::case::{PUZZLES, TestCase};
use bishop2::cli::check::shrink::shrink_case;
use bishop2::header::{Piece, get_colour};

fn generate_case(puzzle: &str, family: &str, side: &str) -> TestCase {
    parse_case(&get_stdout("", &["--board", puzzle, family, side, "1"]))
}

/// Returns the shrunk case and the number of runs. Every candidate must be valid.
fn shrink_and_count_runs(
    board: TestCase,
    is_failing: impl Fn(&TestCase) -> bool,
) -> (TestCase, usize) {
    let mut run_count = 0;
    let shrunk = shrink_case(board, |case| {
        assert_valid_case(case);
        run_count += 1;
        Ok::<_, ()>(is_failing(case))
    });
    (shrunk, run_count)
}

#[test]
fn shrinks_large_case_in_few_runs() {
    for puzzle in PUZZLES {
        let board = generate_case(puzzle.name, "thickening", "300");
        let (case, run_count) =
            shrink_and_count_runs(board, |case| solve_with_reference(case) >= Some(3));
        assert_eq!(solve_with_reference(&case), Some(3));
        assert!(
            run_count < 200 && case.iter_open_squares().count() <= 8,
            "{run_count} runs{case:?}"
        );
    }
}

#[test]
fn moves_goal_back_by_binary_search_first() {
    let mut remaining_runs = 0..10;
    let is_failing = |case: &TestCase| {
        remaining_runs.next().map(|_| solve_with_reference(case) >= Some(9)).ok_or(())
    };
    assert_eq!(
        solve_with_reference(&shrink_case(generate_case("bishop", "zigzag", "40"), is_failing)),
        Some(9)
    );
}

#[test]
fn stops_when_bug_needs_large_case() {
    let board = generate_case("wizard", "random-30", "100");
    let (case, run_count) =
        shrink_and_count_runs(board, |case| case.iter_open_squares().count() > 3000);
    assert!(run_count < 200 && case.iter_open_squares().count() < 3500, "{run_count} runs{case:?}");
}

#[test]
fn stops_on_predicate_error() {
    let board = generate_case("wizard", "open", "64");
    let mut answers = [Ok(true), Err(())].into_iter();
    let case =
        shrink_case(board.clone(), |_| answers.next().expect("no run should follow an error"));
    assert_ne!(case, board);
}

/// A goal on the other colour needs no search, so a run on such a case would be wasted.
#[test]
fn cropping_keeps_bishop_endpoints_on_one_colour() {
    let no_route =
        TestCase::new(Piece::Bishop, (40, 40), |_, _| false).place_endpoints((3, 9), (38, 10));
    let mut candidate_count = 0;
    shrink_case(no_route, |case| {
        assert_eq!(get_colour(case.start), get_colour(case.goal), "{case:?}");
        candidate_count += 1;
        Ok::<_, ()>(false)
    });
    assert!(candidate_count > 20, "{candidate_count}");
}
