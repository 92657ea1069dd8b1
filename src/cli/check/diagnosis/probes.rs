//! Probes: the test cases of the experiments. Each satisfies the statement's constraints.

use super::clue::{Clue, EndpointBug};
use crate::cli::case::{DIAGONAL_OFFSETS, Offset, Puzzle, Size, TestCase, iter_offsets_within};
use crate::cli::generators::{Rng, patterns::generate_mixed};
use crate::cli::route::isolate_route;
use crate::header::{Piece, Square};

/// More than a warp's radius, so that no move from inside the padding reaches an edge.
const PADDING: usize = 3;
const RANDOM_CASE_SIDE: usize = 8;

/// Embeds `case` at `(top, left)` in a blocked board of `size`, if the statement allows `size`.
fn embed_case(case: &TestCase, (top, left): Square, size: Size) -> Option<TestCase> {
    if !Puzzle::from_piece(case.piece).allows_size(size) {
        return None;
    }
    let is_open =
        |row, column| row >= top && column >= left && case.is_open((row - top, column - left));
    let [start, goal] = [case.start, case.goal].map(|(row, column)| (row + top, column + left));
    Some(TestCase::new(case.piece, size, is_open).place_endpoints(start, goal))
}

fn get_padded_side(case: &TestCase) -> usize {
    case.get_longer_side() + 2 * PADDING
}

/// The result is square. Returns `None` if it would exceed the statement's size.
pub fn pad_with_walls(case: &TestCase) -> Option<TestCase> {
    let side = get_padded_side(case);
    embed_case(case, (PADDING, PADDING), (side, side))
}

/// Embeds `case` in a wide board and a tall one, out of bounds if H and W are swapped.
pub fn build_non_square_probes(case: &TestCase) -> Vec<TestCase> {
    let side = get_padded_side(case);
    let wide = embed_case(case, (PADDING, side + PADDING), (side, 2 * side));
    let tall = embed_case(case, (side + PADDING, PADDING), (2 * side, side));
    [wide, tall].into_iter().flatten().collect()
}

/// Pairs of the edges that have no padding, and the probe.
type EdgeProbes = Vec<(&'static str, TestCase)>;

pub fn build_single_edge_probes(case: &TestCase) -> EdgeProbes {
    let ((height, width), side) = (case.get_size(), get_padded_side(case));
    let origins = [
        ("the top edge", (0, PADDING)),
        ("the bottom edge", (side - height, PADDING)),
        ("the left edge", (PADDING, 0)),
        ("the right edge", (PADDING, side - width)),
    ];
    let build_probe = |(edge, origin)| Some((edge, embed_case(case, origin, (side, side))?));
    origins.into_iter().filter_map(build_probe).collect()
}

pub fn build_opposite_edge_probes(case: &TestCase) -> EdgeProbes {
    let ((height, width), side) = (case.get_size(), get_padded_side(case));
    let layouts = [
        ("the top and bottom edges at once", (0, PADDING), (height, side)),
        ("the left and right edges at once", (PADDING, 0), (side, width)),
    ];
    let build_probe = |(edges, origin, size)| Some((edges, embed_case(case, origin, size)?));
    layouts.into_iter().filter_map(build_probe).collect()
}

/// Builds the smallest square board that contains this one move, padded if the size allows.
pub fn build_single_move(piece: Piece, (rows, columns): Offset) -> TestCase {
    let side = rows.unsigned_abs().max(columns.unsigned_abs()) + 1;
    let get_origin = |delta: isize| delta.min(0).unsigned_abs();
    let route =
        [(get_origin(rows), get_origin(columns)), (get_origin(-rows), get_origin(-columns))];
    let case = isolate_route(&TestCase::new(piece, (side, side), |_, _| false), &route);
    pad_with_walls(&case).unwrap_or(case)
}

/// Lists every step and warp, or two lengths of slide in each direction. `suspect` is included.
pub fn list_move_kinds(piece: Piece, suspect: Offset) -> Vec<Offset> {
    let list_slides =
        |length| DIAGONAL_OFFSETS.map(|(rows, columns)| (length * rows, length * columns));
    match piece {
        Piece::Bishop => [list_slides(1), list_slides(suspect.0.abs().max(2))].concat(),
        Piece::Wizard => iter_offsets_within(2).collect(),
    }
}

/// Builds a square board with one diagonal move into its last row and column.
pub fn build_corner_move(piece: Piece, side: usize) -> TestCase {
    let walls = TestCase::new(piece, (side, side), |_, _| false);
    walls.place_endpoints((side - 2, side - 2), (side - 1, side - 1))
}

/// Rebuilds the probe that `clue` describes. The other clues describe the failing case itself.
pub fn build_witness(piece: Piece, clue: &Clue) -> Option<TestCase> {
    match clue {
        Clue::Size(side) => Some(build_corner_move(piece, *side)),
        Clue::Move(results) => Some(build_single_move(piece, results.wrong[0])),
        _ => None,
    }
}

fn iter_random_cases(piece: Piece) -> impl Iterator<Item = TestCase> {
    let (size, mut rng) = ((RANDOM_CASE_SIDE, RANDOM_CASE_SIDE), Rng(1));
    std::iter::repeat_with(move || generate_mixed(piece, size, &mut rng))
}

/// The answers cycle through four values, so a solution that reads its input prints several.
pub fn iter_distinct_answer_cases(piece: Piece) -> impl Iterator<Item = TestCase> {
    let mut cases = iter_random_cases(piece);
    let min_cost = if piece == Piece::Bishop { 1 } else { 0 };
    let answers = [Some(min_cost), Some(min_cost + 1), Some(min_cost + 2), None].into_iter();
    answers.cycle().filter_map(move |answer| cases.find(|case| case.compute_answer() == answer))
}

/// Yields cases whose answer `bug` changes, each with the changed answer. The change alternates in
/// sign, so an off-by-one answer cannot match them.
pub fn iter_endpoint_probes(
    piece: Piece,
    bug: EndpointBug,
) -> impl Iterator<Item = (TestCase, u32)> {
    let apply_bug = move |(row, column): Square| match bug {
        EndpointBug::Transposed => (column, row),
        EndpointBug::ZeroBased => (row + 1, column + 1),
    };
    let mut cases = iter_random_cases(piece);
    [true, false].into_iter().cycle().filter_map(move |must_increase| {
        cases.find_map(|case| {
            let (start, goal) = (apply_bug(case.start), apply_bug(case.goal));
            if !case.is_open(start) || !case.is_open(goal) {
                return None;
            }
            let correct = case.compute_answer()?;
            let wrong = case.clone().place_endpoints(start, goal).compute_answer()?;
            let is_useful =
                correct.min(wrong) > 0 && wrong != correct && (wrong > correct) == must_increase;
            is_useful.then_some((case, wrong))
        })
    })
}
