//! The parser, with reads of a few bytes. It is called in-process, because a pipe cannot control
//! where a read ends.

use crate::support::reference::solve_with_reference;
use crate::support::strategy::{create_seeded_config, generate_cases};
use bishop2::cli::input::{parse_board, source::Input};
use bishop2::search;
use proptest::prelude::*;

fn solve_bytes(bytes: &[u8], read_size: usize) -> Result<Option<u32>, String> {
    let input = Input::new(bytes, read_size);
    parse_board(input, "test".into(), |_| {}).map(search::find_min_cost)
}

proptest! {
    #![proptest_config(create_seeded_config(2000))]

    /// The input is also truncated, so that the line numbers of errors are compared too.
    #[test]
    fn result_is_independent_of_read_size(
        case in generate_cases(12),
        read_size in 1..9usize,
        removed_bytes in 0..9usize,
    ) {
        let text = format!("\u{feff}例\n{case}").replace('\n', "\u{3000}\r\n");
        prop_assert_eq!(solve_bytes(text.as_bytes(), read_size), Ok(solve_with_reference(&case)));
        let bytes = &text.as_bytes()[..text.len() - removed_bytes];
        prop_assert_eq!(solve_bytes(bytes, read_size), solve_bytes(bytes, bytes.len()));
    }
}
