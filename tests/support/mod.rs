//! Shared by the tests and the benchmark.

pub mod bugs;
pub mod process;
pub mod reference;
pub mod strategy;
pub mod submission;
pub mod variants;

use bishop2::cli::case::{PUZZLES, TestCase};
use bishop2::cli::generators::{Family, get_families};
use bishop2::header::Piece;

pub fn iter_all_families() -> impl Iterator<Item = &'static Family> {
    PUZZLES.iter().flat_map(|puzzle| get_families(puzzle.piece))
}

/// Parses a clean input without the product's parser, which is under test.
pub fn parse_case(text: &str) -> TestCase {
    let tokens: Vec<&str> = text.split_whitespace().collect();
    let numbers: Vec<usize> = tokens.iter().map_while(|token| token.parse().ok()).collect();
    let [.., start_row, start_column, goal_row, goal_column] = numbers[..] else {
        panic!("no header in {text}")
    };
    let piece = if numbers.len() == 5 { Piece::Bishop } else { Piece::Wizard };
    let rows = tokens[numbers.len()..].iter().map(|&row| row.into()).collect();
    TestCase {
        piece,
        rows,
        start: (start_row - 1, start_column - 1),
        goal: (goal_row - 1, goal_column - 1),
    }
}

/// Asserts that `case` satisfies the statement's constraints.
pub fn assert_valid_case(case: &TestCase) {
    let (height, width) = case.get_size();
    let is_size_valid = match case.piece {
        Piece::Bishop => height == width && (2..=1500).contains(&height),
        Piece::Wizard => height <= 1000 && width <= 1000,
    };
    assert!(is_size_valid && case.rows.iter().all(|row| row.len() == width), "{case:?}");
    assert!(case.start != case.goal, "{case:?}");
    assert!(case.is_open(case.start) && case.is_open(case.goal), "{case:?}");
}
