//! Wizard in Maze (AtCoder ABC176 D): a 0-1 BFS over squares.
//!
//! **Idea.** A step is free and goes to the front of a deque. A warp costs 1 and goes to the back.
//!
//! **Correctness.** The deque stays sorted by cost, so squares are popped in order of cost, as in
//! Dijkstra's algorithm.
//!
//! **Complexity.** O(HW): each square relaxes its 4 steps and its 5×5 warps once.
//!
//! **Pitfall.** A square that a warp has pushed may still be reached by walking, at a lower cost.
//! So compare costs instead of marking squares visited, and test for the goal on pop.

use proconio::{input, marker::Bytes};
use std::collections::VecDeque;

pub const UNREACHED: u32 = u32::MAX;
/// A sentinel: no route has a lower cost, so no relaxation enters a wall.
const WALL: u32 = 0;

fn main() {
    input! {
        height: usize,
        width: usize,
        start: (usize, usize),
        goal: (usize, usize),
        rows: [Bytes; height],
    }
    match compute_costs(&rows, start, goal)[get_index(width, goal)] {
        UNREACHED => println!("-1"),
        warp_count => println!("{warp_count}"),
    }
}

/// `row` and `column` are 1-based. A border of two walls keeps every warp inside the table.
pub fn get_index(width: usize, (row, column): (usize, usize)) -> usize {
    (row + 1) * (width + 4) + column + 1
}

/// Returns the cost table. The search stops when the cost of `goal` is final.
pub fn compute_costs(rows: &[Vec<u8>], start: (usize, usize), goal: (usize, usize)) -> Vec<u32> {
    let (height, width) = (rows.len(), rows[0].len());
    let mut costs = vec![WALL; (height + 4) * (width + 4)];
    for (row_index, row) in rows.iter().enumerate() {
        for (square, &symbol) in costs[get_index(width, (row_index + 1, 1))..].iter_mut().zip(row) {
            *square = if symbol == b'.' { UNREACHED } else { WALL };
        }
    }
    let (start, goal) = (get_index(width, start), get_index(width, goal));
    let stride = width + 4;

    costs[start] = 0;
    let mut deque = VecDeque::from([(start, 0)]);
    while let Some((current, cost)) = deque.pop_front() {
        if current == goal {
            break;
        }
        if cost > costs[current] {
            continue; // A stale entry: the square was pushed again at a lower cost.
        }
        for next in [current + 1, current - 1, current + stride, current - stride] {
            if cost < costs[next] {
                costs[next] = cost;
                deque.push_front((next, cost));
            }
        }
        let top_left = current - 2 * stride - 2;
        for row_offset in 0..5 {
            for column_offset in 0..5 {
                let next = top_left + row_offset * stride + column_offset;
                if cost + 1 < costs[next] {
                    costs[next] = cost + 1;
                    deque.push_back((next, cost + 1));
                }
            }
        }
    }
    costs
}
