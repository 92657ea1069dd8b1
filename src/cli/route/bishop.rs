//! Reconstructs the bishop's route.
//!
//! A move passes only over squares of its own cost. Levels are disjoint, so the scans total O(N²).

use super::Waypoint;
use crate::cli::case::{Offset, add_wrapping_offset};
use crate::cli::costs::{CostResidues, encode_residue};

/// Both directions of ╲, then both of ╱.
const DIRECTIONS: [Offset; 4] = [(-1, -1), (1, 1), (-1, 1), (1, -1)];

/// Returns the waypoints from the goal to the start.
pub fn reconstruct_bishop_route(residues: &CostResidues, answer: u32) -> Vec<Waypoint> {
    let mut current = residues.header.goal;
    let mut route = Vec::with_capacity(answer as usize + 1);
    route.push(Waypoint::new(current, false));
    let mut directions = &DIRECTIONS[..];
    for cost in (1..=answer).rev() {
        let (same_level, previous_level) = (encode_residue(cost), encode_residue(cost - 1));
        let scan_ray = |&direction: &Offset| {
            let mut square = add_wrapping_offset(current, direction);
            loop {
                match residues.get_residue(square) {
                    residue if residue == previous_level => return Some((square, direction)),
                    residue if residue == same_level => {
                        square = add_wrapping_offset(square, direction);
                    }
                    _ => return None,
                }
            }
        };
        let (predecessor, (rows, columns)) =
            directions.iter().find_map(scan_ray).expect("a square should have a predecessor");
        current = predecessor;
        // A shortest route turns at every waypoint.
        directions = if rows == columns { &DIRECTIONS[2..] } else { &DIRECTIONS[..2] };
        route.push(Waypoint::new(current, false));
    }
    route
}
