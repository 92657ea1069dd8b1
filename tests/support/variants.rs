//! The closure of the planted bugs: each in every orientation, for every move that it concerns.

use super::bugs::Bug::{self, *};
use super::bugs::{Solution, list_moves, solve_case};
use bishop2::cli::case::{Offset, TestCase, iter_offsets_within};
use bishop2::cli::generators::patterns::{mirror_case, transpose_case};
use bishop2::header::Piece;

/// The rotations and reflections of a board.
pub const SYMMETRY_COUNT: usize = 8;

/// A solution that transforms its input by `symmetry` first. That preserves the correct answer,
/// and moves the bug to another edge or direction.
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    pub solution: Solution,
    pub symmetry: usize,
}

impl Variant {
    pub fn solve_case(self, case: &TestCase) -> Option<u32> {
        solve_case(&transform_case(case, self.symmetry), self.solution)
    }
}

/// Applies `symmetry` reflections. Alternating these two generates all eight symmetries.
fn transform_case(case: &TestCase, symmetry: usize) -> TestCase {
    let reflections = [transpose_case, mirror_case].into_iter().cycle().take(symmetry);
    reflections.fold(case.clone(), |case, reflect| reflect(&case))
}

/// Yields the 24 orders in which a solution can try four directions.
pub fn iter_direction_orders() -> impl Iterator<Item = [usize; 4]> {
    let orders = (0..256).map(|code| [code / 64, code / 16 % 4, code / 4 % 4, code % 4]);
    orders.filter(|order| (0..4).all(|direction| order.contains(&direction)))
}

/// The other bugs change the graph but search it correctly, so the order cannot matter.
fn depends_on_order(bug: Bug) -> bool {
    matches!(
        bug,
        MarksVisitedOnPush
            | TestsGoalOnPush
            | AlwaysPushesBack
            | AlwaysPushesFront
            | SweepStopsAtAnyVisited
            | SweepPushesFront
            | SharesCostAcrossDirections
            | SkipsGoalTestOnFirstStep
            | SeedsDirectionsAndMarksOnPush
            | SeedsDirectionsAndTestsGoalOnPush
            | WarpsOnlyFromDeadEnds
            | WarpsOnFirstWallContact
    )
}

/// Lists the moves to which `bug` can be confined, and still change an answer.
pub fn list_affected_moves(piece: Piece, bug: Bug) -> Vec<Offset> {
    let is_affected = |&(rows, columns): &Offset| {
        let is_step = rows.abs() + columns.abs() == 1;
        let radius = rows.abs().max(columns.abs());
        match bug {
            // The moves that end on the edge or run along it, then those that start on it.
            SkipsFirstRow | SkipsFirstRowOnTurn | SkipsFirstRowInSlide => rows <= 0,
            NeverMovesFromFirstRow => rows >= 0,
            // The moves that can cross the edge.
            WrapsAcrossRows => columns != 0,
            WrapsNegativeRow => rows < 0,
            // The moves that can be free.
            ChargesEveryStep | MarksVisitedOnPush | AlwaysPushesBack => {
                piece == Piece::Bishop || is_step
            }
            // Harmless on a step. A loop pushes all the warps, so they share these bugs.
            TestsGoalOnPush | AlwaysPushesFront => piece == Piece::Bishop,
            WalksDiagonally => radius == 1 && !is_step,
            IgnoresWalls
            | SwapsHeightAndWidth
            | SweepStopsAtAnyVisited
            | SweepPushesFront
            | SweepIsOffByOne
            | JumpsPawns
            | SkipsGoalTestOnFirstStep
            | SeedsDirectionsAndMarksOnPush
            | SeedsDirectionsAndTestsGoalOnPush => true,
            // These concern no move, or are symmetric copies of a bug above.
            _ => false,
        }
    };
    let moves = list_moves(piece);
    match bug {
        WarpsWithRadiusThree => {
            iter_offsets_within(3).filter(|warp| !moves.contains(warp)).collect()
        }
        _ => moves.into_iter().filter(is_affected).collect(),
    }
}

/// Lists `bug` on all moves and on each one, in each order of directions and each symmetry.
pub fn list_variants(piece: Piece, bug: Bug) -> Vec<Variant> {
    let order_count = if depends_on_order(bug) { usize::MAX } else { 1 };
    let single_moves = list_affected_moves(piece, bug).into_iter().map(Some);
    let mut variants = Vec::new();
    for affected_move in single_moves.chain([None]) {
        for symmetry in 0..SYMMETRY_COUNT {
            for order in iter_direction_orders().take(order_count) {
                let solution = Solution { affected_move, order, ..Solution::with_bug(bug) };
                variants.push(Variant { solution, symmetry });
            }
        }
    }
    variants
}
