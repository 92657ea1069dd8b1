//! The clues that no `Bug` produces, and the experiments' probes.

use super::phrases::*;
use super::scripts::*;
use super::{assert_contains, assert_not_contains, run_failing_check};
use crate::support::bugs::list_bugs;
use crate::support::process::{create_directory, get_test_program};
use crate::support::{assert_valid_case, parse_case};
use bishop2::cli::case::PUZZLES;
use std::fs;

#[test]
fn changing_wrong_answer_is_unsteady() {
    let (report, _) = expect_wizard_failure(&wrap_with_run_count("echo $((1000 + run)); exit"));
    assert_contains(&report, "got 1002\n");
    assert_contains(&report, UNSTEADY);
    assert_contains(&report, "another run on the same board printed 1003.\n");
}

#[test]
fn intermittent_wrong_answer_is_unsteady() {
    let (report, _) =
        expect_wizard_failure(&wrap_with_run_count("[ $((run % 5)) != 0 ] && echo 77 && exit"));
    assert_contains(&report, UNSTEADY);
}

#[test]
fn non_integer_output_gets_output_clue() {
    let (report, _) = expect_wizard_failure(r#"echo debugging; "$0""#);
    assert_contains(&report, "Clue (output): it printed more than the answer, but the last token");
    let (report, _) = expect_wizard_failure(r#""$0"; echo debugging"#);
    assert_contains(&report, "Clue (output): it printed something, but not one plain integer.\n");
    assert_contains(&report, "(a guess): debug output on stdout.\n");
    let (report, _) = expect_wizard_failure(&wrap_with_answer("[ $answer = -1 ] && answer=inf"));
    assert_contains(&report, "(a guess): costs stored as floats");
}

#[test]
fn small_number_for_no_route_gets_rules_clue() {
    let (report, _) = expect_wizard_failure(&wrap_with_answer("[ $answer = -1 ] && answer=0"));
    assert_contains(
        &report,
        "Clue (rules): its answer is too low: no route costs as little as 0.\n",
    );
}

#[test]
fn small_infinity_shrinks_to_first_wrong_cost() {
    for puzzle in PUZZLES {
        let text = wrap_with_answer("[ $answer -ge 9 ] && answer=-1");
        let (report, case) = expect_script_failure(puzzle.name, &text);
        assert_contains(&report, "expected 9, got -1\n");
        assert_contains(&report, "Clue (cost): ");
        assert_contains(&report, "correct up to a cost of 8, and wrong one move later.\n");
        assert!(case.get_longer_side() <= 20, "{case:?}");
    }
}

#[test]
fn low_cost_threshold_gets_no_cost_clue() {
    for (min_wrong_cost, has_cost_clue) in [(5, false), (6, true)] {
        let text = wrap_with_answer(&format!("[ $answer -ge {min_wrong_cost} ] && answer=-1"));
        assert_eq!(expect_wizard_failure(&text).0.contains("Clue (cost)"), has_cost_clue);
    }
}

#[test]
fn runtime_error_gets_cost_shape_or_edge_clue() {
    let crash_near_top_edge =
        r#"read -r a b; read -r c d; [ $((a <= 2 || c <= 2)) = 1 ] && exit 3; w="$w $a $b $c $d""#;
    for (text, clue) in [
        (wrap_with_answer("[ $answer -gt 20 ] && exit 3"), "up to a cost of 20,"),
        (wrap_with_size("[ $h -lt $w ] && exit 3"), "Clue (shape)"),
        (wrap_with_size("[ $h -gt $w ] && exit 3"), "Clue (shape)"),
        (wrap_with_size(crash_near_top_edge), "fails against the top edge.\n"),
    ] {
        let (report, _) = expect_wizard_failure(&text);
        assert_contains(&report, "got exit status: 3\n");
        assert_contains(&report, clue);
    }
}

#[test]
fn constant_output_gets_constant_clue() {
    for puzzle in PUZZLES {
        for number in ["2", "-1", "0", "1000000000"] {
            let (report, _) = run_failing_check(puzzle.name, &["echo", number]);
            assert_contains(
                &report,
                &format!("Clue (constant): it also prints {number} on 8 other "),
            );
            assert_contains(&report, "(a guess): it does not read stdin");
        }
    }
}

#[test]
fn size_clue_reports_smallest_failing_side() {
    for (puzzle, side) in [("bishop", 1001), ("wizard", 257), ("wizard", 11)] {
        for failure_command in ["exit 3", "echo -1 && exit", "echo 0 && exit"] {
            let text = wrap_with_size(&format!("[ $h -ge {side} ] && {failure_command}"));
            let (report, _) = expect_script_failure(puzzle, &text);
            assert_contains(&report, "Clue (size): ");
            assert_contains(&report, &format!("side {}, and fails at side {side}.\n", side - 1));
            assert_contains(&report, "(a guess): an array that is too small");
        }
    }
}

#[test]
fn probe_timeout_gives_no_size_clue() {
    let text =
        wrap_with_size("[ $h = 101 ] && [ $w = 101 ] && sleep 999; [ $w -gt 100 ] && exit 3");
    assert_not_contains(&expect_script_failure("wizard --time-limit 1", &text).0, CLUE);
}

/// The solution fails on a wide board unless the start is in the last two rows. So it passes every
/// move on a small board, and the corner move on a large one.
#[test]
fn unexplained_failure_gets_no_clue() {
    for failure_command in ["exit 3", "echo -1 && exit"] {
        let condition = "[ $w -gt 100 ] && [ $r -lt $((h - 1)) ]";
        let text = format!(r#"read -r r c; {condition} && {failure_command}; w="$w $r $c""#);
        let (report, _) = expect_wizard_failure(&wrap_with_size(&text));
        assert_not_contains(&report, CLUE);
        assert_not_contains(&report, GUESS);
    }
}

#[test]
fn move_clue_groups_failing_moves() {
    const ALL_MOVES_GUESS: &str = "(a guess): the start's cost; or a constant added";
    const SOME_MOVES_GUESS: &str =
        "(a guess): the table of directions; a move's cost; or a move's bounds check";
    for (puzzle, change, moves, causes) in [
        (
            "bishop",
            "answer + 1",
            "every move. Its answer is always 1 too high there.",
            ALL_MOVES_GUESS,
        ),
        (
            "wizard",
            "answer + 2",
            "every move. Its answer is always 2 too high there.",
            ALL_MOVES_GUESS,
        ),
        (
            "wizard",
            "answer - 1",
            "every move. Its answer is always 1 too low there.",
            ALL_MOVES_GUESS,
        ),
        ("wizard", "2 * answer + 1", "every move.\n", ALL_MOVES_GUESS),
        (
            "wizard",
            "2 * answer",
            "every warp. Its answer is always 1 too high there.",
            SOME_MOVES_GUESS,
        ),
        ("wizard", "answer ? -1 : 0", "every warp.\n", SOME_MOVES_GUESS),
    ] {
        let text = wrap_with_answer(&format!("[ $answer != -1 ] && answer=$(({change}))"));
        let (report, _) = expect_script_failure(puzzle, &text);
        assert_contains(
            &report,
            &format!("Clue (move): with all else blocked, it is wrong on {moves}"),
        );
        assert_contains(&report, causes);
    }
}

#[test]
fn solution_receives_only_valid_cases() {
    let program = get_test_program("buggy_solution");
    for puzzle in PUZZLES {
        let directory = create_directory();
        // A run may be killed, so a case is renamed to `.in` only when it is complete.
        let copy = format!("{:?}/$$", directory.get_path());
        let logging = format!("cat > {copy}.part; mv {copy}.part {copy}.in");
        let bugs = list_bugs(puzzle.piece).into_iter().step_by(2);
        let mut solvers: Vec<_> = bugs.map(|bug| format!("{program:?} '{bug:?}'")).collect();
        // This solution fails only where the board is too large for padding.
        let side = puzzle.max_side;
        solvers.push(format!(r#"{{ {}; }}"#, wrap_with_size(&format!("[ $h = {side} ] && exit"))));
        for solver in solvers {
            expect_script_failure(puzzle.name, &format!("{logging}; {solver} < {copy}.in"));
        }
        let files = fs::read_dir(&directory).unwrap().map(|file| file.unwrap().path());
        let boards = Vec::from_iter(files.filter(|path| path.extension().unwrap() == "in"));
        assert!(boards.len() > 100);
        for board in boards {
            assert_valid_case(&parse_case(&fs::read_to_string(board).unwrap()));
        }
    }
}
