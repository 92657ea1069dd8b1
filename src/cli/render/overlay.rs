//! Overlays a route, or the reachable squares, on the board's symbols.

use super::symbols::{GOAL, REACHABLE, START, TURN, WARP_BOTH, WARP_SOURCE, WARP_TARGET};
use super::viewport::Viewport;
use crate::cli::case::{Offset, Rows, add_wrapping_offset, get_direction};
use crate::cli::costs::{CostResidues, UNREACHED};
use crate::cli::route::Waypoint;
use crate::header::{Piece, Square};

/// Changes only open squares, and may skip those outside `viewport`.
pub fn draw_overlay(
    rows: &mut Rows,
    residues: &CostResidues,
    route: &[Waypoint],
    viewport: &Viewport,
) {
    let header = residues.header;
    for &[from, to] in route.array_windows() {
        for ((row, column), symbol) in iter_move_symbols(header.piece, from, to) {
            rows[row][column] = symbol;
        }
    }
    if route.is_empty() {
        let columns = &viewport.columns.squares;
        for row in viewport.rows.squares.clone() {
            for (symbol, column) in rows[row][columns.clone()].iter_mut().zip(columns.clone()) {
                let is_reached = residues.get_residue((row, column)) != UNREACHED;
                *symbol = if is_reached { REACHABLE } else { *symbol };
            }
        }
    }
    for ((row, column), symbol) in [(header.goal, GOAL), (header.start, START)] {
        rows[row][column] = symbol;
    }
}

/// Yields `from` and each square before `to`, with its symbol. A shortest route never crosses
/// itself, because the bishop could have turned at the crossing.
fn iter_move_symbols(
    piece: Piece,
    from: Waypoint,
    to: Waypoint,
) -> impl Iterator<Item = (Square, u8)> {
    let (source, target) = (from.get_square(), to.get_square());
    let direction @ (rows, columns) = get_direction(source, target);
    let (first_symbol, length) = match piece {
        Piece::Bishop => (TURN, source.0.abs_diff(target.0) as isize),
        Piece::Wizard => (get_wizard_symbol(from.is_warp_target, to.is_warp_target, direction), 1),
    };
    let slide_symbol = if rows == columns { b'\\' } else { b'/' };
    (0..length).map(move |distance| {
        let square = add_wrapping_offset(source, (distance * rows, distance * columns));
        (square, if distance == 0 { first_symbol } else { slide_symbol })
    })
}

/// A square shows how the wizard leaves it, unless a warp ends there.
fn get_wizard_symbol(is_warp_target: bool, is_warp_source: bool, direction: Offset) -> u8 {
    match (is_warp_target, is_warp_source, direction) {
        (true, true, _) => WARP_BOTH,
        (true, false, _) => WARP_TARGET,
        (false, true, _) => WARP_SOURCE,
        (_, _, (0, 1)) => b'>',
        (_, _, (0, -1)) => b'<',
        (_, _, (-1, 0)) => b'^',
        _ => b'v',
    }
}
