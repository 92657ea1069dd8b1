//! Buggy solutions: one small 0-1 BFS, with switches for the bugs that contestants write.

use bishop2::cli::case::{
    DIAGONAL_OFFSETS, ORTHOGONAL_OFFSETS, Offset, TestCase, iter_offsets_within,
};
use bishop2::header::{Piece, Square};
use std::collections::{HashMap, VecDeque};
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
    WrapsAcrossRows,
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
    SweepStopsAtAnyVisited,
    SweepIsOffByOne,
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
    WarpsOnFirstWallContact,
}

use Bug::*;

impl Bug {
    /// A bug that is not listed here applies to both puzzles, and is tested in both.
    fn applies_to(self, piece: Piece) -> bool {
        match self {
            SweepStopsAtAnyVisited
            | SweepIsOffByOne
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
            | WarpsOnFirstWallContact => piece == Piece::Wizard,
            _ => true,
        }
    }
}

pub fn list_bugs(piece: Piece) -> Vec<Bug> {
    let offsets = if piece == Piece::Bishop {
        DIAGONAL_OFFSETS.to_vec()
    } else {
        iter_offsets_within(2).collect()
    };
    let list_variants = |bug| match bug {
        OmitsMove(_) => offsets.iter().copied().map(OmitsMove).collect(),
        _ => vec![bug],
    };
    Bug::iter().filter(|bug| bug.applies_to(piece)).flat_map(list_variants).collect()
}

/// One variant of the solution.
#[derive(Clone, Copy, Debug)]
pub struct Solution {
    pub bug: Option<Bug>,
    /// Whether an edge is a whole bishop's move, instead of one square.
    pub uses_sweep: bool,
    pub order: [usize; 4],
}

impl Solution {
    pub fn with_bug(bug: Bug, order: [usize; 4]) -> Self {
        let uses_sweep = matches!(bug, SweepStopsAtAnyVisited | SweepIsOffByOne | JumpsPawns);
        Self { bug: Some(bug), uses_sweep, order }
    }

    fn has_bug(self, bug: Bug) -> bool {
        match self.bug {
            Some(SeedsDirectionsAndMarksOnPush) => bug == MarksVisitedOnPush,
            Some(SeedsDirectionsAndTestsGoalOnPush) => bug == TestsGoalOnPush,
            own_bug => own_bug == Some(bug),
        }
    }
}

/// Yields the 24 orders in which a solution can try four directions. Some bugs depend on the order.
pub fn iter_direction_orders() -> impl Iterator<Item = [usize; 4]> {
    let orders = (0..256).map(|code| [code / 64, code / 16 % 4, code / 4 % 4, code % 4]);
    orders.filter(|order| (0..4).all(|direction| order.contains(&direction)))
}

/// A square, and the bishop's direction if the search tracks that.
type State = (Square, Option<Offset>);

struct Solver<'a> {
    case: &'a TestCase,
    solution: Solution,
    costs: HashMap<State, u32>,
    touched_walls: Vec<Square>,
}

/// Returns the answer that `solution` prints.
pub fn solve_case(case: &TestCase, solution: Solution) -> Option<u32> {
    let [start, goal] = [case.start, case.goal].map(|(row, column)| match solution.bug {
        Some(SwapsRowsAndColumns) => (column, row),
        Some(UsesZeroBasedEndpoints) => (row + 1, column + 1),
        _ => (row, column),
    });
    let solver = Solver { case, solution, costs: HashMap::new(), touched_walls: Vec::new() };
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
        let get_key = |(square, direction): State| {
            (square, direction.filter(|_| !solution.has_bug(SharesCostAcrossDirections)))
        };
        let mut queue = match solution.bug {
            Some(SeedsDirectionsAndMarksOnPush | SeedsDirectionsAndTestsGoalOnPush) => {
                solution.order.map(|index| ((start, Some(DIAGONAL_OFFSETS[index])), 1)).into()
            }
            _ => VecDeque::from([((start, None), 0)]),
        };
        self.costs.extend(queue.iter().copied());
        while let Some((state @ (square, direction), cost)) = queue.pop_front() {
            let skips_goal_test = solution.has_bug(SkipsGoalTestOnFirstStep)
                || (solution.has_bug(SkipsGoalTestGoingUpLeft) && direction == Some((-1, -1)));
            if cost > self.costs[&get_key(state)] {
                continue;
            } else if square == goal && !skips_goal_test {
                return Some(cost);
            }
            let moves = match self.case.piece {
                Piece::Wizard => self.list_wizard_moves(square),
                Piece::Bishop if solution.uses_sweep => self.list_sweeps(square),
                Piece::Bishop => self.list_bishop_steps(square, direction),
            };
            for (to, is_free) in moves {
                let is_free = is_free && !solution.has_bug(ChargesEveryStep);
                let cost = cost + u32::from(!is_free);
                let tests_goal = solution.has_bug(TestsGoalOnPush)
                    || (solution.has_bug(SkipsGoalTestOnFirstStep) && square != start);
                let known_cost = self.costs.get(&get_key(to));
                if known_cost.is_some_and(|&known_cost| {
                    known_cost <= cost || solution.has_bug(MarksVisitedOnPush)
                }) {
                    continue;
                } else if to.0 == goal && tests_goal {
                    return Some(cost);
                }
                self.costs.insert(get_key(to), cost);
                if solution.has_bug(AlwaysPushesFront)
                    || (is_free && !solution.has_bug(AlwaysPushesBack))
                {
                    queue.push_front((to, cost));
                } else {
                    queue.push_back((to, cost));
                }
            }
        }
        None
    }

    /// Lists moves of one square. Continuing in `direction` is free.
    fn list_bishop_steps(&self, square: Square, direction: Option<Offset>) -> Vec<(State, bool)> {
        let get_move = |offset| {
            Some(((self.try_step(square, offset)?, Some(offset)), direction == Some(offset)))
        };
        self.solution.order.iter().filter_map(|&index| get_move(DIAGONAL_OFFSETS[index])).collect()
    }

    /// Lists whole moves.
    fn list_sweeps(&self, square: Square) -> Vec<(State, bool)> {
        let max_length = self.case.get_size().0 as isize
            - if self.solution.has_bug(SweepIsOffByOne) { 2 } else { 1 };
        let is_visited = |to: Square| self.costs.contains_key(&(to, None));
        let iter_ray = |(row_delta, column_delta): Offset| {
            let ray = (1..=max_length).map(move |distance| {
                self.try_step(square, (distance * row_delta, distance * column_delta))
            });
            ray.take_while(move |to| match self.solution.bug {
                Some(JumpsPawns) => true,
                Some(SweepStopsAtAnyVisited) => to.is_some_and(|to| !is_visited(to)),
                _ => to.is_some(),
            })
        };
        self.solution
            .order
            .iter()
            .flat_map(|&index| iter_ray(DIAGONAL_OFFSETS[index]))
            .flatten()
            .map(|to| ((to, None), false))
            .collect()
    }

    fn list_wizard_moves(&mut self, square: Square) -> Vec<(State, bool)> {
        let mut offsets = self.solution.order.map(|index| ORTHOGONAL_OFFSETS[index]).to_vec();
        offsets.extend(DIAGONAL_OFFSETS.iter().filter(|_| self.solution.has_bug(WalksDiagonally)));
        let walks: Vec<Square> =
            offsets.iter().filter_map(|&offset| self.try_step(square, offset)).collect();
        let solution = self.solution;
        let radius = match solution.bug {
            Some(WarpsWithRadiusOne) => 1,
            Some(WarpsWithRadiusThree) => 3,
            Some(WarpsOnlyFromDeadEnds)
                if walks.iter().any(|&to| !self.costs.contains_key(&(to, None))) =>
            {
                0
            }
            // A corner has two or more blocked sides.
            Some(WarpsOnlyFromCorners) if walks.len() > 2 => 0,
            Some(WarpsOnFirstWallContact) if !self.touches_new_wall(square) => 0,
            _ => 2,
        };
        let warps = iter_offsets_within(radius)
            .filter_map(|offset| self.try_step(square, offset))
            .map(|to| ((to, None), false));
        walks.into_iter().map(|to| ((to, None), true)).chain(warps).collect()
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

    /// Returns the target of the offset, if the solution allows that move.
    fn try_step(&self, (row, column): Square, (row_delta, column_delta): Offset) -> Option<Square> {
        let (height, width) = self.case.get_size();
        let to @ (row, column) = if self.solution.has_bug(WrapsAcrossRows) {
            let index = (row * width + column)
                .checked_add_signed(row_delta * width as isize + column_delta)?;
            (index / width, index % width)
        } else {
            self.case.get_neighbour((row, column), (row_delta, column_delta))?
        };
        let is_allowed = match self.solution.bug {
            Some(IgnoresWalls) => return Some(to),
            Some(OmitsMove(offset)) => offset != (row_delta, column_delta),
            Some(SkipsFirstRow) => row > 0,
            Some(SkipsFirstColumn) => column > 0,
            Some(SkipsLastRow) => row + 1 < height,
            Some(SkipsLastColumn) => column + 1 < width,
            Some(SwapsHeightAndWidth) => row < width && column < height,
            _ => true,
        };
        (is_allowed && self.case.is_open(to)).then_some(to)
    }
}
