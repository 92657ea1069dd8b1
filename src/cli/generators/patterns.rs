//! The wall pattern of each family. A `generate_` function returns a complete test case, and a
//! `build_` function a board with no endpoints yet.

use super::Rng;
use super::endpoints::{place_distant_endpoints, place_unreachable_goal};
use crate::cli::case::{
    DIAGONAL_OFFSETS, ORTHOGONAL_OFFSETS, Offset, Size, TestCase, iter_offsets_within,
};
use crate::header::Piece::{self, Bishop, Wizard};
use crate::header::{Square, get_colour};
use std::ops::Range;

/// Random density and endpoints. These cases are varied, for finding counterexamples.
pub fn generate_mixed(piece: Piece, (height, width): Size, rng: &mut Rng) -> TestCase {
    // Most bishop cases are biased toward having a route. The others use densities up to 100%.
    let favours_route = piece == Bishop && rng.sample_bool(80);
    let wall_percent = rng.sample_below(if favours_route { 46 } else { 101 });
    let [start, mut goal] = [(); 2].map(|()| (rng.sample_below(height), rng.sample_below(width)));
    if favours_route && get_colour(start) != get_colour(goal) {
        goal.1 = goal.1.abs_diff(1);
    }
    let board = TestCase::new(piece, (height, width), |_, _| !rng.sample_bool(wall_percent));
    board.place_endpoints(start, goal)
}

pub fn sample_size(longer_side: usize, rng: &mut Rng) -> Size {
    let shorter_side = 1 + rng.sample_below(longer_side);
    if rng.sample_bool(50) { (longer_side, shorter_side) } else { (shorter_side, longer_side) }
}

/// One open rectangle in solid wall, with an isolated goal nearby. Unlike random walls, it needs a
/// warp from a square that has only one blocked side.
pub fn generate_room(side: usize, rng: &mut Rng) -> TestCase {
    // Three rows and three columns stay blocked, so some square is not adjacent to the room.
    let [rows, columns] = [(); 2].map(|()| {
        let length = 1 + rng.sample_below(side - 3);
        let first = rng.sample_below(side - length + 1);
        first..first + length
    });
    let is_in_room = |row, column| rows.contains(&row) && columns.contains(&column);
    let board = TestCase::new(Wizard, (side, side), is_in_room);
    let mut sample_range = |range: &Range<usize>| range.start + rng.sample_below(range.len());
    // One square more than a warp's radius, so that some cases have no route.
    let expand_range =
        |range: &Range<usize>| range.start.saturating_sub(3)..side.min(range.end + 3);
    let start = (sample_range(&rows), sample_range(&columns));
    loop {
        let goal = (sample_range(&expand_range(&rows)), sample_range(&expand_range(&columns)));
        let is_blocked = |&offset: &Offset| board.get_open_neighbour(goal, offset).is_none();
        if !board.is_open(goal) && ORTHOGONAL_OFFSETS.iter().all(is_blocked) {
            return board.place_endpoints(start, goal);
        }
    }
}

/// The percolation threshold is at about 40.7% pawns.
pub fn generate_random_bishop<const PAWN_PERCENT: usize>(side: usize, rng: &mut Rng) -> TestCase {
    generate_random(Bishop, side, PAWN_PERCENT, rng)
}

/// The percolation threshold is at about 40.7% walls for walking, and 83.5% with warps.
pub fn generate_random_wizard<const WALL_PERCENT: usize>(side: usize, rng: &mut Rng) -> TestCase {
    generate_random(Wizard, side, WALL_PERCENT, rng)
}

fn generate_random(piece: Piece, side: usize, wall_percent: usize, rng: &mut Rng) -> TestCase {
    let board = TestCase::new(piece, (side, side), |_, _| !rng.sample_bool(wall_percent));
    place_distant_endpoints(board, rng)
}

/// The density rises from 0 at the left to `max_percent` at the right, so the frontier varies.
pub fn generate_gradient(piece: Piece, side: usize, max_percent: usize, rng: &mut Rng) -> TestCase {
    let is_open = |_, column| !rng.sample_bool(max_percent * column / side);
    place_distant_endpoints(TestCase::new(piece, (side, side), is_open), rng)
}

/// Even a search with an early exit must scan every ray of the bishop's colour.
pub fn generate_walled_in(side: usize, _: &mut Rng) -> TestCase {
    let pawn = (side - 2, side - 2);
    let board = TestCase::new(Bishop, (side, side), |row, column| (row, column) != pawn);
    board.place_endpoints((0, 0), (side - 1, side - 1))
}

/// Sets the even colour from `is_open(row, column)`, and fills the odd colour with noise.
fn build_even_colour(
    side: usize,
    rng: &mut Rng,
    is_open: impl Fn(isize, isize) -> bool,
) -> TestCase {
    TestCase::new(Bishop, (side, side), |row, column| match get_colour((row, column)) {
        0 => is_open(row as isize, column as isize),
        _ => !rng.sample_bool(35),
    })
}

/// Rotates the even colour by 45°, so that the diagonals become axes.
fn rotate_coordinates(row: isize, column: isize) -> (isize, isize) {
    ((row + column) / 2, (row - column) / 2)
}

/// Full-length diagonal corridors, joined at alternate ends.
pub fn generate_bishop_serpentine(side: usize, rng: &mut Rng) -> TestCase {
    let board = build_even_colour(side, rng, |row, column| {
        let (x, y) = rotate_coordinates(row, column);
        let max_y = x.min(side as isize - 1 - x) - 1;
        x % 2 == 0 || y == if x % 4 == 1 { max_y } else { -max_y }
    });
    place_distant_endpoints(board, rng)
}

/// Full-length diagonal corridors that branch off the main diagonal.
pub fn generate_comb(side: usize, rng: &mut Rng) -> TestCase {
    let board = build_even_colour(side, rng, |row, column| {
        let (x, y) = rotate_coordinates(row, column);
        y == 0 || x % 2 == 0
    });
    place_distant_endpoints(board, rng)
}

/// Returns whether `column` is in the gap below band `band_index`. Gaps alternate right and left.
fn is_in_gap(band_index: isize, column: isize, width: isize) -> bool {
    if band_index % 2 == 0 { column >= width - 2 } else { column < 2 }
}

/// Horizontal bands of `band_height` rows, joined at alternate ends.
pub fn build_bands(side: usize, band_height: isize, rng: &mut Rng) -> TestCase {
    let period = band_height + 1;
    build_even_colour(side, rng, |row, column| {
        row % period != band_height || is_in_gap(row / period, column, side as isize)
    })
}

/// A turn on nearly every square: about `side² / 3` moves, like the judge's slowest case.
pub fn generate_zigzag(side: usize, rng: &mut Rng) -> TestCase {
    place_distant_endpoints(build_bands(side, 2, rng), rng)
}

/// The zigzag, split into vertical strips that are joined alternately at the bottom and the top.
pub fn generate_strips(side: usize, rng: &mut Rng) -> TestCase {
    const STRIP_WIDTH: isize = 50;
    let last_band = (side as isize - 2) / 3;
    let board = build_even_colour(side, rng, |row, column| {
        let (strip, strip_column) = (column / (STRIP_WIDTH + 1), column % (STRIP_WIDTH + 1));
        let (band, is_in_band) = (row / 3, row % 3 != 2);
        if strip_column == STRIP_WIDTH {
            return is_in_band && band == if strip % 2 == 0 { last_band } else { 0 };
        }
        let width = STRIP_WIDTH.min(side as isize - strip * (STRIP_WIDTH + 1));
        is_in_band || is_in_gap(band, strip_column, width)
    });
    place_distant_endpoints(board, rng)
}

/// Returns whether a corridor has a pocket, a dead end of one square, in the given column.
type PocketPredicate = fn(usize, &mut Rng) -> bool;

pub fn has_regular_pocket(column: usize, _: &mut Rng) -> bool {
    column % 24 == 12
}

pub fn has_random_pocket(column: usize, rng: &mut Rng) -> bool {
    column.is_multiple_of(4) && rng.sample_bool(50)
}

/// A zigzag along every fourth row, with pockets below it.
pub fn generate_bishop_pockets(
    side: usize,
    rng: &mut Rng,
    has_pocket: PocketPredicate,
) -> TestCase {
    let board = build_even_colour(side, rng, |row, column| {
        row % 4 < 2 || is_in_gap(row / 4, column, side as isize)
    });
    place_distant_endpoints(add_pockets(board, 4, has_pocket, rng), rng)
}

/// A chain of isolated squares along every sixth row, with pockets below it.
pub fn generate_wizard_pockets(
    side: usize,
    rng: &mut Rng,
    has_pocket: PocketPredicate,
) -> TestCase {
    let board = TestCase::new(Wizard, (side, side), |row, column| {
        let is_link = column == if row % 12 < 6 { (side - 1) & !1 } else { 0 };
        row % 2 == 0 && column % 2 == 0 && (row % 6 == 0 || is_link)
    });
    place_distant_endpoints(add_pockets(board, 6, has_pocket, rng), rng)
}

/// Opens squares in the third row of every `period` rows.
fn add_pockets(
    mut board: TestCase,
    period: usize,
    has_pocket: PocketPredicate,
    rng: &mut Rng,
) -> TestCase {
    for row in board.rows.iter_mut().skip(2).step_by(period) {
        for (column, symbol) in row.iter_mut().enumerate() {
            if has_pocket(column, rng) {
                *symbol = b'.';
            }
        }
    }
    board
}

/// Zigzags that branch off a corridor at the left, each through `band_count` bands. Short ones run
/// in parallel and share tiles. Long ones lose their alignment.
pub fn generate_corridors(side: usize, band_count: isize, rng: &mut Rng) -> TestCase {
    let period = 3 * band_count;
    let board = build_even_colour(side, rng, |row, column| {
        let row = row % period;
        let is_gap =
            if row / 3 % 2 == 0 { column >= side as isize - 2 } else { matches!(column, 3 | 4) };
        column < 2 || row < 2 || (column > 2 && row + 1 < period && (row % 3 != 2 || is_gap))
    });
    place_unreachable_goal(board)
}

pub fn generate_bishop_maze(side: usize, rng: &mut Rng) -> TestCase {
    let walls = build_even_colour(side, rng, |_, _| false);
    place_distant_endpoints(carve_maze(walls, DIAGONAL_OFFSETS, rng), rng)
}

/// The whole maze is one BFS level, although a warp can cross every wall.
pub fn generate_wizard_maze(side: usize, rng: &mut Rng) -> TestCase {
    let walls = TestCase::new(Wizard, (side, side), |_, _| false);
    place_unreachable_goal(carve_maze(walls, ORTHOGONAL_OFFSETS, rng))
}

/// A randomized DFS over double steps, which gives one long route and many dead ends.
fn carve_maze(mut board: TestCase, offsets: [Offset; 4], rng: &mut Rng) -> TestCase {
    let mut stack: Vec<Square> = vec![(0, 0)];
    while let Some(&current) = stack.last() {
        board.set_symbol(current, b'.');
        let get_candidate = |&(rows, columns): &Offset| {
            board.get_blocked_neighbour(current, (2 * rows, 2 * columns))
        };
        let candidates: Vec<Square> = offsets.iter().filter_map(get_candidate).collect();
        if candidates.is_empty() {
            stack.pop();
        } else {
            let next = candidates[rng.sample_below(candidates.len())];
            board.set_symbol(((current.0 + next.0) / 2, (current.1 + next.1) / 2), b'.');
            stack.push(next);
        }
    }
    board
}

/// Corridors that turn at random, which defeats branch prediction.
pub fn generate_bishop_tree(side: usize, rng: &mut Rng) -> TestCase {
    let walls = build_even_colour(side, rng, |_, _| false);
    let is_usually_turn = |previous, next, rng: &mut Rng| (previous == next) != rng.sample_bool(80);
    place_distant_endpoints(carve_tree(walls, &DIAGONAL_OFFSETS, is_usually_turn, rng), rng)
}

/// Chains of isolated squares that turn at random. Diagonal warps pack them most densely.
pub fn generate_wizard_tree(side: usize, rng: &mut Rng) -> TestCase {
    let walls = TestCase::new(Wizard, (side, side), |_, _| false);
    let warps: Vec<Offset> = iter_offsets_within(2).collect();
    let is_diagonal =
        |_, (rows, columns): Offset, _: &mut Rng| rows.abs() == 1 && columns.abs() == 1;
    place_distant_endpoints(carve_tree(walls, &warps, is_diagonal, rng), rng)
}

/// Grows an induced tree from the centre by a randomized DFS: a new square is adjacent only to its
/// parent. An offset for which `is_preferred(previous, next, rng)` holds is taken first.
fn carve_tree(
    mut board: TestCase,
    offsets: &[Offset],
    is_preferred: impl Fn(Offset, Offset, &mut Rng) -> bool,
    rng: &mut Rng,
) -> TestCase {
    let (side, _) = board.get_size();
    let mut stack = vec![((side / 2, side / 2), offsets[0])];
    while let Some(&(current, previous)) = stack.last() {
        board.set_symbol(current, b'.');
        let creates_cycle = |next: Square| {
            let is_other_neighbour = |&offset| {
                board.get_open_neighbour(next, offset).is_some_and(|square| square != current)
            };
            offsets.iter().any(is_other_neighbour)
        };
        let child = offsets
            .iter()
            .filter_map(|&offset| Some((board.get_blocked_neighbour(current, offset)?, offset)))
            .filter(|&(next, _)| !creates_cycle(next))
            .max_by_key(|&(_, next)| {
                (is_preferred(previous, next, rng), rng.sample_below(1 << 30))
            });
        match child {
            Some(child) => stack.push(child),
            None => stack.truncate(stack.len() - 1),
        }
    }
    board
}

pub fn generate_periodic_maze(
    size: Size,
    rng: &mut Rng,
    is_open: impl FnMut(usize, usize) -> bool,
) -> TestCase {
    place_distant_endpoints(TestCase::new(Wizard, size, is_open), rng)
}

/// One chain of isolated squares: about `2 * side² / 11` warps. Strand `j` has the squares where
/// `3 * row - column` is `11j` or `11j + 2`, so its warps alternate between (1, 1) and (0, 2).
pub fn generate_chain(side: usize, rng: &mut Rng) -> TestCase {
    let is_on_strand = |row, column| matches!((3 * row + 10 * column) % 11, 0 | 2);
    let mut board = TestCase::new(Wizard, (side, side), is_on_strand);
    let side = side as isize;
    for strand in -side / 11 - 1..=3 * side / 11 {
        // A square on the line `11j + 6` is adjacent only to strands `j` and `j + 1`.
        let line = (2..side - 2).map(|row| (row, 3 * row - 11 * strand - 6));
        let mut line = line.filter(|(_, column)| (0..side).contains(column));
        if let Some((row, column)) = if strand % 2 == 0 { line.next() } else { line.next_back() } {
            board.set_symbol((row as usize, column as usize), b'.');
        }
    }
    place_distant_endpoints(board, rng)
}

/// One chain of isolated squares along every third row: about `side² / 6` warps.
pub fn generate_row_chain(side: usize, rng: &mut Rng) -> TestCase {
    generate_periodic_maze((side, side), rng, |row, column| match row % 3 {
        0 => column % 2 == 0,
        1 => column == if row % 6 == 1 { (side - 2) | 1 } else { 1 },
        _ => false,
    })
}

/// One corridor of `side² / 3` steps, between walls too thick to warp across. The answer is 0.
pub fn generate_wizard_serpentine(side: usize, rng: &mut Rng) -> TestCase {
    generate_periodic_maze((side, side), rng, |row, column| {
        row % 3 == 0 || column == if row % 6 < 3 { side - 1 } else { 0 }
    })
}

/// The long runs then cross tile columns, instead of following them.
pub fn transpose_case(case: &TestCase) -> TestCase {
    let (height, width) = case.get_size();
    reflect_case(case, (width, height), |(row, column)| (column, row))
}

/// Reflects left to right. If the side is even, that changes the bishop's colour.
pub fn mirror_case(case: &TestCase) -> TestCase {
    reflect_case(case, case.get_size(), |(row, column)| (row, case.get_size().1 - 1 - column))
}

/// `reflect` must map the board to one of `size`, and be its own inverse.
fn reflect_case(case: &TestCase, size: Size, reflect: impl Fn(Square) -> Square) -> TestCase {
    let is_open = |row, column| case.is_open(reflect((row, column)));
    let board = TestCase::new(case.piece, size, is_open);
    board.place_endpoints(reflect(case.start), reflect(case.goal))
}
