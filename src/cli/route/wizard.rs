//! Reconstructs the wizard's route.
//!
//! In each level, a BFS over walking moves finds the nearest warp target of the previous level, or
//! the start in level 0. Levels are disjoint, so the searches total O(HW).

use super::Waypoint;
use crate::cli::costs::{CostResidues, Residue, encode_residue};
use crate::header::{Header, Square};
use std::collections::VecDeque;

/// Unreached squares around the maze, so that steps and warps need no bounds check.
const PADDING: usize = 2;
/// A label is a square's `Residue` until the BFS visits it. Then it is this constant times the
/// 1-based index of the step that led there.
const STEP_LABEL_UNIT: u8 = 8;

/// Returns the waypoints from the goal to the start.
pub fn reconstruct_wizard_route(residues: &CostResidues, answer: u32) -> Vec<Waypoint> {
    let mut grid = LabelGrid::new(residues);
    let start = grid.get_index(residues.header.start);
    let mut walk_end = grid.get_index(residues.header.goal);
    let steps = [1, -1, grid.stride as isize, -(grid.stride as isize)];
    let (mut route, mut queue) = (Vec::new(), VecDeque::new());
    for cost in (0..=answer).rev() {
        let (same_level, mut walk_start) = (encode_residue(cost), walk_end);
        queue.clear();
        let warp_source = loop {
            let source = match cost {
                0 => (walk_start == start).then_some(start),
                _ => grid.find_warp_source(walk_start, encode_residue(cost - 1)),
            };
            if let Some(source) = source {
                break source;
            }
            for (step, step_number) in steps.into_iter().zip(1..) {
                let neighbour = walk_start.wrapping_add_signed(step);
                if grid.labels[neighbour] == same_level {
                    grid.labels[neighbour] = STEP_LABEL_UNIT * step_number;
                    queue.push_back(neighbour as u32);
                }
            }
            walk_start = queue.pop_front().expect("a square should have a predecessor") as usize;
        };
        let (first_waypoint, mut current) = (route.len(), walk_start);
        route.push(Waypoint::new(grid.get_square(current), cost > 0));
        while current != walk_end {
            let step = steps[usize::from(grid.labels[current] / STEP_LABEL_UNIT) - 1];
            current = current.wrapping_add_signed(-step);
            route.push(Waypoint::new(grid.get_square(current), false));
        }
        route[first_waypoint..].reverse();
        walk_end = warp_source;
    }
    route
}

/// One label for each square, in row-major order.
struct LabelGrid {
    labels: Vec<u8>,
    stride: usize,
}

impl LabelGrid {
    fn new(residues: &CostResidues) -> Self {
        let Header { height, width, .. } = residues.header;
        let stride = width.next_multiple_of(8) + 2 * PADDING;
        // `find_warp_source` loads eight labels to test five.
        let mut grid = Self { labels: vec![0; (height + 2 * PADDING) * stride + 8], stride };
        for row in 0..height {
            for column in (0..width).step_by(8) {
                let index = grid.get_index((row, column));
                grid.labels[index..index + 8]
                    .copy_from_slice(&residues.get_tile_row((row, column)));
            }
        }
        grid
    }

    fn get_index(&self, (row, column): Square) -> usize {
        (row + PADDING) * self.stride + column + PADDING
    }

    fn get_square(&self, index: usize) -> Square {
        (index / self.stride - PADDING, index % self.stride - PADDING)
    }

    /// Returns the index of a square with `residue` in the 5×5 block around `target`.
    fn find_warp_source(&self, target: usize, residue: Residue) -> Option<usize> {
        let row_mask = u64::from_le_bytes([residue, residue, residue, residue, residue, 0, 0, 0]);
        (0..5).find_map(|row| {
            let row_start = target + row * self.stride - 2 * self.stride - 2;
            let matches = u64::from_le_bytes(*self.labels[row_start..].first_chunk()?) & row_mask;
            (matches != 0).then(|| row_start + matches.trailing_zeros() as usize / 8)
        })
    }
}
