//! Controlled experiments: runs a solution on variants of a failing case, to isolate the cause.
//!
//! An experiment returns a clue only if its own runs show it, and a control case passes.

use super::budget::{BudgetedRunner, RunUnavailable};
use super::clue::{
    CONSTANT_PROBE_COUNT, Clue, ENDPOINT_PROBE_COUNT, EndpointBug, MoveResults, OutputKind,
};
use super::probes;
use crate::cli::case::{Offset, TestCase};
use crate::cli::check::judge::{ParsedOutput, Run, Status, compute_expected, parse_output};
use crate::cli::check::shrink::find_failure_threshold;
use crate::cli::route::{find_shortest_route, isolate_route};
use crate::header::Piece;
use std::collections::HashSet;
use std::time::Duration;

/// The test for nondeterminism stops at the first of these limits.
const MAX_RERUN_COUNT: usize = 8;
const MAX_RERUN_TIME: Duration = Duration::from_millis(200);
/// A failure at a lower cost is more likely to be in the moves than an overflow.
const MIN_OVERFLOW_COST: u32 = 5;
/// The side of the control board in `detect_size_limit`.
const CONTROL_SIDE: usize = 4;

type ExperimentResult = Result<Option<Clue>, RunUnavailable>;

/// General causes come first. The guesses for each clue assume that those are ruled out.
const EXPERIMENTS: [fn(&mut BudgetedRunner, &Run) -> ExperimentResult; 8] = [
    detect_extra_output,
    detect_constant_output,
    detect_printed_infinity,
    detect_endpoint_bug,
    detect_size_limit,
    detect_cost_limit,
    detect_bounds_bug,
    detect_wrong_cost,
];

pub fn find_first_clue(runner: &mut BudgetedRunner, failed: &Run) -> ExperimentResult {
    EXPERIMENTS.iter().find_map(|experiment| experiment(runner, failed).transpose()).transpose()
}

/// Repeats the case of `failed`, and returns the first status that differs.
pub fn find_other_status(
    runner: &mut BudgetedRunner,
    failed: &Run,
) -> Result<Option<Status>, RunUnavailable> {
    let mut total_time = Duration::ZERO;
    for _ in 0..MAX_RERUN_COUNT {
        let Run { status, result, .. } = runner.run_case(&failed.case)?;
        // One timeout may be caused by the machine.
        if status != failed.status && status != Status::TimeLimitExceeded {
            return Ok(Some(status));
        }
        total_time += result.time;
        if total_time > MAX_RERUN_TIME {
            break;
        }
    }
    Ok(None)
}

/// Returns the integer that the solution prints for `case`, if it exits normally with one.
fn run_for_integer(
    runner: &mut BudgetedRunner,
    case: &TestCase,
) -> Result<Option<i128>, RunUnavailable> {
    Ok(match runner.run_probe(case)? {
        Status::Accepted => Some(compute_expected(case)),
        status => status.get_wrong_integer(),
    })
}

fn detect_extra_output(_: &mut BudgetedRunner, failed: &Run) -> ExperimentResult {
    let statuses = [Status::WrongAnswer(ParsedOutput::OtherText), Status::OutputLimitExceeded];
    if !statuses.contains(&failed.status) {
        return Ok(None);
    }
    let text = String::from_utf8_lossy(failed.result.stdout.bytes.trim_ascii());
    let last_token = text.split_ascii_whitespace().next_back().unwrap_or_default();
    let expected = ParsedOutput::Integer(compute_expected(&failed.case));
    let kind = if parse_output(last_token.as_bytes()) == expected {
        OutputKind::EndsWithAnswer
    } else if text.parse::<f64>().is_ok() && text.parse::<i128>().is_err() {
        OutputKind::Float
    } else {
        OutputKind::Other
    };
    Ok(Some(Clue::Output(kind)))
}

fn detect_constant_output(runner: &mut BudgetedRunner, failed: &Run) -> ExperimentResult {
    let Some(actual) = failed.status.get_wrong_integer() else { return Ok(None) };
    for case in probes::iter_distinct_answer_cases(failed.case.piece).take(CONSTANT_PROBE_COUNT) {
        if run_for_integer(runner, &case)? != Some(actual) {
            return Ok(None);
        }
    }
    Ok(Some(Clue::Constant(actual)))
}

/// Even a route through the walls would cost less than the area.
fn detect_printed_infinity(_: &mut BudgetedRunner, failed: &Run) -> ExperimentResult {
    let Run { case, status, .. } = failed;
    let is_infinity =
        |&actual: &i128| case.compute_answer().is_none() && actual >= case.get_area() as i128;
    Ok(status.get_wrong_integer().filter(is_infinity).map(Clue::Infinity))
}

fn detect_endpoint_bug(runner: &mut BudgetedRunner, failed: &Run) -> ExperimentResult {
    'bugs: for bug in [EndpointBug::Transposed, EndpointBug::ZeroBased] {
        let probes = probes::iter_endpoint_probes(failed.case.piece, bug);
        for (case, answer_with_bug) in probes.take(ENDPOINT_PROBE_COUNT) {
            if run_for_integer(runner, &case)? != Some(answer_with_bug.into()) {
                continue 'bugs;
            }
        }
        return Ok(Some(Clue::Ends(bug)));
    }
    Ok(None)
}

fn detect_size_limit(runner: &mut BudgetedRunner, Run { case, .. }: &Run) -> ExperimentResult {
    let side = case.get_longer_side();
    let mut passes_side = |side| runner.passes_probe(&probes::build_corner_move(case.piece, side));
    if side <= CONTROL_SIDE || passes_side(side)? || !passes_side(CONTROL_SIDE)? {
        return Ok(None);
    }
    Ok(Some(Clue::Size(find_failure_threshold(CONTROL_SIDE, side, passes_side)?)))
}

/// Finds the first waypoint of the isolated route at which the solution fails.
fn detect_cost_limit(runner: &mut BudgetedRunner, Run { case, .. }: &Run) -> ExperimentResult {
    if case.compute_answer() <= Some(MIN_OVERFLOW_COST) {
        return Ok(None);
    }
    let route = find_shortest_route(case);
    let build_prefix = |index: usize| isolate_route(case, &route[..=index]);
    let mut passes_prefix = |index| runner.passes_probe(&build_prefix(index));
    let mut failing = route.len() - 1;
    if passes_prefix(failing)? {
        return Ok(None);
    }
    // Shrinking has moved the goal back, so the last move is the most likely.
    if !passes_prefix(failing - 1)? {
        failing = find_failure_threshold(0, failing - 1, passes_prefix)?;
    }
    let [max_correct, next_cost] = [failing - 1, failing]
        .map(|index| build_prefix(index).compute_answer().expect("a prefix should be a route"));
    // The failing move must add to the cost, and must pass on its own.
    let is_cost_limit = max_correct >= MIN_OVERFLOW_COST
        && next_cost > max_correct
        && runner.passes_probe(&isolate_route(case, &route[failing - 1..=failing]))?;
    Ok(is_cost_limit.then_some(Clue::Cost(max_correct)))
}

fn detect_bounds_bug(runner: &mut BudgetedRunner, Run { case, .. }: &Run) -> ExperimentResult {
    let Some(padded) = probes::pad_with_walls(case) else { return Ok(None) };
    if !runner.passes_probe(&padded)? {
        return Ok(None);
    }
    for non_square in probes::build_non_square_probes(case) {
        if !runner.passes_probe(&non_square)? {
            return Ok(Some(Clue::Shape));
        }
    }
    let mut edges = Vec::new();
    for build_probes in [probes::build_single_edge_probes, probes::build_opposite_edge_probes] {
        for (edge, probe) in build_probes(case) {
            if !runner.passes_probe(&probe)? {
                edges.push(edge);
            }
        }
        if !edges.is_empty() {
            break;
        }
    }
    Ok(Some(Clue::Edge(edges)))
}

/// Attributes a wrong integer to one kind of move, to the rules, or to the search.
fn detect_wrong_cost(runner: &mut BudgetedRunner, failed: &Run) -> ExperimentResult {
    let Some(actual) = failed.status.get_wrong_integer() else { return Ok(None) };
    let piece = failed.case.piece;
    if actual != -1 && failed.case.compute_answer().is_none_or(|answer| actual < answer.into()) {
        // A solution that is too low on the simplest move may be too low on every move.
        let simplest_move = if piece == Piece::Bishop { (1, 1) } else { (0, 1) };
        return Ok(detect_wrong_moves(runner, piece, simplest_move)?.or(Some(Clue::Rules(actual))));
    }
    let case = probes::pad_with_walls(&failed.case).unwrap_or_else(|| failed.case.clone());
    let mut tested_offsets = HashSet::new();
    for &[from, to] in find_shortest_route(&case).array_windows() {
        let offset = (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize);
        if tested_offsets.insert(offset)
            && !runner.passes_probe(&isolate_route(&case, &[from, to]))?
        {
            return detect_wrong_moves(runner, piece, offset);
        }
    }
    Ok(Some(Clue::Search(actual)))
}

/// If `suspect` fails in isolation on a small board, tests every other kind of move.
fn detect_wrong_moves(
    runner: &mut BudgetedRunner,
    piece: Piece,
    suspect: Offset,
) -> ExperimentResult {
    if runner.passes_probe(&probes::build_single_move(piece, suspect))? {
        return Ok(None);
    }
    let (mut correct, mut wrong, mut errors) = (Vec::new(), Vec::new(), HashSet::new());
    let mut finds_any_route = false;
    for offset in probes::list_move_kinds(piece, suspect) {
        let case = probes::build_single_move(piece, offset);
        let expected = i128::from(case.compute_answer().expect("a move should be a route"));
        let actual = run_for_integer(runner, &case)?;
        if actual == Some(expected) {
            correct.push(offset);
        } else {
            wrong.push(offset);
            errors.insert(actual.and_then(|actual| actual.checked_sub(expected)));
            finds_any_route |= actual != Some(-1);
        }
    }
    let is_uniform = finds_any_route && errors.len() == 1;
    let common_error = errors.into_iter().next().flatten().filter(|_| is_uniform);
    Ok((!wrong.is_empty()).then_some(Clue::Move(MoveResults { correct, wrong, common_error })))
}
