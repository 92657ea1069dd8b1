//! Scales a drawing down, so that one symbol represents a block of squares.

use super::symbols::{GOAL, REACHABLE, ROUTE, START};
use super::viewport::Viewport;
use crate::board::is_board_symbol;
use crate::cli::case::Rows;
use crate::header::{Header, Square};

/// `rows` must have its overlay. In order of priority, a block shows an endpoint, the overlay, or
/// whether most of it is blocked.
pub fn downsample_rows(rows: &Rows, header: Header, viewport: &Viewport, has_route: bool) -> Rows {
    let overlay_symbol = if has_route { ROUTE } else { REACHABLE };
    let build_line =
        |band| downsample_band(band, header.width, viewport.columns.scale, overlay_symbol);
    let mut lines: Rows = rows.chunks(viewport.rows.scale).map(build_line).collect();
    let (start, goal) = locate_endpoint_blocks(header, viewport);
    lines[goal.0][goal.1] = GOAL;
    lines[start.0][start.1] = START;
    lines
}

/// Reduces the rows of `band` to one line.
fn downsample_band(
    band: &[Vec<u8>],
    width: usize,
    block_width: usize,
    overlay_symbol: u8,
) -> Vec<u8> {
    // Summing each column first lets this loop be auto-vectorized. `MAX_SIDE` fits in a `u16`.
    let mut wall_counts = vec![0u16; width];
    let mut overlay_flags = vec![false; width];
    for row in band {
        let columns = wall_counts.iter_mut().zip(&mut overlay_flags);
        for ((wall_count, has_overlay), &symbol) in columns.zip(row) {
            *wall_count += u16::from(symbol == b'#');
            *has_overlay |= !is_board_symbol(symbol);
        }
    }
    let reduce_block = |(wall_counts, overlay_flags): (&[u16], &[bool])| {
        let wall_count: usize = wall_counts.iter().copied().map(usize::from).sum();
        if overlay_flags.contains(&true) {
            overlay_symbol
        } else if 2 * wall_count > band.len() * wall_counts.len() {
            b'#'
        } else {
            b'.'
        }
    };
    let blocks = wall_counts.chunks(block_width).zip(overlay_flags.chunks(block_width));
    blocks.map(reduce_block).collect()
}

/// Endpoints that share a block are moved to adjacent blocks, in their order on the board.
fn locate_endpoint_blocks(
    Header { start, goal, .. }: Header,
    viewport: &Viewport,
) -> (Square, Square) {
    let get_block =
        |(row, column): Square| (row / viewport.rows.scale, column / viewport.columns.scale);
    let (row, column) = get_block(start);
    if start == goal || get_block(goal) != (row, column) {
        (get_block(start), get_block(goal))
    } else if start.0.abs_diff(goal.0) > start.1.abs_diff(goal.1) {
        let (start_row, goal_row) = split_index(row, start.0 < goal.0);
        ((start_row, column), (goal_row, column))
    } else {
        let (start_column, goal_column) = split_index(column, start.1 < goal.1);
        ((row, start_column), (row, goal_column))
    }
}

/// Returns `index` and an adjacent index, for the start and the goal. An axis with two squares
/// always has two blocks.
fn split_index(index: usize, is_start_first: bool) -> (usize, usize) {
    let first = index.saturating_sub(1);
    if is_start_first { (first, first + 1) } else { (first + 1, first) }
}
