//! Route reconstruction: backtracks from the goal through squares of decreasing cost.

mod bishop;
mod wizard;

use super::case::{MAX_SIDE, TestCase, add_wrapping_offset, get_direction};
use super::costs::CostResidues;
use crate::header::{Piece, Square};

/// A square where the bishop ends a move or the wizard stands. A route may include most of the
/// board, so the coordinates are `u16`.
#[derive(Clone, Copy)]
pub struct Waypoint {
    row: u16,
    column: u16,
    pub is_warp_target: bool,
}

const _: () = assert!(MAX_SIDE <= u16::MAX as usize, "a coordinate must fit in a u16");

impl Waypoint {
    fn new((row, column): Square, is_warp_target: bool) -> Self {
        Self { row: row as u16, column: column as u16, is_warp_target }
    }

    pub fn get_square(self) -> Square {
        (self.row.into(), self.column.into())
    }
}

/// Returns a shortest route from the start to the goal. It is empty if there is none.
pub fn reconstruct_route(residues: &CostResidues) -> Vec<Waypoint> {
    let Some(answer) = residues.answer else { return Vec::new() };
    let mut route = match residues.header.piece {
        Piece::Bishop => bishop::reconstruct_bishop_route(residues, answer),
        Piece::Wizard => wizard::reconstruct_wizard_route(residues, answer),
    };
    route.reverse();
    route
}

/// Returns the squares that `--route` lists for `case`.
pub fn find_shortest_route(case: &TestCase) -> Vec<Square> {
    let route = reconstruct_route(&CostResidues::new(case.pack_board()));
    route.into_iter().map(Waypoint::get_square).collect()
}

/// Returns a case of the same size with only `route` open, from its first square to its last.
pub fn isolate_route(case: &TestCase, route: &[Square]) -> TestCase {
    let mut board = TestCase::new(case.piece, case.get_size(), |_, _| false);
    for &[mut current, to] in route.array_windows() {
        let direction = get_direction(current, to);
        while case.piece == Piece::Bishop && current != to {
            current = add_wrapping_offset(current, direction);
            board.set_symbol(current, b'.');
        }
        board.set_symbol(to, b'.');
    }
    board.place_endpoints(route[0], route[route.len() - 1])
}
