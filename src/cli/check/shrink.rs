//! Test case reduction: finds a smaller case that still fails.
//!
//! First both endpoints move inward along the shortest route. Then three reductions repeat: crop an
//! edge, block squares, and move an endpoint. Each keeps the case valid, and lowers its area or its
//! count of open squares, so the loop terminates. Each tries large steps first, as in delta
//! debugging, because a large case leaves time for only a few runs.

use crate::cli::case::TestCase;
use crate::cli::route::{find_shortest_route, isolate_route};
use crate::header::{Piece, Square, get_colour};
use std::iter::successors;

/// With more open squares, trying every reduction on every square takes too long.
const MAX_EXHAUSTIVE_SQUARES: usize = 64;
/// Above that size, shrinking stops after this many runs without a 10% reduction. A bug that needs
/// a large board, such as deep recursion, could otherwise take thousands.
const MAX_STALLED_ITERATIONS: usize = 60;

/// Returns the smallest case for which `is_failing` returned `true`. An error ends the search.
pub fn shrink_case<E>(
    case: TestCase,
    mut is_failing: impl FnMut(&TestCase) -> Result<bool, E>,
) -> TestCase {
    let mut shrinker = Shrinker {
        checkpoint: measure_case(&case),
        case,
        is_failing: |case: &TestCase| is_failing(case).map_err(|_| ShrinkStopped),
        stalled_iterations: 0,
    };
    let (Ok(()) | Err(ShrinkStopped)) = shrinker.reduce_to_fixed_point();
    shrinker.case
}

/// Binary search: returns a value in `passing + 1..=failing` that fails where `value - 1` passes.
pub fn find_failure_threshold<E>(
    mut passing: usize,
    mut failing: usize,
    mut is_passing: impl FnMut(usize) -> Result<bool, E>,
) -> Result<usize, E> {
    while failing - passing > 1 {
        let middle = passing.midpoint(failing);
        if is_passing(middle)? {
            passing = middle;
        } else {
            failing = middle;
        }
    }
    Ok(failing)
}

/// `is_failing` returned an error, or `MAX_STALLED_ITERATIONS` was reached.
struct ShrinkStopped;

struct Shrinker<F> {
    /// The smallest failing case so far.
    case: TestCase,
    is_failing: F,
    /// The size after the last 10% reduction.
    checkpoint: CaseSize,
    stalled_iterations: usize,
}

impl<F: FnMut(&TestCase) -> Result<bool, ShrinkStopped>> Shrinker<F> {
    fn reduce_to_fixed_point(&mut self) -> Result<(), ShrinkStopped> {
        self.shorten_route()?;
        self.stalled_iterations = 0;
        loop {
            let previous = self.case.clone();
            self.crop_edges()?;
            self.block_squares()?;
            self.move_endpoints()?;
            if self.case == previous {
                return Ok(());
            }
        }
    }

    /// Keeps `candidate` if it still fails, and returns whether it did.
    fn try_candidate(&mut self, candidate: Option<TestCase>) -> Result<bool, ShrinkStopped> {
        let Some(candidate) = candidate else { return Ok(false) };
        if self.stalled_iterations >= MAX_STALLED_ITERATIONS
            && self.case.iter_open_squares().count() > MAX_EXHAUSTIVE_SQUARES
        {
            return Err(ShrinkStopped);
        }
        self.stalled_iterations += 1;
        let is_failing = (self.is_failing)(&candidate)?;
        if is_failing {
            let size = measure_case(&candidate);
            if size.iter().zip(self.checkpoint).any(|(&new, old)| 10 * new <= 9 * old) {
                self.checkpoint = size;
                self.stalled_iterations = 0;
            }
            self.case = candidate;
        }
        Ok(is_failing)
    }

    /// Binary search for the shortest failing prefix of the route, then for the shortest failing
    /// suffix of that prefix. Then blocks all else.
    fn shorten_route(&mut self) -> Result<(), ShrinkStopped> {
        let route = find_shortest_route(&self.case);
        let Some(last) = route.len().checked_sub(1) else { return Ok(()) };
        let mut passes_between = |start: usize, goal: usize| {
            let candidate = self.case.clone().place_endpoints(route[start], route[goal]);
            Ok(!self.try_candidate(Some(candidate))?)
        };
        let goal = find_failure_threshold(0, last, |goal| passes_between(0, goal))?;
        let length = find_failure_threshold(0, goal, |length| passes_between(goal - length, goal))?;
        let isolated = isolate_route(&self.case, &route[goal - length..=goal]);
        self.try_candidate((isolated != self.case).then_some(isolated))?;
        Ok(())
    }

    fn crop_edges(&mut self) -> Result<(), ShrinkStopped> {
        for depth in iter_halvings(self.case.get_longer_side() / 2) {
            for unit_margins in get_unit_margins(self.case.piece) {
                let margins = unit_margins.map(|unit| unit * depth);
                while self.try_candidate(crop_case(&self.case, margins))? {}
            }
        }
        Ok(())
    }

    /// Tries all the squares at once, then each half, each quarter, and so on.
    fn block_squares(&mut self) -> Result<(), ShrinkStopped> {
        // The bishop's other colour seldom matters, but it would be mixed into every chunk.
        if self.case.piece == Piece::Bishop {
            let mut other_colour = list_blockable_squares(&self.case);
            other_colour.retain(|&square| get_colour(square) != get_colour(self.case.start));
            self.try_candidate(add_walls(self.case.clone(), &other_colour))?;
        }
        for chunk_length in iter_halvings(list_blockable_squares(&self.case).len()) {
            for squares in list_blockable_squares(&self.case).chunks(chunk_length) {
                self.try_candidate(add_walls(self.case.clone(), squares))?;
            }
        }
        Ok(())
    }

    /// Moves an endpoint to an open square, and blocks its previous square.
    fn move_endpoints(&mut self) -> Result<(), ShrinkStopped> {
        let squares = list_blockable_squares(&self.case);
        let stride = squares.len().div_ceil(MAX_EXHAUSTIVE_SQUARES).max(1);
        for &square in squares.iter().step_by(stride) {
            let TestCase { start, goal, .. } = self.case;
            for (previous, endpoints) in [(start, (square, goal)), (goal, (start, square))] {
                let moved = self.case.clone().place_endpoints(endpoints.0, endpoints.1);
                if self.try_candidate(add_walls(moved, &[previous]))? {
                    break;
                }
            }
        }
        Ok(())
    }
}

/// The area, and the count of open squares.
type CaseSize = [usize; 2];

fn measure_case(case: &TestCase) -> CaseSize {
    [case.get_area(), case.iter_open_squares().count()]
}

/// Yields `first`, then its half rounded up, and so on down to 1.
fn iter_halvings(first: usize) -> impl Iterator<Item = usize> {
    successors((first > 0).then_some(first), |&value| (value > 1).then(|| value.div_ceil(2)))
}

/// Top, bottom, left and right.
type Margins = [usize; 4];

/// The bishop's board loses two edges at once, so that it stays square.
fn get_unit_margins(piece: Piece) -> [Margins; 4] {
    match piece {
        Piece::Bishop => [[0, 1, 0, 1], [1, 0, 1, 0], [0, 1, 1, 0], [1, 0, 0, 1]],
        Piece::Wizard => [[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 0]],
    }
}

/// Removes the margins, and clamps the endpoints. Returns `None` if the result is invalid.
fn crop_case(case: &TestCase, [top, bottom, left, right]: Margins) -> Option<TestCase> {
    let last_row = case.get_size().0.checked_sub(top + bottom + 1)?;
    let last_column = case.get_size().1.checked_sub(left + right + 1)?;
    let clamp_endpoint = |endpoint: Square| {
        let row = endpoint.0.saturating_sub(top).min(last_row);
        let column = endpoint.1.saturating_sub(left).min(last_column);
        // A change of colour would make the bishop's goal unreachable.
        let has_changed_colour = get_colour((row + top, column + left)) != get_colour(endpoint);
        if case.piece == Piece::Bishop && has_changed_colour {
            (row, column.abs_diff(1).min(last_column))
        } else {
            (row, column)
        }
    };
    let (start, goal) = (clamp_endpoint(case.start), clamp_endpoint(case.goal));
    let size = (last_row + 1, last_column + 1);
    let is_open = |row, column| case.is_open((row + top, column + left));
    (start != goal).then(|| TestCase::new(case.piece, size, is_open).place_endpoints(start, goal))
}

/// Returns the open squares except the endpoints.
fn list_blockable_squares(case: &TestCase) -> Vec<Square> {
    case.iter_open_squares().filter(|&square| square != case.start && square != case.goal).collect()
}

/// Returns `None` if `squares` is empty.
fn add_walls(mut case: TestCase, squares: &[Square]) -> Option<TestCase> {
    squares.iter().for_each(|&square| case.set_symbol(square, b'#'));
    (!squares.is_empty()).then_some(case)
}
