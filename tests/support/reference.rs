//! Calls the reference solutions of `samples/solutions` on a `TestCase`, and has a brute force to
//! verify them. They share only that type with the product.

#[allow(dead_code, reason = "its `main`")]
#[clippy::msrv = "1.89"]
#[path = "../../samples/solutions/bishop_directions.rs"]
mod bishop_directions;
#[allow(dead_code, reason = "its `main`")]
#[clippy::msrv = "1.89"]
#[path = "../../samples/solutions/bishop_sweep.rs"]
mod bishop_sweep;
#[allow(dead_code, reason = "its `main`")]
#[clippy::msrv = "1.89"]
#[path = "../../samples/solutions/wizard.rs"]
mod wizard;

use bishop2::cli::case::TestCase;
use bishop2::header::{Piece, Square};

pub fn solve_bishop_by_direction(case: &TestCase) -> Option<u32> {
    bishop_directions::find_min_moves(&case.rows, case.start, case.goal)
}

/// The rules of both puzzles: returns the cost of one move, or `None` if it is illegal.
pub fn get_move_cost(case: &TestCase, from: Square, to: Square) -> Option<u32> {
    let (row_delta, column_delta) =
        (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize);
    match case.piece {
        _ if from == to || !case.is_open(to) => None,
        Piece::Bishop => {
            let is_clear = |distance| {
                case.get_open_neighbour(
                    from,
                    (distance * row_delta.signum(), distance * column_delta.signum()),
                )
                .is_some()
            };
            (row_delta.abs() == column_delta.abs() && (1..row_delta.abs()).all(is_clear))
                .then_some(1)
        }
        Piece::Wizard if row_delta.abs() + column_delta.abs() == 1 => Some(0),
        Piece::Wizard => (row_delta.abs() <= 2 && column_delta.abs() <= 2).then_some(1),
    }
}

/// Bellman-Ford over every pair of open squares.
pub fn solve_by_brute_force(case: &TestCase) -> Option<u32> {
    let squares: Vec<Square> = case.iter_open_squares().collect();
    let mut costs: Vec<_> =
        squares.iter().map(|&square| (square == case.start).then_some(0)).collect();
    let mut has_improved = true;
    while has_improved {
        has_improved = false;
        for (index, &from) in squares.iter().enumerate() {
            let Some(source_cost) = costs[index] else { continue };
            for (&to, best_cost) in squares.iter().zip(&mut costs) {
                let Some(cost) = get_move_cost(case, from, to) else { continue };
                if best_cost.is_none_or(|best_cost| source_cost + cost < best_cost) {
                    (*best_cost, has_improved) = (Some(source_cost + cost), true);
                }
            }
        }
    }
    costs[squares.iter().position(|&square| square == case.goal)?]
}

/// Solves `case` with the faster reference solution for its piece.
pub fn solve_with_reference(case: &TestCase) -> Option<u32> {
    compute_reference_costs(case, case.start, Some(case.goal)).get_cost(case.goal)
}

/// Returns the cost of every square from `start`. If `goal` is set, only its cost is sure to be
/// final.
pub fn compute_reference_costs(
    case: &TestCase,
    start: Square,
    goal: Option<Square>,
) -> ReferenceCosts {
    // In 1-based coordinates this is in the border, which no search reaches.
    const UNREACHABLE_SQUARE: Square = (0, 0);

    let to_one_based = |(row, column): Square| (row + 1, column + 1);
    let (start, goal) = (to_one_based(start), goal.map_or(UNREACHABLE_SQUARE, to_one_based));
    let (table, get_index, unreached): (_, fn(_, _) -> _, _) = match case.piece {
        Piece::Bishop => {
            use bishop_sweep::{UNREACHED, compute_costs, get_index};
            (compute_costs(&case.rows, start, goal), get_index, UNREACHED)
        }
        Piece::Wizard => {
            use wizard::{UNREACHED, compute_costs, get_index};
            (compute_costs(&case.rows, start, goal), get_index, UNREACHED)
        }
    };
    let (height, width) = case.get_size();
    let get_cost = |square| {
        let cost = table[get_index(width, to_one_based(square))];
        (case.is_open(square) && cost != unreached).then_some(cost)
    };
    ReferenceCosts(
        (0..height).map(|row| (0..width).map(|column| get_cost((row, column))).collect()).collect(),
    )
}

pub struct ReferenceCosts(Vec<Vec<Option<u32>>>);

impl ReferenceCosts {
    /// Returns `None` if the square is blocked or unreachable.
    pub fn get_cost(&self, (row, column): Square) -> Option<u32> {
        self.0[row][column]
    }
}
