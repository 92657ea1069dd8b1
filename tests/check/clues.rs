//! Each known bug gets the matching clue, on a small case that still fails.

use super::phrases::*;
use super::{assert_contains, assert_not_contains, run_buggy_solution};
use crate::support::bugs::Bug::{self, *};
use crate::support::bugs::{Solution, list_bugs, solve_case};
use crate::support::reference::solve_with_reference;
use bishop2::cli::case::{PUZZLES, format_answer};
use bishop2::header::Piece;

/// Returns the clue's kind, and a phrase that it must contain.
fn get_expected_clue(piece: Piece, bug: Bug) -> (&'static str, &'static str) {
    match bug {
        NeverPrintsMinusOne | AssumesSameColourIsReachable => ("infinity", "it prints 4294967295,"),
        SwapsRowsAndColumns => ("ends", "row and column were swapped"),
        UsesZeroBasedEndpoints => ("ends", "0-based"),
        StoresCostInU8 => ("cost", "correct up to a cost of 255,"),
        SwapsHeightAndWidth => ("shape", "fails on one that is not square"),
        SkipsFirstRow | SkipsFirstRowOnTurn | SkipsFirstRowInSlide | NeverMovesFromFirstRow => {
            ("edge", "fails against the top edge.")
        }
        SkipsLastRow => ("edge", "fails against the bottom edge."),
        SkipsFirstColumn => ("edge", "fails against the left edge."),
        SkipsLastColumn => ("edge", "fails against the right edge."),
        WrapsAcrossRows | WrapsNegativeRow | SweepIsOffByOne => ("edge", "edges at once"),
        IgnoresWalls if piece == Piece::Wizard => ("constant", "it also prints 0 "),
        IgnoresWalls | JumpsPawns | WarpsWithRadiusThree | WalksDiagonally => ("rules", "too low"),
        CountsTurns => ("move", "wrong on every move. Its answer is always 1 too low"),
        ChargesEveryStep => ("move", "Its answer is always 1 too high"),
        SkipsGoalTestOnFirstStep => ("move", "wrong on each slide of 1 square"),
        SkipsGoalTestGoingUpLeft => ("move", "wrong on each slide up and left"),
        SeedsDirectionsAndMarksOnPush | SeedsDirectionsAndTestsGoalOnPush => ("move", "1 too high"),
        WarpsWithRadiusOne => ("move", "; and 12 more."),
        OmitsMove((-1, 1)) if piece == Piece::Bishop => ("move", " on each slide up and right."),
        OmitsMove((1, -1)) if piece == Piece::Bishop => ("move", " on each slide down and left."),
        OmitsMove((0, -1)) => ("move", " on a step left."),
        OmitsMove((1, 0)) => ("move", " on a step down."),
        OmitsMove((-2, 0)) => ("move", " on a warp 2 up."),
        OmitsMove((0, 2)) => ("move", " on a warp 2 right."),
        OmitsMove((-1, 2)) => ("move", " on a warp 1 up and 2 right."),
        OmitsMove(_) => ("move", "with all else blocked, it is wrong on "),
        MarksVisitedOnPush
        | TestsGoalOnPush
        | AlwaysPushesBack
        | AlwaysPushesFront
        | SweepStopsAtAnyVisited
        | SweepPushesFront
        | SharesCostAcrossDirections
        | WarpsOnlyFromDeadEnds
        | WarpsOnlyFromCorners
        | IgnoresRightSideBeforeWarp
        | WarpsOnFirstWallContact => ("search", "passes each move"),
    }
}

#[test]
fn every_bug_gets_expected_clue_and_small_failing_case() {
    for puzzle in PUZZLES {
        for bug in list_bugs(puzzle.piece) {
            let (report, case) = run_buggy_solution(puzzle.name, bug);
            let (expected, actual) =
                (solve_with_reference(&case), solve_case(&case, Solution::with_bug(bug)));
            assert_ne!(expected, actual, "{bug:?}{case:?}");
            let [expected, actual] = [expected, actual].map(format_answer);
            let headline = format!("Wrong answer: expected {}, got {actual}", expected.trim());
            assert!(report.starts_with(&headline), "{report}");

            let (kind, phrase) = get_expected_clue(puzzle.piece, bug);
            let clue = report.lines().find(|line| line.starts_with(&format!("{CLUE}{kind}): ")));
            assert!(clue.is_some_and(|clue| clue.contains(phrase)), "{bug:?}: {report}");
            if kind == "search" {
                let result = if actual == "-1\n" { "finds no route" } else { "is too high" };
                assert_contains(&report, result);
            }
            assert_eq!(report.contains(GUESS), kind != "ends", "{report}");
            assert_not_contains(&report, &format!("{SAMPLE_NAME_PREFIX}{}/", puzzle.name));

            match (puzzle.piece, bug) {
                (Piece::Bishop, MarksVisitedOnPush) => {
                    assert_contains(&report, "a sweep that stops")
                }
                (_, MarksVisitedOnPush) => {
                    assert_contains(&report, "for each BFS level; warping from only some squares")
                }
                (_, SeedsDirectionsAndMarksOnPush | SeedsDirectionsAndTestsGoalOnPush) => {
                    assert_contains(&report, "four start directions at cost 1, with a mark");
                }
                // No prefix of the failing route fails, so this small case comes from a probe.
                (_, SkipsGoalTestGoingUpLeft) => {
                    assert!(case.get_longer_side() <= 3, "{report}");
                    assert_contains(&report, LEGEND);
                }
                _ => {}
            }

            let max_open_squares = match bug {
                StoresCostInU8 => 300, // One square for each move.
                // A room whose corners are too far from the goal.
                WarpsOnlyFromCorners | IgnoresRightSideBeforeWarp => 14,
                _ => 7,
            };
            assert!(case.iter_open_squares().count() <= max_open_squares, "{bug:?}{case:?}");
        }
    }
}
