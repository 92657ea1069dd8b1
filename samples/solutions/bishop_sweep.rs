//! Bishop 2 (AtCoder ABC246 E): a BFS over squares, with a pruned sweep of each diagonal.
//!
//! **Idea.** From a square of cost d, sweep each diagonal and assign d + 1 to every unreached
//! square. Stop at a pawn, or at a square of cost d or less.
//!
//! **Correctness.** A square of cost d or less makes its own sweep along this diagonal, which
//! covers the rest of it at no higher cost.
//!
//! **Complexity.** O(N²): at most one sweep from each direction passes a square.
//!
//! **Pitfall.** Do not stop at every visited square. Continue past one of cost d + 1, or the
//! squares behind it get d + 2. With no pruning at all, the time is O(N³).

use proconio::{input, marker::Bytes};
use std::collections::VecDeque;

pub const UNREACHED: u32 = u32::MAX;
/// A sentinel: no square has a lower cost, so the pruning test also stops a sweep at a pawn.
const PAWN: u32 = 0;

fn main() {
    input! { side: usize, start: (usize, usize), goal: (usize, usize), rows: [Bytes; side] }
    match compute_costs(&rows, start, goal)[get_index(side, goal)] {
        UNREACHED => println!("-1"),
        move_count => println!("{move_count}"),
    }
}

/// `row` and `column` are 1-based. The table has a border of pawns, so sweeps need no bounds check.
pub fn get_index(side: usize, (row, column): (usize, usize)) -> usize {
    row * (side + 2) + column
}

/// Returns the cost table. The search stops when `goal` has its cost.
pub fn compute_costs(rows: &[Vec<u8>], start: (usize, usize), goal: (usize, usize)) -> Vec<u32> {
    let side = rows.len();
    let mut costs = vec![PAWN; (side + 2) * (side + 2)];
    for (row_index, row) in rows.iter().enumerate() {
        for (square, &symbol) in costs[get_index(side, (row_index + 1, 1))..].iter_mut().zip(row) {
            *square = if symbol == b'.' { UNREACHED } else { PAWN };
        }
    }
    let (start, goal) = (get_index(side, start), get_index(side, goal));
    let stride = side as isize + 2;

    costs[start] = 0;
    let mut queue = VecDeque::from([start]);
    while let Some(current) = queue.pop_front() {
        let cost = costs[current];
        for step in [-stride - 1, -stride + 1, stride - 1, stride + 1] {
            let mut next = current.wrapping_add_signed(step);
            while costs[next] > cost {
                if costs[next] == UNREACHED {
                    costs[next] = cost + 1;
                    if next == goal {
                        return costs;
                    }
                    queue.push_back(next);
                }
                next = next.wrapping_add_signed(step);
            }
        }
    }
    costs
}
