//! Bishop 2 (AtCoder ABC246 E): a 0-1 BFS over (square, direction) states.
//!
//! **Idea.** Move one square at a time, and store the direction of the last step. A step in that
//! direction is free. Any other step starts a new move, and costs 1.
//!
//! **Correctness.** Free steps go to the front of a deque, and the others to the back. So the deque
//! stays sorted by cost, and states are popped in order of cost, as in Dijkstra's algorithm.
//!
//! **Complexity.** O(N²): there are 4N² states, each with four edges.
//!
//! **Pitfall.** A cost is not final when its state is pushed, because a free step may still lower
//! it. So compare costs instead of marking states visited, and test for the goal on pop.

use proconio::{input, marker::Bytes};
use std::collections::VecDeque;

const DIAGONALS: [(isize, isize); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
const UNREACHED: u32 = u32::MAX;

fn main() {
    input! { side: usize, start: (usize, usize), goal: (usize, usize), rows: [Bytes; side] }
    match find_min_moves(&rows, (start.0 - 1, start.1 - 1), (goal.0 - 1, goal.1 - 1)) {
        Some(move_count) => println!("{move_count}"),
        None => println!("-1"),
    }
}

/// Returns the minimum number of moves. `start` and `goal` are 0-based.
pub fn find_min_moves(
    rows: &[Vec<u8>],
    start: (usize, usize),
    goal: (usize, usize),
) -> Option<u32> {
    let side = rows.len();
    let get_index =
        |(row, column): (usize, usize), direction: usize| 4 * (row * side + column) + direction;
    let mut costs = vec![UNREACHED; 4 * side * side];

    costs[get_index(start, 0)] = 0;
    let mut deque = VecDeque::from([(start, 0, 0)]);
    while let Some((square, last_direction, cost)) = deque.pop_front() {
        if square == goal {
            return Some(cost);
        }
        if cost > costs[get_index(square, last_direction)] {
            continue; // A stale entry: the state was pushed again at a lower cost.
        }
        for (direction, (row_step, column_step)) in DIAGONALS.into_iter().enumerate() {
            // -1 wraps to `usize::MAX`, so one comparison checks both bounds.
            let row = square.0.wrapping_add_signed(row_step);
            let column = square.1.wrapping_add_signed(column_step);
            if row >= side || column >= side || rows[row][column] == b'#' {
                continue;
            }
            // The first step costs 1 in every direction.
            let is_free = direction == last_direction && square != start;
            let next_cost = if is_free { cost } else { cost + 1 };
            if next_cost < costs[get_index((row, column), direction)] {
                costs[get_index((row, column), direction)] = next_cost;
                if is_free {
                    deque.push_front(((row, column), direction, next_cost));
                } else {
                    deque.push_back(((row, column), direction, next_cost));
                }
            }
        }
    }
    None
}
