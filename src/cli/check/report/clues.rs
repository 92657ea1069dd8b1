//! Formats a clue: what the runs showed and, on a separate line, guesses at the cause.

use super::hints::format_exit_status;
use super::moves::list_wrong_moves;
use crate::cli::check::diagnosis::clue::{
    CONSTANT_PROBE_COUNT, Clue, ENDPOINT_PROBE_COUNT, EndpointBug, Growth, MAX_LINEAR_FACTOR,
    MoveResults, OutputKind,
};
use crate::cli::check::judge::{ParsedOutput, Status};
use crate::header::Piece;

/// Doubling the side quadruples the area.
const LINEAR_FACTOR: f64 = 4.0;
const MAX_LISTED_MEASUREMENTS: usize = 4;

const KEEPS_FIRST_COST: &str =
    "keeping the first cost found, as in a depth-first search, or a mark or goal test on push";
const WRONG_DEQUE_END: &str = "the wrong end of the deque";
const FIFO_QUEUE: &str = "a FIFO queue in place of the deque";
const UNOPTIMISED: &str = "a build without optimisation (-O2, --release)";
const RESCANNED_RAYS: &str = "rays that rescan squares: stop a ray only at a square that costs no \
     more than the ray's origin, as in samples/solutions/bishop_sweep.rs";
const SEEDED_DIRECTIONS: &str = "four start directions at cost 1, with a mark or goal test on push";
const PER_COMPONENT: &str = "a cost incremented for each component, not for each BFS level";
const SKIPPED_WARPS: &str = "warping from only some squares";
const ALIASED_ROWS: &str = "table rows that all alias one list";
const DUPLICATE_ENTRIES: &str = "a queue that holds each square many times";
const DEEP_RECURSION: &str = "deep recursion, as in a recursive flood fill";
const SQUARE_MEMORY: &str = "much data for each square, such as an adjacency list";
const SQUARE_TIME: &str = "a high cost for each square: slow input, a heap, a map or many pushes";
const REPEATED_SCANS: &str = "squares that are queued or scanned repeatedly";
const LIST_QUEUE: &str = "a list used as a queue";
const INTERPRETER: &str = "a slow interpreter";

pub fn format_clue(clue: &Clue, piece: Piece) -> String {
    let (kind, observation) = describe_clue(clue, piece);
    let guesses = match list_usual_causes(clue, piece) {
        [] => String::new(),
        causes => format!("\nUsual causes (a guess): {}.", join_items(causes, "; ", "; or ")),
    };
    format!("Clue ({kind}): {observation}.{guesses}")
}

/// Returns the clue's kind, which scripts match, and its observation.
fn describe_clue(clue: &Clue, piece: Piece) -> (&'static str, String) {
    match clue {
        Clue::Unsteady(other_status) => {
            let other = describe_status(*other_status);
            ("unsteady", format!("nondeterministic result: another run on the same board {other}"))
        }
        Clue::Output(OutputKind::EndsWithAnswer) => {
            ("output", "it printed more than the answer, but the last token is correct".into())
        }
        Clue::Output(_) => ("output", "it printed something, but not one plain integer".into()),
        Clue::Constant(actual) => {
            let boards = format!("{CONSTANT_PROBE_COUNT} other boards, whose answers differ");
            ("constant", format!("it also prints {actual} on {boards}"))
        }
        Clue::Infinity(actual) => (
            "infinity",
            format!("there is no route, and it prints {actual}, which is above any cost"),
        ),
        Clue::Ends(bug) => {
            let cause = match bug {
                EndpointBug::Transposed => "row and column were swapped in the start and goal",
                EndpointBug::ZeroBased => "the start and goal were 0-based",
            };
            (
                "ends",
                format!(
                    "on {ENDPOINT_PROBE_COUNT} boards where it matters, it answers as if {cause}"
                ),
            )
        }
        Clue::Size(side) => {
            let sides = format!("passes at side {}, and fails at side {side}", side - 1);
            ("size", format!("one move in the last rows and columns {sides}"))
        }
        Clue::Cost(max_correct) => {
            let result = format!("correct up to a cost of {max_correct}, and wrong one move later");
            ("cost", format!("with all but the shortest route blocked, it is {result}"))
        }
        Clue::Shape => {
            let result = "passes on a square board, and fails on one that is not square";
            ("shape", format!("when this maze is padded with walls, it {result}"))
        }
        Clue::Edge(edges) => {
            let edges = match edges[..] {
                [] => "several edges at once".into(),
                _ => join_items(edges, ", ", " or "),
            };
            (
                "edge",
                format!("it passes when the board is padded with walls, and fails against {edges}"),
            )
        }
        Clue::Rules(actual) => {
            ("rules", format!("its answer is too low: no route costs as little as {actual}"))
        }
        Clue::Move(results) => ("move", describe_moves(results, piece)),
        Clue::Search(actual) => {
            let result = match actual {
                -1 => "it finds no route on the whole board, where one exists",
                _ => "its answer for the whole board is too high",
            };
            (
                "search",
                format!("it passes each move of the shortest route in isolation, but {result}"),
            )
        }
        Clue::Stderr(bytes @ ..0x10_0000) => {
            ("stderr", format!("it wrote {} KiB to stderr", bytes >> 10))
        }
        Clue::Stderr(bytes) => {
            ("stderr", format!("it wrote {:.1} MiB to stderr", *bytes as f64 / f64::from(1 << 20)))
        }
        Clue::Runaway { .. } => ("runaway", "it exceeds the limit on a small board".into()),
        Clue::Growth(growth) => ("growth", describe_growth(growth)),
    }
}

fn list_usual_causes(clue: &Clue, piece: Piece) -> &'static [&'static str] {
    match clue {
        Clue::Unsteady(_) => {
            &["uninitialised memory", "an index out of bounds", "a hash table's iteration order"]
        }
        Clue::Output(OutputKind::Float) => {
            &["costs stored as floats", "an infinity printed instead of -1"]
        }
        Clue::Output(_) => &["debug output on stdout"],
        Clue::Constant(_) => &[
            "it does not read stdin, as when a pasted sample is left in",
            "rows compared with the wrong type or symbol",
            "no test for walls",
            "a solution of the other puzzle",
        ],
        Clue::Infinity(_) => &["a missing -1 for an unreachable goal"],
        Clue::Ends(_) | Clue::Stderr(_) => &[],
        Clue::Size(_) => {
            &["an array that is too small", "a row and column packed into too few bits"]
        }
        Clue::Cost(_) => &["an \"infinity\" or an integer type that is too small"],
        Clue::Shape => &["H and W swapped"],
        Clue::Edge(_) => &["an off-by-one bounds check or loop", "an index that wraps"],
        Clue::Rules(_) => &["an illegal move", "a move whose cost is not added"],
        Clue::Move(results) if results.correct.is_empty() => {
            &["the start's cost", "a constant added to the answer, or subtracted from it"]
        }
        Clue::Move(_) if piece == Piece::Bishop => {
            &[SEEDED_DIRECTIONS, "the table of directions", "a move's cost or bounds check"]
        }
        Clue::Move(_) => &["the table of directions", "a move's cost", "a move's bounds check"],
        Clue::Search(_) if piece == Piece::Bishop => &[
            "one mark for all directions, as in a sweep that stops at any visited square",
            KEEPS_FIRST_COST,
            WRONG_DEQUE_END,
            ALIASED_ROWS,
        ],
        Clue::Search(_) => {
            &[KEEPS_FIRST_COST, WRONG_DEQUE_END, PER_COMPONENT, SKIPPED_WARPS, ALIASED_ROWS]
        }
        Clue::Runaway { has_answered: true } => &["a search of every route", DUPLICATE_ENTRIES],
        Clue::Runaway { .. } => {
            &["an infinite loop or recursion, as with no visited mark", DUPLICATE_ENTRIES]
        }
        Clue::Growth(growth) => list_growth_causes(growth, piece),
    }
}

fn list_growth_causes(growth: &Growth, piece: Piece) -> &'static [&'static str] {
    let factor = growth.factor.unwrap_or_default();
    match (piece, factor > MAX_LINEAR_FACTOR) {
        (_, true) if growth.is_memory => &[DUPLICATE_ENTRIES, DEEP_RECURSION],
        (_, false) if growth.is_memory => &[SQUARE_MEMORY, DEEP_RECURSION, DUPLICATE_ENTRIES],
        _ if factor < LINEAR_FACTOR / 2.0 => &[],
        (Piece::Bishop, true) => &[RESCANNED_RAYS, DUPLICATE_ENTRIES, LIST_QUEUE, UNOPTIMISED],
        (Piece::Wizard, true) => &[FIFO_QUEUE, REPEATED_SCANS, LIST_QUEUE, UNOPTIMISED],
        (Piece::Bishop, false) => &[SQUARE_TIME, UNOPTIMISED, INTERPRETER],
        (Piece::Wizard, false) => &[FIFO_QUEUE, SQUARE_TIME, UNOPTIMISED, INTERPRETER],
    }
}

fn describe_moves(results: &MoveResults, piece: Piece) -> String {
    let moves = join_items(&list_wrong_moves(results, piece), "; ", "; and ");
    let error = results.common_error.map_or_default(|error| {
        let direction = if error < 0 { "low" } else { "high" };
        format!(". Its answer is always {} too {direction} there", error.unsigned_abs())
    });
    format!("with all else blocked, it is wrong on {moves}{error}")
}

fn describe_growth(growth: &Growth) -> String {
    let Growth { family, measurements, is_last_capped, factor, .. } = growth;
    let format_measurement = |(index, &(side, usage)): (usize, &(usize, f64))| {
        let is_lower_bound = *is_last_capped && index + 1 == measurements.len();
        let prefix = if is_lower_bound { "over " } else { "" };
        match growth.is_memory {
            false => format!("{prefix}{usage} s at side {side}"),
            true => format!("{prefix}{usage:.0} MiB at side {side}"),
        }
    };
    let omitted_count = measurements.len().saturating_sub(MAX_LISTED_MEASUREMENTS);
    let listed = measurements.iter().enumerate().skip(omitted_count).map(format_measurement);
    let measurements = join_items(&Vec::from_iter(listed), ", ", " and ");
    let factor = factor.map_or_default(|factor| match growth.is_min_factor {
        true => format!("; this needs at least {}", factor.floor()),
        false => format!("; past start-up, this needs about {factor:.1}"),
    });
    format!(
        "on {family} boards it took {measurements}. Each time that the side doubles, a linear \
         solution needs about {LINEAR_FACTOR} times as much{factor}"
    )
}

/// Returns a predicate that completes "another run".
fn describe_status(status: Status) -> String {
    match status {
        Status::Accepted => "was correct".into(),
        Status::WrongAnswer(ParsedOutput::Integer(actual)) => format!("printed {actual}"),
        Status::WrongAnswer(ParsedOutput::Empty) => "printed nothing".into(),
        Status::WrongAnswer(ParsedOutput::OtherText) => "printed other text".into(),
        Status::RuntimeError(status) => format!("crashed with {}", format_exit_status(status)),
        _ => "exceeded a limit".into(),
    }
}

fn join_items(items: &[impl AsRef<str>], separator: &str, last_separator: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => [&rest.join(separator), last_separator, last].concat(),
        _ => items.concat(),
    }
}
