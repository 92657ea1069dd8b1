//! Buggy solutions: one small 0-1 BFS, with switches for the bugs that contestants write.

use bishop2::cli::case::{
    DIAGONAL_OFFSETS, ORTHOGONAL_OFFSETS, Offset, TestCase, add_wrapping_offset,
    iter_offsets_within,
};
use bishop2::header::{Piece, Square};
use std::collections::VecDeque;
use strum::{EnumIter, IntoEnumIterator};

#[derive(Clone, Copy, Debug, PartialEq, EnumIter)]
pub enum Bug {
    // Either puzzle.
    SwapsRowsAndColumns,
    UsesZeroBasedEndpoints,
    SkipsFirstRow,
    SkipsFirstColumn,
    SkipsLastRow,
    SkipsLastColumn,
    NeverMovesFromFirstRow,
    WrapsAcrossRows,
    WrapsNegativeRow,
    IgnoresWalls,
    OmitsMove(Offset),
    StoresCostInU8,
    NeverPrintsMinusOne,
    ChargesEveryStep,
    MarksVisitedOnPush,
    TestsGoalOnPush,
    AlwaysPushesBack,
    AlwaysPushesFront,
    // The bishop.
    SkipsFirstRowOnTurn,
    SkipsFirstRowInSlide,
    SweepStopsAtAnyVisited,
    SweepIsOffByOne,
    SweepPushesFront,
    JumpsPawns,
    SharesCostAcrossDirections,
    CountsTurns,
    SkipsGoalTestOnFirstStep,
    AssumesSameColourIsReachable,
    SkipsGoalTestGoingUpLeft,
    SeedsDirectionsAndMarksOnPush,
    SeedsDirectionsAndTestsGoalOnPush,
    // The wizard.
    SwapsHeightAndWidth,
    WarpsWithRadiusOne,
    WarpsWithRadiusThree,
    WalksDiagonally,
    WarpsOnlyFromDeadEnds,
    WarpsOnlyFromCorners,
    IgnoresRightSideBeforeWarp,
    WarpsOnFirstWallContact,
}

use Bug::*;

impl Bug {
    /// A bug that is not listed here applies to both puzzles, and is tested in both.
    fn applies_to(self, piece: Piece) -> bool {
        match self {
            SkipsFirstRowOnTurn
            | SkipsFirstRowInSlide
            | SweepStopsAtAnyVisited
            | SweepIsOffByOne
            | SweepPushesFront
            | JumpsPawns
            | SharesCostAcrossDirections
            | CountsTurns
            | SkipsGoalTestOnFirstStep
            | SkipsGoalTestGoingUpLeft
            | SeedsDirectionsAndMarksOnPush
            | SeedsDirectionsAndTestsGoalOnPush
            | AssumesSameColourIsReachable => piece == Piece::Bishop,
            SwapsHeightAndWidth
            | WarpsWithRadiusOne
            | WarpsWithRadiusThree
            | WalksDiagonally
            | WarpsOnlyFromDeadEnds
            | WarpsOnlyFromCorners
            | IgnoresRightSideBeforeWarp
            | WarpsOnFirstWallContact => piece == Piece::Wizard,
            _ => true,
        }
    }
}

/// Lists the bishop's directions, or the wizard's steps and warps.
pub fn list_moves(piece: Piece) -> Vec<Offset> {
    match piece {
        Piece::Bishop => DIAGONAL_OFFSETS.to_vec(),
        Piece::Wizard => iter_offsets_within(2).collect(),
    }
}

pub fn list_bugs(piece: Piece) -> Vec<Bug> {
    let expand_bug = |bug| match bug {
        OmitsMove(_) => list_moves(piece).into_iter().map(OmitsMove).collect(),
        _ => vec![bug],
    };
    Bug::iter().filter(|bug| bug.applies_to(piece)).flat_map(expand_bug).collect()
}

/// One variant of the solution.
#[derive(Clone, Copy, Debug)]
pub struct Solution {
    pub bug: Option<Bug>,
    /// If set, the code for every other move is correct.
    pub affected_move: Option<Offset>,
    /// Whether an edge is a whole bishop's move, instead of one square.
    pub uses_sweep: bool,
    /// The order in which it tries the four directions.
    pub order: [usize; 4],
}

impl Solution {
    pub const CORRECT: Self =
        Self { bug: None, affected_move: None, uses_sweep: false, order: [0, 1, 2, 3] };

    pub fn with_bug(bug: Bug) -> Self {
        let uses_sweep =
            matches!(bug, SweepStopsAtAnyVisited | SweepIsOffByOne | SweepPushesFront | JumpsPawns);
        Self { bug: Some(bug), uses_sweep, ..Self::CORRECT }
    }

    /// Returns the bug in the code for the move by `offset`.
    fn get_move_bug(self, offset: Offset) -> Option<Bug> {
        match self.bug? {
            _ if self.affected_move.is_some_and(|affected| affected != offset) => None,
            SeedsDirectionsAndMarksOnPush => Some(MarksVisitedOnPush),
            SeedsDirectionsAndTestsGoalOnPush => Some(TestsGoalOnPush),
            SweepPushesFront => Some(AlwaysPushesFront),
            bug => Some(bug),
        }
    }
}

/// A square, and the bishop's direction if the search tracks that.
type State = (Square, Option<Offset>);

/// One for each direction, and one for no direction.
const STATES_PER_SQUARE: usize = 5;

struct Move {
    to: State,
    /// For the bishop, this is the direction.
    offset: Offset,
    is_free: bool,
}

struct Solver<'a> {
    case: &'a TestCase,
    solution: Solution,
    /// The row length of `costs`, which includes the endpoints that a bug puts out of bounds.
    stride: usize,
    costs: Vec<Option<u32>>,
    touched_walls: Vec<Square>,
}

/// Returns the answer that `solution` prints.
pub fn solve_case(case: &TestCase, solution: Solution) -> Option<u32> {
    let [start, goal] = [case.start, case.goal].map(|(row, column)| match solution.bug {
        Some(SwapsRowsAndColumns) => (column, row),
        Some(UsesZeroBasedEndpoints) => (row + 1, column + 1),
        _ => (row, column),
    });
    let (height, width) = case.get_size();
    let stride = width.max(start.1 + 1);
    let costs = vec![None; STATES_PER_SQUARE * stride * height.max(start.0 + 1)];
    let solver = Solver { case, solution, stride, costs, touched_walls: Vec::new() };
    let is_same_colour = (start.0 + start.1 + goal.0 + goal.1) % 2 == 0;
    match (solution.bug, solver.run_search(start, goal)) {
        (Some(StoresCostInU8), Some(cost)) => Some(cost % 256),
        (Some(CountsTurns), Some(cost)) => Some(cost - 1),
        (Some(NeverPrintsMinusOne), None) => Some(u32::MAX),
        (Some(AssumesSameColourIsReachable), None) if is_same_colour => Some(u32::MAX),
        (_, answer) => answer,
    }
}

impl Solver<'_> {
    fn run_search(mut self, start: Square, goal: Square) -> Option<u32> {
        let solution = self.solution;
        let mut queue = match solution.bug {
            Some(SeedsDirectionsAndMarksOnPush | SeedsDirectionsAndTestsGoalOnPush) => {
                solution.order.map(|index| ((start, Some(DIAGONAL_OFFSETS[index])), 1)).into()
            }
            _ => VecDeque::from([((start, None), 0)]),
        };
        queue.iter().for_each(|&(state, cost)| self.set_cost(state, cost));
        while let Some((state @ (square, direction), cost)) = queue.pop_front() {
            let skips_goal_test = match direction.and_then(|offset| solution.get_move_bug(offset)) {
                Some(SkipsGoalTestOnFirstStep) => true,
                Some(SkipsGoalTestGoingUpLeft) => direction == Some((-1, -1)),
                _ => false,
            };
            if Some(cost) > self.get_cost(state) {
                continue;
            } else if square == goal && !skips_goal_test {
                return Some(cost);
            }
            let moves = match self.case.piece {
                Piece::Wizard => self.list_wizard_moves(square),
                Piece::Bishop if solution.uses_sweep => self.list_sweeps(square, cost),
                Piece::Bishop => self.list_bishop_steps(square, direction),
            };
            for Move { to, offset, is_free } in moves {
                let bug = solution.get_move_bug(offset);
                let is_free = is_free && bug != Some(ChargesEveryStep);
                let cost = cost + u32::from(!is_free);
                let tests_goal = bug == Some(TestsGoalOnPush)
                    || (bug == Some(SkipsGoalTestOnFirstStep) && square != start);
                let marks_on_push = solution.uses_sweep || bug == Some(MarksVisitedOnPush);
                let is_final = |known_cost| marks_on_push || known_cost <= cost;
                if self.get_cost(to).is_some_and(is_final) {
                    continue;
                } else if to.0 == goal && tests_goal {
                    return Some(cost);
                }
                self.set_cost(to, cost);
                if bug == Some(AlwaysPushesFront) || (is_free && bug != Some(AlwaysPushesBack)) {
                    queue.push_front((to, cost));
                } else {
                    queue.push_back((to, cost));
                }
            }
        }
        None
    }

    fn get_index(&self, ((row, column), direction): State) -> usize {
        let direction = direction.filter(|_| self.solution.bug != Some(SharesCostAcrossDirections));
        let position = DIAGONAL_OFFSETS.iter().position(|&offset| Some(offset) == direction);
        STATES_PER_SQUARE * (row * self.stride + column) + position.unwrap_or(4)
    }

    fn get_cost(&self, state: State) -> Option<u32> {
        self.costs[self.get_index(state)]
    }

    fn set_cost(&mut self, state: State, cost: u32) {
        let index = self.get_index(state);
        self.costs[index] = Some(cost);
    }

    /// Lists moves of one square. Continuing in `direction` is free.
    fn list_bishop_steps(&self, square: Square, direction: Option<Offset>) -> Vec<Move> {
        let get_move = |offset| {
            let (to, is_free) = (self.try_step(square, offset)?, direction == Some(offset));
            let edge_bug = if is_free { SkipsFirstRowInSlide } else { SkipsFirstRowOnTurn };
            let is_skipped = to.0 == 0 && self.solution.get_move_bug(offset) == Some(edge_bug);
            (!is_skipped).then_some(Move { to: (to, Some(offset)), offset, is_free })
        };
        self.solution.order.iter().filter_map(|&index| get_move(DIAGONAL_OFFSETS[index])).collect()
    }

    /// Lists whole moves from `square`, whose cost is `cost`.
    fn list_sweeps(&self, square: Square, cost: u32) -> Vec<Move> {
        let mut moves = Vec::new();
        for offset in self.solution.order.map(|index| DIAGONAL_OFFSETS[index]) {
            let bug = self.solution.get_move_bug(offset);
            let max_length = self.case.get_size().0 - 1 - usize::from(bug == Some(SweepIsOffByOne));
            let mut current = square;
            for _ in 0..max_length {
                current = add_wrapping_offset(current, offset);
                let to = (current, None);
                let is_pruned =
                    |known_cost| known_cost <= cost || bug == Some(SweepStopsAtAnyVisited);
                match self.case.is_open(current) {
                    false if bug == Some(JumpsPawns) => {}
                    false => break,
                    true if self.get_cost(to).is_some_and(is_pruned) => break,
                    true => moves.push(Move { to, offset, is_free: false }),
                }
            }
        }
        moves
    }

    fn list_wizard_moves(&mut self, square: Square) -> Vec<Move> {
        let solution = self.solution;
        let is_blocked = |offset| self.case.get_open_neighbour(square, offset).is_none();
        let is_unvisited = |offset| {
            let neighbour = self.case.get_open_neighbour(square, offset);
            neighbour.is_some_and(|neighbour| self.get_cost((neighbour, None)).is_none())
        };
        let can_warp = match solution.bug {
            Some(WarpsOnlyFromDeadEnds) => !ORTHOGONAL_OFFSETS.into_iter().any(is_unvisited),
            // A corner has two or more blocked sides.
            Some(WarpsOnlyFromCorners) => {
                ORTHOGONAL_OFFSETS.into_iter().filter(|&offset| is_blocked(offset)).count() >= 2
            }
            Some(IgnoresRightSideBeforeWarp) => {
                [(-1, 0), (1, 0), (0, -1)].into_iter().any(is_blocked)
            }
            Some(WarpsOnFirstWallContact) => self.touches_new_wall(square),
            _ => true,
        };
        let is_in_range = |&(rows, columns): &Offset| {
            let radius = match solution.get_move_bug((rows, columns)) {
                Some(WarpsWithRadiusOne) => 1,
                Some(WarpsWithRadiusThree) => 3,
                _ => 2,
            };
            can_warp && rows.abs().max(columns.abs()) <= radius
        };
        let is_walked = |&offset: &Offset| solution.get_move_bug(offset) == Some(WalksDiagonally);
        let steps = solution.order.map(|index| ORTHOGONAL_OFFSETS[index]).into_iter();
        let steps = steps.chain(DIAGONAL_OFFSETS.into_iter().filter(is_walked));
        let get_move = |offset, is_free| {
            Some(Move { to: (self.try_step(square, offset)?, None), offset, is_free })
        };
        let warps = iter_offsets_within(3).filter(is_in_range);
        let warps = warps.filter_map(|offset| get_move(offset, false));
        steps.filter_map(|offset| get_move(offset, true)).chain(warps).collect()
    }

    fn touches_new_wall(&mut self, square: Square) -> bool {
        let walls: Vec<Square> = ORTHOGONAL_OFFSETS
            .iter()
            .filter_map(|&offset| self.case.get_blocked_neighbour(square, offset))
            .collect();
        let is_new = walls.iter().any(|wall| !self.touched_walls.contains(wall));
        self.touched_walls.extend(walls);
        is_new
    }

    /// Returns `from + offset`, if the solution allows that move.
    fn try_step(&self, from: Square, offset @ (rows, columns): Offset) -> Option<Square> {
        let (height, width) = self.case.get_size();
        let bug = self.solution.get_move_bug(offset);
        let to @ (row, column) = match bug {
            Some(WrapsAcrossRows) => {
                let index = from.0 * width + from.1;
                let index = index.checked_add_signed(rows * width as isize + columns)?;
                (index / width, index % width)
            }
            // As in Python, where index -1 is the last row.
            Some(WrapsNegativeRow) if from.0.checked_add_signed(rows).is_none() => {
                add_wrapping_offset((from.0 + height, from.1), offset)
            }
            _ => self.case.get_neighbour(from, offset)?,
        };
        let is_allowed = match bug {
            Some(IgnoresWalls) => return Some(to),
            Some(OmitsMove(omitted)) => omitted != offset,
            Some(SkipsFirstRow) => row > 0,
            Some(SkipsFirstColumn) => column > 0,
            Some(SkipsLastRow) => row + 1 < height,
            Some(SkipsLastColumn) => column + 1 < width,
            Some(NeverMovesFromFirstRow) => from.0 > 0,
            Some(SwapsHeightAndWidth) => row < width && column < height,
            _ => true,
        };
        (is_allowed && self.case.is_open(to)).then_some(to)
    }
}
