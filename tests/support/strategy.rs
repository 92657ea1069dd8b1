//! Seeded random cases for property tests.

use bishop2::cli::case::TestCase;
use bishop2::cli::generators::{Rng, patterns::generate_mixed};
use bishop2::header::Piece;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// Gives the same cases on every run, and writes no regression files.
pub fn create_seeded_config(case_count: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(246);
    ProptestConfig {
        cases: case_count,
        rng_seed,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Either puzzle, with random density and endpoints. A third of the mazes have a side of 3 or less.
pub fn generate_cases(max_side: usize) -> impl Strategy<Value = TestCase> {
    let get_sides = || 1..=max_side;
    let shape = prop_oneof![
        6 => get_sides().prop_map(|side| (Piece::Bishop, (side, side))),
        4 => (Just(Piece::Wizard), (get_sides(), get_sides())),
        1 => (Just(Piece::Wizard), (1..=3usize, get_sides())),
        1 => (Just(Piece::Wizard), (get_sides(), 1..=3usize)),
    ];
    (shape, any::<u64>())
        .prop_map(|((piece, size), seed)| generate_mixed(piece, size, &mut Rng(seed)))
}

/// A small case after a few mutations, each of which replaces up to two bytes with up to two
/// others.
pub fn generate_mutated_input() -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![4 => select(&b".#0129 \n\r-"[..]), 1 => any::<u8>()];
    let edit = (any::<Index>(), 0..3usize, prop::collection::vec(byte, 0..3));
    (generate_cases(10), prop::collection::vec(edit, 1..4)).prop_map(|(case, edits)| {
        let mut bytes = case.to_string().into_bytes();
        for (index, length, replacement) in edits {
            let index = index.index(bytes.len());
            bytes.splice(index..bytes.len().min(index + length), replacement);
        }
        bytes
    })
}
