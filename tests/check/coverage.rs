//! Mutation testing of the suite: its small cases expose every variant of every planted bug.

use crate::support::bugs::Bug::*;
use crate::support::bugs::{Solution, list_bugs, list_moves, solve_case};
use crate::support::reference::solve_with_reference;
use crate::support::variants::{
    SYMMETRY_COUNT, Variant, iter_direction_orders, list_affected_moves, list_variants,
};
use bishop2::cli::case::{PUZZLES, Puzzle, TestCase};
use bishop2::cli::check::shrink::shrink_case;
use bishop2::cli::check::suite::{MAX_SMALL_SIDE, build_suite};
use bishop2::header::Piece;

/// Returns the cases with a side of at most `max_side`, in the suite's order, with their answers.
fn list_cases(puzzle: Puzzle, max_side: usize) -> Vec<(TestCase, Option<u32>)> {
    let cases = build_suite(puzzle).into_iter().map(|source| source.build_case());
    let cases = cases.take_while(|case| case.get_longer_side() <= max_side);
    cases.map(|case| (case.clone(), solve_with_reference(&case))).collect()
}

#[test]
fn small_cases_expose_every_variant() {
    for (puzzle, expected_count) in PUZZLES.into_iter().zip([9264, 4136]) {
        let mut cases = list_cases(puzzle, MAX_SMALL_SIDE);
        let bugs = list_bugs(puzzle.piece).into_iter();
        let variants = Vec::from_iter(bugs.flat_map(|bug| list_variants(puzzle.piece, bug)));
        assert_eq!(variants.len(), expected_count, "tests/README.md quotes this count");
        for variant in variants {
            let index = cases.iter().position(|(case, answer)| variant.solve_case(case) != *answer);
            let index = index.unwrap_or_else(|| panic!("{} passes {variant:?}", puzzle.name));
            // Move-to-front: the next variant is similar, so the same case is likely to expose it.
            cases[..=index].rotate_right(1);
        }
    }
}

/// Otherwise a variant could fail for a reason other than its bug.
#[test]
fn solution_without_bug_passes_in_every_order_and_symmetry() {
    assert_eq!(iter_direction_orders().count(), 24);
    for (case, answer) in PUZZLES.into_iter().flat_map(|puzzle| list_cases(puzzle, 30)) {
        for order in iter_direction_orders() {
            for (symmetry, uses_sweep) in
                (0..SYMMETRY_COUNT).flat_map(|index| [(index, false), (index, true)])
            {
                let uses_sweep = uses_sweep && case.piece == Piece::Bishop;
                let solution = Solution { uses_sweep, order, ..Solution::CORRECT };
                assert_eq!(Variant { solution, symmetry }.solve_case(&case), answer, "{case:?}");
            }
        }
    }
}

/// A move that `list_affected_moves` omits by mistake would go untested.
#[test]
fn omitted_moves_are_equivalent_to_correct_solution() {
    for puzzle in PUZZLES {
        let (piece, cases) = (puzzle.piece, list_cases(puzzle, 30));
        for bug in list_bugs(piece) {
            let affected = list_affected_moves(piece, bug);
            let omitted = list_moves(piece).into_iter().filter(|offset| !affected.contains(offset));
            for offset in omitted.filter(|_| !affected.is_empty()) {
                let solution = Solution { affected_move: Some(offset), ..Solution::with_bug(bug) };
                for (case, answer) in &cases {
                    assert_eq!(solve_case(case, solution), *answer, "{solution:?}{case:?}");
                }
            }
        }
    }
}

#[test]
fn edge_bug_shrinks_to_one_move() {
    for puzzle in PUZZLES {
        let cases = list_cases(puzzle, MAX_SMALL_SIDE);
        let bugs = [SkipsFirstRow, NeverMovesFromFirstRow];
        for variant in bugs.into_iter().flat_map(|bug| list_variants(puzzle.piece, bug)) {
            let is_failing = |case: &TestCase| variant.solve_case(case) != case.compute_answer();
            let smallest = cases.iter().map(|(case, _)| case).find(|case| is_failing(case));
            let largest = cases.iter().map(|(case, _)| case).rfind(|case| is_failing(case));
            // On a large case, the failing move may be far from both endpoints.
            for case in [smallest.unwrap(), largest.unwrap()] {
                let shrunk = shrink_case(case.clone(), |case| Ok::<_, ()>(is_failing(case)));
                let max_side = if puzzle.piece == Piece::Bishop { 2 } else { 3 };
                assert!(shrunk.get_longer_side() <= max_side, "{variant:?}{shrunk:?}");
                assert_eq!(shrunk.iter_open_squares().count(), 2, "{variant:?}{shrunk:?}");
            }
        }
    }
}
