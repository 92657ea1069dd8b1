//! Compares the solver with the reference solutions, and those with the brute force. The solver is
//! called in-process, because one process for each of so many cases would be slow.

use crate::support::iter_all_families;
use crate::support::reference::{
    solve_bishop_by_direction, solve_by_brute_force, solve_with_reference,
};
use crate::support::strategy::{create_seeded_config, generate_cases};
use bishop2::cli::case::{Size, TestCase};
use bishop2::cli::generators::{Rng, patterns};
use bishop2::header::Piece;
use proptest::prelude::*;

/// Returns the common answer of the solver and the reference solutions.
fn assert_solvers_agree(case: &TestCase) -> Option<u32> {
    let answer = solve_with_reference(case);
    assert_eq!(case.compute_answer(), answer, "{case:?}");
    if case.piece == Piece::Bishop {
        assert_eq!(solve_bishop_by_direction(case), answer, "{case:?}");
    }
    answer
}

/// Tests every pair of endpoints, for every assignment of walls to the squares that satisfy
/// `is_variable`. The other squares are open.
fn verify_all_cases(piece: Piece, size: Size, is_variable: impl Fn(usize, usize) -> bool) {
    let squares: Vec<_> = TestCase::new(piece, size, &is_variable).iter_open_squares().collect();
    for walls in 0..1u32 << squares.len() {
        let is_wall =
            |square| squares.binary_search(&square).is_ok_and(|index| walls >> index & 1 == 1);
        let board = TestCase::new(piece, size, |row, column| !is_wall((row, column)));
        let iter_endpoints =
            || board.iter_open_squares().filter(|&(row, column)| is_variable(row, column));
        for (start, goal) in
            iter_endpoints().flat_map(|start| iter_endpoints().map(move |goal| (start, goal)))
        {
            let case = board.clone().place_endpoints(start, goal);
            assert_eq!(assert_solvers_agree(&case), solve_by_brute_force(&case), "{case:?}");
        }
    }
}

#[test]
fn solves_every_bishop_board_up_to_side_3() {
    for side in 1..=3 {
        verify_all_cases(Piece::Bishop, (side, side), |_, _| true);
    }
}

#[test]
fn solves_each_colour_of_every_bishop_board_of_side_4_or_5() {
    for (side, colour) in [(4, 0), (4, 1), (5, 0), (5, 1)] {
        verify_all_cases(Piece::Bishop, (side, side), |row, column| (row + column) % 2 == colour);
    }
}

#[test]
fn solves_every_maze_up_to_10_squares() {
    for height in 1..=10 {
        for width in 1..=10 / height {
            verify_all_cases(Piece::Wizard, (height, width), |_, _| true);
        }
    }
}

/// Two isolated squares, at every position in a tile and every offset up to one beyond a warp.
#[test]
fn warp_reaches_exactly_its_block_across_tiles() {
    let walls = TestCase::new(Piece::Wizard, (24, 24), |_, _| false);
    for (row, column) in (0..64).map(|cell| (8 + cell / 8, 8 + cell % 8)) {
        for goal in (0..49).map(|offset| (row + offset / 7 - 3, column + offset % 7 - 3)) {
            let case = walls.clone().place_endpoints((row, column), goal);
            assert_eq!(assert_solvers_agree(&case), solve_by_brute_force(&case), "{case:?}");
        }
    }
}

#[test]
fn every_family_matches_reference() {
    for family in iter_all_families() {
        for side in [16, 41, 130, 401] {
            assert_solvers_agree(&family.generate_case(side, side as u64));
        }
    }
}

#[test]
fn supports_answers_above_u16_max() {
    assert!(assert_solvers_agree(&patterns::generate_zigzag(460, &mut Rng(1))) > Some(65_535));
    assert!(assert_solvers_agree(&patterns::generate_chain(620, &mut Rng(1))) > Some(65_535));
}

/// Every tile is walked in the first level and warps to all its neighbours in the second, so the
/// queue fills before a merge is due.
#[test]
fn supports_level_that_fills_board() {
    for side in [40, 1200] {
        let is_open =
            |row, column| row % 8 == 3 || column % 8 == 3 || (row % 8 + column % 8) % 2 == 0;
        let case = TestCase::new(Piece::Wizard, (side, side), is_open)
            .place_endpoints((3, 3), (side - 1, side - 1));
        assert_eq!(assert_solvers_agree(&case), Some(2));
    }
}

proptest! {
    #![proptest_config(create_seeded_config(2000))]

    #[test]
    fn small_random_cases_match_brute_force(case in generate_cases(18)) {
        prop_assert_eq!(assert_solvers_agree(&case), solve_by_brute_force(&case));
    }

    #[test]
    fn multi_tile_random_cases_match_reference(case in generate_cases(150)) {
        assert_solvers_agree(&case);
    }
}
