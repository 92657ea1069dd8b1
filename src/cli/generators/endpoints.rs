//! Places the start and the goal on a generated board.

use super::Rng;
use crate::cli::case::TestCase;
use crate::cli::costs::CostTable;
use crate::header::Piece::Wizard;
use crate::header::{Square, get_colour};

const MAX_SAMPLED_COMPONENTS: usize = 12;

fn compute_costs(case: &TestCase, source: Square) -> CostTable {
    // The clone is dropped before the table is allocated, which lowers the peak memory.
    let board = case.clone().place_endpoints(source, source).pack_board();
    CostTable::new(board)
}

/// Yields `(cost, square)` for each square that is reachable from `source`.
fn iter_reachable(case: &TestCase, source: Square) -> impl Iterator<Item = (u32, Square)> {
    let costs = compute_costs(case, source);
    case.iter_open_squares().filter_map(move |square| Some((costs.get_cost(square)?, square)))
}

/// A double-sweep BFS in the largest of a few sampled components. The bishop uses the even colour.
pub fn place_distant_endpoints(case: TestCase, rng: &mut Rng) -> TestCase {
    let is_candidate = |&square: &Square| case.piece == Wizard || get_colour(square) == 0;
    let iter_candidates = || case.iter_open_squares().filter(is_candidate);
    let candidate_count = iter_candidates().count();
    // The size of the largest component so far, and one of its squares.
    let mut largest = (0, (0, 0));
    for _ in 0..MAX_SAMPLED_COMPONENTS {
        if 2 * largest.0 < candidate_count {
            let square = iter_candidates().nth(rng.sample_below(candidate_count));
            let square = square.expect("the index should be below `candidate_count`");
            largest = largest.max((iter_reachable(&case, square).count(), square));
        }
    }
    let find_farthest = |source: Square| {
        let get_manhattan_distance =
            |(row, column): Square| row.abs_diff(source.0) + column.abs_diff(source.1);
        let farthest = iter_reachable(&case, source)
            .max_by_key(|&(cost, square)| (cost, get_manhattan_distance(square)));
        farthest.map_or(source, |(_, square)| square)
    };
    let start = find_farthest(largest.1);
    let goal = find_farthest(start);
    separate_endpoints(case.place_endpoints(start, goal), rng)
}

/// The statements require `start != goal`, but a small board may have no two connected squares.
pub fn separate_endpoints(mut case: TestCase, rng: &mut Rng) -> TestCase {
    let (start, (height, width)) = (case.start, case.get_size());
    while case.goal == start {
        case = case.place_endpoints(start, (rng.sample_below(height), rng.sample_below(width)));
    }
    case
}

/// Starts at the top left, and walls in the goal at the bottom right, which forces a full search.
pub fn place_unreachable_goal(mut case: TestCase) -> TestCase {
    let (side, _) = case.get_size();
    case.rows[side - 3..].iter_mut().for_each(|row| row[side - 3..].fill(b'#'));
    case.place_endpoints((0, 0), (side - 1, side - 1))
}

/// Moves the start to the median square by cost, so that the search runs in two directions.
///
/// Ties are in row-major order. A histogram of the costs takes far less memory than a sort.
pub fn move_start_to_median(case: TestCase) -> TestCase {
    let costs = compute_costs(&case, case.start);
    let mut histogram = vec![0u32; costs.max_cost as usize + 1];
    for cost in case.iter_open_squares().filter_map(|square| costs.get_cost(square)) {
        histogram[cost as usize] += 1;
    }
    let mut rank = histogram.iter().sum::<u32>() / 2;
    let mut median_cost = 0;
    while rank >= histogram[median_cost as usize] {
        rank -= histogram[median_cost as usize];
        median_cost += 1;
    }
    let has_median_cost = |&square: &Square| costs.get_cost(square) == Some(median_cost);
    let start = case.iter_open_squares().filter(has_median_cost).nth(rank as usize);
    TestCase { start: start.expect("`rank` should be below the histogram's count"), ..case }
}
